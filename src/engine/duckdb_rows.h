/* The one table function through which sources reach DuckDB.
 *
 *     troth_rows(N)                      every row of the Nth source added, from 0, read in parallel
 *     troth_rows(N, "only" := [p, ...])  just the rows at those positions, reading no more than it must; the name
 *                                        is a reserved word, hence its quotes
 *
 * Only the columns that a query names are computed, and a query may scan one source several times at once.
 *
 *     _troth_position  BIGINT    see POSITION_BITS
 *     _troth_broken    BOOLEAN   a ragged row or a broken JSON line; all its cells are CELL_UNREAD
 *     _troth_problem   VARCHAR   why it is broken, without its values: "has 4 fields where the header has 3"
 *     _troth_raw       VARCHAR   the record as written, without its line end
 *     _troth_file      VARCHAR   the file's label
 *     _troth_line      BIGINT    the line of that file on which the record starts
 *     _troth_row       BIGINT    its data row in that file, from 1; may be NULL until one whole scan has ended
 *
 * Then, for the Ith of source_columns, the parts of its cell, named `_troth_I_PART`:
 *
 *     state  TINYINT   a CellState; never NULL
 *     text   VARCHAR   as written, unquoted; nested JSON as JSON; NULL if null or unread
 *     value  by the field's storage; NULL unless CELL_PRESENT
 *     exact  VARCHAR   STORAGE_WIDE only: decimal_plain's spelling; NULL for NaN and the infinities
 *     zoned  BOOLEAN   STORAGE_TIMESTAMP only: the cell has an offset
 *     size   BIGINT    objects, arrays and maps only: how many keys or items are written, declared or not
 *
 * A nested cell is a STRUCT of the same parts, and is never NULL within a present parent. The value of an object is a
 * STRUCT of cells named f0, f1, ... after its field's `fields` (a BOOLEAN true if it has none), where an absent key is
 * CELL_NULL; of an array, a LIST of cells; of a map, a LIST of STRUCT(key cell, value cell). In CSV, a nested column's
 * cells hold JSON. */
#pragma once

#include "source/source.h"

#include <duckdb.h>

typedef struct RowsFunction RowsFunction;

/* Lives in `arena`, which must outlive every query. */
bool rows_function_register(RowsFunction **out, Arena *arena, duckdb_connection connection, Error *error);
size_t rows_function_add(RowsFunction *function, Source *source); /* Returns N. */
