/* Rules that a contract states in SQL. */
#include "check/planner.h"

#include "sql/user_sql.h"

/* NULL inside an array or a map, where a row has no one value. */
static const char *column_as_sql(const Sql *sql, const Column *column) {
    const Column *parent = column->parent;
    if (!parent)
        return sql_name(sql, column->physical_name);
    const char *outer = column_is_element(column) ? NULL : column_as_sql(sql, parent);
    return outer ? text_format(sql->arena, "%s.%s", outer, sql_name(sql, column->physical_name)) : NULL;
}

static const char *own_sql(const Planner *planner, const Rule *rule, const char *text) {
    if (rule->sql_has_placeholders)
        text = user_sql_fill(planner->sql, text, planner->subject->request.name,
                             rule->column ? column_as_sql(planner->sql, rule->column) : NULL);
    return user_sql_bare(planner->arena, text);
}

/* The query as a relation. Under a condition, the dataset's names mean only the rows that meet it. */
static const char *vetted_query(Planner *planner, PlannedCheck *check, const char *text, const char *filter) {
    const Sql *sql = planner->sql;
    const TableRequest *request = &planner->subject->request;
    text = own_sql(planner, check->rule, text);
    const char *relation = text_format(sql->arena, "(%s)", text);
    const char *names[] = {request->name, request->other_name};
    for (size_t index = 0; filter && index < COUNT_OF(names) && names[index]; index++) {
        const char *name = sql_name(sql, names[index]);
        relation =
            text_format(sql->arena, "(WITH %s AS (SELECT * FROM %s.%s WHERE %s) SELECT * FROM %s AS inner_query)", name,
                        sql->dialect->default_schema, name, filter, relation);
    }
    const Stored *type;
    UserSqlUse use = {text, USER_QUERY, text_format(sql->arena, "SELECT * FROM %s AS own_query", relation)};
    return planner_try_sql(&type, planner, check, "the query", use)
               ? text_format(sql->arena, "%s AS own_query", relation)
               : NULL;
}

static const Metric *first_cell(Planner *planner, const char *selected, const char *relation) {
    const char *query = text_format(planner->arena, "SELECT %s FROM %s LIMIT 1", selected, relation);
    return planner_add_metric(planner, (Metric){.kind = METRIC_QUERY, .sql = query});
}

/* SQL on a sensitive column may give one of its values, as max does, unless it counts or adds them. */
static bool may_reveal_value(const Planner *planner, const char *text) {
    static const char *const summaries[] = {"count", "count_if", "countif", "sum", "avg", "length"};
    StringList names = user_sql_names(planner->arena, text);
    for (size_t index = 0; index < COUNT_OF(summaries); index++)
        if (text_listed(names, summaries[index]))
            return false;
    return planner_names_sensitive(planner, text);
}

void plan_query(Planner *planner, PlannedCheck *check, const char *filter) {
    const char *relation = vetted_query(planner, check, check->rule->sql, filter);
    if (!relation)
        return;
    check->judgement = JUDGE_NUMBER;
    check->subject = "the query's result";
    check->masked = may_reveal_value(planner, own_sql(planner, check->rule, check->rule->sql));
    check->measure = first_cell(planner, "*", relation);
}

void plan_failed_query(Planner *planner, PlannedCheck *check, const char *filter) {
    const Rule *rule = check->rule;
    const char *relation = vetted_query(planner, check, rule->sql, filter);
    const char *tested =
        relation && rule->rows_tested_sql ? vetted_query(planner, check, rule->rows_tested_sql, filter) : NULL;
    if (!relation || (rule->rows_tested_sql && !tested))
        return;
    check->judgement = JUDGE_QUERY_ROWS;
    check->measure = first_cell(planner, "count(*)", relation);
    check->base = tested ? first_cell(planner, "*", tested) : NULL;
    check->sample_query = text_format(planner->arena, "SELECT * FROM %s", relation);
}

void plan_expression(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sql *sql = planner->sql;
    const char *text = own_sql(planner, check->rule, check->rule->sql), *relation = NULL;
    /* A filter cannot be put inside the author's aggregate, so it narrows the relation. */
    filter = filter ? filter : planner_whole_rows(planner, NULL);
    if (filter)
        relation = text_format(sql->arena, "(SELECT * FROM %s WHERE %s) AS %s", planner->table->relation, filter,
                               sql_name(sql, planner->subject->request.name));
    const char *query =
        text_format(sql->arena, "SELECT (%s), count(*) FROM %s", text, relation ? relation : planner->table->relation);
    const Stored *type;
    if (!planner_try_sql(&type, planner, check, "the expression", (UserSqlUse){text, USER_EXPRESSION, query}))
        return;
    check->judgement = JUDGE_NUMBER;
    check->subject = text_shorten(sql->arena, text, 80);
    check->masked = may_reveal_value(planner, text);
    check->measure = planner_aggregate(planner, relation, text_format(sql->arena, "(%s)", text));
}

static void show_named_columns(Planner *planner, PlannedCheck *check, const char *text) {
    StringList names = user_sql_names(planner->arena, text);
    LIST_EACH (column, planner->table->columns) {
        const char *name = column->requested_as ? column->requested_as->name : column->name;
        if (!column->found || !text_listed(names, text_lower(planner->arena, name)))
            continue;
        bool masked = planner_names_sensitive(planner, sql_name(planner->sql, name));
        LIST_PUSH(planner->arena, &check->shown, (Shown){.label = name, .sql = column->cell.text, .masked = masked});
    }
}

void plan_row_condition(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sql *sql = planner->sql;
    bool must_hold = check->rule->kind == RULE_HOLDS;
    const char *text = own_sql(planner, check->rule, check->rule->sql), *condition;
    if (!planner_condition(&condition, planner, check, "the condition", text))
        return;
    if (must_hold)
        condition = text_format(sql->arena, "NOT %s", condition);
    show_named_columns(planner, check, text);
    condition = sql_and(sql, planner_named_cells_fit(planner, text), condition);
    planner_count_rows(planner, check, NULL, filter, filter ? condition : planner_whole_rows(planner, condition));
    LIST_PUSH(
        sql->arena, &check->faults,
        text_format(sql->arena, must_hold ? "does not satisfy %s" : "has %s", text_shorten(sql->arena, text, 120)));
}
