/* Rules on the values of columns: missing, invalid, repeated, and their aggregates. */
#include "check/planner.h"

static const char *is_missing(const Sql *sql, const Cell *cell, const Sentinels *sentinels) {
    return sql_or(sql, cell->is_null, cell_is_sentinel(sql, cell, sentinels));
}

/* NULL if there are no sentinels. */
static const char *is_no_sentinel(const Sql *sql, const Cell *cell, const Sentinels *sentinels) {
    return sql_not_true(sql, cell_is_sentinel(sql, cell, sentinels));
}

void plan_missing(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sentinels *sentinels = &check->rule->sentinels;
    Access access;
    if (!planner_access(&access, planner, check, check->rule->targets.items[0]))
        return;
    const char *missing = is_missing(planner->sql, &access.cell, sentinels);
    planner_count_rows(planner, check, NULL, filter, access_any(planner->sql, &access, missing));
    planner_show(planner, check, &access, missing, false);
    LIST_PUSH(planner->arena, &check->faults, "has no value");
    if (missing != access.cell.is_null)
        LIST_PUSH(planner->arena, &check->faults, "has one that stands for none");
}

/* Reaches every target. Several must lie side by side, so that a row has one value of each. */
static Access *access_targets(Planner *planner, PlannedCheck *check) {
    ColumnList targets = check->rule->targets;
    Access *accesses = NEW_ARRAY(planner->arena, Access, targets.count);
    for (size_t index = 0; index < targets.count; index++) {
        if (!planner_access(&accesses[index], planner, check, targets.items[index]))
            return NULL;
        if (targets.count > 1 && accesses[index].in_list) {
            check_settle(check, CHECK_SKIPPED, "a key of several columns cannot lie inside an array");
            check->skip_warns = true;
            return NULL;
        }
    }
    return accesses;
}

static const char *spread(Planner *planner, PlannedCheck *check, Access *access) {
    if (access->in_list)
        check->noun = "item";
    return access_spread(planner->sql, access, planner->subject);
}

static void show_targets(Planner *planner, PlannedCheck *check, const Access *accesses, const char *condition) {
    size_t count = check->rule->targets.count;
    for (size_t index = 0; index < count; index++)
        planner_show(planner, check, &accesses[index], condition, count > 1);
}

static bool has_reference(const Rule *rule) {
    LIST_EACH (constraint, rule->constraints)
        if (constraint->kind == CONSTRAINT_REFERENCE)
            return true;
    return false;
}

void plan_invalid(Planner *planner, PlannedCheck *check, const char *filter) {
    const Rule *rule = check->rule;
    const Sql *sql = planner->sql;
    Access *accesses = access_targets(planner, check);
    if (!accesses)
        return;
    /* A join cannot run inside a function on a list. */
    const char *relation = has_reference(rule) ? spread(planner, check, accesses) : NULL;
    StringList breaches = {0};
    LIST_EACH (constraint, rule->constraints) {
        const char *breach = NULL;
        bool planned = rule->targets.count > 1 ? reference_condition(&breach, planner, check, accesses,
                                                                     rule->targets.count, &constraint->reference)
                                               : constraint_condition(&breach, planner, check, accesses, constraint);
        if (!planned)
            return;
        LIST_PUSH(planner->arena, &breaches, breach);
    }
    const char *invalid =
        sql_and(sql, is_no_sentinel(sql, &accesses->cell, &rule->sentinels), sql_any_of(sql, breaches));
    planner_count_rows(planner, check, relation, filter, access_any(sql, accesses, invalid));
    show_targets(planner, check, accesses, invalid);
}

void plan_duplicate(Planner *planner, PlannedCheck *check, const char *filter) {
    const Rule *rule = check->rule;
    const Sql *sql = planner->sql;
    Access *accesses = access_targets(planner, check);
    if (!accesses)
        return;
    Metric metric = {.kind = METRIC_ROWS, .names_rows = true, .condition = filter};
    metric.relation = spread(planner, check, accesses);
    StringList names = {0};
    for (const Access *access = accesses; access < accesses + rule->targets.count; access++) {
        const Cell *cell = &access->cell;
        const char *counts = sql_and(sql, cell->is_present, is_no_sentinel(sql, cell, &rule->sentinels));
        if (rule->duplicates.nulls_equal)
            counts = sql_or(sql, cell->is_present, cell->is_null);
        metric.condition = sql_and(sql, metric.condition, counts);
        LIST_PUSH(planner->arena, &metric.keys, cell_key(sql, cell));
        LIST_PUSH(planner->arena, &names, access->column->path);
    }
    check->judgement = JUDGE_DUPLICATES;
    check->measure = check->offenders = planner_add_metric(planner, metric);
    check->base =
        rule->duplicates.percent_of_present ? check->measure : planner_all_rows(planner, metric.relation, filter);
    if (!check->column)
        check->subject = text_format(planner->arena, "(%s)", text_join(planner->arena, names, ", "));
    show_targets(planner, check, accesses, NULL);
}

void plan_row_count(Planner *planner, PlannedCheck *check, const char *filter) {
    check->judgement = JUDGE_ROW_COUNT;
    check->measure = planner_all_rows(planner, NULL, filter);
}

void plan_aggregate(Planner *planner, PlannedCheck *check, const char *filter) {
    static const struct {
        const char *function, *subject;
        bool of_length, is_average;
    } aggregates[] = {
        [AGGREGATE_AVERAGE] = {"sum", "the average", false, true},
        [AGGREGATE_SUM] = {"sum", "the sum", false, false},
        [AGGREGATE_MINIMUM] = {"min", "the minimum", false, false},
        [AGGREGATE_MAXIMUM] = {"max", "the maximum", false, false},
        [AGGREGATE_MIN_LENGTH] = {"min", "the shortest length", true, false},
        [AGGREGATE_MAX_LENGTH] = {"max", "the longest length", true, false},
        [AGGREGATE_AVERAGE_LENGTH] = {"sum", "the average length", true, true},
    };
    const Rule *rule = check->rule;
    const Sql *sql = planner->sql;
    __typeof__(aggregates[0]) *aggregate = &aggregates[rule->function];
    Access access;
    if (!planner_access(&access, planner, check, rule->targets.items[0]))
        return;
    const char *relation = spread(planner, check, &access);
    const Cell *cell = &access.cell;
    if (aggregate->of_length ? type_is_nested(cell->type->kind) : !type_is_numeric(cell->type->kind)) {
        planner_refuse_type(planner, check, &access, aggregate->of_length ? "text" : "a number");
        return;
    }
    const char *value = aggregate->of_length ? SQL(sql, SQL_LENGTH, cell_present_text(sql, cell)) : cell->value;
    value = sql_when(sql, sql_and(sql, filter, is_no_sentinel(sql, cell, &rule->sentinels)), value);
    check->judgement = JUDGE_NUMBER;
    check->subject = aggregate->subject;
    check->masked = access.masked && (rule->function == AGGREGATE_MINIMUM || rule->function == AGGREGATE_MAXIMUM);
    check->measure =
        planner_aggregate(planner, relation, text_format(sql->arena, "%s(%s)", aggregate->function, value));
    /* A database's own average is a double, so it is worked out here from the exact sum. */
    if (aggregate->is_average)
        check->base = planner_aggregate(planner, relation, text_format(sql->arena, "count(%s)", value));
}
