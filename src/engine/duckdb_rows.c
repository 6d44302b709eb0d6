#include "engine/duckdb_rows.h"

#include "engine/duckdb_cells.h"
#include "source/scan.h"

struct RowsFunction {
    Arena *arena;
    LIST(Source *) sources;
};

/* One column of the function's result, past the row's own. */
typedef struct CellColumn {
    size_t column;
    CellPart part;
} CellColumn;

/* DuckDB calls back on any thread and frees each of these three when it likes, so each has an arena of its own. */
typedef struct Binding {
    Arena *arena;
    Source *source;
    uint64_t version;
    Positions *only;
    LIST(CellColumn) cell_columns;
} Binding;

/* A column of the source that the query names, and where its parts go in the result; -1 where nowhere. */
typedef struct Output {
    size_t column;
    const Field *field;
    int64_t vector_of[PART_COUNT];
} Output;

typedef struct RowOutput {
    const struct RowColumn *column;
    idx_t vector;
} RowOutput;

typedef struct Query {
    Arena *arena;
    SourceScan *scan;
    bool *wanted;
    LIST(Output *) outputs;
    LIST(RowOutput) row_outputs;
} Query;

typedef struct Worker {
    Arena *arena;
    Cursor *cursor;
    const Batch *batch;
} Worker;

/* The arguments of a callback, for the part of it that runs under an arena's guard. */
typedef struct Call {
    Arena *arena;
    void *info;
    duckdb_data_chunk chunk;
    const char *failure;
    Error error;
} Call;

static void write_positions(duckdb_vector vector, const Worker *worker) {
    const Batch batch = *worker->batch;
    uint64_t *positions = duckdb_vector_get_data(vector);
    for (size_t row = 0; row < batch.count; row++)
        positions[row] = batch_position(&batch, row);
}

static void write_broken(duckdb_vector vector, const Worker *worker) {
    const Batch batch = *worker->batch;
    bool *broken = duckdb_vector_get_data(vector);
    for (size_t row = 0; row < batch.count; row++)
        broken[row] = batch.records[row].state == CELL_UNREAD;
}

static void write_problems(duckdb_vector vector, const Worker *worker) {
    const Batch *batch = worker->batch;
    write_all_null(vector, batch->count);
    for (size_t row = 0; row < batch->count; row++) {
        if (batch->records[row].state == CELL_UNREAD) {
            duckdb_validity_set_row_valid(duckdb_vector_get_validity(vector), row);
            duckdb_vector_assign_string_element(vector, row, batch_problem(batch, row));
        }
    }
}

static void write_raw(duckdb_vector vector, const Worker *worker) {
    const Batch *batch = worker->batch;
    Cells cells = cells_new(batch->workspace.arena, batch->count);
    for (size_t row = 0; row < batch->count; row++)
        cells_set(&cells, row, SPELLED_TEXT, batch_raw(batch, row));
    write_texts(vector, &cells);
}

static void write_files(duckdb_vector vector, const Worker *worker) {
    const Batch *batch = worker->batch;
    const char *label = batch->block->place.layout->file->label;
    Cells cells = cells_new(batch->workspace.arena, batch->count);
    cells_fill(&cells, SPELLED_TEXT, padded_copy(batch->workspace.arena, label, strlen(label)));
    write_texts(vector, &cells);
}

static void write_lines(duckdb_vector vector, const Worker *worker) {
    uint64_t *lines = duckdb_vector_get_data(vector);
    for (size_t row = 0; row < worker->batch->count; row++)
        lines[row] = cursor_line(worker->cursor, row);
}

static void write_row_numbers(duckdb_vector vector, const Worker *worker) {
    uint64_t *numbers = duckdb_vector_get_data(vector);
    for (size_t row = 0; row < worker->batch->count; row++)
        numbers[row] = batch_row(worker->batch, row);
    if (!worker->batch->rows_known)
        write_all_null(vector, worker->batch->count);
}

static const struct RowColumn {
    const char *name;
    duckdb_type type;
    void (*write)(duckdb_vector vector, const Worker *worker);
} row_columns[] = {
    {"_troth_position", DUCKDB_TYPE_BIGINT, write_positions}, {"_troth_broken", DUCKDB_TYPE_BOOLEAN, write_broken},
    {"_troth_problem", DUCKDB_TYPE_VARCHAR, write_problems},  {"_troth_raw", DUCKDB_TYPE_VARCHAR, write_raw},
    {"_troth_file", DUCKDB_TYPE_VARCHAR, write_files},        {"_troth_line", DUCKDB_TYPE_BIGINT, write_lines},
    {"_troth_row", DUCKDB_TYPE_BIGINT, write_row_numbers},
};

/* A Binding, a Query and a Worker each start with their arena. */
static void free_with_arena(void *state) {
    arena_free(*(Arena **)state);
}

static void destroy_value(void *resource) {
    duckdb_value value = resource;
    duckdb_destroy_value(&value);
}

static int compare_positions(const void *left, const void *right) {
    uint64_t first = *(const uint64_t *)left, second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static Positions *read_positions(Arena *arena, duckdb_value list) {
    arena_defer(arena, destroy_value, list);
    size_t count = duckdb_is_null_value(list) ? 0 : duckdb_get_list_size(list), kept = 0;
    uint64_t *items = NEW_ARRAY(arena, uint64_t, count);
    for (size_t index = 0; index < count; index++) {
        duckdb_value item = duckdb_get_list_child(list, index);
        items[index] = duckdb_is_null_value(item) ? UINT64_MAX : (uint64_t)duckdb_get_int64(item);
        duckdb_destroy_value(&item);
    }
    qsort(items, count, sizeof *items, compare_positions);
    for (size_t index = 0; index < count && !(items[index] >> POSITION_BITS); index++)
        if (!kept || items[index] != items[kept - 1])
            items[kept++] = items[index];
    Positions *positions = NEW(arena, Positions);
    *positions = (Positions){items, kept};
    return positions;
}

static void add_result_columns(Binding *binding, duckdb_bind_info info) {
    Arena *types = arena_child(binding->arena);
    for (size_t index = 0; index < COUNT_OF(row_columns); index++)
        duckdb_bind_add_result_column(info, row_columns[index].name, arena_simple_type(types, row_columns[index].type));
    SourceColumnList columns = source_columns(binding->source);
    for (size_t column = 0; column < columns.count; column++) {
        const Field *field = columns.items[column].field;
        for (CellPart part = 0; part < PART_COUNT; part++) {
            if (!cell_has_part(field, part))
                continue;
            duckdb_bind_add_result_column(info, text_format(types, "_troth_%zu_%s", column, cell_part_name(part)),
                                          cell_part_type(types, field, part));
            LIST_PUSH(binding->arena, &binding->cell_columns, (CellColumn){column, part});
        }
    }
    arena_free(types);
}

static void make_binding(void *context) {
    Call *call = context;
    const RowsFunction *function = duckdb_bind_get_extra_info(call->info);
    duckdb_value parameter = duckdb_bind_get_parameter(call->info, 0);
    uint64_t number = duckdb_is_null_value(parameter) ? UINT64_MAX : (uint64_t)duckdb_get_int64(parameter);
    duckdb_destroy_value(&parameter);
    if (number >= function->sources.count) {
        call->failure = "there is no such source";
        return;
    }
    Binding *binding = NEW(call->arena, Binding);
    Source *source = function->sources.items[number];
    *binding = (Binding){.arena = call->arena, .source = source, .version = source_version(source)};
    duckdb_value only = duckdb_bind_get_named_parameter(call->info, "only");
    binding->only = only ? read_positions(call->arena, only) : NULL;
    add_result_columns(binding, call->info);
    uint64_t rows = binding->only ? binding->only->count : source_estimated_rows(source);
    duckdb_bind_set_cardinality(call->info, rows, false);
    duckdb_bind_set_bind_data(call->info, binding, free_with_arena);
}

static Output *add_output(Query *query, size_t column, const Field *field) {
    Output *output = NEW(query->arena, Output);
    *output = (Output){.column = column, .field = field};
    for (CellPart part = 0; part < PART_COUNT; part++)
        output->vector_of[part] = -1;
    query->wanted[column] = true;
    LIST_PUSH(query->arena, &query->outputs, output);
    return output;
}

static void make_query(void *context) {
    Call *call = context;
    Arena *arena = call->arena;
    const Binding *binding = duckdb_init_get_bind_data(call->info);
    if (binding->version != source_version(binding->source)) {
        call->failure = "the source's types have changed since the query was prepared";
        return;
    }
    SourceColumnList columns = source_columns(binding->source);
    Output **output_of = NEW_ARRAY(arena, Output *, columns.count);
    Query *query = NEW(arena, Query);
    *query = (Query){.arena = arena,
                     .scan = scan_new(arena, binding->source, binding->only),
                     .wanted = NEW_ARRAY(arena, bool, columns.count)};
    for (idx_t vector = 0; vector < duckdb_init_get_column_count(call->info); vector++) {
        idx_t index = duckdb_init_get_column_index(call->info, vector);
        if (index < COUNT_OF(row_columns)) {
            LIST_PUSH(arena, &query->row_outputs, (RowOutput){&row_columns[index], vector});
        } else if (index - COUNT_OF(row_columns) < binding->cell_columns.count) {
            CellColumn named = binding->cell_columns.items[index - COUNT_OF(row_columns)];
            if (!output_of[named.column])
                output_of[named.column] = add_output(query, named.column, columns.items[named.column].field);
            output_of[named.column]->vector_of[named.part] = (int64_t)vector;
        }
    }
    duckdb_init_set_max_threads(call->info, scan_useful_threads(query->scan));
    duckdb_init_set_init_data(call->info, query, free_with_arena);
}

static void make_worker(void *context) {
    Call *call = context;
    Worker *worker = NEW(call->arena, Worker);
    worker->arena = call->arena;
    duckdb_init_set_init_data(call->info, worker, free_with_arena);
}

static void fill_chunk(void *context) {
    Call *call = context;
    Worker *worker = duckdb_function_get_local_init_data(call->info);
    const Query *query = duckdb_function_get_init_data(call->info);
    if (!worker->cursor)
        worker->cursor = cursor_new(worker->arena, query->scan, query->wanted);
    if (!cursor_next(&worker->batch, worker->cursor, &call->error))
        call->failure = call->error.message;
    if (!worker->batch->count)
        return;
    LIST_EACH (output, query->row_outputs)
        output->column->write(duckdb_data_chunk_get_vector(call->chunk, output->vector), worker);
    LIST_EACH (output, query->outputs) {
        PartVectors vectors = {0};
        for (CellPart part = 0; part < PART_COUNT; part++)
            if ((*output)->vector_of[part] >= 0)
                vectors.of[part] = duckdb_data_chunk_get_vector(call->chunk, (idx_t)(*output)->vector_of[part]);
        write_cells(&vectors, &worker->batch->workspace, (*output)->field,
                    cursor_cells(worker->cursor, (*output)->column));
    }
    duckdb_data_chunk_set_size(call->chunk, worker->batch->count);
}

/* Runs `make` with a new arena, which on success it has handed to DuckDB. Returns NULL, or why it failed. */
static const char *make_in_own_arena(void (*make)(void *context), void *info) {
    Call call = {.arena = arena_new(), .info = info};
    if (!call.arena || !arena_guard(call.arena, make, &call))
        call.failure = "out of memory";
    if (call.failure)
        arena_free(call.arena);
    return call.failure;
}

static void on_bind(duckdb_bind_info info) {
    const char *failure = make_in_own_arena(make_binding, info);
    if (failure)
        duckdb_bind_set_error(info, failure);
}

static void on_query_start(duckdb_init_info info) {
    const char *failure = make_in_own_arena(make_query, info);
    if (failure)
        duckdb_init_set_error(info, failure);
}

static void on_thread_start(duckdb_init_info info) {
    const char *failure = make_in_own_arena(make_worker, info);
    if (failure)
        duckdb_init_set_error(info, failure);
}

static void on_chunk(duckdb_function_info info, duckdb_data_chunk chunk) {
    const Worker *worker = duckdb_function_get_local_init_data(info);
    Call call = {.info = info, .chunk = chunk};
    if (!arena_guard(worker->arena, fill_chunk, &call))
        call.failure = "out of memory";
    if (call.failure)
        duckdb_function_set_error(info, call.failure);
}

bool rows_function_register(RowsFunction **out, Arena *arena, duckdb_connection connection, Error *error) {
    *out = NEW(arena, RowsFunction);
    (*out)->arena = arena;
    if (duckdb_vector_size() < BATCH_ROWS)
        return FAIL(error, TROTH_SYSTEM, "this DuckDB was built with vectors of fewer than %d rows", BATCH_ROWS);
    duckdb_logical_type number = duckdb_create_logical_type(DUCKDB_TYPE_BIGINT);
    duckdb_logical_type numbers = duckdb_create_list_type(number);
    duckdb_table_function function = duckdb_create_table_function();
    duckdb_table_function_set_name(function, "troth_rows");
    duckdb_table_function_add_parameter(function, number);
    duckdb_table_function_add_named_parameter(function, "only", numbers);
    duckdb_table_function_set_extra_info(function, *out, NULL);
    duckdb_table_function_supports_projection_pushdown(function, true);
    duckdb_table_function_set_bind(function, on_bind);
    duckdb_table_function_set_init(function, on_query_start);
    duckdb_table_function_set_local_init(function, on_thread_start);
    duckdb_table_function_set_function(function, on_chunk);
    duckdb_state state = duckdb_register_table_function(connection, function);
    duckdb_destroy_table_function(&function);
    duckdb_destroy_logical_type(&numbers);
    duckdb_destroy_logical_type(&number);
    return state == DuckDBSuccess || FAIL(error, TROTH_BAD_QUERY, "DuckDB refused the function troth_rows");
}

size_t rows_function_add(RowsFunction *function, Source *source) {
    LIST_PUSH(function->arena, &function->sources, source);
    return function->sources.count - 1;
}
