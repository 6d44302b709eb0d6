/* One pass over a source's rows. Threads share the SourceScan, and each takes batches of rows through a Cursor of its
 * own. A lone cursor gets them in order. */
#pragma once

#include "source/nested.h"
#include "source/records.h"
#include "source/source.h"

enum { BATCH_ROWS = 2048 };

typedef struct SourceScan SourceScan;
typedef struct Cursor Cursor;

typedef struct Positions {
    const uint64_t *items; /* Ascending, and each once. */
    size_t count;
} Positions;

/* Rows of one block. It and all its cells are valid until the cursor's next batch. */
typedef struct Batch {
    size_t count; /* 0 at the end of the scan. */
    const Block *block;
    const Record *records;
    const uint32_t *cell_offsets; /* For csv_written_cell. */
    Workspace workspace;
    uint64_t first_position;   /* The rows' positions follow on from it, */
    const uint64_t *positions; /* unless they were chosen, and are here. */
    bool rows_known;           /* A whole scan had ended when this one began, so batch_row can be asked. */
    uint64_t rows_before;      /* In the file, before the block. */
} Batch;

/* `only` is NULL for every row, and must outlive the scan, which lives in `arena`. */
SourceScan *scan_new(Arena *arena, Source *source, const Positions *only);
size_t scan_useful_threads(const SourceScan *scan);

/* `wanted` says for each column whether its cells will be asked for; NULL is for the records' bytes alone, and leaves
 * JSON unparsed. The arena is the thread's own, and a guard must be set on it for every call with the cursor. */
Cursor *cursor_new(Arena *arena, SourceScan *scan, const bool *wanted);
/* A failure is also kept for source_failed. */
bool cursor_next(const Batch **out, Cursor *cursor, Error *error);
/* Of a wanted column. Valid until the next call, though the texts last as long as the batch. */
const Cells *cursor_cells(Cursor *cursor, size_t column);
uint64_t cursor_line(Cursor *cursor, size_t row); /* Ask for rows in order. */

static inline uint64_t batch_position(const Batch *batch, size_t row) {
    return batch->positions ? batch->positions[row] : batch->first_position + row;
}

static inline uint32_t position_in_block(uint64_t position) {
    return position & ((1U << RECORD_INDEX_BITS) - 1);
}

static inline uint64_t batch_row(const Batch *batch, size_t row) {
    return batch->rows_before + position_in_block(batch_position(batch, row)) + 1;
}

static inline Slice batch_raw(const Batch *batch, size_t row) {
    const Record *record = &batch->records[row];
    return (Slice){batch->block->bytes + record->start, record->end - record->start};
}

const char *batch_problem(const Batch *batch, size_t row); /* Of a broken row. */

/* What a cursor takes from its scan. */
typedef struct Claim {
    bool ended; /* There are no more blocks, so nothing else is set. */
    size_t number;
    Positions only;                 /* Its rows that are wanted; `items` is NULL for all of them. */
    const struct BlockEntry *entry; /* NULL unless the source had been scanned. */
} Claim;

Source *scan_source(const SourceScan *scan);
/* Reads the next block that is wanted, under the scan's lock. */
bool scan_claim(Claim *claim, Block *block, SourceScan *scan, Error *error);
