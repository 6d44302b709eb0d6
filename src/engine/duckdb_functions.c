/* The C functions that the DuckDB dialect calls on values. Each gives null for null. Their last argument is always a
 * literal of our own making, so the first row's serves for all. */
#include "base/decimal.h"
#include "base/pattern.h"
#include "engine/duckdb_json.h"
#include "engine/duckdb_scalar.h"
#include "engine/embedded.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Patterns, compiled when first met. The lock guards all of it. */
typedef struct Compiled {
    pthread_mutex_t lock;
    Arena *arena;
    NameIndex patterns, time_patterns;
} Compiled;

typedef struct Lookup {
    Compiled *compiled;
    Slice source;
    bool for_time;
    void *found;
    Error error;
} Lookup;

static void release_pattern(void *pattern) {
    pattern_free(pattern);
}

static void look_up(void *context) {
    Lookup *lookup = context;
    Arena *arena = lookup->compiled->arena, *brief = arena_child(arena);
    NameIndex *index = lookup->for_time ? &lookup->compiled->time_patterns : &lookup->compiled->patterns;
    const char *source = text_slice(brief, lookup->source.text, lookup->source.length);
    void *found = name_index_find(index, source);
    Pattern *pattern;
    TimePattern *time_pattern;
    if (!found && lookup->for_time && time_pattern_compile(&time_pattern, arena, source, &lookup->error))
        found = name_index_add(arena, index, text_copy(arena, source), time_pattern);
    if (!found && !lookup->for_time && pattern_compile(&pattern, source, &lookup->error)) {
        arena_defer(arena, release_pattern, pattern);
        found = name_index_add(arena, index, text_copy(arena, source), pattern);
    }
    arena_free(brief);
    lookup->found = found;
}

/* NULL, having failed the query, if it cannot be compiled. */
static void *compiled_for(duckdb_function_info info, Slice source, bool for_time) {
    Lookup lookup = {duckdb_scalar_function_get_extra_info(info), source, for_time, NULL, {.message = "out of memory"}};
    pthread_mutex_lock(&lookup.compiled->lock);
    arena_guard(lookup.compiled->arena, look_up, &lookup);
    pthread_mutex_unlock(&lookup.compiled->lock);
    if (!lookup.found)
        duckdb_scalar_function_set_error(info, lookup.error.message);
    return lookup.found;
}

static Slice literal_argument(duckdb_data_chunk input) {
    Vector literal = vector_of(input, 1);
    return vector_string(&literal, 0);
}

/* Returns the first argument, and makes the result null where that is. */
static Vector pass_on_nulls(duckdb_data_chunk input, duckdb_vector output) {
    Vector values = vector_of(input, 0);
    if (values.validity) {
        duckdb_vector_ensure_validity_writable(output);
        size_t words = (duckdb_data_chunk_get_size(input) + 63) / 64;
        memcpy(duckdb_vector_get_validity(output), values.validity, words * sizeof(uint64_t));
    }
    return values;
}

static bool match_rows(bool *results, const Pattern *pattern, PatternScratch *scratch, const Vector *values,
                       idx_t count) {
    enum { BATCH = 240 };
    for (idx_t row = 0; row < count;) {
        Slice texts[BATCH];
        idx_t rows[BATCH];
        PatternMatch matches[BATCH];
        size_t taken = 0;
        for (; row < count && taken < BATCH; row++) {
            if (!vector_has(values, row))
                continue;
            texts[taken] = vector_string(values, row);
            rows[taken++] = row;
        }
        if (!pattern_search_all(pattern, scratch, texts, taken, matches))
            return false;
        for (size_t index = 0; index < taken; index++)
            results[rows[index]] = matches[index] == PATTERN_YES;
    }
    return true;
}

static void run_matches(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    const Pattern *pattern = compiled_for(info, literal_argument(input), false);
    if (!pattern)
        return;
    PatternScratch *scratch = pattern_scratch_new();
    Vector values = pass_on_nulls(input, output);
    if (!scratch)
        duckdb_scalar_function_set_error(info, "out of memory");
    else if (!match_rows(duckdb_vector_get_data(output), pattern, scratch, &values, duckdb_data_chunk_get_size(input)))
        duckdb_scalar_function_set_error(
            info, "the pattern backtracks too much on one value; avoid a repeat within a repeat, such as (a+)+");
    pattern_scratch_free(scratch);
}

/* DuckDB keeps a string's length and first bytes in one word, and the rest of a short one, padded, in the next. */
typedef struct StringWords {
    uint64_t head, tail;
} StringWords;

static inline StringWords words_of(const Vector *vector, idx_t row) {
    StringWords words;
    memcpy(&words, (const duckdb_string_t *)vector->data + row, sizeof words);
    Slice text = vector_string(vector, row);
    if (text.length > INLINE_STRING_LENGTH)
        memcpy(&words.tail, text.text + text.length - sizeof words.tail, sizeof words.tail);
    return words;
}

typedef struct ListedSlot {
    StringWords words;
    const char *text; /* NULL in a free slot. */
} ListedSlot;

static inline ListedSlot *slot_for(ListedSlot *slots, size_t mask, const Vector *vector, idx_t row) {
    StringWords words = words_of(vector, row);
    Slice text = vector_string(vector, row);
    uint64_t hash = (words.head ^ words.tail * UINT64_C(0x9E3779B97F4A7C15)) * UINT64_C(0xD6E8FEB86659FD93);
    for (size_t at = hash >> 40;; at++) {
        ListedSlot *slot = &slots[at & mask];
        if (!slot->text || (slot->words.head == words.head && slot->words.tail == words.tail &&
                            (text.length <= INLINE_STRING_LENGTH || memcmp(slot->text, text.text, text.length) == 0)))
            return slot;
    }
}

static bool is_in_sorted(const Vector *listed, size_t count, Slice text) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        Slice other = vector_string(listed, middle);
        int order = memcmp(text.text, other.text, text.length < other.length ? text.length : other.length);
        if (!order && text.length == other.length)
            return true;
        if (order ? order < 0 : text.length < other.length)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

static bool find_by_table(bool *results, const Vector *values, idx_t rows, const Vector *listed, size_t count) {
    /* A sparse table, so that a probe is nearly always one well predicted step. */
    size_t capacity = 256;
    while (capacity < count * 8)
        capacity *= 2;
    ListedSlot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t index = 0; index < count; index++)
        *slot_for(slots, capacity - 1, listed, index) =
            (ListedSlot){words_of(listed, index), vector_string(listed, index).text};
    for (idx_t row = 0; row < rows; row++)
        results[row] = vector_has(values, row) && slot_for(slots, capacity - 1, values, row)->text;
    free(slots);
    return true;
}

/* Past the digits and the one character that ends them. */
static const char *take_number(size_t *out, const char *at) {
    for (*out = 0; *at >= '0' && *at <= '9'; at++)
        *out = *out * 10 + (size_t)(*at - '0');
    return at + 1;
}

/* The values of a packed list, laid out as DuckDB's strings are. NULL when out of memory. */
static duckdb_string_t *unpack_list(size_t *count, const char *packed) {
    packed = take_number(count, packed);
    duckdb_string_t *strings = calloc(*count + 1, sizeof *strings);
    for (size_t index = 0, length; strings && index < *count; index++, packed += length + 1) {
        packed = take_number(&length, packed);
        duckdb_string_t *string = &strings[index];
        string->value.inlined.length = (uint32_t)length;
        memcpy(string->value.inlined.inlined, packed,
               length <= INLINE_STRING_LENGTH ? length : sizeof string->value.pointer.prefix);
        if (length > INLINE_STRING_LENGTH)
            string->value.pointer.ptr = (char *)packed;
    }
    return strings;
}

/* The list is one string, since inside a lambda DuckDB would build a list value anew for every row. */
static void run_listed(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    size_t count;
    Vector listed = {.data = unpack_list(&count, literal_argument(input).text)}, values = pass_on_nulls(input, output);
    bool *results = duckdb_vector_get_data(output);
    idx_t rows = duckdb_data_chunk_get_size(input);
    /* The table is built for each chunk, which pays only if it is the smaller of the two. */
    if (listed.data && count > rows) {
        for (idx_t row = 0; row < rows; row++)
            results[row] = vector_has(&values, row) && is_in_sorted(&listed, count, vector_string(&values, row));
    } else if (!listed.data || !find_by_table(results, &values, rows, &listed, count)) {
        duckdb_scalar_function_set_error(info, "out of memory");
    }
    free(listed.data);
}

/* False, making the result null, where the row holds no number. */
static bool number_in_row(Decimal *out, const Vector *values, idx_t row, duckdb_vector output) {
    if (vector_has(values, row)) {
        Slice text = vector_string(values, row);
        if (decimal_parse(out, text.text, text.length))
            return true;
    }
    vector_set_null(output, row);
    return false;
}

static void run_plain(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    Vector values = vector_of(input, 0);
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(input); row < count; row++) {
        Decimal number;
        if (!number_in_row(&number, &values, row, output))
            continue;
        char *plain = malloc(decimal_plain_size(&number));
        if (!plain) {
            duckdb_scalar_function_set_error(info, "out of memory");
            return;
        }
        duckdb_vector_assign_string_element_len(output, row, plain, decimal_write_plain(plain, &number));
        free(plain);
    }
}

static void judge_numbers(duckdb_data_chunk input, duckdb_vector output, bool by_multiple) {
    Vector values = vector_of(input, 0);
    Slice literal = literal_argument(input);
    Decimal operand, number;
    decimal_parse(&operand, literal.text, literal.length);
    int8_t *results = duckdb_vector_get_data(output);
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(input); row < count; row++)
        if (number_in_row(&number, &values, row, output))
            results[row] =
                (int8_t)(by_multiple ? decimal_is_multiple(&number, &operand) : decimal_compare(&number, &operand));
}

static void run_compare(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    (void)info;
    judge_numbers(input, output, false);
}

static void run_is_multiple(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    (void)info;
    judge_numbers(input, output, true);
}

static bool moment_in_row(Moment *out, const Vector *values, idx_t row, const TimePattern *pattern) {
    if (!vector_has(values, row))
        return false;
    Slice text = vector_string(values, row);
    return pattern ? time_pattern_parse(out, pattern, text.text, text.length)
                   : calendar_parse(out, text.text, text.length);
}

static void read_moments(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output, bool offsets) {
    Slice source = literal_argument(input);
    const TimePattern *pattern = source.length ? compiled_for(info, source, true) : NULL;
    if (source.length && !pattern)
        return;
    Vector values = vector_of(input, 0);
    void *results = duckdb_vector_get_data(output);
    for (idx_t row = 0, count = duckdb_data_chunk_get_size(input); row < count; row++) {
        Moment moment;
        if (!moment_in_row(&moment, &values, row, pattern))
            vector_set_null(output, row);
        else if (offsets)
            ((bool *)results)[row] = moment.has_offset;
        else
            ((int64_t *)results)[row] = moment.micros;
    }
}

static void run_moment(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    read_moments(info, input, output, false);
}

static void run_has_offset(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    read_moments(info, input, output, true);
}

static void release_compiled(void *resource) {
    Compiled *compiled = resource;
    arena_free(compiled->arena);
    pthread_mutex_destroy(&compiled->lock);
}

#define ON_TEXTS(word, function, type)                                                                                 \
    {                                                                                                                  \
        .name = (word), .run = (function), .result = (type), .parameters = {                                           \
            DUCKDB_TYPE_VARCHAR,                                                                                       \
            DUCKDB_TYPE_VARCHAR                                                                                        \
        }                                                                                                              \
    }

bool functions_register(Embedded *embedded, Error *error) {
    static const ScalarFunction functions[] = {
        ON_TEXTS("troth_matches", run_matches, DUCKDB_TYPE_BOOLEAN),
        ON_TEXTS("troth_compare", run_compare, DUCKDB_TYPE_TINYINT),
        ON_TEXTS("troth_is_multiple", run_is_multiple, DUCKDB_TYPE_BOOLEAN),
        ON_TEXTS("troth_moment", run_moment, DUCKDB_TYPE_TIMESTAMP),
        ON_TEXTS("troth_has_offset", run_has_offset, DUCKDB_TYPE_BOOLEAN),
        {.name = "troth_plain", .run = run_plain, .result = DUCKDB_TYPE_VARCHAR, .parameters = {DUCKDB_TYPE_VARCHAR}},
        ON_TEXTS("troth_listed", run_listed, DUCKDB_TYPE_BOOLEAN),
    };
    Arena *arena = embedded->engine.sql.arena;
    Compiled *compiled = NEW(arena, Compiled);
    pthread_mutex_init(&compiled->lock, NULL);
    compiled->arena = arena_new();
    arena_defer(arena, release_compiled, compiled);
    if (!compiled->arena)
        arena_exhausted(arena);
    return scalar_functions_register(embedded->connection, functions, COUNT_OF(functions), compiled, error) &&
           json_functions_register(embedded->connection, error);
}
