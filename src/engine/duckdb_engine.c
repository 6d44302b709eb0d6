/* Opening the embedded engine, and its table of functions. */
#include "engine/embedded.h"

#include <sched.h>

static void close_database(void *resource) {
    Embedded *embedded = resource;
    duckdb_disconnect(&embedded->connection);
    duckdb_close(&embedded->database);
}

static bool attach(Table **out, Engine *engine, const TableRequest *request, Error *error) {
    static bool (*const attachers[])(Table **, Embedded *, const TableRequest *, Error *) = {
        [DATA_CSV] = text_table_attach,
        [DATA_JSON] = text_table_attach,
        [DATA_PARQUET] = parquet_table_attach,
        [DATA_DUCKDB] = database_table_attach,
    };
    return attachers[request->files->format](out, embedded_of(engine), request, error);
}

static bool describe(const Stored **out, Engine *engine, const char *query, Error *error) {
    Stored *row_type;
    if (!embedded_describe_all(&row_type, embedded_of(engine), query, error))
        return false;
    *out = row_type->fields.items[0];
    return true;
}

static const EngineOps embedded_ops = {
    .attach = attach,
    .list_tables = database_list_tables,
    .seal = embedded_seal,
    .vet = embedded_vet,
    .describe = describe,
    .query = embedded_query,
    .scan = embedded_scan,
    .settle = text_tables_settle,
};

static unsigned usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static bool open_database(Embedded *embedded, const char *spill_folder, Error *error) {
    const char *const settings[][2] = {
        {"autoinstall_known_extensions", "false"},
        {"autoload_known_extensions", "false"},
        {"temp_directory", spill_folder},
        {"threads", text_format(embedded->engine.sql.arena, "%u", embedded->options.threads)},
        /* It would keep a copy of each Parquet file in memory. */
        {"enable_external_file_cache", "false"},
    };
    duckdb_config config;
    if (duckdb_create_config(&config) != DuckDBSuccess)
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    bool opened = true;
    for (size_t index = 0; index < COUNT_OF(settings); index++)
        opened = opened && duckdb_set_config(config, settings[index][0], settings[index][1]) == DuckDBSuccess;
    char *reason = NULL;
    opened = opened && duckdb_open_ext(NULL, &embedded->database, config, &reason) == DuckDBSuccess &&
             duckdb_connect(embedded->database, &embedded->connection) == DuckDBSuccess;
    if (!opened)
        error_set(error, TROTH_SYSTEM, "cannot start DuckDB %s: %s", duckdb_library_version(),
                  reason ? reason : "it refused a setting");
    duckdb_free(reason);
    duckdb_destroy_config(&config);
    return opened;
}

bool embedded_engine_open(Engine **out, Arena *arena, const EngineOptions *options, Error *error) {
    Embedded *embedded = NEW(arena, Embedded);
    embedded->engine = (Engine){.ops = &embedded_ops, .sql = {arena, &duckdb_dialect, options->kernels}};
    embedded->options = *options;
    LIST_EACH (path, options->writable)
        LIST_PUSH(arena, &embedded->allowed_paths, *path);
    if (!options->threads)
        embedded->options.threads = usable_cores();
    arena_defer(arena, close_database, embedded);
    const char *spill_folder;
    *out = &embedded->engine;
    return scratch_path(&spill_folder, options->scratch, ".spill", error) &&
           open_database(embedded, spill_folder, error) && functions_register(embedded, error) &&
           scan_kernels_register(embedded, error) &&
           rows_function_register(&embedded->rows_function, arena, embedded->connection, error);
}
