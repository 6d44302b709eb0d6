/* A block's records, and the cells of those in CSV. */
#pragma once

#include "source/block.h"

typedef struct Record {
    uint32_t start, end;  /* In the block, without the line end. */
    uint32_t first_cell;  /* CSV: an index into the mark list's offsets. */
    uint32_t state : 2;   /* A CellState: CELL_UNREAD if it is broken, CELL_NULL for a one-column file's blank line. */
    uint32_t detail : 30; /* Why it is broken: the number of its CSV cells, or a JsonFault. */
} Record;

/* A zeroed one is ready to be split into, again and again. */
typedef struct Records {
    MarkList list;
    Space space;
    Record *items;
    size_t count;
    uint64_t blank_lines;
} Records;

/* Also checks the block's encoding and quotes. JSON records are not yet parsed, so none of them is broken. */
bool records_split(Records *records, const Block *block, Error *error);
void records_release(Records *records);

/* The cell as written between two offsets, without its quotes; in `arena` if it had to be rewritten. */
Slice csv_unquote(Arena *arena, Slice written);
/* How far apart the records' cells are in the mark list, if all are sound and that is always the same; otherwise 0. */
size_t csv_even_stride(const Record *records, size_t count);
/* The cell at `cell` of each of `cells->count` records, whose csv_even_stride is `stride`. */
void csv_gather(Cells *cells, Arena *arena, const Block *block, const MarkList *list, const Record *records,
                size_t stride, size_t cell);

static inline Slice csv_written_cell(const char *bytes, const uint32_t *offsets, size_t index) {
    uint32_t start = offsets[index] + 1;
    return (Slice){bytes + start, offsets[index + 1] - start};
}
