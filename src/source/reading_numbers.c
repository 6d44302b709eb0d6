#include "source/number.h"
#include "source/reading.h"

/* What is the same for every cell of one call. */
typedef struct Target {
    Readout *reading;
    Arena *arena;
    const Field *field;
    const Cells *cells;
    Seen seen;
} Target;

static unsigned larger(unsigned left, size_t right) {
    return right > left ? (unsigned)right : left;
}

static bool fits_int64(const Decimal *number) {
    size_t whole_digits = decimal_whole_digits(number);
    if (whole_digits != SHORT_DIGITS + 1 || decimal_scale(number))
        return whole_digits <= SHORT_DIGITS;
    __int128 value = number_scaled(number, 0);
    return value >= INT64_MIN && value <= INT64_MAX;
}

static void note_number(Seen *seen, const Number *number, bool integer) {
    size_t written_scale = number->written_scale < SHORT_DIGITS ? number->written_scale : SHORT_DIGITS;
    seen->sightings |= SEEN_NUMBER | (fits_int64(&number->decimal) ? 0 : SEEN_PAST_INT64);
    seen->whole_digits = larger(seen->whole_digits, decimal_whole_digits(&number->decimal));
    seen->scale = larger(larger(seen->scale, integer ? 0 : written_scale), decimal_scale(&number->decimal));
}

/* A code or a telephone number, whose first character would be lost. */
static inline bool is_code(Slice text) {
    size_t first = *text.text == '-';
    return *text.text == '+' || (text.length > first + 1 && text.text[first] == '0' && text.text[first + 1] >= '0' &&
                                 text.text[first + 1] <= '9');
}

bool survey_number(Seen *seen, Arena *arena, Slice text, NumberStyle style) {
    Number number;
    if (is_code(text) || !number_parse(&number, arena, text, style))
        return false;
    note_number(seen, &number, false);
    return true;
}

static void set_exact(Target *target, size_t row, const Decimal *number) {
    char *plain = arena_alloc(target->arena, decimal_plain_size(number) + CELL_PADDING);
    cells_set(target->reading->exact, row, SPELLED_TEXT, (Slice){plain, decimal_write_plain(plain, number)});
}

static bool store(Target *target, size_t row, const Number *written) {
    const Decimal *number = &written->decimal;
    const Field *field = target->field;
    void *values = target->reading->values;
    if (field->storage == STORAGE_WIDE) {
        ((double *)values)[row] = number_to_double(written);
        if (target->reading->exact)
            set_exact(target, row, number);
        return true;
    }
    bool room = field->storage == STORAGE_INT64 ? fits_int64(number)
                                                : decimal_whole_digits(number) + field->scale <= field->width;
    if (!room || decimal_scale(number) > field->scale)
        return false;
    __int128 value = number_scaled(number, field->scale);
    if (field->width == LONG_DIGITS)
        memcpy((char *)values + row * sizeof value, &value, sizeof value);
    else
        ((int64_t *)values)[row] = (int64_t)value;
    return true;
}

/* Any cell, however it is written. False if it does not fit. */
static __attribute__((noinline)) bool read_any_number(Target *target, size_t row) {
    const Field *field = target->field;
    Spelling spelling = target->cells->spellings[row];
    Slice text = slice_trim(cells_slice(target->cells, row));
    bool integer = field->kind == TYPE_INTEGER, inferred = field->kind == TYPE_UNDECLARED;
    if (spelling != SPELLED_TEXT && spelling != SPELLED_NUMBER &&
        !(spelling == SPELLED_STRING && field->lenient && !inferred))
        return false;
    Number number;
    if (!number_parse(&number, target->arena, text,
                      spelling == SPELLED_TEXT ? target->cells->numbers : (NumberStyle){0}))
        return field->kind == TYPE_FLOAT && number_parse_special((double *)target->reading->values + row, text);
    if (inferred && is_code(text))
        return false;
    if (integer && (decimal_scale(&number.decimal) || (number.has_exponent && spelling != SPELLED_NUMBER)))
        return false;
    /* Whatever marks the file's decimals, nobody writes the integer 1 as 1,000. */
    if (integer && spelling == SPELLED_TEXT && target->cells->numbers.either_mark && number_is_ambiguous(text))
        return false;
    note_number(&target->seen, &number, integer);
    target->reading->overflowed |= !store(target, row, &number);
    return true;
}

/* The cell's own text, less needless zeros at its end, is most often its exact spelling. False where it is not. */
static inline bool point_at_exact(Cells *exact, size_t row, Slice text, ShortNumber number) {
    if (is_code(text) || number.mark == ',' || (!number.digits && *text.text == '-'))
        return false;
    while (number.mark && text.text[text.length - 1] == '0')
        text.length--;
    text.length -= text.text[text.length - 1] == '.';
    cells_set(exact, row, SPELLED_TEXT, text);
    return true;
}

/* A double holds every whole number of this many digits, so dividing two of them rounds only once. */
enum { DOUBLE_DIGITS = 15 };

static inline __attribute__((always_inline)) bool store_short(void *values, size_t row, ShortNumber number,
                                                              Storage storage, unsigned width, unsigned scale) {
    if (storage == STORAGE_WIDE) {
        ((double *)values)[row] = (double)number.digits / (double)powers_of_ten[number.scale];
        return number.whole_digits + number.scale <= DOUBLE_DIGITS;
    }
    if (number.scale > scale || number.whole_digits + scale > width)
        return false;
    if (width == LONG_DIGITS) {
        __int128 value = (__int128)number.digits * powers_of_ten[scale - number.scale];
        memcpy((char *)values + row * sizeof value, &value, sizeof value);
    } else {
        ((int64_t *)values)[row] = number.digits * powers_of_ten[scale - number.scale];
    }
    return true;
}

/* Cells of up to eight characters, with no sign, fit one word, and most are such. Reads them from `row` on, and returns
 * the first row that is something else. `mark` is 0 where there can be no fraction. */
static inline __attribute__((always_inline)) size_t read_words(const Cells *cells, size_t row, int64_t *values,
                                                               char mark, unsigned scale, bool inferred) {
    const char *const *texts = cells->texts;
    const uint32_t *lengths = cells->lengths;
    const uint8_t *spellings = cells->spellings;
    for (const size_t count = cells->count; row < count; row++) {
        size_t length = lengths[row], places = 0;
        if (spellings[row] == SPELLED_NULL)
            continue;
        if ((spellings[row] & ~SPELLED_NUMBER) || length - 1 >= 8 || (inferred && is_code(cells_slice(cells, row))))
            break;
        uint64_t word = load_word(texts[row]);
        size_t whole = mark ? leading_digits(word) : length;
        if (whole < length) {
            uint64_t before_mark = (UINT64_C(1) << 8 * whole) - 1;
            places = --length - whole;
            if (texts[row][whole] != mark || !whole || places - 1 >= scale)
                break;
            word = (word & before_mark) | (word >> 8 & ~before_mark);
        }
        int64_t digits = digits_in_word(word, length);
        if (digits < 0)
            break;
        values[row] = mark ? digits * powers_of_ten[scale - places] : digits;
    }
    return row;
}

/* Compiled once for each storage, so that the loop has no choices left to make. */
static inline __attribute__((always_inline)) void read_into(Target *target, Storage storage, unsigned width,
                                                            unsigned scale) {
    const Cells cells = *target->cells;
    const NumberStyle style = cells.numbers;
    const char text_mark = (char)(style.decimal_mark || style.either_mark ? style.decimal_mark : '.');
    const bool inferred = target->field->kind == TYPE_UNDECLARED;
    Cells *exact = target->reading->exact;
    uint8_t *states = target->reading->states;
    void *values = target->reading->values;
    /* Cells read by words are not measured, so each is noted as having the 8 whole digits that it might. */
    const bool by_words = width == SHORT_DIGITS && scale + 8 <= SHORT_DIGITS && (text_mark || !scale);
    unsigned whole_digits = by_words ? 8 : 0;
    for (size_t row = 0; row < cells.count; row++) {
        if (by_words && (row = read_words(&cells, row, values, storage == STORAGE_INT64 ? 0 : text_mark, scale,
                                          inferred)) == cells.count)
            break;
        if (states[row] != CELL_PRESENT)
            continue;
        Slice text = cells_slice(&cells, row);
        ShortNumber number;
        bool in_json = cells.spellings[row] == SPELLED_NUMBER;
        if ((in_json || cells.spellings[row] == SPELLED_TEXT) && number_parse_short(&number, text) &&
            (!number.mark || number.mark == (in_json ? '.' : text_mark)) && !(inferred && is_code(text)) &&
            store_short(values, row, number, storage, width, scale) &&
            (storage != STORAGE_WIDE || !exact || point_at_exact(exact, row, text, number)))
            whole_digits = larger(whole_digits, number.whole_digits);
        else if (!read_any_number(target, row))
            states[row] = CELL_MISFIT;
    }
    target->seen.whole_digits = larger(target->seen.whole_digits, whole_digits);
}

void read_numbers(Readout *reading, Arena *arena, const Field *field, const Cells *cells) {
    Target target = {reading, arena, field, cells, {0}};
    if (reading->exact)
        cells_fill(reading->exact, SPELLED_NULL, NULL);
    if (field->storage == STORAGE_INT64)
        read_into(&target, STORAGE_INT64, SHORT_DIGITS, 0);
    else if (field->storage == STORAGE_WIDE)
        read_into(&target, STORAGE_WIDE, 0, 0);
    else if (field->width == SHORT_DIGITS)
        read_into(&target, STORAGE_DECIMAL, SHORT_DIGITS, field->scale);
    else
        read_into(&target, STORAGE_DECIMAL, LONG_DIGITS, field->scale);
    shape_note(field, target.seen);
}
