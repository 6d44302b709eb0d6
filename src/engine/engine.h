/* Whatever runs our SQL. An engine lives in an arena, and is closed when that is freed.
 *
 * A query that fails for its own reasons gives TROTH_BAD_QUERY, and others may still run; any other status means that
 * the data, or the run, is at an end. */
#pragma once

#include "engine/key_set.h"
#include "engine/row_set.h"
#include "engine/table.h"

#include <stdlib.h>

typedef struct Engine Engine;

/* Every value as text, row after row; NULL for null. */
typedef struct Rows {
    StringList names, values;
    size_t count;
} Rows;

static inline const char *rows_value(const Rows *rows, size_t row, size_t column) {
    return rows->values.items[row * rows->names.count + column];
}

/* A count or position; 0 for null. */
static inline uint64_t rows_number(const Rows *rows, size_t row, size_t column) {
    const char *text = rows_value(rows, row, column);
    return text ? strtoull(text, NULL, 10) : 0;
}

typedef enum UserSql { USER_EXPRESSION, USER_QUERY } UserSql;

typedef enum Settled {
    SETTLED_SAME,
    SETTLED_DESCRIBED, /* Tables know their columns better; what was measured stands. */
    SETTLED_VOID       /* Values were not read exactly, and must be measured again. */
} Settled;

/* Counts the rows that meet a condition and keeps the first positions. */
typedef struct Tally {
    const char *condition; /* NULL for every row. */
    StringList keys;       /* If there are any, it counts the repeats of this key among those rows too. */
    size_t wanted;         /* How many positions. */
    bool keeps_all;        /* Also fill `marked` or `sharers`, which takes kernels. */

    uint64_t rows;
    uint64_t surplus_rows, repeated_keys;
    PositionList positions;       /* With keys, of the surplus rows. */
    PositionList first_positions; /* For each of those, where its key was first seen. */
    RowSet *marked;               /* Every row counted, without keys. */
    SharerList sharers;           /* With keys, every row whose key repeats. */
} Tally;

/* One pass over a relation. */
typedef struct Scan {
    const char *relation, *position;
    LIST(Tally *) tallies;
    StringList aggregates;
    StringList values; /* Of the aggregates, once run. */
} Scan;

typedef struct EngineOps {
    bool (*attach)(Table **out, Engine *engine, const TableRequest *request, Error *error);
    /* The schema and name of each table and view of a database, and whether it is a "VIEW", in order. */
    bool (*list_tables)(Rows *out, Engine *engine, const DataFiles *database, Error *error);
    /* Ends attaching. From then on, queries reach nothing but the tables attached. */
    bool (*seal)(Engine *engine, Error *error);
    /* Whether a contract's SQL is one expression or one query, and only reads. */
    bool (*vet)(Engine *engine, const char *text, UserSql kind, Error *error);
    /* The type of a query's first column, without running it. */
    bool (*describe)(const Stored **out, Engine *engine, const char *query, Error *error);
    bool (*query)(Rows *out, Engine *engine, const char *query, Error *error);
    /* Runs a scan with C kernels. NULL where there are none, and scan_run then uses plain SQL. */
    bool (*scan)(Engine *engine, Scan *scan, Error *error);
    /* Brings the tables up to date with what scans have seen. */
    bool (*settle)(Settled *out, Engine *engine, Error *error);
} EngineOps;

struct Engine {
    const EngineOps *ops;
    Sql sql;
    const char *activity; /* For progress reports. */
    StringList queries;   /* Those that were run over the data. */
};

typedef struct EngineOptions {
    bool kernels;
    unsigned threads; /* 0 for one on each core. */
    uint64_t key_memory;
    StringList writable; /* Files that export_query may write. */
    Scratch *scratch;
    const Progress *progress;
} EngineOptions;

/* DuckDB, in this process, for files. */
bool embedded_engine_open(Engine **out, Arena *arena, const EngineOptions *options, Error *error);

bool scan_run(Engine *engine, Scan *scan, Error *error);
