#include "engine/cell.h"

static const char *typed_size(const Sql *sql, const Cell *cell) {
    if (cell->type->kind != TYPE_OBJECT)
        return SQL(sql, SQL_ITEM_COUNT, cell_elements(sql, cell));
    /* Every row of a struct has all its fields, so those that are null stand for absent keys. */
    StringList counts = {0};
    LIST_EACH (field, cell->type->fields) {
        const char *value = cell_field_of(sql, cell, *field);
        LIST_PUSH(sql->arena, &counts, text_format(sql->arena, "CASE WHEN %s IS NULL THEN 0 ELSE 1 END", value));
    }
    return sql_when(sql, cell->is_present, text_join(sql->arena, counts, " + "));
}

Cell cell_typed(const Sql *sql, const Stored *type, const char *value) {
    Cell cell = {
        .type = type,
        .value = value,
        .text = type->kind == TYPE_STRING && !type->needs_text_cast ? value : SQL(sql, SQL_AS_TEXT, value),
        .is_null = text_format(sql->arena, "%s IS NULL", value),
        .is_present = text_format(sql->arena, "%s IS NOT NULL", value),
    };
    cell.exact = cell.text;
    if (type->kind == TYPE_STRING || type->kind == TYPE_ANY)
        cell.value = cell.text;
    if (type_is_nested(type->kind))
        cell.size = typed_size(sql, &cell);
    return cell;
}

static const char *part_of(const Sql *sql, const char *whole, bool nested, const char *part) {
    return nested ? SQL(sql, SQL_FIELD, whole, sql_string(sql, part)) : text_format(sql->arena, "%s%s", whole, part);
}

static Cell cell_from_parts(const Sql *sql, const Stored *type, const char *whole, bool nested) {
    const char *state = part_of(sql, whole, nested, "state");
    Storage storage = type->field->storage;
    Cell cell = {
        .type = type,
        .value = part_of(sql, whole, nested, "value"),
        .text = part_of(sql, whole, nested, "text"),
        .is_null = text_format(sql->arena, "%s = %d", state, CELL_NULL),
        .is_present = text_format(sql->arena, "%s = %d", state, CELL_PRESENT),
        .is_misfit = type->can_misfit ? text_format(sql->arena, "%s = %d", state, CELL_MISFIT) : NULL,
        .has_offset = storage == STORAGE_TIMESTAMP ? part_of(sql, whole, nested, "zoned") : NULL,
        .size = type_is_nested(type->kind) ? part_of(sql, whole, nested, "size") : NULL,
    };
    cell.exact = storage == STORAGE_WIDE ? part_of(sql, whole, nested, "exact") : SQL(sql, SQL_AS_TEXT, cell.value);
    /* The two are the same then, and asking for one saves the source filling both. */
    if (storage == STORAGE_TEXT && !type->can_misfit)
        cell.text = cell.value;
    return cell;
}

Cell cell_from_columns(const Sql *sql, const Stored *type, const char *prefix) {
    return cell_from_parts(sql, type, prefix, false);
}

Cell cell_nested(const Sql *sql, const Stored *type, const char *element) {
    return type->field ? cell_from_parts(sql, type, element, true) : cell_typed(sql, type, element);
}

const Stored *stored_find_field(const Stored *object, const char *name) {
    const Stored *close = NULL;
    LIST_EACH (field, object->fields) {
        if (text_equal((*field)->field_name, name))
            return *field;
        if (!close && text_equal_any_case((*field)->field_name, name))
            close = *field;
    }
    return close;
}

const char *cell_field_of(const Sql *sql, const Cell *object, const Stored *field) {
    const char *name = field->field_name;
    for (size_t index = 0; field->field && index < object->type->fields.count; index++)
        if (object->type->fields.items[index] == field)
            name = text_format(sql->arena, "f%zu", index);
    return SQL(sql, SQL_FIELD, object->value, sql_string(sql, name));
}

const char *cell_elements(const Sql *sql, const Cell *cell) {
    return cell->type->kind == TYPE_MAP && !cell->type->field ? SQL(sql, SQL_MAP_ENTRIES, cell->value) : cell->value;
}

const char *cell_present_text(const Sql *sql, const Cell *cell) {
    if (cell->type->kind == TYPE_STRING)
        return cell->value;
    return cell->is_misfit ? sql_when(sql, cell->is_present, cell->text) : cell->text;
}

Cell cell_in_utc(const Sql *sql, Cell cell, const char *zone) {
    TypeKind kind = cell.type->kind;
    if (cell.type->has_zone) {
        cell.value = SQL(sql, kind == TYPE_TIME ? SQL_AS_TIME : SQL_AS_TIMESTAMP, cell.value);
    } else if (zone && kind == TYPE_TIMESTAMP) {
        const char *moved = SQL(sql, SQL_LOCAL_TO_UTC, cell.value, sql_string(sql, zone));
        cell.value = !cell.has_offset ? moved
                                      : text_format(sql->arena, "CASE WHEN %s THEN %s ELSE %s END", cell.has_offset,
                                                    cell.value, moved);
    }
    return cell;
}

Cell cell_read_as_moment(const Sql *sql, Cell cell, const char *format) {
    static const Stored timestamp = {.kind = TYPE_TIMESTAMP, .name = "TIMESTAMP", .can_misfit = true};
    const char *text = cell.value, *pattern = sql_string(sql, format ? format : "");
    cell.type = &timestamp;
    cell.value = SQL(sql, SQL_READ_MOMENT, text, pattern);
    cell.has_offset = SQL(sql, SQL_HAS_OFFSET, text, pattern);
    cell.is_misfit = sql_and(sql, cell.is_present, text_format(sql->arena, "%s IS NULL", cell.value));
    cell.is_present = text_format(sql->arena, "%s IS NOT NULL", cell.value);
    return cell;
}

Cell cell_read_as_number(const Sql *sql, Cell cell, bool whole) {
    static const Stored number = {.kind = TYPE_FLOAT, .name = "number", .can_misfit = true};
    const char *digits = SQL(sql, SQL_PLAIN_NUMBER, cell.value);
    cell.type = &number;
    cell.exact = sql_when(sql, whole ? SQL(sql, SQL_IS_MULTIPLE, digits, "'1'") : NULL, digits);
    cell.value = SQL(sql, SQL_AS_DOUBLE, cell.exact);
    cell.is_misfit = sql_and(sql, cell.is_present, text_format(sql->arena, "%s IS NULL", cell.exact));
    cell.is_present = text_format(sql->arena, "%s IS NOT NULL", cell.exact);
    return cell;
}

bool cell_is_spelled(const Cell *cell) {
    return cell->type->field || cell->type->can_misfit;
}
