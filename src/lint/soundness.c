/* Rules that no data can meet, or that do not fit their column. */
#include "lint/lint.h"

#include "base/calendar.h"
#include "base/decimal.h"

#include <string.h>

static const struct Pair {
    ConstraintKind low, high;
} pairs[] = {
    {CONSTRAINT_MINIMUM, CONSTRAINT_MAXIMUM},     {CONSTRAINT_MIN_LENGTH, CONSTRAINT_MAX_LENGTH},
    {CONSTRAINT_MIN_LENGTH, CONSTRAINT_LENGTH},   {CONSTRAINT_LENGTH, CONSTRAINT_MAX_LENGTH},
    {CONSTRAINT_MIN_ITEMS, CONSTRAINT_MAX_ITEMS}, {CONSTRAINT_MIN_PROPERTIES, CONSTRAINT_MAX_PROPERTIES},
};

/* The latest constraint of each kind among those that one value must meet together. */
typedef struct Limits {
    const Constraint *by_kind[CONSTRAINT_REFERENCE + 1];
} Limits;

static bool parse_moment(Moment *out, const char *text) {
    return calendar_parse(out, text, strlen(text)) || calendar_parse_time(out, text, strlen(text));
}

/* False if they cannot be compared. */
static bool compare_operands(int *order, const Literal *left, const Literal *right) {
    Moment first, second;
    if (left->kind == LITERAL_NUMBER && right->kind == LITERAL_NUMBER)
        *order = decimal_compare_text(left->text, right->text);
    else if (parse_moment(&first, left->text) && parse_moment(&second, right->text) &&
             first.has_date == second.has_date && first.has_offset == second.has_offset)
        *order = (first.micros > second.micros) - (first.micros < second.micros);
    else
        return false;
    return true;
}

static void check_pair(const Constraint *low, const Constraint *high, Span span, const Column *column,
                       Diagnostics *diagnostics) {
    int order;
    if (!low || !high || !compare_operands(&order, &low->operand, &high->operand) || order < 0 ||
        (order == 0 && !low->exclusive && !high->exclusive))
        return;
    diagnose(diagnostics, SEVERITY_ERROR, "impossible-range", span,
             "no value of \"%s\" can meet both %s%s %s and %s%s %s", column->path, low->exclusive ? "exclusive " : "",
             constraint_kind_name(low->kind), low->operand.text, high->exclusive ? "exclusive " : "",
             constraint_kind_name(high->kind), high->operand.text)
        ->help = order ? "swap them, or correct one" : NULL;
}

static void add_limit(Limits *limits, const Constraint *added, const Column *column, Diagnostics *diagnostics) {
    for (const struct Pair *pair = pairs; pair < pairs + COUNT_OF(pairs); pair++) {
        if (added->kind == pair->low)
            check_pair(added, limits->by_kind[pair->high], added->span, column, diagnostics);
        if (added->kind == pair->high)
            check_pair(limits->by_kind[pair->low], added, added->span, column, diagnostics);
    }
    limits->by_kind[added->kind] = added;
}

/* What the constraint is for, if a value of the type can never be that; else NULL. */
static const char *misfit(const Constraint *constraint, TypeKind type) {
    if (type == TYPE_UNDECLARED || type == TYPE_ANY)
        return NULL;
    switch (constraint->kind) {
    case CONSTRAINT_ITEM_COUNT:
    case CONSTRAINT_MIN_ITEMS:
    case CONSTRAINT_MAX_ITEMS:
    case CONSTRAINT_UNIQUE_ITEMS:
    case CONSTRAINT_NORMALIZED:
        return type == TYPE_ARRAY ? NULL : "arrays";
    case CONSTRAINT_MIN_PROPERTIES:
    case CONSTRAINT_MAX_PROPERTIES:
    case CONSTRAINT_REQUIRED_PROPERTIES:
        return type == TYPE_OBJECT || type == TYPE_MAP ? NULL : "objects";
    case CONSTRAINT_MULTIPLE_OF:
        return type_is_numeric(type) || type == TYPE_STRING ? NULL : "numbers";
    case CONSTRAINT_MINIMUM:
    case CONSTRAINT_MAXIMUM:
        if (constraint->operand.kind != LITERAL_NUMBER)
            return type_is_temporal(type) || type == TYPE_STRING ? NULL : "dates and times";
        return type_is_numeric(type) || type == TYPE_STRING ? NULL : "numbers";
    default:
        return NULL;
    }
}

static bool allows_no_row(const Rule *rule) {
    const Tier *tier = &rule->threshold.tiers[0];
    return tier->level == LEVEL_FAIL && !tier->outside && tier->upper.number &&
           decimal_compare_text(tier->upper.number, "0") == 0;
}

/* Rules that every row must meet are judged together, column by column; any other by itself. */
static void check_constraints(const Rule *rule, Arena *arena, NameIndex *shared, Diagnostics *diagnostics) {
    const Column *column = rule->column;
    if (!column || !rule->constraints.count)
        return;
    Limits *limits = NEW(arena, Limits);
    if (allows_no_row(rule) && !rule->filter && !rule->column_expression)
        limits = name_index_add(arena, shared, column->path, limits);
    LIST_EACH (constraint, rule->constraints) {
        const char *meant_for =
            rule->column_expression || column->expression ? NULL : misfit(constraint, column->type.kind);
        if (meant_for)
            diagnose(diagnostics, SEVERITY_ERROR, "type-mismatch", constraint->span,
                     "this %s rule is for %s, but \"%s\" has type %s", constraint_kind_name(constraint->kind),
                     meant_for, column->path, type_kind_name(column->type.kind));
        else
            add_limit(limits, constraint, column, diagnostics);
    }
}

static bool is_empty(Bound lower, Bound upper) {
    if (!lower.number || !upper.number)
        return false;
    int order = decimal_compare_text(lower.number, upper.number);
    return order > 0 || (order == 0 && !(lower.inclusive && upper.inclusive));
}

static bool counts_rows(RuleKind kind) {
    return kind == RULE_MISSING || kind == RULE_INVALID || kind == RULE_DUPLICATE || kind == RULE_ROW_COUNT ||
           kind == RULE_FAILED_ROWS || kind == RULE_HOLDS || kind == RULE_FAILED_QUERY;
}

static void check_tier(const Rule *rule, const Tier *tier, Diagnostics *diagnostics) {
    const char *problem = NULL, *help = NULL;
    /* A rule that runs, and only never passes, is valid under its standard. */
    Severity severity = is_empty(tier->lower, tier->upper) ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (severity == SEVERITY_ERROR) {
        problem =
            text_format(diagnostics->arena, "no number lies between %s and %s", tier->lower.number, tier->upper.number);
        help = decimal_compare_text(tier->lower.number, tier->upper.number) ? "put the lower end first"
                                                                            : "this range excludes its ends";
    } else if (!tier->outside && counts_rows(rule->kind) && is_empty((Bound){"0", true}, tier->upper)) {
        problem = "a count of rows is never below 0, so the rule cannot pass";
        help = "to allow no rows, require it to be 0";
    } else if (!tier->outside && rule->threshold.percent && is_empty(tier->lower, (Bound){"100", true})) {
        problem = "a percent is never above 100, so the rule cannot pass";
    }
    if (problem)
        diagnose(diagnostics, severity, severity == SEVERITY_ERROR ? "impossible-range" : "never-passes", tier->span,
                 "%s", problem)
            ->help = help;
}

static void check_column(const Column *column, Diagnostics *diagnostics) {
    if (!column)
        return;
    const Type *type = &column->type;
    if (type->precision.set && type->scale.set && type->scale.value > type->precision.value)
        diagnose(diagnostics, SEVERITY_ERROR, "impossible-range", type->span,
                 "\"%s\" has a scale of %u, which is more than its precision of %u", column->path, type->scale.value,
                 type->precision.value)
            ->help = "precision counts all the digits, and scale those after the point";
    LIST_EACH (field, column->fields)
        check_column(*field, diagnostics);
    check_column(column->items, diagnostics);
    check_column(column->keys, diagnostics);
    check_column(column->values, diagnostics);
}

void lint_soundness(const Contract *contract, Diagnostics *diagnostics) {
    size_t first = diagnostics->list.count;
    Arena *scratch = arena_child(diagnostics->arena);
    LIST_EACH (dataset, contract->datasets) {
        NameIndex limits_by_column = {0};
        LIST_EACH (column, (*dataset)->columns)
            check_column(*column, diagnostics);
        LIST_EACH (rule, (*dataset)->rules) {
            check_constraints(*rule, scratch, &limits_by_column, diagnostics);
            for (size_t index = 0; index < (*rule)->threshold.count; index++)
                check_tier(*rule, &(*rule)->threshold.tiers[index], diagnostics);
        }
    }
    arena_free(scratch);
    contract_conceal_environment(contract, diagnostics, first);
}
