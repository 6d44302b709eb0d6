/* Runs SQL over troth_rows(0), for tests that need to see cells rather than verdicts.
 *
 *     driver_rows [-b BLOCK_SIZE] [-p] [-d DELIMITER] [-f NAME:TYPE]... LOCATION SQL...
 *
 * -p takes the portable path. A TYPE is a type's name, "infer", or "[TYPE" for an array. Each query is run until the
 * source has settled, and the first column of each of its rows is printed on a line. */
#include "engine/duckdb_rows.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Field *make_field(Arena *arena, const char *name, const char *type) {
    Field *field = NEW(arena, Field);
    *field = (Field){.name = name, .kind = type_from_name(type).kind, .infer = text_equal(type, "infer")};
    if (*type == '[') {
        field->kind = TYPE_ARRAY;
        field->items = make_field(arena, NULL, type + 1);
    }
    return field;
}

static bool run_query(duckdb_connection connection, Source *source, const char *sql, Error *error) {
    for (bool settled = false; !settled;) {
        duckdb_result result;
        bool ran = duckdb_query(connection, sql, &result) == DuckDBSuccess;
        if (!ran && !source_failed(source, error))
            error_set(error, TROTH_BAD_QUERY, "%s", duckdb_result_error(&result));
        settled = !source_settle(source);
        for (idx_t row = 0; ran && settled && row < duckdb_row_count(&result); row++) {
            char *text = duckdb_value_varchar(&result, 0, row);
            puts(text ? text : "null");
            duckdb_free(text);
        }
        duckdb_destroy_result(&result);
        if (!ran)
            return false;
    }
    return true;
}

static bool run_queries(Arena *arena, Source *source, char **queries, Error *error) {
    duckdb_database database;
    duckdb_connection connection;
    RowsFunction *function;
    if (duckdb_open(NULL, &database) != DuckDBSuccess || duckdb_connect(database, &connection) != DuckDBSuccess)
        return FAIL(error, TROTH_SYSTEM, "cannot start DuckDB");
    bool ran = rows_function_register(&function, arena, connection, error);
    rows_function_add(function, source);
    for (; ran && *queries; queries++)
        ran = run_query(connection, source, *queries, error);
    duckdb_disconnect(&connection);
    duckdb_close(&database);
    return ran;
}

int main(int count, char **arguments) {
    Arena *arena = arena_new();
    TextOptions options = {0};
    FieldList fields = {0};
    for (int option; (option = getopt(count, arguments, "b:pd:f:")) != -1;) {
        if (option == 'b')
            options.block_size = strtoul(optarg, NULL, 10);
        else if (option == 'p')
            options.portable = true;
        else if (option == 'd')
            options.delimiter = *optarg;
        else if (option == 'f')
            LIST_PUSH(arena, &fields,
                      make_field(arena, text_slice(arena, optarg, strcspn(optarg, ":")), strchr(optarg, ':') + 1));
    }
    DataFiles files;
    Source *source;
    Error error;
    bool ran = data_files_find(&files, arena, arguments[optind], NULL, scratch_new(arena, NULL), NULL, &error) &&
               source_open(&source, arena, &files, &options, fields, &error) &&
               run_queries(arena, source, arguments + optind + 1, &error);
    if (!ran)
        fprintf(stderr, "%s\n", error.message);
    arena_free(arena);
    return ran ? 0 : 2;
}
