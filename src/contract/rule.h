/* One promise about data. Where formats mean different things by a rule, the difference is a field here. */
#pragma once

#include "base/diagnostic.h"

typedef struct Column Column;
typedef struct YamlNode YamlNode;
typedef LIST(Column *) ColumnList;

typedef enum LiteralKind { LITERAL_NULL, LITERAL_TEXT, LITERAL_NUMBER, LITERAL_BOOLEAN } LiteralKind;

/* A scalar as written, so that 010 and 1.10 can still be compared as text. A number passes decimal_is_valid. */
typedef struct Literal {
    LiteralKind kind;
    const char *text;
    Span span;
} Literal;
typedef LIST(Literal) LiteralList;

/* The far end of a foreign key. It is looked up by name when data is checked, since it may be in another contract. */
typedef struct Reference {
    const char *contract_file; /* As written, if the reference names one; else NULL. */
    const char *dataset;       /* The bare name, without source or schema. */
    StringList columns;        /* Paths, as in Column. */
} Reference;

typedef enum ConstraintKind {
    CONSTRAINT_VALUES,            /* `values` */
    CONSTRAINT_FORBIDDEN_VALUES,  /* `values` */
    CONSTRAINT_PATTERN,           /* `operand` is a valid pattern. */
    CONSTRAINT_FORBIDDEN_PATTERN, /* The same. */
    CONSTRAINT_FORMAT,            /* `operand` is a name that named_format_find knows. */
    CONSTRAINT_MINIMUM,           /* `operand` is a number, or a date or time in ISO 8601; `exclusive`. */
    CONSTRAINT_MAXIMUM,           /* The same. */
    CONSTRAINT_MULTIPLE_OF,       /* `operand` is a positive number. */
    CONSTRAINT_LENGTH,            /* From here to MAX_PROPERTIES, `operand` is a count in plain digits. */
    CONSTRAINT_MIN_LENGTH,
    CONSTRAINT_MAX_LENGTH,
    CONSTRAINT_ITEM_COUNT, /* A vector's dimensions. */
    CONSTRAINT_MIN_ITEMS,
    CONSTRAINT_MAX_ITEMS,
    CONSTRAINT_MIN_PROPERTIES,
    CONSTRAINT_MAX_PROPERTIES,
    CONSTRAINT_UNIQUE_ITEMS,
    CONSTRAINT_NORMALIZED,          /* A vector of length 1. */
    CONSTRAINT_REQUIRED_PROPERTIES, /* `fields`, which are among the column's own. */
    CONSTRAINT_REFERENCE            /* `reference`, from the rule's `targets`. */
} ConstraintKind;

/* What a value that is present must satisfy. */
typedef struct Constraint {
    ConstraintKind kind;
    Span span;
    Literal operand;
    bool exclusive;
    LiteralList values;
    ColumnList fields;
    Reference reference;
} Constraint;
typedef LIST(Constraint) ConstraintList;

/* What counts as missing besides null. */
typedef struct Sentinels {
    LiteralList values;
    const char *pattern;
} Sentinels;

typedef struct Bound {
    const char *number; /* Passes decimal_is_valid. NULL for no bound. */
    bool inclusive;
} Bound;

typedef enum Level { LEVEL_FAIL, LEVEL_WARN } Level;

/* Holds when the value lies within the bounds or, if `outside`, when it does not. "Must be 3" is from 3 to 3. */
typedef struct Tier {
    Level level;
    Bound lower, upper;
    bool outside;
    Span span;
} Tier;

/* Every rule that measures something has one or two tiers, and a failing tier comes first. */
typedef struct Threshold {
    bool percent;
    size_t count;
    Tier tiers[2];
} Threshold;

typedef enum RuleKind {
    RULE_MISSING,       /* Rows where the target is null or a sentinel. */
    RULE_INVALID,       /* Rows where it is present and breaks any of `constraints`. */
    RULE_DUPLICATE,     /* Repeats of the targets as one key; see `duplicates`. */
    RULE_ROW_COUNT,     /* Rows. */
    RULE_AGGREGATE,     /* `function` of the target, without nulls and sentinels. */
    RULE_EXPRESSION,    /* `sql` is an aggregate expression. */
    RULE_QUERY,         /* The first cell of the query in `sql`. */
    RULE_FAILED_ROWS,   /* Rows where the condition in `sql` is true. */
    RULE_HOLDS,         /* Rows where the condition in `sql` is false. */
    RULE_FAILED_QUERY,  /* Rows that the query in `sql` returns. */
    RULE_FRESHNESS,     /* Now less the target's newest value, in `time.unit`. */
    RULE_RETENTION,     /* Now less its oldest value. */
    RULE_LATENCY,       /* The longest time from the first target to the second, within a row. */
    RULE_DEADLINE,      /* Minutes by which the target's first value of the day missed `time.deadline`. */
    RULE_SCHEMA,        /* Absent, undeclared and mistyped columns as one check, in place of checks by column. */
    RULE_EXTRA_COLUMNS, /* Undeclared columns. */
    RULE_UNSUPPORTED,   /* Skipped for `reason`, which makes the run warn. */
    RULE_PROSE          /* Skipped for `reason`, and changes nothing: data cannot show it. */
} RuleKind;

typedef enum AggregateFunction {
    AGGREGATE_AVERAGE,
    AGGREGATE_SUM,
    AGGREGATE_MINIMUM,
    AGGREGATE_MAXIMUM,
    AGGREGATE_MIN_LENGTH,
    AGGREGATE_MAX_LENGTH,
    AGGREGATE_AVERAGE_LENGTH
} AggregateFunction;

typedef struct DuplicateRule {
    bool count_surplus;      /* a,a,a,b,b is 3 surplus rows; otherwise it is 2 values that repeat. */
    bool nulls_equal;        /* Otherwise a key with a missing part is left out. */
    bool percent_of_present; /* Otherwise of all rows. */
    bool primary_key;
} DuplicateRule;

typedef struct TimeRule {
    int64_t unit;          /* Microseconds in one unit of the threshold. */
    const char *unit_name; /* Singular: "hour". */
    bool has_now;          /* The contract fixes the present. */
    int64_t now;
    int64_t deadline;       /* Microseconds after local midnight. */
    int32_t offset_minutes; /* Of that local time, unless `zone` names an IANA zone. */
    const char *zone;
} TimeRule;

typedef struct SchemaRule {
    bool allow_extra_columns, allow_other_order;
} SchemaRule;

typedef struct Rule {
    RuleKind kind;
    const char *id;        /* Unique in the contract, and kept when a threshold changes or other rules move. */
    const char *qualifier; /* The author's own id for the rule. May be NULL, as may all text below. */
    const char *name, *description;
    Span span;            /* The line that a report shows. */
    const YamlNode *node; /* As written, with its extension keys. */

    Column *column;                /* Where the result is reported; NULL for the dataset. */
    ColumnList targets;            /* What is measured. For a rule on one column, that column. */
    const char *column_expression; /* SQL that stands in for the one target. */
    const char *filter;            /* A SQL condition: the rule sees only the rows that meet it. */

    Threshold threshold;
    Sentinels sentinels;
    ConstraintList constraints;
    DuplicateRule duplicates;
    AggregateFunction function;
    const char *sql;
    bool sql_has_placeholders;   /* {object}, {property} and their kin are still to be filled in. */
    const char *rows_tested_sql; /* A query for the denominator of RULE_FAILED_QUERY. */
    TimeRule time;
    SchemaRule schema;
    const char *label; /* For a skipped rule, its own word for what it is: "custom", "availability". */
    const char *reason;
} Rule;
typedef LIST(Rule *) RuleList;

/* The `type` of the rule's check: "missing", "duplicate", "row_count". An invalid rule with one constraint takes that
 * constraint's name: "minimum", "pattern", "values", "reference". */
const char *rule_type_name(const Rule *rule);
/* "Must be 0", at `level`. */
Threshold threshold_zero(Level level);
const char *constraint_kind_name(ConstraintKind kind); /* "minimum", "max_length" */
