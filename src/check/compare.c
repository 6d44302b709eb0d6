#include "check/compare.h"

#include "base/calendar.h"
#include "base/decimal.h"

#include <stdlib.h>
#include <string.h>

/* SQL's IN tries each value in turn, so a longer list of numbers is looked up by their digits. */
enum { LONGEST_LIST_OF_NUMBERS = 64 };

static const char *sign_for(Side side, bool or_equal) {
    return side == SIDE_BELOW ? (or_equal ? "<=" : "<") : (or_equal ? ">=" : ">");
}

static const char *float_literal(const Sql *sql, const Cell *cell, const char *number) {
    return SQL(sql, cell->type->single_precision ? SQL_AS_FLOAT : SQL_AS_DOUBLE, sql_string(sql, number));
}

static bool fits_whole_digits(const Stored *type, const char *number) {
    Decimal value = decimal_of(number);
    return decimal_whole_digits(&value) <= (size_t)(type->precision - type->scale);
}

static const char *float_beyond(const Sql *sql, const Cell *cell, Side side, bool or_equal, const char *number) {
    const char *sign = sign_for(side, or_equal), *bound = float_literal(sql, cell, number);
    const char *beyond =
        sql_or(sql, text_format(sql->arena, "%s %s %s", cell->value, sign, bound), SQL(sql, SQL_IS_NAN, cell->value));
    if (!cell_is_spelled(cell))
        return beyond;
    /* Rounding to a double keeps order, so the digits as written need settle only a tie. */
    return text_format(sql->arena, "CASE WHEN %s = %s THEN %s %s 0 ELSE %s END", cell->value, bound,
                       SQL(sql, SQL_COMPARE_NUMBERS, cell->exact, sql_string(sql, number)), sign, beyond);
}

const char *number_beyond(const Sql *sql, const Cell *cell, Side side, bool or_equal, const char *number) {
    if (cell->type->kind == TYPE_FLOAT)
        return float_beyond(sql, cell, side, or_equal, number);
    /* The bound moves to a value that the column can hold, in the direction that changes no answer. */
    bool upward = (side == SIDE_BELOW) != or_equal;
    const char *bound = (upward ? decimal_ceiling : decimal_floor)(sql->arena, number, cell->type->scale);
    if (!fits_whole_digits(cell->type, bound))
        return (*bound == '-') == (side == SIDE_ABOVE) ? cell->is_present : "FALSE";
    return text_format(sql->arena, "%s %s %s", cell->value, sign_for(side, or_equal), bound);
}

const char *number_is_not_multiple(const Sql *sql, const Cell *cell, const char *step) {
    Decimal value = decimal_of(step);
    if (cell->type->kind == TYPE_INTEGER && !decimal_scale(&value) && decimal_whole_digits(&value) < 10)
        return text_format(sql->arena, "%s %% %s <> 0", cell->value, decimal_plain(sql->arena, step));
    const char *is_multiple = SQL(sql, SQL_IS_MULTIPLE, cell->exact, sql_string(sql, step));
    return sql_and(sql, cell->is_present, sql_not_true(sql, is_multiple));
}

const char *timestamp_literal(const Sql *sql, int64_t instant) {
    return SQL(sql, SQL_TIMESTAMP, sql_string(sql, calendar_format(sql->arena, instant)));
}

static const char *moment_literal(const Sql *sql, const Cell *cell, const char *text, const char *zone) {
    Moment moment;
    if (cell->type->kind == TYPE_TIME) {
        if (!calendar_parse_time(&moment, text, strlen(text)))
            return NULL;
        return SQL(sql, SQL_TIME, sql_string(sql, strchr(calendar_format(sql->arena, moment.micros), ' ') + 1));
    }
    if (!calendar_parse(&moment, text, strlen(text)))
        return NULL;
    const char *literal = timestamp_literal(sql, moment.micros);
    bool is_local = zone && !moment.has_offset && cell->type->kind == TYPE_TIMESTAMP;
    return is_local ? SQL(sql, SQL_LOCAL_TO_UTC, literal, sql_string(sql, zone)) : literal;
}

const char *moment_beyond(const Sql *sql, const Cell *cell, Side side, bool or_equal, const char *moment,
                          const char *zone) {
    const char *bound = moment_literal(sql, cell, moment, zone);
    return bound ? text_format(sql->arena, "%s %s %s", cell->value, sign_for(side, or_equal), bound) : NULL;
}

/* A list's values, sorted by the part of the cell that each is compared with. */
typedef struct Candidates {
    StringList values; /* As SQL. */
    StringList texts, plain_numbers, booleans;
    bool numbers_by_digits;
} Candidates;

static void add_number(const Sql *sql, Candidates *candidates, const Cell *cell, const char *number) {
    const Stored *type = cell->type;
    Decimal value = decimal_of(number);
    if (candidates->numbers_by_digits)
        LIST_PUSH(sql->arena, &candidates->plain_numbers, decimal_plain(sql->arena, number));
    else if (type->kind == TYPE_FLOAT)
        LIST_PUSH(sql->arena, &candidates->values, float_literal(sql, cell, number));
    else if (decimal_scale(&value) <= type->scale && fits_whole_digits(type, number))
        LIST_PUSH(sql->arena, &candidates->values, decimal_plain(sql->arena, number));
}

static void add_text(const Sql *sql, Candidates *candidates, const Cell *cell, const Literal *literal) {
    LIST_PUSH(sql->arena, &candidates->texts, literal->text);
    /* With no type to go by, 1 in the contract is also 1.0 in the data, and true is also TRUE. */
    if (!cell->type->field || cell->type->field->kind != TYPE_UNDECLARED)
        return;
    bool keeps_zeros = literal->text[0] == '0' && literal->text[1] && literal->text[1] != '.';
    if (literal->kind == LITERAL_NUMBER && !keeps_zeros)
        LIST_PUSH(sql->arena, &candidates->plain_numbers, decimal_plain(sql->arena, literal->text));
    if (literal->kind == LITERAL_BOOLEAN)
        LIST_PUSH(sql->arena, &candidates->booleans, text_lower(sql->arena, literal->text));
}

static void add_candidate(const Sql *sql, Candidates *candidates, const Cell *cell, const Literal *literal) {
    TypeKind kind = cell->type->kind;
    const char *text = literal->text;
    const char *moment = type_is_temporal(kind) ? moment_literal(sql, cell, text, NULL) : NULL;
    if (type_is_numeric(kind) && decimal_is_valid(text))
        add_number(sql, candidates, cell, text);
    else if (kind == TYPE_BOOLEAN && (text_equal_any_case(text, "true") || text_equal_any_case(text, "false")))
        LIST_PUSH(sql->arena, &candidates->values, text);
    else if (moment)
        LIST_PUSH(sql->arena, &candidates->values, moment);
    else
        add_text(sql, candidates, cell, literal);
}

static const char *text_among(const Sql *sql, const char *text, StringList texts) {
    if (!texts.count)
        return NULL;
    text_sort(texts);
    Buffer packed = {.arena = sql->arena};
    buffer_format(&packed, "%zu", texts.count);
    LIST_EACH (value, texts)
        buffer_format(&packed, " %zu:%s", strlen(*value), *value);
    return SQL(sql, SQL_LISTED, text, sql_strings(sql, texts), sql_string(sql, buffer_text(&packed)));
}

const char *cell_is_listed(const Sql *sql, const Cell *cell, LiteralList values) {
    bool is_float = cell->type->kind == TYPE_FLOAT;
    Candidates candidates = {.numbers_by_digits =
                                 is_float ? cell_is_spelled(cell) : values.count > LONGEST_LIST_OF_NUMBERS};
    LIST_EACH (literal, values)
        if (literal->kind != LITERAL_NULL)
            add_candidate(sql, &candidates, cell, literal);
    const char *written = cell->type->kind == TYPE_STRING ? cell->text : cell->exact;
    const char *digits = is_float ? cell->exact : SQL(sql, SQL_PLAIN_NUMBER, written);
    const char *listed = text_among(sql, cell->text, candidates.texts);
    listed = sql_or(sql, listed, text_among(sql, digits, candidates.plain_numbers));
    listed =
        sql_or(sql, listed, text_among(sql, text_format(sql->arena, "lower(%s)", cell->text), candidates.booleans));
    if (!candidates.values.count)
        return listed;
    return sql_or(sql, listed,
                  text_format(sql->arena, "%s IN (%s)", cell->value, text_join(sql->arena, candidates.values, ", ")));
}

const char *cell_is_sentinel(const Sql *sql, const Cell *cell, const Sentinels *sentinels) {
    const char *matches =
        sentinels->pattern ? SQL(sql, SQL_MATCHES, cell->text, sql_string(sql, sentinels->pattern)) : NULL;
    return sql_or(sql, cell_is_listed(sql, cell, sentinels->values), matches);
}

const char *cell_key(const Sql *sql, const Cell *cell) {
    if (cell->type->kind == TYPE_FLOAT)
        return text_format(sql->arena, "coalesce(%s, %s)", SQL(sql, SQL_PLAIN_NUMBER, cell->exact),
                           SQL(sql, SQL_AS_TEXT, cell->value));
    if (!type_is_nested(cell->type->kind))
        return cell->value;
    const char *text = cell_present_text(sql, cell);
    return cell->type->field ? SQL(sql, SQL_JSON_KEY, text) : text;
}
