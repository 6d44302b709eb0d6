#include "engine/export.h"

#include "engine/duckdb_scalar.h"
#include "engine/embedded.h"

static void run_marked(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    const RowMarks *marks = duckdb_scalar_function_get_extra_info(info);
    const uint64_t *positions = vector_of(input, 0).data;
    bool *results = duckdb_vector_get_data(output);
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(input); row < count; row++)
        results[row] = row_set_has(marks->marked, positions[row]);
}

static void run_label(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    const RowMarks *marks = duckdb_scalar_function_get_extra_info(info);
    const uint64_t *positions = vector_of(input, 0).data;
    char *label = malloc(marks->longest_label + 1);
    if (!label)
        duckdb_scalar_function_set_error(info, "out of memory");
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(input); label && row < count; row++)
        duckdb_vector_assign_string_element_len(output, row, label,
                                                marks->label(label, marks->context, positions[row]));
    free(label);
}

bool export_use_marks(Engine *engine, const RowMarks *marks, Error *error) {
    static const ScalarFunction functions[] = {
        {.name = SQL_IS_MARKED, .run = run_marked, .result = DUCKDB_TYPE_BOOLEAN, .parameters = {DUCKDB_TYPE_BIGINT}},
        {.name = SQL_LABEL, .run = run_label, .result = DUCKDB_TYPE_VARCHAR, .parameters = {DUCKDB_TYPE_BIGINT}},
    };
    return scalar_functions_register(embedded_of(engine)->connection, functions, COUNT_OF(functions), (void *)marks,
                                     error);
}

bool export_query(uint64_t *rows, Engine *engine, const char *query, const char *path, ExportFormat format,
                  Error *error) {
    static const char *const settings[] = {
        [EXPORT_CSV] = "FORMAT csv, HEADER, COMPRESSION none",
        [EXPORT_TSV] = "FORMAT csv, HEADER, COMPRESSION none, DELIMITER '\t'",
        [EXPORT_JSON_LINES] = "FORMAT csv, HEADER false, COMPRESSION none, QUOTE '', ESCAPE ''",
        [EXPORT_PARQUET] = "FORMAT parquet",
    };
    const Sql *sql = &engine->sql;
    const char *statement = text_format(sql->arena, "COPY (%s) TO %s (%s, USE_TMP_FILE false)", query,
                                        sql_string(sql, path), settings[format]);
    LIST_PUSH(sql->arena, &engine->queries, statement);
    return embedded_change(rows, embedded_of(engine), statement, error);
}
