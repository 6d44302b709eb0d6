#include "gate/convert.h"

#define JSON_NUMBER "'-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?'"

static const char *when_it_spells(const Sql *sql, const char *text, const char *number, bool for_json) {
    const char *same = text_format(sql->arena, "%s = %s", SQL(sql, SQL_PLAIN_NUMBER, text), number);
    if (for_json)
        same = sql_and(sql, text_format(sql->arena, "regexp_full_match(%s, " JSON_NUMBER ")", text), same);
    return text_format(sql->arena, "WHEN %s THEN %s", same, text);
}

/* A number keeps its spelling, unless that needs its own file's marks or is not allowed in JSON. */
static const char *number_text(const Sql *sql, const Cell *cell, bool for_json) {
    const char *number = SQL(sql, SQL_PLAIN_NUMBER, cell->exact);
    const char *with_point = text_format(sql->arena, "replace(%s, ',', '.')", cell->text);
    return text_format(sql->arena, "CASE %s %s ELSE %s END", when_it_spells(sql, cell->text, number, for_json),
                       when_it_spells(sql, with_point, number, for_json), number);
}

static const char *as_json(const Sql *sql, const char *value) {
    return text_format(sql->arena, "CAST(to_json(%s) AS VARCHAR)", value);
}

static const char *either(const Sql *sql, const char *first, const char *otherwise) {
    return text_format(sql->arena, "coalesce(%s, %s)", first, otherwise);
}

static bool holds_floats(const Stored *type) {
    LIST_EACH (field, type->fields)
        if (holds_floats(*field))
            return true;
    return type->kind == TYPE_FLOAT || (type->items && holds_floats(type->items)) ||
           (type->values && holds_floats(type->values));
}

/* DuckDB leaves NaN and Infinity bare. Strings are matched too, and put back, so that none is searched for those. */
static const char *nested_json(const Sql *sql, const Cell *cell) {
    static const char pattern[] = "'\"((?:[^\"\\\\]|\\\\.)*)\"|(NaN|-?Infinity)'";
    const char *json = as_json(sql, cell->value);
    return holds_floats(cell->type)
               ? text_format(sql->arena, "regexp_replace(%s, %s, '\"\\1\\2\"', 'g')", json, pattern)
               : json;
}

/* That SQL reads a column as a number does not make it one, or its kind in JSON would differ from batch to batch. */
static TypeKind declared_kind(const Cell *cell) {
    return cell->type->field && cell->type->field->kind == TYPE_UNDECLARED ? TYPE_STRING : cell->type->kind;
}

const char *spelled_for_csv(const Sql *sql, const Cell *cell, bool from_json) {
    TypeKind kind = declared_kind(cell);
    if (!cell_is_spelled(cell))
        return type_is_nested(kind) ? nested_json(sql, cell) : cell->value;
    return type_is_numeric(kind) && !from_json ? either(sql, number_text(sql, cell, false), cell->text) : cell->text;
}

static const char *typed_json(const Sql *sql, const Cell *cell) {
    const Stored *type = cell->type;
    if (text_equal(type->name, "JSON"))
        return text_format(sql->arena, "regexp_replace(%s, '[\\r\\n]', ' ', 'g')", cell->text);
    if (type->kind == TYPE_DECIMAL)
        return text_format(sql->arena, "regexp_replace(%s, '^(-?)\\.', '\\10.')", cell->text);
    /* JSON has no NaN or infinity, so those are strings. */
    if (type->kind == TYPE_FLOAT)
        return text_format(sql->arena, "CASE WHEN isfinite(%s) THEN %s ELSE %s END", cell->value, cell->text,
                           as_json(sql, cell->text));
    return nested_json(sql, cell);
}

/* A cell that does not fit its type is kept as a string. */
const char *spelled_for_json(const Sql *sql, const Cell *cell) {
    TypeKind kind = declared_kind(cell);
    if (!cell_is_spelled(cell))
        return typed_json(sql, cell);
    const char *fitting = NULL;
    if (type_is_numeric(kind))
        fitting = number_text(sql, cell, true);
    else if (kind == TYPE_BOOLEAN)
        fitting = SQL(sql, SQL_AS_TEXT, cell->value);
    else if (type_is_nested(kind))
        fitting = text_format(sql->arena, "regexp_replace(%s, '[\\r\\n]', ' ', 'g')", cell_present_text(sql, cell));
    return fitting ? either(sql, fitting, as_json(sql, cell->text)) : as_json(sql, cell->text);
}
