/* CSV and JSON files as tables. */
#include "engine/embedded.h"
#include "engine/export.h"

#include "source/shape.h"

#include <string.h>

/* In bytes. Objects with more keys than this holds are used as maps, and stay JSON. */
enum { LONGEST_STRUCTURE = 16 * 1024 };

struct TextTable {
    Table table;
    const Sql *sql;
    Source *source;
    size_t number;
    NameIndex inferred;       /* SQL for the inferred columns that are not as their cells are held. */
    const char *named_values; /* What the contract's SQL sees, to follow `SELECT *`. */
};

static const Stored *stored_of(Arena *arena, const Field *field, bool json) {
    static const Stored by_storage[] = {
        [STORAGE_TEXT] = {.kind = TYPE_STRING, .name = "text"},
        [STORAGE_INT64] = {.kind = TYPE_INTEGER, .name = "integer", .precision = 19},
        [STORAGE_DECIMAL] = {.kind = TYPE_DECIMAL, .name = "number"},
        [STORAGE_WIDE] = {.kind = TYPE_FLOAT, .name = "number"},
        [STORAGE_BOOLEAN] = {.kind = TYPE_BOOLEAN, .name = "boolean"},
        [STORAGE_DATE] = {.kind = TYPE_DATE, .name = "date"},
        [STORAGE_TIME] = {.kind = TYPE_TIME, .name = "time"},
        [STORAGE_TIMESTAMP] = {.kind = TYPE_TIMESTAMP, .name = "timestamp"},
        [STORAGE_OBJECT] = {.kind = TYPE_OBJECT, .name = "object"},
        [STORAGE_ARRAY] = {.kind = TYPE_ARRAY, .name = "array"},
        [STORAGE_MAP] = {.kind = TYPE_MAP, .name = "map"},
    };
    if (!field)
        return NULL;
    Stored *stored = NEW(arena, Stored);
    *stored = by_storage[field->storage];
    stored->field = field;
    stored->field_name = field->name;
    if (field->storage == STORAGE_DECIMAL) {
        stored->precision = field->width;
        stored->scale = field->scale;
    }
    bool takes_anything = field->kind == TYPE_UNDECLARED || field->kind == TYPE_ANY || field->kind == TYPE_BINARY;
    stored->can_misfit = !takes_anything && (json || field->kind != TYPE_STRING);
    LIST_EACH (child, field->fields)
        LIST_PUSH(arena, &stored->fields, stored_of(arena, *child, true));
    stored->items = stored_of(arena, field->items, true);
    stored->keys = stored_of(arena, field->keys, true);
    stored->values = stored_of(arena, field->values, true);
    return stored;
}

static const char *relation_over(const TextTable *text, const char *arguments) {
    const Sql *sql = text->sql;
    const char *rows = text_format(sql->arena, "troth_rows(%zu%s)", text->number, arguments);
    if (text->named_values)
        rows = text_format(sql->arena, "(SELECT *%s FROM %s)", text->named_values, rows);
    return text_format(sql->arena, "%s AS %s", rows, sql_name(sql, text->table.request->name));
}

static const char *relation_at(const Table *table, PositionList positions) {
    const TextTable *text = (const TextTable *)table;
    Arena *arena = text->sql->arena;
    return relation_over(text, text_format(arena, ", \"only\" := [%s]", positions_as_sql(arena, positions)));
}

/* DuckDB rounds what it interpolates to the column's own scale, so that the median of 0.1 and 0.2 would be 0.1. */
static const char *with_room_to_interpolate(const TextTable *text, const Stored *type, const char *value) {
    static const char *const functions[] = {"median", "quantile_cont", "percentile_cont", "mad"};
    enum { MORE_PLACES = 6 };
    for (size_t index = 0; type->kind == TYPE_DECIMAL && type->precision <= 18 && index < COUNT_OF(functions); index++)
        if (name_index_find(&text->table.request->names_in_sql, functions[index]))
            return text_format(text->sql->arena, "CAST(%s AS DECIMAL(38, %d))", value, type->scale + MORE_PLACES);
    return value;
}

/* Gives each column its name in SQL, where case makes no difference, and returns those names. */
static StringList name_values(TextTable *text) {
    const Sql *sql = text->sql;
    Buffer values = {.arena = sql->arena};
    StringList names = {0};
    NameIndex taken = {0};
    LIST_EACH (column, text->table.columns) {
        const Reading *reading = (const Reading *)column->requested_as;
        const char *name = reading ? reading->field.name : column->name;
        bool shown = column->found || text->table.keyed || (reading && reading->may_be_absent);
        if (!shown || !*name || text_starts_with(name, "_troth_") ||
            name_index_add(sql->arena, &taken, text_lower(sql->arena, name), column) != column)
            continue;
        const char *value = name_index_find(&text->inferred, column->name);
        value = value ? value : natural_value(sql, column->cell, reading ? reading->zone : NULL);
        buffer_format(&values, ", %s AS %s", with_room_to_interpolate(text, column->cell.type, value),
                      sql_name(sql, name));
        LIST_PUSH(sql->arena, &names, sql_name(sql, name));
    }
    text->named_values = buffer_text(&values);
    return names;
}

static bool describe(Embedded *embedded, TextTable *text, Error *error) {
    const Sql *sql = text->sql;
    Table *table = &text->table;
    SourceColumnList columns = source_columns(text->source);
    table->columns.count = 0;
    for (size_t index = 0; index < columns.count; index++) {
        const SourceColumn *column = &columns.items[index];
        const Stored *type = stored_of(sql->arena, column->field, table->keyed);
        LIST_PUSH(sql->arena, &table->columns,
                  (TableColumn){.name = column->name,
                                .cell = cell_from_columns(sql, type, text_format(sql->arena, "_troth_%zu_", index)),
                                .requested_as = column->requested ? column->field : NULL,
                                .found = column->found,
                                .from_path = column->from_path,
                                .absent_in = column->absent_in});
    }
    SourceSummary summary = source_summary(sql->arena, text->source);
    bool has_keys = table->keyed;
    LIST_EACH (field, table->request->fields)
        has_keys |= type_is_nested((*field)->kind);
    table->complete = !has_keys || summary.scanned;
    table->empty = table->keyed && summary.scanned && !summary.rows;
    StringList names = table->request->names_in_sql.count ? name_values(text) : (StringList){0};
    table->relation = relation_over(text, "");
    return table_define_views(embedded, table, names, error);
}

/* Marks the columns of no declared type that the contract's SQL names, and returns their names. Each adds two
 * aggregates to `reads`: one that makes the scan look at its values, and one that counts them. */
static StringList mark_inferred(const TextTable *text, StringList *reads) {
    Arena *arena = text->sql->arena;
    SourceColumnList columns = source_columns(text->source);
    StringList names = {0};
    for (size_t index = 0; index < columns.count; index++) {
        Field *field = columns.items[index].field;
        const char *name = text_lower(arena, columns.items[index].requested ? field->name : columns.items[index].name);
        if (field->kind != TYPE_UNDECLARED || field->infer ||
            !(name_index_find(&text->table.request->names_in_sql, name) ||
              (text->table.request->converted && text->table.keyed)))
            continue;
        field->infer = true;
        LIST_PUSH(arena, &names, columns.items[index].name);
        LIST_PUSH(arena, reads, text_format(arena, "count(_troth_%zu_value), count(_troth_%zu_text)", index, index));
    }
    return names;
}

/* A query cannot be bound on a guess, so the types and keys that it needs are learnt first, from all the rows. */
static bool learn_types(Embedded *embedded, TextTable *text, Error *error) {
    Arena *arena = text->sql->arena;
    if (!text->table.request->names_in_sql.count && !text->table.request->converted)
        return true;
    for (bool keys_unknown = text->table.keyed;; keys_unknown = false) {
        StringList reads = {0}, names = mark_inferred(text, &reads);
        if (!names.count && !keys_unknown)
            return true;
        source_settle(text->source);
        LIST_PUSH(arena, &reads, "count(*)");
        const char *query =
            text_format(arena, "SELECT %s FROM troth_rows(%zu)", text_join(arena, reads, ", "), text->number);
        Rows rows;
        if (!embedded_query(&rows, &embedded->engine, query, error))
            return false;
        for (size_t index = 0; index < names.count; index++)
            if (!rows_number(&rows, 0, index * 2 + 1)) /* Without a value it could be of any type. */
                name_index_add(arena, &text->inferred, names.items[index], "NULL");
        source_settle(text->source);
    }
}

static bool is_plain_structure(const char *structure) {
    size_t depth = 0;
    for (const char *at = structure; *at && depth <= DEEPEST_FIELD; at++)
        depth += *at == '{' || *at == '[' ? 1 : (*at == '}' || *at == ']') && depth ? -1 : 0;
    return depth <= DEEPEST_FIELD && strlen(structure) <= LONGEST_STRUCTURE;
}

/* SQL for a column of objects as structs, or of arrays as lists; as JSON where no such type holds them all. */
static bool learn_structure(const char **out, Embedded *embedded, const TextTable *text, size_t index, Error *error) {
    const Sql *sql = text->sql;
    const char *json = *out = text_format(sql->arena, "CAST(_troth_%zu_text AS JSON)", index);
    const char *from = text_format(sql->arena, "FROM troth_rows(%zu)", text->number);
    Rows rows;
    if (!embedded_query(&rows, &embedded->engine,
                        text_format(sql->arena, "SELECT json_group_structure(%s) %s", json, from), error))
        return error->status == TROTH_BAD_QUERY;
    const char *structure = rows_value(&rows, 0, 0);
    if (!structure || !is_plain_structure(structure))
        return true;
    const char *typed = text_format(sql->arena, "json_transform(%s, %s)", json, sql_string(sql, structure));
    Stored *row_type;
    Error unfit;
    if (embedded_describe_all(&row_type, embedded, text_format(sql->arena, "SELECT %s %s", typed, from), &unfit))
        *out = typed;
    return true;
}

static bool learn_structures(Embedded *embedded, TextTable *text, Error *error) {
    SourceColumnList columns = source_columns(text->source);
    for (size_t index = 0; index < columns.count; index++) {
        const char *value;
        if (!shape_is_nested(columns.items[index].field))
            continue;
        if (!learn_structure(&value, embedded, text, index, error))
            return false;
        name_index_add(text->sql->arena, &text->inferred, columns.items[index].name, (void *)value);
    }
    return true;
}

bool text_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error) {
    Arena *arena = embedded->engine.sql.arena;
    TextTable *text = NEW(arena, TextTable);
    if (!source_open(&text->source, arena, request->files, &request->text, request->fields, error))
        return false;
    text->sql = &embedded->engine.sql;
    text->number = rows_function_add(embedded->rows_function, text->source);
    text->table = (Table){
        .request = request,
        .relation_at = relation_at,
        .position = "_troth_position",
        .row = "_troth_row",
        .line = "_troth_line",
        .file = "_troth_file",
        .is_broken = "_troth_broken",
        .problem = "_troth_problem",
        .raw = "_troth_raw",
        .keyed = request->files->format == DATA_JSON,
        .source = text->source,
    };
    *out = &text->table;
    LIST_PUSH(arena, &embedded->text_tables, text);
    if (learn_types(embedded, text, error) && learn_structures(embedded, text, error) &&
        describe(embedded, text, error))
        return true;
    embedded->text_tables.count--;
    return false;
}

bool text_tables_settle(Settled *out, Engine *engine, Error *error) {
    Embedded *embedded = embedded_of(engine);
    *out = SETTLED_SAME;
    LIST_EACH (entry, embedded->text_tables) {
        TextTable *text = *entry;
        bool widened = source_settle(text->source);
        bool completed = !text->table.complete && source_summary(engine->sql.arena, text->source).scanned;
        if ((widened || completed) && !describe(embedded, text, error))
            return false;
        if (widened || (completed && *out == SETTLED_SAME))
            *out = widened ? SETTLED_VOID : SETTLED_DESCRIBED;
    }
    return true;
}

bool text_tables_failed(const Embedded *embedded, const char *statement, Error *error) {
    LIST_EACH (text, embedded->text_tables) {
        Arena *arena = (*text)->sql->arena;
        const char *call = text_format(arena, "troth_rows(%zu)", (*text)->number);
        if (strstr(statement, call) && source_failed((*text)->source, error))
            return true;
    }
    return false;
}

double text_tables_fraction_read(const Embedded *embedded) {
    LIST_EACH (text, embedded->text_tables) {
        double fraction = source_fraction_read((*text)->source);
        if (fraction > 0 && fraction < 1)
            return fraction;
    }
    return -1;
}
