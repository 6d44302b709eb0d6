/* Exact decimal numbers of any length, kept as the text they were written in. Nothing here goes through a double. */
#pragma once

#include "base/text.h"

/* A view of a number's text. The value is 0.DIGITS times ten to the power `point`. */
typedef struct Decimal {
    const char *digits; /* From the first non-zero digit to the last; may hold the decimal point. */
    size_t length;      /* Of `digits` in bytes; 0 for zero. */
    size_t count;       /* Of significant digits. */
    int64_t point;
    bool negative;
} Decimal;

/* Takes an optional sign, digits with an optional point, and an optional exponent of up to four digits. */
bool decimal_parse(Decimal *out, const char *text, size_t length);
bool decimal_is_valid(const char *text);
Decimal decimal_of(const char *valid_text);
int decimal_compare(const Decimal *left, const Decimal *right);
/* Both must be valid. */
int decimal_compare_text(const char *left, const char *right);
size_t decimal_scale(const Decimal *number);        /* Digits needed after the point. */
size_t decimal_whole_digits(const Decimal *number); /* Digits needed before it. */

enum { DECIMAL_DIVISOR_DIGITS = 36 };
/* `step` is not zero and has at most DECIMAL_DIVISOR_DIGITS significant digits. */
bool decimal_is_multiple(const Decimal *number, const Decimal *step);

/* The one spelling of a value: no exponent, no plus sign, no needless zeros. `out` holds decimal_plain_size bytes. */
size_t decimal_plain_size(const Decimal *number);
size_t decimal_write_plain(char *out, const Decimal *number);
char *decimal_plain(Arena *arena, const char *valid_text);

/* The quotient, to enough places that comparing it with any threshold a person writes is exact. */
char *decimal_quotient(Arena *arena, const char *valid_dividend, uint64_t divisor);
/* For display: `places` decimals, or more where fewer would show a non-zero value as zero. */
char *decimal_rounded(Arena *arena, const char *valid_text, size_t places);
/* The nearest number at or above the value, or at or below it, that has at most `scale` decimals. */
char *decimal_ceiling(Arena *arena, const char *valid_text, size_t scale);
char *decimal_floor(Arena *arena, const char *valid_text, size_t scale);
/* The nearest whole number to the value times `factor`; false if it does not fit. */
bool decimal_times(int64_t *out, const char *valid_text, int64_t factor);
