/* What the files that build a plan share. */
#pragma once

#include "check/access.h"
#include "check/compare.h"
#include "check/plan.h"

typedef struct Planner {
    Engine *engine;
    const Sql *sql;
    Arena *arena;
    Plan *plan;
    Subject *subject;
    const Table *table;
    SubjectList subjects;
    const PlanOptions *options;
    NameIndex metrics;
    NameIndex absent; /* The top-level columns that fail their presence check, by path. */
    bool has_schema_rule;
    StringList undeclared;            /* The columns of the data that the contract does not declare. */
    const char *filter, *filter_text; /* The dataset's and the user's. */
    const PlannedCheck *filter_fault; /* How every filtered check ends, if the filter cannot run. */
} Planner;

/* plan.c */
PlannedCheck *planner_add_check(Planner *planner, const char *type, const Column *column, Span span);
/* Returns the plan's one metric that measures the same. */
const Metric *planner_add_metric(Planner *planner, Metric metric);
/* In these, `relation` is NULL for the table's own. */
const Metric *planner_all_rows(Planner *planner, const char *relation, const char *filter);
const Metric *planner_aggregate(Planner *planner, const char *relation, const char *aggregate);
/* Makes the check count and name the rows that meet `condition` within `filter`. */
void planner_count_rows(Planner *planner, PlannedCheck *check, const char *relation, const char *filter,
                        const char *condition);
void check_settle(PlannedCheck *check, CheckOutcome outcome, const char *message);

/* These return false, having settled the check, when it cannot run. */

/* plan_sql.c */
typedef struct UserSqlUse {
    const char *text;
    UserSql kind;
    const char *query; /* A query that uses the text as the plan will. */
} UserSqlUse;
/* Vets a contract's SQL, and gives the type of the query's first column. `what` names it in messages. */
bool planner_try_sql(const Stored **type, Planner *planner, PlannedCheck *check, const char *what, UserSqlUse use);
/* Sets the check's `filter`, and gives the SQL for all the conditions on its rule. */
bool planner_filter(const char **out, Planner *planner, PlannedCheck *check);
bool planner_condition(const char **out, Planner *planner, PlannedCheck *check, const char *what, const char *text);
bool planner_access(Access *out, Planner *planner, PlannedCheck *check, const Column *column);
/* The rule needs the cell to be `needed`, such as "a number", and it is not. */
bool planner_refuse_type(Planner *planner, PlannedCheck *check, const Access *access, const char *needed);

/* The filter, less broken rows, whose cells a contract's SQL would take for nulls. */
const char *planner_whole_rows(const Planner *planner, const char *filter);
/* The condition that every cell which a contract's SQL names fits its type, or NULL if all must. */
const char *planner_named_cells_fit(const Planner *planner, const char *text);
/* Widens a filter for the check of a column's type. */
const char *planner_filter_for_type(const Planner *planner, const char *filter, const Access *access);
bool planner_names_sensitive(const Planner *planner, const char *text);
/* Has samples show the cell; in a list, the first that meets `condition`. */
Shown *planner_show(Planner *planner, PlannedCheck *check, const Access *access, const char *condition, bool labelled);

/* constraint.c, reference.c: the condition under which a present value breaks it. They add to the check's faults. */
bool constraint_condition(const char **out, Planner *planner, PlannedCheck *check, const Access *access,
                          const Constraint *constraint);
bool reference_condition(const char **out, Planner *planner, PlannedCheck *check, const Access *accesses, size_t count,
                         const Reference *reference);

/* Each plans one kind of rule, over the rows that meet `filter`. */
typedef void RulePlanner(Planner *planner, PlannedCheck *check, const char *filter);
RulePlanner plan_missing, plan_invalid, plan_duplicate, plan_row_count, plan_aggregate; /* plan_values.c */
RulePlanner plan_expression, plan_query, plan_row_condition, plan_failed_query;         /* plan_queries.c */
RulePlanner plan_age, plan_latency, plan_deadline;                                      /* plan_time.c */
RulePlanner plan_schema, plan_extra_columns;                                            /* plan_schema.c */

/* plan_columns.c */
void planner_find_absent(Planner *planner);
void plan_readable(Planner *planner);
/* Presence and type, for the column and all that it holds. */
void plan_column(Planner *planner, const Column *column);
/* Why typed data's column is not what is declared, or NULL. */
const char *type_mismatch(const Planner *planner, const Access *access);
/* The condition under which a cell is not of its declared type and size, or NULL if none can be. */
const char *wrong_cell_condition(const Planner *planner, const Access *access);
const char *declared_type_text(const Planner *planner, const Column *column);
const char *few_names(Arena *arena, StringList names); /* The first few, and how many more. */
