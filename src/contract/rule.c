#include "contract/rule.h"

const char *constraint_kind_name(ConstraintKind kind) {
    static const char *const names[] = {
        [CONSTRAINT_VALUES] = "values",
        [CONSTRAINT_FORBIDDEN_VALUES] = "forbidden_values",
        [CONSTRAINT_PATTERN] = "pattern",
        [CONSTRAINT_FORBIDDEN_PATTERN] = "forbidden_pattern",
        [CONSTRAINT_FORMAT] = "format",
        [CONSTRAINT_MINIMUM] = "minimum",
        [CONSTRAINT_MAXIMUM] = "maximum",
        [CONSTRAINT_MULTIPLE_OF] = "multiple_of",
        [CONSTRAINT_LENGTH] = "length",
        [CONSTRAINT_MIN_LENGTH] = "min_length",
        [CONSTRAINT_MAX_LENGTH] = "max_length",
        [CONSTRAINT_ITEM_COUNT] = "item_count",
        [CONSTRAINT_MIN_ITEMS] = "min_items",
        [CONSTRAINT_MAX_ITEMS] = "max_items",
        [CONSTRAINT_MIN_PROPERTIES] = "min_properties",
        [CONSTRAINT_MAX_PROPERTIES] = "max_properties",
        [CONSTRAINT_UNIQUE_ITEMS] = "unique_items",
        [CONSTRAINT_NORMALIZED] = "normalized",
        [CONSTRAINT_REQUIRED_PROPERTIES] = "required_properties",
        [CONSTRAINT_REFERENCE] = "reference",
    };
    return names[kind];
}

const char *rule_type_name(const Rule *rule) {
    static const char *const names[] = {
        [RULE_MISSING] = "missing",
        [RULE_INVALID] = "invalid",
        [RULE_DUPLICATE] = "duplicate",
        [RULE_ROW_COUNT] = "row_count",
        [RULE_AGGREGATE] = "aggregate",
        [RULE_EXPRESSION] = "metric",
        [RULE_QUERY] = "sql",
        [RULE_FAILED_ROWS] = "failed_rows",
        [RULE_HOLDS] = "holds",
        [RULE_FAILED_QUERY] = "failed_rows",
        [RULE_FRESHNESS] = "freshness",
        [RULE_RETENTION] = "retention",
        [RULE_LATENCY] = "latency",
        [RULE_DEADLINE] = "deadline",
        [RULE_SCHEMA] = "schema",
        [RULE_EXTRA_COLUMNS] = "extra_columns",
        [RULE_UNSUPPORTED] = "unsupported",
        [RULE_PROSE] = "text",
    };
    if (rule->kind == RULE_INVALID && rule->constraints.count == 1)
        return constraint_kind_name(rule->constraints.items[0].kind);
    return rule->label ? rule->label : names[rule->kind];
}

Threshold threshold_zero(Level level) {
    return (Threshold){.count = 1, .tiers = {{.level = level, .lower = {"0", true}, .upper = {"0", true}}}};
}
