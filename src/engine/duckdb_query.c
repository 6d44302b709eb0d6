/* Running a statement so that the caller can watch and stop it. */
#include "engine/duckdb_vector.h"
#include "engine/embedded.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum { REPORT_NANOSECONDS = 50 * 1000 * 1000, NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000 };
/* DuckDB parses and binds by recursion, to a depth that it limits for a stack of this size. */
enum { QUERY_STACK_SIZE = 8 * 1024 * 1024 };

enum { MEGABYTES_FOR_WRITER = 512 };

typedef struct Running {
    duckdb_connection connection;
    const char *statement;
    duckdb_result result;
    duckdb_data_chunk chunk;
    duckdb_state state;
} Running;

static void release_running(void *resource) {
    Running *running = resource;
    duckdb_destroy_data_chunk(&running->chunk);
    duckdb_destroy_result(&running->result);
}

static void *run_statement(void *context) {
    Running *running = context;
    running->state = duckdb_query(running->connection, running->statement, &running->result);
    return NULL;
}

static bool ends_soon(pthread_t thread) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += REPORT_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    return pthread_timedjoin_np(thread, NULL, &until) == 0;
}

static double fraction_done(const Embedded *embedded) {
    double fraction = text_tables_fraction_read(embedded);
    return fraction >= 0 ? fraction : duckdb_query_progress(embedded->connection).percentage / 100;
}

/* The statement runs on a thread of its own, which leaves the caller's free for the progress callback. */
static bool run_watched(Embedded *embedded, Running *running, Error *error) {
    const Progress *progress = embedded->options.progress;
    const char *activity = embedded->engine.activity ? embedded->engine.activity : "opening the data";
    if (!progress_report(progress, activity, -1, error))
        return false;
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, QUERY_STACK_SIZE);
    int refusal = pthread_create(&thread, &attributes, run_statement, running);
    pthread_attr_destroy(&attributes);
    if (refusal)
        return FAIL(error, TROTH_SYSTEM, "cannot start a thread: %s", strerror(refusal));
    bool going = true;
    while (!ends_soon(thread)) {
        going = going && progress_report(progress, activity, fraction_done(embedded), error);
        if (!going)
            duckdb_interrupt(embedded->connection);
    }
    return going;
}

/* DuckDB starts with a class, as in "Binder Error: ", and after the first line quotes our generated SQL. Neither helps.
 */
bool embedded_refusal(Error *error, troth_status status, const char *reason) {
    static const char class_end[] = " Error: ";
    reason = reason ? reason : "DuckDB gave no reason";
    const char *after_class = strstr(reason, class_end);
    if (after_class && after_class < reason + strcspn(reason, ":\n"))
        reason = after_class + strlen(class_end);
    return FAIL(error, status, "%.*s", (int)strcspn(reason, "\n"), reason);
}

static bool explain_failure(const Embedded *embedded, Running *running, Error *error) {
    duckdb_result *result = &running->result;
    if (text_tables_failed(embedded, running->statement, error))
        return false;
    bool out_of_memory = duckdb_result_error_type(result) == DUCKDB_ERROR_OUT_OF_MEMORY;
    return embedded_refusal(error, out_of_memory ? TROTH_NO_MEMORY : TROTH_BAD_QUERY, duckdb_result_error(result));
}

static void copy_chunk(Rows *rows, Arena *arena, duckdb_data_chunk chunk) {
    for (idx_t row = 0; row < duckdb_data_chunk_get_size(chunk); row++, rows->count++) {
        for (size_t column = 0; column < rows->names.count; column++) {
            Vector vector = vector_of(chunk, column);
            char *value = NULL;
            if (vector_has(&vector, row)) {
                Slice bytes = vector_string(&vector, row);
                value = text_slice(arena, bytes.text, bytes.length);
            }
            LIST_PUSH(arena, &rows->values, value);
        }
    }
}

static void copy_rows(Rows *rows, Arena *arena, Running *running) {
    *rows = (Rows){0};
    for (idx_t column = 0; column < duckdb_column_count(&running->result); column++)
        LIST_PUSH(arena, &rows->names, text_copy(arena, duckdb_column_name(&running->result, column)));
    while ((running->chunk = duckdb_fetch_chunk(running->result))) {
        copy_chunk(rows, arena, running->chunk);
        duckdb_destroy_data_chunk(&running->chunk);
    }
}

static bool run(Rows *out, uint64_t *changed, Embedded *embedded, const char *statement, Error *error) {
    Arena *arena = embedded->engine.sql.arena, *own = arena_child(arena);
    Running *running = NEW(own, Running);
    *running = (Running){.connection = embedded->connection, .statement = statement};
    arena_defer(own, release_running, running);
    bool done = run_watched(embedded, running, error) &&
                (running->state == DuckDBSuccess || explain_failure(embedded, running, error));
    if (done && out)
        copy_rows(out, arena, running);
    if (done && changed)
        *changed = duckdb_rows_changed(&running->result);
    arena_free(own);
    return done;
}

bool embedded_execute(Embedded *embedded, const char *statement, Error *error) {
    return run(NULL, NULL, embedded, statement, error);
}

static bool limit_memory(Embedded *embedded, const char *size, Error *error) {
    return embedded_execute(embedded, text_format(embedded->engine.sql.arena, "SET memory_limit = '%s'", size), error);
}

/* Left to itself, DuckDB holds a gigabyte of finished Parquet rows while it waits to write them in order. A limit stops
 * that at no cost in time, but very wide rows need more, and are then written again without it. */
bool embedded_change(uint64_t *rows, Embedded *embedded, const char *statement, Error *error) {
    unsigned threads = embedded->options.threads < 2 ? 2 : embedded->options.threads;
    Rows usual;
    if (!embedded_ask(&usual, embedded, "SELECT current_setting('memory_limit')", error) ||
        !limit_memory(embedded, text_format(embedded->engine.sql.arena, "%uMB", threads * MEGABYTES_FOR_WRITER), error))
        return false;
    bool written = run(NULL, rows, embedded, statement, error);
    return (written || error->status == TROTH_NO_MEMORY) && limit_memory(embedded, rows_value(&usual, 0, 0), error) &&
           (written || run(NULL, rows, embedded, statement, error));
}

bool embedded_ask(Rows *out, Embedded *embedded, const char *query, Error *error) {
    Arena *arena = embedded->engine.sql.arena;
    return run(out, NULL, embedded, text_format(arena, "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (%s\n)", query), error);
}

bool embedded_query(Rows *out, Engine *engine, const char *query, Error *error) {
    LIST_PUSH(engine->sql.arena, &engine->queries, query);
    return embedded_ask(out, embedded_of(engine), query, error);
}

bool embedded_use_utc(Embedded *embedded, Error *error) {
    if (embedded->zone_is_set)
        return true;
    embedded->zone_is_set = true;
    return embedded_execute(embedded, "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'", error);
}
