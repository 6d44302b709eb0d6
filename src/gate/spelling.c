#include "gate/convert.h"

#define JSON_NUMBER "'-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?'"

/* A number keeps its spelling, unless that needs its own file's marks or is not allowed in JSON. */
static const char *number_text(const Sql *sql, const Cell *cell, bool for_json) {
    const char *same = text_format(sql->arena, "%s = %s", SQL(sql, SQL_PLAIN_NUMBER, cell->text),
                                   SQL(sql, SQL_PLAIN_NUMBER, cell->exact));
    if (for_json)
        same = sql_and(sql, text_format(sql->arena, "regexp_full_match(%s, " JSON_NUMBER ")", cell->text), same);
    return text_format(sql->arena, "CASE WHEN %s THEN %s ELSE %s END", same, cell->text,
                       SQL(sql, SQL_PLAIN_NUMBER, cell->exact));
}

static const char *as_json(const Sql *sql, const char *value) {
    return text_format(sql->arena, "CAST(to_json(%s) AS VARCHAR)", value);
}

static const char *either(const Sql *sql, const char *first, const char *otherwise) {
    return text_format(sql->arena, "coalesce(%s, %s)", first, otherwise);
}

const char *spelled_for_csv(const Sql *sql, const Cell *cell, bool from_json) {
    TypeKind kind = cell->type->kind;
    if (!cell->type->field)
        return type_is_nested(kind) ? as_json(sql, cell->value) : cell->value;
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
    return as_json(sql, cell->value);
}

/* A cell that does not fit its type is kept as a string. */
const char *spelled_for_json(const Sql *sql, const Cell *cell) {
    TypeKind kind = cell->type->kind;
    if (!cell->type->field)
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
