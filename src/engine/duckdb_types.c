/* DuckDB's types as ours. */
#include "engine/embedded.h"

#define WHOLE(word, digits)                                                                                            \
    { .kind = TYPE_INTEGER, .name = (word), .precision = (digits) }
#define INSTANT(word, digits)                                                                                          \
    {                                                                                                                  \
        .kind = TYPE_TIMESTAMP, .name = (word), .time_precision = { true, (digits) }                                   \
    }

static const Stored known_types[] = {
    [DUCKDB_TYPE_BOOLEAN] = {.kind = TYPE_BOOLEAN, .name = "BOOLEAN"},
    [DUCKDB_TYPE_TINYINT] = WHOLE("TINYINT", 3),
    [DUCKDB_TYPE_SMALLINT] = WHOLE("SMALLINT", 5),
    [DUCKDB_TYPE_INTEGER] = WHOLE("INTEGER", 10),
    [DUCKDB_TYPE_BIGINT] = WHOLE("BIGINT", 19),
    [DUCKDB_TYPE_HUGEINT] = WHOLE("HUGEINT", 38),
    [DUCKDB_TYPE_UTINYINT] = WHOLE("UTINYINT", 3),
    [DUCKDB_TYPE_USMALLINT] = WHOLE("USMALLINT", 5),
    [DUCKDB_TYPE_UINTEGER] = WHOLE("UINTEGER", 10),
    [DUCKDB_TYPE_UBIGINT] = WHOLE("UBIGINT", 20),
    [DUCKDB_TYPE_UHUGEINT] = WHOLE("UHUGEINT", 38),
    [DUCKDB_TYPE_FLOAT] = {.kind = TYPE_FLOAT, .name = "FLOAT", .single_precision = true},
    [DUCKDB_TYPE_DOUBLE] = {.kind = TYPE_FLOAT, .name = "DOUBLE"},
    [DUCKDB_TYPE_DECIMAL] = {.kind = TYPE_DECIMAL, .name = "DECIMAL"},
    [DUCKDB_TYPE_DATE] = {.kind = TYPE_DATE, .name = "DATE"},
    [DUCKDB_TYPE_TIME] = {.kind = TYPE_TIME, .name = "TIME"},
    [DUCKDB_TYPE_TIME_NS] = {.kind = TYPE_TIME, .name = "TIME_NS"},
    [DUCKDB_TYPE_TIME_TZ] = {.kind = TYPE_TIME, .name = "TIME WITH TIME ZONE", .has_zone = true},
    [DUCKDB_TYPE_TIMESTAMP] = INSTANT("TIMESTAMP", 6),
    [DUCKDB_TYPE_TIMESTAMP_S] = INSTANT("TIMESTAMP_S", 0),
    [DUCKDB_TYPE_TIMESTAMP_MS] = INSTANT("TIMESTAMP_MS", 3),
    [DUCKDB_TYPE_TIMESTAMP_NS] = INSTANT("TIMESTAMP_NS", 9),
    [DUCKDB_TYPE_TIMESTAMP_TZ] = {.kind = TYPE_TIMESTAMP, .name = "TIMESTAMP WITH TIME ZONE", .has_zone = true},
    [DUCKDB_TYPE_VARCHAR] = {.kind = TYPE_STRING, .name = "VARCHAR"},
    [DUCKDB_TYPE_ENUM] = {.kind = TYPE_STRING, .name = "ENUM", .needs_text_cast = true},
    [DUCKDB_TYPE_UUID] = {.kind = TYPE_STRING, .name = "UUID", .needs_text_cast = true},
    [DUCKDB_TYPE_BLOB] = {.kind = TYPE_BINARY, .name = "BLOB"},
    [DUCKDB_TYPE_INTERVAL] = {.kind = TYPE_ANY, .name = "INTERVAL"},
    [DUCKDB_TYPE_SQLNULL] = {.kind = TYPE_ANY, .name = "NULL"},
    [DUCKDB_TYPE_LIST] = {.kind = TYPE_ARRAY, .name = "LIST"},
    [DUCKDB_TYPE_ARRAY] = {.kind = TYPE_ARRAY, .name = "ARRAY"},
    [DUCKDB_TYPE_STRUCT] = {.kind = TYPE_OBJECT, .name = "STRUCT"},
    [DUCKDB_TYPE_MAP] = {.kind = TYPE_MAP, .name = "MAP"},
};

typedef struct Describing {
    Embedded *embedded;
    Arena *arena;
    Arena *handles; /* Owns what DuckDB gave, until the description is done. */
    bool met_zone;
} Describing;

static void release_type(void *resource) {
    duckdb_logical_type type = resource;
    duckdb_destroy_logical_type(&type);
}

static void release_statement(void *resource) {
    duckdb_prepared_statement statement = resource;
    duckdb_destroy_prepare(&statement);
}

static const char *take_text(const Describing *describing, const char *text) {
    arena_defer(describing->handles, duckdb_free, (void *)text);
    return text_copy(describing->arena, text);
}

static Stored *convert(Describing *describing, duckdb_logical_type type);

static void convert_children(Describing *describing, Stored *stored, duckdb_logical_type type, duckdb_type id) {
    if (id == DUCKDB_TYPE_LIST || id == DUCKDB_TYPE_ARRAY)
        stored->items = convert(describing, id == DUCKDB_TYPE_LIST ? duckdb_list_type_child_type(type)
                                                                   : duckdb_array_type_child_type(type));
    if (id == DUCKDB_TYPE_MAP) {
        stored->keys = convert(describing, duckdb_map_type_key_type(type));
        stored->values = convert(describing, duckdb_map_type_value_type(type));
    }
    for (idx_t index = 0; id == DUCKDB_TYPE_STRUCT && index < duckdb_struct_type_child_count(type); index++) {
        Stored *field = convert(describing, duckdb_struct_type_child_type(type, index));
        field->field_name = take_text(describing, duckdb_struct_type_child_name(type, index));
        LIST_PUSH(describing->arena, &stored->fields, field);
    }
}

static Stored *convert(Describing *describing, duckdb_logical_type type) {
    arena_defer(describing->handles, release_type, type);
    duckdb_type id = duckdb_get_type_id(type);
    const char *alias = take_text(describing, duckdb_logical_type_get_alias(type));
    Stored *stored = NEW(describing->arena, Stored);
    if (text_equal(alias, "JSON") || id >= COUNT_OF(known_types) || !known_types[id].name) {
        *stored = (Stored){.kind = TYPE_ANY, .name = alias ? alias : "a type that is read as text"};
        return stored;
    }
    *stored = known_types[id];
    describing->met_zone |= stored->has_zone;
    if (id == DUCKDB_TYPE_DECIMAL) {
        stored->precision = duckdb_decimal_width(type);
        stored->scale = duckdb_decimal_scale(type);
        stored->name = text_format(describing->arena, "DECIMAL(%d,%d)", stored->precision, stored->scale);
    }
    convert_children(describing, stored, type, id);
    return stored;
}

static bool describe_with(Stored *row_type, Describing *describing, const char *query, Error *error) {
    duckdb_prepared_statement statement = NULL;
    duckdb_state state = duckdb_prepare(describing->embedded->connection, query, &statement);
    arena_defer(describing->handles, release_statement, statement);
    if (state != DuckDBSuccess)
        return embedded_refusal(error, TROTH_BAD_QUERY, duckdb_prepare_error(statement));
    if (duckdb_nparams(statement))
        return FAIL(error, TROTH_BAD_QUERY, "it has a parameter, such as ? or $1, which nothing fills in");
    for (idx_t index = 0; index < duckdb_prepared_statement_column_count(statement); index++) {
        Stored *column = convert(describing, duckdb_prepared_statement_column_logical_type(statement, index));
        column->field_name = take_text(describing, duckdb_prepared_statement_column_name(statement, index));
        LIST_PUSH(describing->arena, &row_type->fields, column);
    }
    return true;
}

bool embedded_describe_all(Stored **out, Embedded *embedded, const char *query, Error *error) {
    Arena *arena = embedded->engine.sql.arena;
    Describing describing = {.embedded = embedded, .arena = arena, .handles = arena_child(arena)};
    *out = NEW(arena, Stored);
    (*out)->kind = TYPE_OBJECT;
    bool described = describe_with(*out, &describing, query, error);
    arena_free(describing.handles);
    return described && (!describing.met_zone || embedded_use_utc(embedded, error));
}
