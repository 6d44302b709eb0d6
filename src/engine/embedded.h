/* What the files of the embedded DuckDB engine share. */
#pragma once

#include "engine/duckdb_rows.h"
#include "engine/engine.h"

typedef struct ScanKernels ScanKernels;
typedef struct TextTable TextTable;

typedef struct Embedded {
    Engine engine;
    EngineOptions options;
    duckdb_database database;
    duckdb_connection connection;
    RowsFunction *rows_function;
    ScanKernels *scan_kernels;
    LIST(TextTable *) text_tables;
    StringList allowed_paths;
    StringList search_path;
    NameIndex databases; /* From a file's path to the name it is attached under. */
    bool zone_is_set;
} Embedded;

static inline Embedded *embedded_of(Engine *engine) {
    return (Embedded *)engine;
}

/* duckdb_query.c */
/* Fails with the part of DuckDB's message that a user can act on. */
bool embedded_refusal(Error *error, troth_status status, const char *reason);
bool embedded_execute(Embedded *embedded, const char *statement, Error *error);
bool embedded_change(uint64_t *rows, Embedded *embedded, const char *statement, Error *error);
/* As embedded_query, but not kept in the list of queries: for questions about the engine rather than the data. */
bool embedded_ask(Rows *out, Embedded *embedded, const char *query, Error *error);
bool embedded_query(Rows *out, Engine *engine, const char *query, Error *error);
/* Makes DuckDB's own default zone UTC, which is put off until some query may depend on it. */
bool embedded_use_utc(Embedded *embedded, Error *error);

/* duckdb_types.c: a query's columns as the fields of an object. */
bool embedded_describe_all(Stored **out, Embedded *embedded, const char *query, Error *error);

/* duckdb_guard.c */
bool embedded_vet(Engine *engine, const char *text, UserSql kind, Error *error);
bool embedded_seal(Engine *engine, Error *error);

/* duckdb_text.c, duckdb_parquet.c, duckdb_database.c */
bool text_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error);
bool text_tables_settle(Settled *out, Engine *engine, Error *error);
/* Whether a source that `statement` scans has turned out to be unreadable. */
bool text_tables_failed(const Embedded *embedded, const char *statement, Error *error);
double text_tables_fraction_read(const Embedded *embedded); /* Negative if none is being read. */
bool parquet_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error);
bool database_list_tables(Rows *out, Engine *engine, const DataFiles *database, Error *error);
bool database_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error);

/* duckdb_tables.c */
/* Fills in the columns of a typed table from its type, and matches the request's fields to them. */
void typed_table_add_columns(Table *table, const Sql *sql, const Stored *row_type);
/* Lets a contract's queries name the table, and see in it just `columns`. */
bool table_define_views(Embedded *embedded, const Table *table, StringList columns, Error *error);
const char *positions_as_sql(Arena *arena, PositionList positions);

/* duckdb_functions.c, duckdb_scan.c */
bool functions_register(Embedded *embedded, Error *error);
bool scan_kernels_register(Embedded *embedded, Error *error);
bool embedded_scan(Engine *engine, Scan *scan, Error *error);
