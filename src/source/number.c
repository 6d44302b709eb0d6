#include "source/number.h"

#include "source/json_parser.h"

#include <math.h>

const int64_t powers_of_ten[SHORT_DIGITS + 1] = {
    1,
    10,
    100,
    1000,
    10000,
    100000,
    1000000,
    10000000,
    100000000,
    1000000000,
    10000000000,
    100000000000,
    1000000000000,
    10000000000000,
    100000000000000,
    1000000000000000,
    10000000000000000,
    100000000000000000,
    1000000000000000000,
};

static size_t count_digits(Slice text, size_t from) {
    size_t at = from;
    while (at < text.length && text.text[at] >= '0' && text.text[at] <= '9')
        at++;
    return at - from;
}

static size_t sign_length(Slice text) {
    return text.length && (*text.text == '-' || *text.text == '+');
}

bool number_is_ambiguous(Slice text) {
    size_t first = sign_length(text), whole = count_digits(text, first), mark = first + whole;
    return whole >= 1 && whole <= 3 && text.text[first] != '0' && text.length == mark + 4 &&
           (text.text[mark] == '.' || text.text[mark] == ',') && count_digits(text, mark + 1) == 3;
}

/* The length of a thousands separator at `at`, or 0. Spreadsheets write a space as a no-break space, wide or narrow. */
static size_t separator_length(Slice text, size_t at, char mark) {
    static const char *const no_break_spaces[] = {"\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t index = 0; mark == ' ' && index < COUNT_OF(no_break_spaces); index++) {
        Slice space = slice_of(no_break_spaces[index]);
        if (text.length - at >= space.length && slice_equal((Slice){text.text + at, space.length}, space))
            return space.length;
    }
    return at < text.length && text.text[at] == mark;
}

/* Groups have three digits, or in India two, except for the last. */
static bool drop_thousands(Slice *text, Arena *arena, char mark) {
    size_t sign = sign_length(*text), group = count_digits(*text, sign), at = sign + group, length = at;
    if (!separator_length(*text, at, mark))
        return true;
    if (group < 1 || group > 3 || text->text[sign] == '0')
        return false;
    char *plain = text_slice(arena, text->text, text->length);
    for (size_t separator; (separator = separator_length(*text, at, mark)); at += group, length += group) {
        at += separator;
        group = count_digits(*text, at);
        if (group != 2 && group != 3)
            return false;
        memcpy(plain + length, text->text + at, group);
    }
    memcpy(plain + length, text->text + at, text->length - at);
    *text = (Slice){plain, length + text->length - at};
    return group == 3;
}

static bool mark_is_decimal(char mark, Slice text, NumberStyle style) {
    if (style.either_mark)
        return mark == style.decimal_mark || (!style.thousands_mark && !number_is_ambiguous(text)) ||
               (style.thousands_mark && mark != style.thousands_mark);
    return mark == (style.decimal_mark ? style.decimal_mark : '.');
}

bool number_parse(Number *out, Arena *arena, Slice text, NumberStyle style) {
    if (style.thousands_mark && !drop_thousands(&text, arena, style.thousands_mark))
        return false;
    size_t end = sign_length(text), places = 0;
    end += count_digits(text, end);
    if (end < text.length && (text.text[end] == '.' || text.text[end] == ',')) {
        if (!mark_is_decimal(text.text[end], text, style))
            return false;
        if (text.text[end] == ',') {
            char *pointed = text_slice(arena, text.text, text.length);
            pointed[end] = '.';
            text.text = pointed;
        }
        places = count_digits(text, end + 1);
        end += places + 1;
    }
    if (!decimal_parse(&out->decimal, text.text, text.length))
        return false;
    out->text = text;
    out->has_exponent = end < text.length;
    out->written_scale = out->has_exponent ? decimal_scale(&out->decimal) : places;
    return true;
}

__int128 number_scaled(const Decimal *number, size_t scale) {
    __int128 value = 0;
    for (size_t at = 0; at < number->length; at++)
        if (number->digits[at] != '.')
            value = value * 10 + (number->digits[at] - '0');
    for (int64_t place = (int64_t)number->count; value && place < number->point + (int64_t)scale; place++)
        value *= 10;
    return number->negative ? -value : value;
}

double number_to_double(const Number *number) {
    double value = number->decimal.point > 0 ? INFINITY : 0;
    Slice text = number->text;
    text_to_double(&value, text.text + sign_length(text), text.length - sign_length(text));
    return number->decimal.negative ? -value : value;
}

bool number_parse_special(double *out, Slice text) {
    Slice word = {text.text + sign_length(text), text.length - sign_length(text)};
    if (slice_among(word, (const char *const[]){"nan", NULL}))
        *out = NAN;
    else if (slice_among(word, (const char *const[]){"inf", "infinity", NULL}))
        *out = *text.text == '-' ? -INFINITY : INFINITY;
    else
        return false;
    return true;
}
