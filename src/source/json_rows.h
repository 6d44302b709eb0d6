/* A batch of JSON records as the cells of a source's columns. */
#pragma once

#include "source/scan.h"

typedef struct JsonRows JsonRows; /* For one thread. */

JsonRows *json_rows_new(Arena *arena, Source *source, const bool *wanted);
/* Parses the batch's records, marks those that are broken, and tells the source which keys they have. */
void json_rows_read(JsonRows *rows, const Batch *batch, Record *records);
const Cells *json_rows_cells(const JsonRows *rows, size_t column);
