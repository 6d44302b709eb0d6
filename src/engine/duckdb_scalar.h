/* Registering C functions that DuckDB calls with a chunk of rows at a time, on its own threads. */
#pragma once

#include "base/error.h"
#include "engine/duckdb_vector.h"

typedef struct ScalarFunction {
    const char *name;
    duckdb_scalar_function_t run;
    duckdb_type result;
    duckdb_type parameters[3]; /* Ends at the first that is unset. */
    duckdb_type further;       /* The type of any number of further parameters, if set. */
    bool records;              /* It must see every row once, nulls too, so DuckDB may not fold or skip it. */
} ScalarFunction;

bool scalar_functions_register(duckdb_connection connection, const ScalarFunction *functions, size_t count,
                               void *context, Error *error);
