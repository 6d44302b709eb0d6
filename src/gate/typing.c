#include "gate/convert.h"

#include "engine/export.h"

/* How one column may be typed, if no row that is written stands against it. */
typedef struct Typing {
    const TableColumn *column;
    const char *value;
    Tally losses;  /* Rows whose value the type would change. */
    Tally offsets; /* Timestamps that name one. */
} Typing;

static const char *loses_value(const Sql *sql, const Cell *cell, unsigned depth);

static const char *has_nanoseconds(const Sql *sql, const Cell *cell) {
    return SQL(sql, SQL_MATCHES, cell->text, "':[0-9][0-9][.,][0-9]{6}0*[1-9]'");
}

static const char *loses_in_elements(const Sql *sql, const Cell *cell, const Stored *type, const char *part,
                                     unsigned depth) {
    const char *item = text_format(sql->arena, "_troth_item%u", depth);
    Cell element = cell_nested(sql, type, part ? SQL(sql, SQL_FIELD, item, part) : item);
    const char *loses = loses_value(sql, &element, depth + 1);
    return loses ? SQL(sql, SQL_ANY_TRUE, SQL(sql, SQL_EACH_ITEM, cell->value, item, loses)) : NULL;
}

static const char *loses_in_object(const Sql *sql, const Cell *cell, unsigned depth) {
    StringList names = {0}, losses = {0};
    LIST_EACH (field, cell->type->fields) {
        Cell child = cell_nested(sql, *field, cell_field_of(sql, cell, *field));
        const char *loses = loses_value(sql, &child, depth);
        LIST_PUSH(sql->arena, &names, (*field)->field_name);
        if (loses)
            LIST_PUSH(sql->arena, &losses, loses);
    }
    /* A struct has no place for a key that the contract does not declare. */
    if (names.count)
        LIST_PUSH(sql->arena, &losses,
                  text_format(sql->arena, "NOT list_has_all([%s], json_keys(%s))", sql_strings(sql, names),
                              cell_present_text(sql, cell)));
    return sql_any_of(sql, losses);
}

/* NULL if every value survives being typed. */
static const char *loses_value(const Sql *sql, const Cell *cell, unsigned depth) {
    const Stored *type = cell->type;
    const char *loses = NULL;
    if (type->kind == TYPE_FLOAT && type->field->kind != TYPE_FLOAT)
        loses = text_format(sql->arena, "%s IS DISTINCT FROM %s",
                            SQL(sql, SQL_PLAIN_NUMBER, SQL(sql, SQL_AS_TEXT, cell->value)), cell->exact);
    if (type->kind == TYPE_TIMESTAMP || type->kind == TYPE_TIME)
        loses = has_nanoseconds(sql, cell);
    if (type->kind == TYPE_OBJECT)
        loses = loses_in_object(sql, cell, depth);
    if (type->kind == TYPE_ARRAY)
        loses = loses_in_elements(sql, cell, type->items, NULL, depth);
    if (type->kind == TYPE_MAP)
        loses = sql_or(sql, loses_in_elements(sql, cell, type->keys, "'key'", depth),
                       loses_in_elements(sql, cell, type->values, "'value'", depth));
    return sql_or(sql, cell->is_misfit, loses);
}

/* Whether the contract says what everything in it is. What it does not is kept as JSON, which has its own kinds. */
static bool is_described(const Stored *type) {
    LIST_EACH (field, type->fields)
        if (!is_described(*field))
            return false;
    bool described = type->field->kind != TYPE_UNDECLARED && type->field->kind != TYPE_ANY;
    return described && (!type->items || is_described(type->items)) && (!type->values || is_described(type->values));
}

static Typing typing_of(const Conversion *conversion, const TableColumn *column) {
    const Sql *sql = &conversion->engine->sql;
    const Cell *cell = &column->cell;
    const Field *field = cell->type->field;
    TypeKind kind = cell->type->kind;
    const Reading *reading = (const Reading *)column->requested_as;
    Typing typing = {.column = column, .value = cell->text};
    /* Only JSON says by itself what is a number, and then a string is a string whatever it spells. */
    bool guessed = field->kind == TYPE_UNDECLARED && (!conversion->subject->table->keyed || type_is_temporal(kind));
    if (kind == TYPE_STRING || guessed)
        return typing;
    typing.losses.condition = loses_value(sql, cell, 0);
    typing.offsets.condition = cell->has_offset;
    typing.value = natural_value(sql, *cell, reading ? reading->zone : NULL);
    if (type_is_nested(kind) && !is_described(cell->type)) {
        typing.value = text_format(sql->arena, "CAST(%s AS JSON)", cell->text);
        typing.losses.condition = cell->is_misfit;
    }
    const Column *declared = reading ? dataset_find_column(conversion->subject->dataset, field->name) : NULL;
    const Type *type = declared ? &declared->type : NULL;
    /* Every batch then gives the same type, whatever digits it happens to have. */
    if (kind == TYPE_DECIMAL && type && type->precision.set && type->scale.set && type->precision.value <= 38) {
        typing.value = text_format(sql->arena, "TRY_CAST(%s AS DECIMAL(%u, %u))", cell->value, type->precision.value,
                                   type->scale.value);
        typing.losses.condition = sql_or(sql, typing.losses.condition,
                                         text_format(sql->arena, "%s IS DISTINCT FROM %s",
                                                     SQL(sql, SQL_PLAIN_NUMBER, SQL(sql, SQL_AS_TEXT, typing.value)),
                                                     SQL(sql, SQL_PLAIN_NUMBER, cell->exact)));
    }
    return typing;
}

/* Typed data keeps its types, and gets back those that an earlier gate had to write as text. */
static Typing typing_of_typed(const Conversion *conversion, const TableColumn *column) {
    const Sql *sql = &conversion->engine->sql;
    const Cell *cell = &column->cell;
    if (!cell->is_misfit)
        return (Typing){.column = column, .value = sql_name(sql, column->name)};
    const Reading *reading = (const Reading *)column->requested_as;
    return (Typing){.column = column,
                    .value = cell_in_utc(sql, *cell, reading->zone).value,
                    .losses.condition = sql_or(sql, cell->is_misfit, has_nanoseconds(sql, cell)),
                    .offsets.condition = cell->has_offset};
}

static void add_tally(Scan *scan, const Sql *sql, Tally *tally, const char *rows_written) {
    if (!tally->condition)
        return;
    tally->condition = sql_and(sql, rows_written, tally->condition);
    LIST_PUSH(sql->arena, &scan->tallies, tally);
}

static const char *final_value(Conversion *conversion, const Typing *typing) {
    const Sql *sql = &conversion->engine->sql;
    const TableColumn *column = typing->column;
    const Reading *reading = (const Reading *)column->requested_as;
    if (typing->losses.rows) {
        LIST_PUSH(sql->arena, &conversion->notes,
                  text_format(sql->arena, "\"%s\" is text in %s, since its type would change %s", written_name(column),
                              conversion->output->label, text_counted(sql->arena, typing->losses.rows, "value")));
        return column->cell.text;
    }
    /* Times that were moved to UTC must say so, or they would be moved again. */
    bool is_instant = typing->offsets.condition && (typing->offsets.rows || (reading && reading->zone));
    return is_instant ? text_format(sql->arena, "timezone('UTC', %s)", typing->value) : typing->value;
}

bool typed_columns(WrittenList *out, Conversion *conversion, const char *rows_written, Error *error) {
    const Sql *sql = &conversion->engine->sql;
    const Table *table = conversion->subject->table;
    LIST(Typing) typings = {0};
    LIST_EACH (column, table->columns)
        if (is_written(table, column))
            LIST_PUSH(sql->arena, &typings, (table->source ? typing_of : typing_of_typed)(conversion, column));
    Scan scan = {.relation = table->relation, .position = table->position};
    LIST_EACH (typing, typings) {
        add_tally(&scan, sql, &typing->losses, rows_written);
        add_tally(&scan, sql, &typing->offsets, rows_written);
    }
    if (scan.tallies.count && !scan_run(conversion->engine, &scan, error))
        return false;
    LIST_EACH (typing, typings)
        LIST_PUSH(sql->arena, out,
                  (Written){.name = written_name(typing->column),
                            .sql = final_value(conversion, typing),
                            .is_declared = typing->column->requested_as != NULL});
    return true;
}
