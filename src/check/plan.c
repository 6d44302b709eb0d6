#include "check/planner.h"

#include "sql/user_sql.h"

#include <stdlib.h>

static PlannedCheck *check_for_rule(Arena *arena, const Rule *rule) {
    PlannedCheck *check = NEW(arena, PlannedCheck);
    *check = (PlannedCheck){.id = rule->id,
                            .type = rule_type_name(rule),
                            .column = rule->column,
                            .rule = rule,
                            .span = rule->span,
                            .threshold = rule->threshold,
                            .noun = "row"};
    return check;
}

void check_settle(PlannedCheck *check, CheckOutcome outcome, const char *message) {
    check->judgement = JUDGED_ALREADY;
    check->outcome = outcome;
    check->message = message;
    check->measure = check->base = check->offenders = NULL;
}

PlannedCheck *plan_skipped_rule(Arena *arena, const Rule *rule) {
    PlannedCheck *check = check_for_rule(arena, rule);
    bool has_own_reason = rule->kind == RULE_UNSUPPORTED || rule->kind == RULE_PROSE;
    check_settle(check, CHECK_SKIPPED, has_own_reason ? rule->reason : "the dataset could not be checked");
    check->skip_warns = rule->kind == RULE_UNSUPPORTED;
    return check;
}

PlannedCheck *planner_add_check(Planner *planner, const char *type, const Column *column, Span span) {
    PlannedCheck *check = NEW(planner->arena, PlannedCheck);
    const char *id = text_format(planner->arena, "%s.%s%s%s", planner->subject->dataset->name,
                                 column ? column->path : "", column ? "." : "", type);
    *check = (PlannedCheck){
        .id = id, .type = type, .column = column, .span = span, .threshold = threshold_zero(LEVEL_FAIL), .noun = "row"};
    LIST_PUSH(planner->arena, &planner->plan->checks, check);
    return check;
}

const Metric *planner_add_metric(Planner *planner, Metric metric) {
    Arena *arena = planner->arena;
    metric.name = text_format(arena, "%d\n%s\n%s\n%s\n%s", metric.kind, metric.relation ? metric.relation : "",
                              metric.condition ? metric.condition : "", metric.sql ? metric.sql : "",
                              text_join(arena, metric.keys, "\n"));
    Metric *kept = name_index_find(&planner->metrics, metric.name);
    if (!kept) {
        kept = NEW(arena, Metric);
        *kept = metric;
        name_index_add(arena, &planner->metrics, kept->name, kept);
        LIST_PUSH(arena, &planner->plan->metrics, kept);
    }
    kept->names_rows |= metric.names_rows;
    return kept;
}

const Metric *planner_all_rows(Planner *planner, const char *relation, const char *filter) {
    return planner_add_metric(planner, (Metric){.kind = METRIC_ROWS, .relation = relation, .condition = filter});
}

const Metric *planner_aggregate(Planner *planner, const char *relation, const char *aggregate) {
    return planner_add_metric(planner, (Metric){.kind = METRIC_AGGREGATE, .relation = relation, .sql = aggregate});
}

void planner_count_rows(Planner *planner, PlannedCheck *check, const char *relation, const char *filter,
                        const char *condition) {
    Metric offenders = {.kind = METRIC_ROWS,
                        .relation = relation,
                        .condition = sql_and(planner->sql, filter, condition),
                        .names_rows = true};
    check->judgement = JUDGE_ROWS;
    check->measure = check->offenders = planner_add_metric(planner, offenders);
    check->base = planner_all_rows(planner, relation, filter);
}

static void plan_rule(Planner *planner, const Rule *rule) {
    static RulePlanner *const planners[RULE_PROSE + 1] = {
        [RULE_MISSING] = plan_missing,     [RULE_INVALID] = plan_invalid,
        [RULE_DUPLICATE] = plan_duplicate, [RULE_ROW_COUNT] = plan_row_count,
        [RULE_AGGREGATE] = plan_aggregate, [RULE_EXPRESSION] = plan_expression,
        [RULE_QUERY] = plan_query,         [RULE_FAILED_ROWS] = plan_row_condition,
        [RULE_HOLDS] = plan_row_condition, [RULE_FAILED_QUERY] = plan_failed_query,
        [RULE_FRESHNESS] = plan_age,       [RULE_RETENTION] = plan_age,
        [RULE_LATENCY] = plan_latency,     [RULE_DEADLINE] = plan_deadline,
        [RULE_SCHEMA] = plan_schema,       [RULE_EXTRA_COLUMNS] = plan_extra_columns,
    };
    RulePlanner *plan = planners[rule->kind];
    PlannedCheck *check = (plan ? check_for_rule : plan_skipped_rule)(planner->arena, rule);
    LIST_PUSH(planner->arena, &planner->plan->checks, check);
    const char *filter = NULL;
    bool about_rows = rule->kind != RULE_SCHEMA && rule->kind != RULE_EXTRA_COLUMNS;
    if (plan && (!about_rows || planner_filter(&filter, planner, check)))
        plan(planner, check, filter);
}

/* The user's filter was vetted with the data; the dataset's may still be unable to run. */
static void prepare_filter(Planner *planner) {
    const char *own = planner->subject->dataset->filter, *where = planner->options->where;
    PlannedCheck *fault = NEW(planner->arena, PlannedCheck);
    const char *own_sql = NULL;
    if (own && !planner_condition(&own_sql, planner, fault, "the dataset's filter", own))
        planner->filter_fault = fault;
    planner->filter = sql_and(planner->sql, own_sql, user_sql_enclosed(planner->arena, where));
    planner->filter_text = own && where ? text_format(planner->arena, "(%s) AND (%s)", own, where) : own ? own : where;
}

static int by_place_in_contract(const void *left_item, const void *right_item) {
    const PlannedCheck *left = *(PlannedCheck *const *)left_item, *right = *(PlannedCheck *const *)right_item;
    if (left->order_in_file != right->order_in_file)
        return left->order_in_file < right->order_in_file ? -1 : 1;
    return left->order_made < right->order_made ? -1 : 1;
}

/* A column's checks stay together, even those that it takes from a definition elsewhere. */
static void sort_checks(Plan *plan) {
    for (size_t index = 0; index < plan->checks.count; index++) {
        PlannedCheck *check = plan->checks.items[index];
        const Column *column = check->column;
        while (column && column->parent)
            column = column->parent;
        check->order_in_file = column ? column->span.start : check->span.start;
        check->order_made = index;
    }
    if (plan->checks.count)
        qsort(plan->checks.items, plan->checks.count, sizeof(PlannedCheck *), by_place_in_contract);
}

static bool has_schema_rule(const Dataset *dataset) {
    LIST_EACH (rule, dataset->rules)
        if ((*rule)->kind == RULE_SCHEMA)
            return true;
    return false;
}

Plan *plan_build(Engine *engine, Subject *subject, SubjectList subjects, const PlanOptions *options) {
    Arena *arena = engine->sql.arena;
    Planner planner = {.engine = engine,
                       .sql = &engine->sql,
                       .arena = arena,
                       .plan = NEW(arena, Plan),
                       .subject = subject,
                       .table = subject->table,
                       .subjects = subjects,
                       .options = options,
                       .has_schema_rule = has_schema_rule(subject->dataset)};
    planner.plan->subject = subject;
    LIST_EACH (other, subjects)
        subject_index_columns(arena, *other);
    planner.plan->rows = planner_all_rows(&planner, NULL, NULL);
    planner_find_absent(&planner);
    prepare_filter(&planner);
    plan_readable(&planner);
    LIST_EACH (column, subject->dataset->columns)
        if (!(*column)->expression && (!planner.has_schema_rule || (*column)->implied))
            plan_column(&planner, *column);
    LIST_EACH (rule, subject->dataset->rules)
        plan_rule(&planner, *rule);
    sort_checks(planner.plan);
    return planner.plan;
}
