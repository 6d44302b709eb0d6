/* Writing rows out of the embedded engine. */
#pragma once

#include "engine/engine.h"

/* What two SQL functions of a position answer. */
#define SQL_IS_MARKED "troth_marked"
#define SQL_LABEL "troth_label"

typedef struct RowMarks {
    const RowSet *marked;
    /* Writes at most `longest_label` bytes and returns how many. Any thread may call it. */
    size_t (*label)(char *out, const void *context, uint64_t position);
    const void *context;
    size_t longest_label;
} RowMarks;

/* Once for each engine. The caller may change `marks` between queries. */
bool export_use_marks(Engine *engine, const RowMarks *marks, Error *error);

typedef enum ExportFormat {
    EXPORT_CSV,
    EXPORT_TSV,
    EXPORT_JSON_LINES, /* The query gives each line whole. */
    EXPORT_PARQUET
} ExportFormat;

/* `path` must be among the engine's writable ones. Rows keep the query's order. */
bool export_query(uint64_t *rows, Engine *engine, const char *query, const char *path, ExportFormat format,
                  Error *error);

/* A text source's cell as the value that it would be in a database. */
const char *natural_value(const Sql *sql, Cell cell, const char *zone);
