/* Runs the SQL on standard input in DuckDB, so that tests can write and read Parquet and database files. Prints the
 * last statement's first column, which must be text, one row a line. */
#include <duckdb.h>
#include <stdio.h>
#include <stdlib.h>

static void print_first_column(duckdb_result result) {
    if (!duckdb_column_count(&result) || duckdb_column_type(&result, 0) != DUCKDB_TYPE_VARCHAR)
        return;
    for (duckdb_data_chunk chunk; (chunk = duckdb_fetch_chunk(result)); duckdb_destroy_data_chunk(&chunk)) {
        duckdb_string_t *strings = duckdb_vector_get_data(duckdb_data_chunk_get_vector(chunk, 0));
        for (idx_t row = 0; row < duckdb_data_chunk_get_size(chunk); row++)
            printf("%.*s\n", (int)duckdb_string_t_length(strings[row]), duckdb_string_t_data(&strings[row]));
    }
}

int main(void) {
    char *statements = NULL;
    size_t size = 0;
    duckdb_database database = NULL;
    duckdb_connection connection = NULL;
    duckdb_result result = {0};
    bool done = getdelim(&statements, &size, '\0', stdin) > 0 && duckdb_open(NULL, &database) == DuckDBSuccess &&
                duckdb_connect(database, &connection) == DuckDBSuccess &&
                duckdb_query(connection, statements, &result) == DuckDBSuccess;
    if (done)
        print_first_column(result);
    else
        fprintf(stderr, "%s\n", duckdb_result_error(&result) ? duckdb_result_error(&result) : "DuckDB did not start");
    duckdb_destroy_result(&result);
    duckdb_disconnect(&connection);
    duckdb_close(&database);
    free(statements);
    return !done;
}
