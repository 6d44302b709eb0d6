/* What the kinds of embedded table have in common. */
#include "engine/embedded.h"

#include <inttypes.h>

static const char *loose_name(Arena *arena, const char *name) {
    return text_lower(arena, text_trim(arena, name));
}

void typed_table_add_columns(Table *table, const Sql *sql, const Stored *row_type) {
    LIST_EACH (type, row_type->fields) {
        const char *name = (*type)->field_name;
        TableColumn column = {.name = name, .cell = cell_typed(sql, *type, sql_name(sql, name)), .found = true};
        LIST_PUSH(sql->arena, &table->columns, column);
    }
    NameIndex exact = {0}, loose = {0};
    LIST_EACH (column, table->columns) {
        name_index_add(sql->arena, &exact, column->name, column);
        name_index_add(sql->arena, &loose, loose_name(sql->arena, column->name), column);
    }
    FieldList unmatched = {0};
    LIST_EACH (field, table->request->fields) {
        TableColumn *column = name_index_find(&exact, (*field)->name);
        if (column)
            column->requested_as = *field;
        else
            LIST_PUSH(sql->arena, &unmatched, *field);
    }
    LIST_EACH (field, unmatched) {
        TableColumn *column = name_index_find(&loose, loose_name(sql->arena, (*field)->name));
        if (column && !column->requested_as)
            column->requested_as = *field;
    }
    table->complete = true;
}

static bool define_view(Embedded *embedded, const char *catalog, const char *schema, const char *name,
                        const char *query, Error *error) {
    const Sql *sql = &embedded->engine.sql;
    const char *in_schema = text_format(sql->arena, "%s.%s", sql_name(sql, catalog), sql_name(sql, schema));
    const char *view =
        text_format(sql->arena, "CREATE OR REPLACE VIEW %s.%s AS %s", in_schema, sql_name(sql, name), query);
    LIST_PUSH(sql->arena, &embedded->engine.queries, view);
    return embedded_execute(embedded, text_format(sql->arena, "CREATE SCHEMA IF NOT EXISTS %s; %s", in_schema, view),
                            error);
}

/* A query that was written for the warehouse names its database too. A DuckDB file of that name answers by itself. */
static bool define_by_full_name(Embedded *embedded, const TableRequest *request, const char *query, Error *error) {
    const Sql *sql = &embedded->engine.sql;
    if (!request->catalog || request->files->format == DATA_DUCKDB ||
        !name_index_find(&request->names_in_sql, text_lower(sql->arena, request->catalog)) ||
        text_equal_any_case(request->catalog, request->schema))
        return true;
    const char *attach =
        text_format(sql->arena, "ATTACH IF NOT EXISTS ':memory:' AS %s", sql_name(sql, request->catalog));
    return embedded_execute(embedded, attach, error) &&
           define_view(embedded, request->catalog, request->schema, request->name, query, error);
}

bool table_define_views(Embedded *embedded, const Table *table, StringList columns, Error *error) {
    const Sql *sql = &embedded->engine.sql;
    const TableRequest *request = table->request;
    if (request->names_in_sql.count && !embedded_use_utc(embedded, error))
        return false;
    if (!request->queried)
        return true;
    const char *whole = table->is_broken ? text_format(sql->arena, "NOT %s", table->is_broken) : NULL;
    const char *query = text_format(sql->arena, "SELECT %s FROM %s%s",
                                    columns.count ? text_join(sql->arena, columns, ", ") : "NULL AS nothing",
                                    table->relation, sql_where(sql, sql_and(sql, whole, request->where)));
    const char *catalog = sql->dialect->default_catalog, *schema = sql->dialect->default_schema;
    return define_view(embedded, catalog, schema, request->name, query, error) &&
           (!request->other_name || define_view(embedded, catalog, schema, request->other_name, query, error)) &&
           (!request->schema || define_view(embedded, catalog, request->schema, request->name, query, error)) &&
           define_by_full_name(embedded, request, query, error);
}

const char *positions_as_sql(Arena *arena, PositionList positions) {
    Buffer list = {.arena = arena};
    LIST_EACH (position, positions)
        buffer_format(&list, "%s%" PRIu64, list.length ? ", " : "", *position);
    return buffer_text(&list);
}
