/* Each constraint on a value, as the condition under which a present value breaks it. */
#include "check/planner.h"

#include "base/decimal.h"
#include "contract/named_format.h"

enum { VALUES_NAMED = 8, VALUE_WIDTH = 40 };

typedef struct Breach {
    Planner *planner;
    const Sql *sql;
    const Access *access;
    const Cell *cell;
    const Constraint *constraint;
    const char *operand;
    /* Results. With no condition, `needed` says what the cell would have to be. */
    const char *condition, *fault, *needed;
} Breach;

static const char *name_values(Arena *arena, LiteralList values) {
    StringList names = {0};
    LIST_EACH (value, values)
        if (value->kind != LITERAL_NULL && names.count < VALUES_NAMED)
            LIST_PUSH(arena, &names, *value->text ? text_shorten(arena, value->text, VALUE_WIDTH) : "\"\"");
    if (values.count > VALUES_NAMED)
        return text_format(arena, "%s and %zu more", text_join(arena, names, ", "), values.count - VALUES_NAMED);
    return names.count ? text_join(arena, names, ", ") : "no values";
}

static const char *outside_list(const Breach *breach, LiteralList values) {
    const Cell *cell = breach->cell;
    const char *listed = cell_is_listed(breach->sql, cell, values);
    bool is_plain_text = cell->type->kind == TYPE_STRING && !cell->is_misfit &&
                         !(cell->type->field && cell->type->field->kind == TYPE_UNDECLARED);
    if (listed && is_plain_text)
        return text_format(breach->sql->arena, "NOT %s", listed);
    return sql_and(breach->sql, cell->is_present, sql_not_true(breach->sql, listed));
}

static void breach_values(Breach *breach) {
    LiteralList values = breach->constraint->values;
    breach->condition = outside_list(breach, values);
    breach->fault = text_format(breach->sql->arena, "is not one of %s", name_values(breach->sql->arena, values));
}

static void breach_forbidden_values(Breach *breach) {
    LiteralList values = breach->constraint->values;
    const char *listed = cell_is_listed(breach->sql, breach->cell, values);
    breach->condition = listed ? sql_and(breach->sql, breach->cell->is_present, listed) : "FALSE";
    breach->fault =
        text_format(breach->sql->arena, "has a forbidden value (%s)", name_values(breach->sql->arena, values));
}

/* NULL, having said what is needed, for a nested value. */
static const char *text_of(Breach *breach) {
    breach->needed = "text";
    return type_is_nested(breach->cell->type->kind) ? NULL : cell_present_text(breach->sql, breach->cell);
}

static void breach_by_pattern(Breach *breach, const char *pattern, bool forbidden) {
    const char *text = text_of(breach);
    if (text)
        breach->condition = text_format(breach->sql->arena, "%s%s", forbidden ? "" : "NOT ",
                                        SQL(breach->sql, SQL_MATCHES, text, sql_string(breach->sql, pattern)));
}

static void breach_pattern(Breach *breach) {
    bool forbidden = breach->constraint->kind == CONSTRAINT_FORBIDDEN_PATTERN;
    breach_by_pattern(breach, breach->operand, forbidden);
    breach->fault = text_format(breach->sql->arena,
                                forbidden ? "matches the forbidden pattern %s" : "does not match %s", breach->operand);
}

static void breach_format(Breach *breach) {
    const NamedFormat *format = named_format_find(breach->operand);
    const Sql *sql = breach->sql;
    breach->fault = text_format(sql->arena, "is not %s", format->description);
    breach->needed = "a number";
    if (format->pattern) {
        breach_by_pattern(breach, format->pattern, false);
    } else if (format->values) {
        LiteralList values = {0};
        for (size_t index = 0; index < format->value_count; index++)
            LIST_PUSH(sql->arena, &values, (Literal){.kind = LITERAL_TEXT, .text = format->values[index]});
        breach->condition = outside_list(breach, values);
    } else if (type_is_numeric(breach->cell->type->kind)) {
        breach->condition = sql_or(sql, number_beyond(sql, breach->cell, SIDE_BELOW, false, format->minimum),
                                   number_beyond(sql, breach->cell, SIDE_ABOVE, false, format->maximum));
        /* NaN and the infinities are what floating-point formats add to their range. */
        if (breach->cell->type->kind == TYPE_FLOAT && format->name[0] == 'f')
            breach->condition =
                sql_and(sql, breach->condition,
                        text_format(sql->arena, "NOT %s",
                                    SQL(sql, SQL_IS_NAN, text_format(sql->arena, "%s * 0", breach->cell->value))));
    }
}

static void breach_bound(Breach *breach) {
    static const char *const faults[2][2][2] = {
        {{"is below the minimum of", "is not above"}, {"is above the maximum of", "is not below"}},
        {{"is before", "is not after"}, {"is after", "is not before"}},
    };
    const Cell *cell = breach->cell;
    Side side = breach->constraint->kind == CONSTRAINT_MINIMUM ? SIDE_BELOW : SIDE_ABOVE;
    bool exclusive = breach->constraint->exclusive, is_number = decimal_is_valid(breach->operand);
    breach->needed = is_number ? "a number" : "a date or time like its bound";
    if (is_number && type_is_numeric(cell->type->kind))
        breach->condition = number_beyond(breach->sql, cell, side, exclusive, breach->operand);
    if (!is_number && type_is_temporal(cell->type->kind))
        breach->condition = moment_beyond(breach->sql, cell, side, exclusive, breach->operand,
                                          subject_facts(breach->planner->subject, breach->access->column)->zone);
    breach->fault = text_format(breach->sql->arena, "%s %s", faults[!is_number][side][exclusive], breach->operand);
}

static void breach_multiple(Breach *breach) {
    breach->needed = "a number";
    if (type_is_numeric(breach->cell->type->kind))
        breach->condition = number_is_not_multiple(breach->sql, breach->cell, breach->operand);
    breach->fault = text_format(breach->sql->arena, "is not a multiple of %s", breach->operand);
}

static void breach_size(Breach *breach) {
    static const struct {
        const char *sign, *fault, *one, *many;
        TypeKind kind;
    } sizes[] = {
        [CONSTRAINT_LENGTH] = {"<>", "does not have exactly", "character", "characters", TYPE_STRING},
        [CONSTRAINT_MIN_LENGTH] = {"<", "is shorter than", "character", "characters", TYPE_STRING},
        [CONSTRAINT_MAX_LENGTH] = {">", "is longer than", "character", "characters", TYPE_STRING},
        [CONSTRAINT_ITEM_COUNT] = {"<>", "does not have exactly", "item", "items", TYPE_ARRAY},
        [CONSTRAINT_MIN_ITEMS] = {"<", "has fewer than", "item", "items", TYPE_ARRAY},
        [CONSTRAINT_MAX_ITEMS] = {">", "has more than", "item", "items", TYPE_ARRAY},
        [CONSTRAINT_MIN_PROPERTIES] = {"<", "has fewer than", "property", "properties", TYPE_OBJECT},
        [CONSTRAINT_MAX_PROPERTIES] = {">", "has more than", "property", "properties", TYPE_OBJECT},
    };
    const Sql *sql = breach->sql;
    __typeof__(sizes[0]) *size = &sizes[breach->constraint->kind];
    TypeKind kind = breach->cell->type->kind;
    breach->fault = text_format(sql->arena, "%s %s %s", size->fault, breach->operand,
                                text_equal(breach->operand, "1") ? size->one : size->many);
    if (size->kind == TYPE_STRING) {
        const char *text = text_of(breach);
        if (text)
            breach->condition =
                text_format(sql->arena, "%s %s %s", SQL(sql, SQL_LENGTH, text), size->sign, breach->operand);
        return;
    }
    breach->needed = size->kind == TYPE_ARRAY ? "an array" : "an object or a map";
    if (kind == size->kind || kind == TYPE_MAP)
        breach->condition =
            sql_and(sql, breach->cell->is_present,
                    text_format(sql->arena, "%s %s %s", breach->cell->size, size->sign, breach->operand));
}

static Cell item_of(const Breach *breach) {
    return cell_nested(breach->sql, breach->cell->type->items, "_troth_each");
}

static void breach_unique_items(Breach *breach) {
    const Sql *sql = breach->sql;
    breach->needed = "an array";
    breach->fault = "has an item twice";
    if (breach->cell->type->kind != TYPE_ARRAY)
        return;
    const Field *field = breach->cell->type->items->field;
    /* Items of no declared type are held as text, in which 1 and "1" look the same. */
    if (field && (field->kind == TYPE_UNDECLARED || field->kind == TYPE_ANY)) {
        breach->condition = SQL(sql, SQL_JSON_HAS_REPEATS, cell_present_text(sql, breach->cell));
        return;
    }
    Cell item = item_of(breach);
    breach->condition =
        SQL(sql, SQL_HAS_REPEATS, SQL(sql, SQL_EACH_ITEM, breach->cell->value, "_troth_each", cell_key(sql, &item)));
}

static void breach_normalized(Breach *breach) {
    const Sql *sql = breach->sql;
    breach->needed = "an array of numbers";
    breach->fault = "is not of length 1, to within 1%";
    if (breach->cell->type->kind != TYPE_ARRAY || !type_is_numeric(breach->cell->type->items->kind))
        return;
    /* The margin is what vectors kept in 16 bits need. */
    const char *numbers =
        SQL(sql, SQL_EACH_ITEM, breach->cell->value, "_troth_each", SQL(sql, SQL_AS_DOUBLE, item_of(breach).value));
    breach->condition = text_format(sql->arena, "abs(sqrt(%s) - 1) > 0.01", SQL(sql, SQL_SUM_OF_SQUARES, numbers));
}

static void breach_required_properties(Breach *breach) {
    const Sql *sql = breach->sql;
    const Cell *cell = breach->cell;
    StringList names = {0}, lacks = {0};
    breach->needed = "an object with named fields";
    if (cell->type->kind != TYPE_OBJECT)
        return;
    LIST_EACH (column, breach->constraint->fields) {
        const Stored *field = stored_find_field(cell->type, (*column)->physical_name);
        LIST_PUSH(sql->arena, &names, (*column)->name);
        LIST_PUSH(sql->arena, &lacks,
                  field ? cell_nested(sql, field, cell_field_of(sql, cell, field)).is_null : "TRUE");
    }
    breach->condition = lacks.count ? sql_and(sql, cell->is_present, sql_any_of(sql, lacks)) : "FALSE";
    breach->fault = text_format(sql->arena, "has no value for %s", text_join(sql->arena, names, " or "));
}

bool constraint_condition(const char **out, Planner *planner, PlannedCheck *check, const Access *access,
                          const Constraint *constraint) {
    static void (*const builders[])(Breach *) = {
        [CONSTRAINT_VALUES] = breach_values,
        [CONSTRAINT_FORBIDDEN_VALUES] = breach_forbidden_values,
        [CONSTRAINT_PATTERN] = breach_pattern,
        [CONSTRAINT_FORBIDDEN_PATTERN] = breach_pattern,
        [CONSTRAINT_FORMAT] = breach_format,
        [CONSTRAINT_MINIMUM] = breach_bound,
        [CONSTRAINT_MAXIMUM] = breach_bound,
        [CONSTRAINT_MULTIPLE_OF] = breach_multiple,
        [CONSTRAINT_LENGTH] = breach_size,
        [CONSTRAINT_MIN_LENGTH] = breach_size,
        [CONSTRAINT_MAX_LENGTH] = breach_size,
        [CONSTRAINT_ITEM_COUNT] = breach_size,
        [CONSTRAINT_MIN_ITEMS] = breach_size,
        [CONSTRAINT_MAX_ITEMS] = breach_size,
        [CONSTRAINT_MIN_PROPERTIES] = breach_size,
        [CONSTRAINT_MAX_PROPERTIES] = breach_size,
        [CONSTRAINT_UNIQUE_ITEMS] = breach_unique_items,
        [CONSTRAINT_NORMALIZED] = breach_normalized,
        [CONSTRAINT_REQUIRED_PROPERTIES] = breach_required_properties,
    };
    if (constraint->kind == CONSTRAINT_REFERENCE)
        return reference_condition(out, planner, check, access, 1, &constraint->reference);
    Breach breach = {.planner = planner,
                     .sql = planner->sql,
                     .access = access,
                     .cell = &access->cell,
                     .constraint = constraint,
                     .operand = constraint->operand.text};
    builders[constraint->kind](&breach);
    if (!breach.condition)
        return planner_refuse_type(planner, check, access, breach.needed);
    LIST_PUSH(planner->arena, &check->faults, breach.fault);
    *out = breach.condition;
    return true;
}
