/* How one file is written, as its first lines show. */
#pragma once

#include "source/cells.h"
#include "source/files.h"
#include "source/marks.h"

enum { MOST_COLUMNS = 10000, NOT_IN_FILE = -1 };

/* Where a file keeps one of the source's columns. */
typedef struct Placement {
    int32_t cell;          /* The index of a CSV record's cell, or NOT_IN_FILE. */
    bool from_path;        /* Otherwise a folder's name may give it. */
    const char *partition; /* That value, padded as a cell's text is; NULL for null. */
} Placement;

typedef struct Layout {
    const DataFile *file;
    const char *encoding;
    Notation notation;
    uint64_t data_offset, data_line; /* Where the first record starts. */
    LIST(Placement) placements;      /* By column. Later columns are not in this file. */

    /* CSV only. */
    StringList header;  /* NULL for a column with neither a name nor values. */
    size_t most_cells;  /* A record may have this many if those past the header's are empty. */
    bool always_padded; /* Rows end with a separator, so one that seems whole without it is short. */
    NumberStyle numbers;
    uint64_t header_line, title_lines;
} Layout;

static inline Placement layout_placement(const Layout *layout, size_t column) {
    return column < layout->placements.count ? layout->placements.items[column] : (Placement){.cell = NOT_IN_FILE};
}
