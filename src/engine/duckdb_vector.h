/* Reading the vectors that DuckDB hands to C functions, which are always flat. */
#pragma once

#include "base/text.h"

#include <duckdb.h>

typedef struct Vector {
    void *data;
    const uint64_t *validity; /* NULL if nothing is null. */
} Vector;

enum { INLINE_STRING_LENGTH = 12 };

static inline Vector vector_view(duckdb_vector vector) {
    return (Vector){duckdb_vector_get_data(vector), duckdb_vector_get_validity(vector)};
}

static inline Vector vector_of(duckdb_data_chunk chunk, idx_t column) {
    return vector_view(duckdb_data_chunk_get_vector(chunk, column));
}

static inline bool vector_has(const Vector *vector, idx_t row) {
    return !vector->validity || (vector->validity[row / 64] >> (row % 64) & 1);
}

static inline Slice vector_string(const Vector *vector, idx_t row) {
    const duckdb_string_t *string = (const duckdb_string_t *)vector->data + row;
    size_t length = string->value.inlined.length;
    return (Slice){length <= INLINE_STRING_LENGTH ? string->value.inlined.inlined : string->value.pointer.ptr, length};
}

static inline void vector_set_null(duckdb_vector vector, idx_t row) {
    duckdb_vector_ensure_validity_writable(vector);
    duckdb_validity_set_row_invalid(duckdb_vector_get_validity(vector), row);
}
