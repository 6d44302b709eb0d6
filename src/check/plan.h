/* From a dataset's rules to the metrics that must be measured, each once, and how to judge them. */
#pragma once

#include "check/result.h"
#include "check/subject.h"

typedef enum MetricKind {
    METRIC_ROWS,      /* Rows that meet `condition`, and with `keys` the repeats among them. */
    METRIC_AGGREGATE, /* The aggregate in `sql`. */
    METRIC_QUERY      /* The first cell of the query in `sql`. */
} MetricKind;

typedef struct Metric {
    MetricKind kind;
    const char *name;     /* Equal for metrics that measure the same thing. */
    const char *relation; /* NULL for the table's own. Metrics over one relation share a scan. */
    const char *condition, *sql;
    StringList keys;
    bool names_rows; /* Some check wants to know where its rows are. */
} Metric;

/* A value that a sample shows. */
typedef struct Shown {
    const char *label; /* NULL when it is the only one. */
    const char *sql;
    bool masked;
    bool hidden_if_null;
    const Field *misread; /* It is a cell that may not have fitted this field. */
} Shown;

typedef enum Judgement {
    JUDGED_ALREADY, /* `outcome` and `message` are known without data. */
    JUDGE_ROWS,
    JUDGE_DUPLICATES,
    JUDGE_ROW_COUNT,
    JUDGE_NUMBER,
    JUDGE_QUERY_ROWS,
    JUDGE_AGE,
    JUDGE_LATENCY,
    JUDGE_DEADLINE,
    JUDGE_SCHEMA
} Judgement;

/* A column that a schema check counts if any of its cells is wrong. */
typedef struct Suspect {
    const char *name, *expected;
    const Metric *wrong_cells;
} Suspect;

typedef struct PlannedCheck {
    const char *id, *type;
    const Column *column; /* NULL for the dataset. */
    const Rule *rule;     /* NULL for presence, type and readability. */
    Span span;
    Threshold threshold;
    const char *filter; /* As the user wrote it. */
    size_t order_in_file, order_made;

    Judgement judgement;
    const Metric *measure;
    const Metric *base;      /* What `measure` is a share or an average of; for a deadline, the newest value. */
    const Metric *offenders; /* The rows that break the rule, if it names any. */
    LIST(Shown) shown;
    const char *note;         /* SQL for a sample's note. */
    const char *sample_query; /* Gives the samples itself, in place of `offenders`. */
    bool masked;              /* The measured value is one of a sensitive column's. */

    const char *noun;    /* What is counted: "row", "item". */
    const char *subject; /* What is measured: "the average", "(shop, receipt)". */
    StringList faults;   /* Each completes "a row ...": "is below 0". For a schema, what differs. */
    LIST(Suspect) suspects;
    bool out_of_order;
    bool refers_to_own_rows;
    int64_t now, deadline, next_day;
    bool by_date;

    CheckOutcome outcome;
    bool skip_warns;
    const char *value, *message, *help;
} PlannedCheck;

typedef struct Plan {
    Subject *subject;
    LIST(Metric *) metrics;
    const Metric *rows; /* All of them, whatever the filters. */
    LIST(PlannedCheck *) checks;
} Plan;

typedef struct PlanOptions {
    const char *where; /* As written; already vetted. */
    int64_t now;
    const char *kept; /* If set, a foreign key into its own dataset finds only the rows that meet this. */
} PlanOptions;

/* `subjects` are where foreign keys and queries may lead. A rule that cannot run becomes a check that says so. */
Plan *plan_build(Engine *engine, Subject *subject, SubjectList subjects, const PlanOptions *options);
/* A check that is judged already, for a rule that no data will be read for. */
PlannedCheck *plan_skipped_rule(Arena *arena, const Rule *rule);
