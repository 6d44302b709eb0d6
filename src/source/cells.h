/* The cells of one column, or of one place nested in it, as they are written. */
#pragma once

#include "source/field.h"

#include <string.h>

/* This many bytes can be read after any cell's text, so that it can be loaded a word at a time. */
enum { CELL_PADDING = 64 };

/* The two low bits are the CellState that the cell has if it fits its field. */
typedef enum Spelling {
    SPELLED_TEXT = CELL_PRESENT, /* In CSV, a folder's name or a map's key: the field's kind says how to read it. */
    SPELLED_NULL = CELL_NULL,
    SPELLED_UNREAD = CELL_UNREAD,
    SPELLED_STRING = 4, /* This and the rest are JSON's kinds. */
    SPELLED_NUMBER = 8,
    SPELLED_BOOLEAN = 12,
    SPELLED_OBJECT = 16,
    SPELLED_ARRAY = 20
} Spelling;

enum { SPELLING_STATE_BITS = 3 };

/* How numbers are written in CSV. A zeroed style takes a point and no thousands separator. */
typedef struct NumberStyle {
    char decimal_mark, thousands_mark;
    /* Nobody chose the mark: either is taken where it cannot be a thousands separator, and where it can, only a
     * `decimal_mark` that the file's other numbers have shown. */
    bool either_mark;
} NumberStyle;

typedef struct Cells {
    size_t count;
    const char **texts; /* Never NULL, nor ended by a NUL. */
    uint32_t *lengths;
    uint8_t *spellings;
    NumberStyle numbers;
} Cells;

Cells cells_new(Arena *arena, size_t count);                               /* To be filled. */
void cells_fill(Cells *cells, Spelling spelling, const char *padded_text); /* NULL is no text. */
char *padded_copy(Arena *arena, const char *text, size_t length);

static inline void cells_set(Cells *cells, size_t index, Spelling spelling, Slice slice) {
    cells->texts[index] = slice.text;
    cells->lengths[index] = (uint32_t)slice.length;
    cells->spellings[index] = (uint8_t)spelling;
}

static inline Slice cells_slice(const Cells *cells, size_t index) {
    return (Slice){cells->texts[index], cells->lengths[index]};
}

static inline Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline bool slice_equal(Slice left, Slice right) {
    return left.length == right.length && memcmp(left.text, right.text, left.length) == 0;
}

static inline bool is_white_space(char character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static inline Slice slice_trim(Slice slice) {
    while (slice.length && is_white_space(slice.text[slice.length - 1]))
        slice.length--;
    for (; slice.length && is_white_space(*slice.text); slice.length--)
        slice.text++;
    return slice;
}

/* Whether it is one of `words`, in any case. The list ends with NULL. */
bool slice_among(Slice slice, const char *const *words);
