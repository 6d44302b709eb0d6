#include "engine/duckdb_scalar.h"

static void give_type(void (*setter)(duckdb_scalar_function, duckdb_logical_type), duckdb_scalar_function function,
                      duckdb_type id) {
    duckdb_logical_type type = duckdb_create_logical_type(id);
    setter(function, type);
    duckdb_destroy_logical_type(&type);
}

static bool register_one(duckdb_connection connection, const ScalarFunction *entry, void *context) {
    duckdb_scalar_function function = duckdb_create_scalar_function();
    duckdb_scalar_function_set_name(function, entry->name);
    duckdb_scalar_function_set_function(function, entry->run);
    duckdb_scalar_function_set_extra_info(function, context, NULL);
    give_type(duckdb_scalar_function_set_return_type, function, entry->result);
    for (size_t index = 0; index < COUNT_OF(entry->parameters) && entry->parameters[index]; index++)
        give_type(duckdb_scalar_function_add_parameter, function, entry->parameters[index]);
    if (entry->further)
        give_type(duckdb_scalar_function_set_varargs, function, entry->further);
    if (entry->records) {
        duckdb_scalar_function_set_volatile(function);
        duckdb_scalar_function_set_special_handling(function);
    }
    duckdb_state state = duckdb_register_scalar_function(connection, function);
    duckdb_destroy_scalar_function(&function);
    return state == DuckDBSuccess;
}

bool scalar_functions_register(duckdb_connection connection, const ScalarFunction *functions, size_t count,
                               void *context, Error *error) {
    for (size_t index = 0; index < count; index++)
        if (!register_one(connection, &functions[index], context))
            return FAIL(error, TROTH_SYSTEM, "DuckDB refused the function %s", functions[index].name);
    return true;
}
