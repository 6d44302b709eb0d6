/* The C functions that the DuckDB dialect calls on the text of JSON objects and arrays. Each gives null for null. */
#pragma once

#include "engine/duckdb_scalar.h"

bool json_functions_register(duckdb_connection connection, Error *error);
