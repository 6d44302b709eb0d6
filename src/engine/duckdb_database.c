/* A table or view in a DuckDB file, which is opened read-only. */
#include "base/suggest.h"
#include "engine/embedded.h"

typedef struct DatabaseTable {
    Table table;
    const Sql *sql;
    const char *select;
} DatabaseTable;

typedef struct Found {
    const char *schema, *name;
    bool is_view;
} Found;

static bool attach_file(const char **catalog, Embedded *embedded, const DataFile *file, Error *error) {
    const Sql *sql = &embedded->engine.sql;
    *catalog = name_index_find(&embedded->databases, file->path);
    if (*catalog)
        return true;
    /* Queries written for the file call it by its stem, unless that would hide one of DuckDB's own names. */
    const char *reserved[] = {"memory", "main", "system", "temp"};
    *catalog = data_file_stem(sql->arena, file->label);
    if (embedded->databases.count ||
        text_listed((StringList){.items = reserved, .count = COUNT_OF(reserved)}, text_lower(sql->arena, *catalog)))
        *catalog = text_format(sql->arena, "%s_%zu", *catalog, embedded->databases.count + 1);
    const char *statement = text_format(sql->arena, "ATTACH %s AS %s (TYPE duckdb, READ_ONLY)",
                                        sql_string(sql, file->path), sql_name(sql, *catalog));
    if (!embedded_execute(embedded, statement, error))
        return error->status == TROTH_BAD_QUERY &&
               FAIL(error, TROTH_BAD_DATA, "cannot open %s: %s", file->label, error->message);
    name_index_add(sql->arena, &embedded->databases, file->path, (void *)*catalog);
    return true;
}

static bool no_such_table(Arena *arena, const TableRequest *request, const Rows *tables, Error *error) {
    StringList names = {0};
    for (size_t row = 0; row < tables->count; row++)
        LIST_PUSH(arena, &names, rows_value(tables, row, 1));
    const char *close = suggest(request->name, names.items, names.count);
    const char *hint = close ? text_format(arena, "did you mean \"%s\"?", close)
                             : text_format(arena, "it has %s", names.count ? text_join(arena, names, ", ") : "none");
    return FAIL(error, TROTH_BAD_DATA, "%s has no table \"%s\"; %s", request->files->list.items[0].label, request->name,
                text_shorten(arena, hint, 200));
}

/* A table of the same name in another schema must never stand in for the one that the contract names. */
static bool choose_table(Found *out, Arena *arena, const TableRequest *request, const Rows *tables, Error *error) {
    StringList schemas = {0};
    for (size_t row = 0; row < tables->count; row++) {
        if (!text_equal_any_case(rows_value(tables, row, 1), request->name))
            continue;
        *out = (Found){rows_value(tables, row, 0), rows_value(tables, row, 1),
                       text_equal(rows_value(tables, row, 2), "VIEW")};
        if (text_equal_any_case(out->schema, request->schema ? request->schema : "main"))
            return true;
        LIST_PUSH(arena, &schemas, out->schema);
    }
    if (!schemas.count)
        return no_such_table(arena, request, tables, error);
    if (schemas.count == 1 && !request->schema)
        return true;
    return FAIL(error, TROTH_BAD_DATA,
                "%s has no table \"%s\" in the schema %s, but has one in: %s; name the schema "
                "in the contract's server or dataset",
                request->files->list.items[0].label, request->name, request->schema ? request->schema : "main",
                text_join(arena, schemas, ", "));
}

static const char *relation_at(const Table *table, PositionList positions) {
    const DatabaseTable *database = (const DatabaseTable *)table;
    const Sql *sql = database->sql;
    return text_format(sql->arena, "(FROM (%s) WHERE _troth_position IN (%s)) AS %s", database->select,
                       positions_as_sql(sql->arena, positions), sql_name(sql, table->request->name));
}

static bool describe(DatabaseTable *database, Embedded *embedded, const char *catalog, Found found, Error *error) {
    const Sql *sql = database->sql;
    Table *table = &database->table;
    const char *schema = text_format(sql->arena, "%s.%s", sql_name(sql, catalog), sql_name(sql, found.schema));
    const char *name = text_format(sql->arena, "%s.%s", schema, sql_name(sql, found.name));
    Stored *row_type;
    if (!embedded_describe_all(&row_type, embedded, text_format(sql->arena, "FROM %s", name), error))
        return FAIL(error, TROTH_BAD_DATA, "cannot read %s: %s", name, error->message);
    typed_table_add_columns(table, sql, row_type);
    bool has_row_id = !found.is_view && !stored_find_field(row_type, "rowid");
    const char *position = has_row_id ? "rowid" : "row_number() OVER () - 1";
    /* A view may give its rows in another order each time. */
    if (found.is_view && table->request->split) {
        const char *copy = text_format(sql->arena, "CREATE TEMPORARY TABLE _troth_batch AS FROM %s", name);
        if (!embedded_execute(embedded, copy, error))
            return false;
        name = "_troth_batch";
    }
    database->select = text_format(sql->arena, "SELECT *, %s AS _troth_position FROM %s", position, name);
    table->relation = text_format(sql->arena, "(%s) AS %s", database->select, sql_name(sql, table->request->name));
    if (!text_listed(embedded->search_path, schema))
        LIST_PUSH(sql->arena, &embedded->search_path, schema);
    StringList names = {0};
    LIST_EACH (column, table->columns)
        LIST_PUSH(sql->arena, &names, sql_name(sql, column->name));
    return table_define_views(embedded, table, names, error);
}

bool database_list_tables(Rows *out, Engine *engine, const DataFiles *database, Error *error) {
    const Sql *sql = &engine->sql;
    if (database->list.count > 1)
        return FAIL(error, TROTH_BAD_DATA, "%zu DuckDB files match, such as %s; name one", database->list.count,
                    database->list.items[0].label);
    const char *catalog;
    if (!attach_file(&catalog, embedded_of(engine), &database->list.items[0], error))
        return false;
    const char *query = text_format(sql->arena,
                                    "SELECT table_schema, table_name, table_type FROM information_schema.tables "
                                    "WHERE table_catalog = %s ORDER BY ALL",
                                    sql_string(sql, catalog));
    return embedded_ask(out, embedded_of(engine), query, error);
}

bool database_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error) {
    const Sql *sql = &embedded->engine.sql;
    Rows tables;
    Found found = {0};
    if (!database_list_tables(&tables, &embedded->engine, request->files, error) ||
        !choose_table(&found, sql->arena, request, &tables, error))
        return false;
    const char *catalog = name_index_find(&embedded->databases, request->files->list.items[0].path);
    DatabaseTable *database = NEW(sql->arena, DatabaseTable);
    database->sql = sql;
    database->table = (Table){
        .request = request,
        .relation_at = relation_at,
        .cheap_to_revisit = !found.is_view,
        .position = "_troth_position",
        .row = "_troth_position + 1",
    };
    *out = &database->table;
    return describe(database, embedded, catalog, found, error);
}
