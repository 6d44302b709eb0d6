/* A source's cells as DuckDB vectors. duckdb_rows.h describes the parts. */
#pragma once

#include "source/nested.h"

#include <duckdb.h>

typedef enum CellPart { PART_STATE, PART_TEXT, PART_VALUE, PART_EXACT, PART_ZONED, PART_SIZE, PART_COUNT } CellPart;

/* Those that are not wanted are NULL. */
typedef struct PartVectors {
    duckdb_vector of[PART_COUNT];
} PartVectors;

const char *cell_part_name(CellPart part);
bool cell_has_part(const Field *field, CellPart part);
/* These types are destroyed with the arena. */
duckdb_logical_type cell_part_type(Arena *arena, const Field *field, CellPart part);
duckdb_logical_type arena_simple_type(Arena *arena, duckdb_type type);

/* Long strings are not copied, so the cells' texts must last as long as the vectors are read. */
void write_cells(const PartVectors *vectors, const Workspace *workspace, const Field *field, const Cells *cells);
/* NULL where a cell is null or unread. */
void write_texts(duckdb_vector vector, const Cells *cells);
void write_all_null(duckdb_vector vector, size_t count);
