/* The strict reading of cells under a field that is not nested. */
#pragma once

#include "source/shape.h"

#include "source/cells.h"

/* Where the results go: arrays with a place for each cell. */
typedef struct Readout {
    uint8_t *states; /* CellStates. */
    /* By the field's storage: int64_t, or __int128 for a decimal 38 digits wide; double; bool; int32_t days; int64_t
     * microseconds. Not used for text, whose value is the cell. Unspecified where the cell is not present. */
    void *values;
    bool *zoned;  /* May be NULL. */
    Cells *exact; /* May be NULL. Wide numbers, as text in the arena; SPELLED_NULL for what has no digits. */
    /* Set: whether some present cell is more than the storage can hold, which voids the values. */
    bool overflowed;
} Readout;

enum { WIDEST_VALUE = sizeof(__int128) };

/* Also notes in the field's shape what the cells need. */
void read_cells(Readout *reading, Arena *arena, const Field *field, const Cells *cells);
/* Only notes what kinds of value an undeclared field's cells are, in case it is to be inferred. */
void survey_cells(Arena *arena, const Field *field, const Cells *cells);
/* For one cell of text; it notes nothing. */
bool cell_fits(Arena *arena, const Field *field, const char *text, NumberStyle numbers);

/* The part of read_cells that is for numbers. `states` already say which cells to read. */
void read_numbers(Readout *reading, Arena *arena, const Field *field, const Cells *cells);
/* Adds the cell to `seen` if it is a number that loses nothing by being one, as 0870 and +47 would. */
bool survey_number(Seen *seen, Arena *arena, Slice text, NumberStyle style);
