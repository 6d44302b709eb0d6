/* A cell's text as an exact number. */
#pragma once

#include "base/decimal.h"
#include "source/cells.h"

#include <endian.h>

/* Up to 18 digits, as most numbers are: `digits` over ten to the power `scale`. */
typedef struct ShortNumber {
    int64_t digits;
    uint8_t whole_digits, scale; /* As written, so with any leading zeros. */
    char mark;                   /* 0 if it has none. */
} ShortNumber;

typedef struct Number {
    Slice text; /* With a point for its mark, and no thousands separators. */
    Decimal decimal;
    size_t written_scale; /* Places after the point, with any trailing zeros. */
    bool has_exponent;
} Number;

enum { SHORT_DIGITS = 18, LONG_DIGITS = 38 };

extern const int64_t powers_of_ten[SHORT_DIGITS + 1];

/* Takes any trimmed number that `style` allows. It may point into the text or into `arena`. */
bool number_parse(Number *out, Arena *arena, Slice text, NumberStyle style);
/* The value times ten to the power `scale`, which must make it whole and no longer than LONG_DIGITS. */
__int128 number_scaled(const Decimal *number, size_t scale);
double number_to_double(const Number *number);
/* NaN and the infinities, in any case. */
bool number_parse_special(double *out, Slice text);
/* Whether it is like 1.234 or 12,345, whose one mark may be a decimal mark or a thousands separator. */
bool number_is_ambiguous(Slice text);

/* One to eight digits, the first in the word's low byte; negative if any is something else. */
static inline int64_t digits_in_word(uint64_t word, size_t length) {
    word = (word ^ 0x3030303030303030) << (64 - 8 * length);
    if (((word + 0x7676767676767676) | word) & 0x8080808080808080)
        return -1;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    return (int64_t)((word * 10000 + (word >> 32)) & 0xFFFFFFFF);
}

static inline uint64_t load_word(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return le64toh(word);
}

/* How many of a word's bytes, from the low one, are digits. */
static inline size_t leading_digits(uint64_t word) {
    word ^= 0x3030303030303030;
    uint64_t others = (((word & 0x7F7F7F7F7F7F7F7F) + 0x7676767676767676) | word) & 0x8080808080808080;
    return others ? (size_t)__builtin_ctzll(others) / 8 : 8;
}

/* Appends the digits at `text` to *value, eight at a time and `most` at most, and returns how many there were. */
static inline size_t take_digits(uint64_t *value, const char *text, size_t most) {
    for (size_t taken = 0;;) {
        uint64_t word = load_word(text + taken);
        size_t count = leading_digits(word);
        count = count < most - taken ? count : most - taken;
        if (count)
            *value = *value * (uint64_t)powers_of_ten[count] + (uint64_t)digits_in_word(word, count);
        taken += count;
        if (count < 8)
            return taken;
    }
}

/* The fast way, for a cell's padded text: an optional minus, digits, and optionally one other byte and more digits.
 * Whatever it refuses may still be a number to number_parse. */
static inline __attribute__((always_inline)) bool number_parse_short(ShortNumber *out, Slice text) {
    bool negative = *text.text == '-';
    const char *at = text.text + negative;
    size_t length = text.length - negative, scale = 0;
    uint64_t digits = 0;
    if (length - 1 >= SHORT_DIGITS)
        return false;
    size_t whole = take_digits(&digits, at, length);
    if (whole < length) {
        scale = take_digits(&digits, at + whole + 1, length - whole - 1);
        if (!whole || !scale || whole + 1 + scale < length)
            return false;
    }
    *out = (ShortNumber){negative ? -(int64_t)digits : (int64_t)digits, (uint8_t)whole, (uint8_t)scale,
                         (char)(scale ? at[whole] : 0)};
    return !scale || out->mark;
}
