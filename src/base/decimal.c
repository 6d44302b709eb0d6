#include "base/decimal.h"

#include <string.h>

enum { EXPONENT_DIGITS = 4, QUOTIENT_PLACES = 40 };

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool parse_exponent(int64_t *out, const char *at, const char *end) {
    *out = 0;
    if (at == end)
        return true;
    if (*at != 'e' && *at != 'E')
        return false;
    at++;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || end - at > EXPONENT_DIGITS)
        return false;
    for (; at < end; at++) {
        if (!is_digit(*at))
            return false;
        *out = *out * 10 + (*at - '0');
    }
    *out = negative ? -*out : *out;
    return true;
}

bool decimal_parse(Decimal *out, const char *text, size_t length) {
    const char *at = text, *end = text + length, *point = NULL, *first = NULL, *last = NULL;
    bool negative = at < end && *at == '-', any_digit = false;
    at += at < end && (*at == '-' || *at == '+');
    for (; at < end && (is_digit(*at) || (*at == '.' && !point)); at++) {
        if (*at == '.') {
            point = at;
            continue;
        }
        any_digit = true;
        if (*at != '0') {
            first = first ? first : at;
            last = at;
        }
    }
    int64_t exponent;
    *out = (Decimal){.digits = text};
    if (!any_digit || !parse_exponent(&exponent, at, end))
        return false;
    if (!first)
        return true;
    point = point ? point : at;
    out->digits = first;
    out->length = (size_t)(last - first) + 1;
    out->count = out->length - (first < point && point < last);
    out->point = point - first + (first > point) + exponent;
    out->negative = negative;
    return true;
}

Decimal decimal_of(const char *valid_text) {
    Decimal number;
    decimal_parse(&number, valid_text, strlen(valid_text));
    return number;
}

bool decimal_is_valid(const char *text) {
    Decimal number;
    return text && decimal_parse(&number, text, strlen(text));
}

/* Steps through the significant digits, then gives zeros for ever. */
static int next_digit(const Decimal *number, size_t *at) {
    if (*at < number->length && number->digits[*at] == '.')
        ++*at;
    return *at < number->length ? number->digits[(*at)++] - '0' : 0;
}

static int sign_of(const Decimal *number) {
    return !number->count ? 0 : number->negative ? -1 : 1;
}

int decimal_compare(const Decimal *left, const Decimal *right) {
    int sign = sign_of(left);
    if (sign != sign_of(right))
        return sign < sign_of(right) ? -1 : 1;
    if (left->point != right->point)
        return left->point < right->point ? -sign : sign;
    for (size_t left_at = 0, right_at = 0; left_at < left->length || right_at < right->length;) {
        int difference = next_digit(left, &left_at) - next_digit(right, &right_at);
        if (difference)
            return difference < 0 ? -sign : sign;
    }
    return 0;
}

int decimal_compare_text(const char *left, const char *right) {
    Decimal left_number = decimal_of(left), right_number = decimal_of(right);
    return decimal_compare(&left_number, &right_number);
}

size_t decimal_scale(const Decimal *number) {
    return (int64_t)number->count > number->point ? (size_t)((int64_t)number->count - number->point) : 0;
}

size_t decimal_whole_digits(const Decimal *number) {
    return number->point > 0 ? (size_t)number->point : 0;
}

bool decimal_is_multiple(const Decimal *number, const Decimal *step) {
    if (!number->count)
        return true;
    /* Shift both until the step is a whole number that does not end in zero; the number must then be whole too. */
    int64_t digits = number->point - step->point + (int64_t)step->count;
    if (digits < (int64_t)number->count)
        return false;
    unsigned __int128 divisor = 0, remainder = 0;
    for (size_t at = 0; at < step->length;)
        divisor = divisor * 10 + (unsigned)next_digit(step, &at);
    if (!divisor)
        return false;
    for (size_t at = 0; digits > 0; digits--)
        remainder = (remainder * 10 + (unsigned)next_digit(number, &at)) % divisor;
    return remainder == 0;
}

size_t decimal_plain_size(const Decimal *number) {
    return decimal_whole_digits(number) + decimal_scale(number) + sizeof "-0.";
}

size_t decimal_write_plain(char *out, const Decimal *number) {
    char *write = out;
    size_t at = 0;
    if (number->negative)
        *write++ = '-';
    if (number->point <= 0)
        *write++ = '0';
    for (int64_t place = 0; place < number->point; place++)
        *write++ = (char)('0' + next_digit(number, &at));
    if (decimal_scale(number))
        *write++ = '.';
    for (int64_t place = number->point; place < 0; place++)
        *write++ = '0';
    while (at < number->length)
        *write++ = (char)('0' + next_digit(number, &at));
    *write = '\0';
    return (size_t)(write - out);
}

char *decimal_plain(Arena *arena, const char *valid_text) {
    Decimal number = decimal_of(valid_text);
    char *plain = arena_alloc(arena, decimal_plain_size(&number));
    decimal_write_plain(plain, &number);
    return plain;
}

char *decimal_quotient(Arena *arena, const char *valid_dividend, uint64_t divisor) {
    Decimal dividend = decimal_of(valid_dividend);
    Buffer quotient = {.arena = arena};
    buffer_add(&quotient, dividend.negative ? "-0." : "0.");
    unsigned __int128 remainder = 0;
    size_t places = dividend.count + decimal_whole_digits(&dividend) + QUOTIENT_PLACES;
    for (size_t at = 0; places; places--) {
        remainder = remainder * 10 + (unsigned)next_digit(&dividend, &at);
        buffer_add_char(&quotient, (char)('0' + (int)(remainder / divisor)));
        remainder %= divisor;
    }
    /* A last 1 keeps an endless quotient from comparing equal to its own first places. */
    buffer_format(&quotient, "%se%d", remainder ? "1" : "", (int)dividend.point);
    return decimal_plain(arena, buffer_text(&quotient));
}

typedef enum Rounding { ROUND_NEAREST, ROUND_UP, ROUND_DOWN } Rounding;

static char *round_to(Arena *arena, const char *valid_text, size_t scale, Rounding rounding) {
    Decimal number = decimal_of(valid_text);
    char *plain = decimal_plain(arena, valid_text);
    if (decimal_scale(&number) <= scale)
        return plain;
    /* The leading zero takes a carry. */
    char *text = text_format(arena, "%c0%s", number.negative ? '-' : '+', plain + number.negative);
    char *cut = strchr(text, '.') + scale + 1;
    bool carry = rounding == ROUND_NEAREST ? *cut >= '5' : number.negative == (rounding == ROUND_DOWN);
    *cut = '\0';
    for (char *at = cut - 1; carry; at--) {
        if (*at == '.')
            continue;
        carry = *at == '9';
        *at = (char)(carry ? '0' : *at + 1);
    }
    return decimal_plain(arena, text);
}

char *decimal_rounded(Arena *arena, const char *valid_text, size_t places) {
    Decimal number = decimal_of(valid_text);
    if (number.point < 0 && (size_t)-number.point + 2 > places)
        places = (size_t)-number.point + 2;
    return round_to(arena, valid_text, places, ROUND_NEAREST);
}

char *decimal_ceiling(Arena *arena, const char *valid_text, size_t scale) {
    return round_to(arena, valid_text, scale, ROUND_UP);
}

char *decimal_floor(Arena *arena, const char *valid_text, size_t scale) {
    return round_to(arena, valid_text, scale, ROUND_DOWN);
}

bool decimal_times(int64_t *out, const char *valid_text, int64_t factor) {
    enum { KEPT_DIGITS = 18 };
    Decimal number = decimal_of(valid_text);
    if (number.point > KEPT_DIGITS)
        return false;
    __int128 product = 0;
    size_t at = 0;
    for (int place = 0; place < KEPT_DIGITS; place++)
        product = product * 10 + next_digit(&number, &at);
    product *= factor;
    for (int64_t place = number.point; place < KEPT_DIGITS && product; place++)
        product = (product + (place == KEPT_DIGITS - 1 ? 5 : 0)) / 10;
    if (product > INT64_MAX)
        return false;
    *out = (int64_t)(number.negative ? -product : product);
    return true;
}
