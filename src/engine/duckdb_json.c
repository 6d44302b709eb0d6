#include "engine/duckdb_json.h"

#include "source/json_key.h"

typedef void Answer(duckdb_vector output, idx_t row, const Workspace *workspace, Slice text);

typedef struct Call {
    duckdb_data_chunk input;
    duckdb_vector output;
    Answer *answer;
    Workspace workspace;
} Call;

static void answer_rows(void *context) {
    const Call *call = context;
    Vector values = vector_of(call->input, 0);
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(call->input); row < count; row++) {
        if (!vector_has(&values, row)) {
            vector_set_null(call->output, row);
            continue;
        }
        Slice text = vector_string(&values, row);
        call->answer(call->output, row, &call->workspace, text);
    }
}

static void run(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output, Answer *answer) {
    Call call = {input, output, answer, {arena_new(), json_parser_new()}};
    if (!call.workspace.arena || !call.workspace.parser || !arena_guard(call.workspace.arena, answer_rows, &call))
        duckdb_scalar_function_set_error(info, "out of memory");
    json_parser_free(call.workspace.parser);
    arena_free(call.workspace.arena);
}

static void answer_key(duckdb_vector output, idx_t row, const Workspace *workspace, Slice text) {
    Slice key = json_key(workspace, text);
    duckdb_vector_assign_string_element_len(output, row, key.text, key.length);
}

static void answer_repeats(duckdb_vector output, idx_t row, const Workspace *workspace, Slice text) {
    ((bool *)duckdb_vector_get_data(output))[row] = json_has_repeats(workspace, text);
}

static void run_key(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    run(info, input, output, answer_key);
}

static void run_repeats(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    run(info, input, output, answer_repeats);
}

bool json_functions_register(duckdb_connection connection, Error *error) {
    static const ScalarFunction functions[] = {
        {.name = "troth_json_key", .run = run_key, .result = DUCKDB_TYPE_VARCHAR, .parameters = {DUCKDB_TYPE_VARCHAR}},
        {.name = "troth_json_repeats",
         .run = run_repeats,
         .result = DUCKDB_TYPE_BOOLEAN,
         .parameters = {DUCKDB_TYPE_VARCHAR}},
    };
    return scalar_functions_register(connection, functions, COUNT_OF(functions), NULL, error);
}
