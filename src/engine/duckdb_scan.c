/* A scan whose counting is done by two C functions, which also note where the counted rows are.
 *
 *     troth_tally(position, condition...)            for all the tallies without keys
 *     troth_keys(tally, position, condition, key...) for each of those with keys */
#include "engine/duckdb_scalar.h"
#include "engine/embedded.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { KEY_BATCH = 512, FIRST_KEY_ARGUMENT = 3 };

typedef struct KeyedTally {
    Tally *tally;
    KeySet *keys;
} KeyedTally;

/* The scan that is running. The lock guards the tallies' results. */
struct ScanKernels {
    pthread_mutex_t lock;
    LIST(Tally *) conditional;
    LIST(KeyedTally) keyed;
};

/* One bit for each of up to 64 rows from `first`, set where the condition is true. */
static inline uint64_t true_bits(const Vector *condition, idx_t first, idx_t count) {
    const uint8_t *bytes = (const uint8_t *)condition->data + first;
    uint64_t bits = 0;
    idx_t row = 0, rows = count - first < 64 ? count - first : 64;
    for (; row + 8 <= rows; row += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + row, sizeof eight);
        bits |= ((eight & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56) << row;
    }
    for (; row < rows; row++)
        bits |= (uint64_t)(bytes[row] & 1) << row;
    return condition->validity ? bits & condition->validity[first / 64] : bits;
}

/* The list has room for `wanted` positions, and stays in order. */
static void keep_position(Tally *tally, uint64_t position) {
    PositionList *kept = &tally->positions;
    if (kept->count == tally->wanted && position >= kept->items[kept->count - 1])
        return;
    kept->count += kept->count < tally->wanted;
    size_t at = kept->count - 1;
    for (; at && kept->items[at - 1] > position; at--)
        kept->items[at] = kept->items[at - 1];
    kept->items[at] = position;
}

/* False when out of memory. */
static bool tally_chunk(ScanKernels *kernels, Tally *tally, const Vector *condition, const uint64_t *positions,
                        idx_t count) {
    uint64_t rows = 0;
    for (idx_t first = 0; first < count; first += 64) {
        uint64_t bits = true_bits(condition, first, count);
        rows += bits ? (uint64_t)__builtin_popcountll(bits) : 0;
    }
    if (!rows)
        return true;
    pthread_mutex_lock(&kernels->lock);
    tally->rows += rows;
    bool kept = true;
    for (idx_t first = 0; (tally->wanted || tally->marked) && first < count; first += 64) {
        for (uint64_t bits = true_bits(condition, first, count); bits; bits &= bits - 1) {
            uint64_t position = positions[first + (idx_t)__builtin_ctzll(bits)];
            if (tally->wanted)
                keep_position(tally, position);
            kept &= !tally->marked || row_set_add(tally->marked, position);
        }
    }
    pthread_mutex_unlock(&kernels->lock);
    return kept;
}

static void run_tally(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    ScanKernels *kernels = duckdb_scalar_function_get_extra_info(info);
    idx_t count = duckdb_data_chunk_get_size(input);
    const uint64_t *positions = vector_of(input, 0).data;
    for (size_t index = 0; index < kernels->conditional.count; index++) {
        Vector condition = vector_of(input, index + 1);
        if (!tally_chunk(kernels, kernels->conditional.items[index], &condition, positions, count))
            duckdb_scalar_function_set_error(info, "out of memory");
    }
    memset(duckdb_vector_get_data(output), 0, count);
}

/* The bytes of one value; 0 for a string. Plans give every other type of key as text. */
static size_t width_of(duckdb_vector vector) {
    static const uint8_t widths[] = {
        [DUCKDB_TYPE_BOOLEAN] = 1,      [DUCKDB_TYPE_TINYINT] = 1,     [DUCKDB_TYPE_UTINYINT] = 1,
        [DUCKDB_TYPE_SMALLINT] = 2,     [DUCKDB_TYPE_USMALLINT] = 2,   [DUCKDB_TYPE_INTEGER] = 4,
        [DUCKDB_TYPE_UINTEGER] = 4,     [DUCKDB_TYPE_DATE] = 4,        [DUCKDB_TYPE_BIGINT] = 8,
        [DUCKDB_TYPE_UBIGINT] = 8,      [DUCKDB_TYPE_TIME] = 8,        [DUCKDB_TYPE_TIME_NS] = 8,
        [DUCKDB_TYPE_TIMESTAMP] = 8,    [DUCKDB_TYPE_TIMESTAMP_S] = 8, [DUCKDB_TYPE_TIMESTAMP_MS] = 8,
        [DUCKDB_TYPE_TIMESTAMP_NS] = 8, [DUCKDB_TYPE_HUGEINT] = 16,    [DUCKDB_TYPE_UHUGEINT] = 16,
    };
    duckdb_logical_type type = duckdb_vector_get_column_type(vector);
    duckdb_type id = duckdb_get_type_id(type);
    if (id == DUCKDB_TYPE_DECIMAL)
        id = duckdb_decimal_internal_type(type);
    duckdb_destroy_logical_type(&type);
    if (id == DUCKDB_TYPE_VARCHAR || id == DUCKDB_TYPE_BLOB)
        return 0;
    return id < COUNT_OF(widths) && widths[id] ? widths[id] : SIZE_MAX;
}

static inline KeyHash hash_bytes(const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return (KeyHash){hash.high64, hash.low64};
}

static bool hash_part(KeyHash *hashes, const uint32_t *rows, size_t count, duckdb_vector part, bool is_first) {
    Vector values = vector_view(part);
    size_t width = width_of(part);
    if (width == SIZE_MAX)
        return false;
    for (size_t index = 0; index < count; index++) {
        KeyHash hash = {0};
        if (vector_has(&values, rows[index])) {
            Slice bytes = width ? (Slice){(const char *)values.data + rows[index] * width, width}
                                : vector_string(&values, rows[index]);
            hash = hash_bytes(bytes.text, bytes.length);
        }
        hashes[index] = is_first ? hash : hash_bytes((KeyHash[]){hashes[index], hash}, 2 * sizeof hash);
    }
    return true;
}

static const char *add_keys(KeySet *keys, duckdb_data_chunk input, const uint32_t *rows, size_t count) {
    KeyHash hashes[KEY_BATCH];
    uint64_t positions[KEY_BATCH];
    const uint64_t *all_positions = vector_of(input, 1).data;
    for (size_t index = 0; index < count; index++)
        positions[index] = all_positions[rows[index]];
    idx_t part = FIRST_KEY_ARGUMENT;
    do {
        if (!hash_part(hashes, rows, count, duckdb_data_chunk_get_vector(input, part), part == FIRST_KEY_ARGUMENT))
            return "a value of this type cannot be a key";
    } while (++part < duckdb_data_chunk_get_column_count(input));
    return key_set_add(keys, hashes, positions, count) ? NULL : "the keys could not be stored";
}

static void run_keys(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    ScanKernels *kernels = duckdb_scalar_function_get_extra_info(info);
    const KeyedTally *keyed = &kernels->keyed.items[*(const int32_t *)vector_of(input, 0).data];
    Vector condition = vector_of(input, 2);
    idx_t count = duckdb_data_chunk_get_size(input);
    uint64_t total = 0;
    const char *problem = NULL;
    for (idx_t batch = 0; batch < count && !problem; batch += KEY_BATCH) {
        uint32_t rows[KEY_BATCH];
        size_t chosen = 0;
        for (idx_t first = batch; first < count && first < batch + KEY_BATCH; first += 64)
            for (uint64_t bits = true_bits(&condition, first, count); bits; bits &= bits - 1)
                rows[chosen++] = (uint32_t)first + (uint32_t)__builtin_ctzll(bits);
        problem = chosen ? add_keys(keyed->keys, input, rows, chosen) : NULL;
        total += chosen;
    }
    if (problem)
        duckdb_scalar_function_set_error(info, problem);
    pthread_mutex_lock(&kernels->lock);
    keyed->tally->rows += total;
    pthread_mutex_unlock(&kernels->lock);
    memset(duckdb_vector_get_data(output), 0, count);
}

static void release_kernels(void *resource) {
    pthread_mutex_destroy(&((ScanKernels *)resource)->lock);
}

bool scan_kernels_register(Embedded *embedded, Error *error) {
    static const ScalarFunction functions[] = {
        {"troth_tally", run_tally, DUCKDB_TYPE_BOOLEAN, {DUCKDB_TYPE_BIGINT}, DUCKDB_TYPE_BOOLEAN, true},
        {"troth_keys",
         run_keys,
         DUCKDB_TYPE_BOOLEAN,
         {DUCKDB_TYPE_INTEGER, DUCKDB_TYPE_BIGINT, DUCKDB_TYPE_BOOLEAN},
         DUCKDB_TYPE_ANY,
         true},
    };
    Arena *arena = embedded->engine.sql.arena;
    ScanKernels *kernels = embedded->scan_kernels = NEW(arena, ScanKernels);
    pthread_mutex_init(&kernels->lock, NULL);
    arena_defer(arena, release_kernels, kernels);
    return scalar_functions_register(embedded->connection, functions, COUNT_OF(functions), kernels, error);
}

/* Sorts the scan's tallies between the two functions, and returns the query. */
static const char *prepare_scan(ScanKernels *kernels, Arena *arena, const Scan *scan) {
    Buffer query = {.arena = arena}, conditions = {.arena = arena};
    kernels->conditional.count = kernels->keyed.count = 0;
    buffer_add(&query, "SELECT\n  count(*)");
    LIST_EACH (aggregate, scan->aggregates)
        buffer_format(&query, ",\n  %s", *aggregate);
    LIST_EACH (entry, scan->tallies) {
        Tally *tally = *entry;
        if (tally->keys.count) {
            buffer_format(&query, ",\n  count(troth_keys(%zu, %s, %s, %s))", kernels->keyed.count, scan->position,
                          tally->condition ? tally->condition : "TRUE", text_join(arena, tally->keys, ", "));
            LIST_PUSH(arena, &kernels->keyed, (KeyedTally){.tally = tally});
        } else if (tally->condition) {
            buffer_format(&conditions, ",\n    %s", tally->condition);
            tally->positions = (PositionList){NEW_ARRAY(arena, uint64_t, tally->wanted), 0, tally->wanted};
            tally->marked = tally->keeps_all ? row_set_new(arena) : NULL;
            LIST_PUSH(arena, &kernels->conditional, tally);
        }
    }
    if (conditions.length)
        buffer_format(&query, ",\n  count(troth_tally(%s%s))", scan->position, buffer_text(&conditions));
    buffer_format(&query, "\nFROM %s", scan->relation);
    return buffer_text(&query);
}

static bool count_keys(Embedded *embedded, const KeyedTally *keyed, Error *error) {
    Arena *arena = embedded->engine.sql.arena;
    Tally *tally = keyed->tally;
    Repeats repeats;
    if (!key_set_count(&repeats, arena, keyed->keys, tally->wanted, tally->keeps_all, embedded->options.progress,
                       error))
        return false;
    tally->sharers = repeats.sharers;
    tally->surplus_rows = repeats.surplus_rows;
    tally->repeated_keys = repeats.repeated_keys;
    LIST_EACH (repeat, repeats.earliest) {
        LIST_PUSH(arena, &tally->positions, repeat->position);
        LIST_PUSH(arena, &tally->first_positions, repeat->first_position);
    }
    return true;
}

static bool run_with_keys(Rows *rows, Embedded *embedded, Arena *key_arena, const char *query, Error *error) {
    const EngineOptions *options = &embedded->options;
    ScanKernels *kernels = embedded->scan_kernels;
    KeyStore *store;
    if (!key_store_new(&store, key_arena, options->key_memory, kernels->keyed.count, options->threads, options->scratch,
                       error))
        return false;
    LIST_EACH (keyed, kernels->keyed)
        keyed->keys = key_set_new(key_arena, store);
    if (!embedded_query(rows, &embedded->engine, query, error)) {
        key_store_failed(store, error);
        return false;
    }
    LIST_EACH (keyed, kernels->keyed)
        if (!count_keys(embedded, keyed, error))
            return false;
    return true;
}

bool embedded_scan(Engine *engine, Scan *scan, Error *error) {
    Embedded *embedded = embedded_of(engine);
    const char *query = prepare_scan(embedded->scan_kernels, engine->sql.arena, scan);
    Arena *key_arena = arena_child(engine->sql.arena);
    Rows rows;
    bool scanned = run_with_keys(&rows, embedded, key_arena, query, error);
    arena_free(key_arena);
    if (!scanned)
        return false;
    scan->values = (StringList){.items = rows.values.items + 1, .count = scan->aggregates.count};
    LIST_EACH (tally, scan->tallies)
        if (!(*tally)->condition)
            (*tally)->rows = rows_number(&rows, 0, 0);
    return true;
}
