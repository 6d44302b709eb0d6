/* Soda's checks, one table row for each type. */
#include "format/soda.h"

#include "base/calendar.h"
#include "base/words.h"
#include "contract/named_format.h"
#include "format/builder.h"
#include "format/comparison.h"
#include "format/constraints.h"
#include "format/keys.h"
#include "format/own_keys.h"

#include <string.h>

#define COMMON_KEYS "qualifier filter attributes column_expression threshold"
#define VALUE_KEYS COMMON_KEYS " " SODA_MISSING_KEYS " " SODA_VALIDITY_KEYS

static const Slip check_slips[] = {
    {"must_be must_not_be must_be_greater_than must_be_greater_than_or_equal must_be_less_than "
     "must_be_less_than_or_equal must_be_between must_be_not_between level metric unit",
     "put it under \"threshold\""},
    {"valid_regex regex pattern", "write \"valid_format: {name: ..., regex: ...}\""},
    {"where filter_sql", "write \"filter\""},
    {0},
};

/* One check as it is being read. */
typedef struct Check {
    Reader *reader;
    Rule *rule;
    const char *what;
    const YamlNode *body, *attributes; /* Either may be NULL. */
    SodaValues values;                 /* With what it inherits. */
    const YamlEntry *format;           /* From its attributes, until something takes it. */
    bool keys_sound;
} Check;

static const YamlEntry *need(const Check *check, const char *key) {
    return needed(check->reader, check->body, key, check->rule->span, check->what);
}

static void read_missing(Check *check) {
    check->rule->sentinels = check->values.sentinels;
}

static void read_invalid(Check *check) {
    Reader *reader = check->reader;
    Rule *rule = check->rule;
    rule->sentinels = check->values.sentinels;
    LIST_EACH (constraint, check->values.constraints)
        rule_constrain(reader, rule, *constraint);
    const char *name = read_text(reader, check->format);
    const NamedFormat *format = name ? named_format_find(name) : NULL;
    if (format) {
        Literal operand = {LITERAL_TEXT, format->name, check->format->value->span};
        rule_constrain(reader, rule, (Constraint){CONSTRAINT_FORMAT, check->format->key->span, .operand = operand});
        check->format = NULL;
    } else if (!check->values.first_validity_key && check->keys_sound) {
        REJECT(reader, "missing-key", rule->span, "add a key such as valid_values, valid_min or valid_format",
               "an invalid check needs to say which values are valid");
    }
}

static void read_duplicate(Check *check) {
    Rule *rule = check->rule;
    if (!rule->column) {
        const YamlEntry *columns = need(check, "columns");
        rule->targets = read_columns(check->reader, columns);
        if (columns && columns->value->kind == NODE_LIST && !rule->targets.count)
            REJECT(check->reader, "wrong-value", columns->value->span, NULL, "\"columns\" names no column");
    } else if (given(check->body, "columns")) {
        REJECT(check->reader, "misplaced-check", yaml_entry(check->body, "columns")->key->span,
               "move the check to the top-level \"checks\"", "a column's duplicate check cannot take \"columns\"");
    }
    rule->sentinels = check->values.sentinels;
    rule->duplicates = (DuplicateRule){
        .count_surplus = true, .nulls_equal = rule->targets.count > 1, .percent_of_present = rule->column != NULL};
}

static void read_aggregate(Check *check) {
    /* In the order of AggregateFunction, and then the last three again. */
    static const char functions[] = "avg sum min max min_length max_length avg_length minlength maxlength avglength";
    int choice = read_choice(check->reader, need(check, "function"), functions, SEVERITY_ERROR);
    check->rule->function = choice < 0 ? 0 : choice > AGGREGATE_AVERAGE_LENGTH ? choice - 3 : choice;
    check->rule->sentinels = check->values.sentinels;
}

/* Takes the first of `keys` that is given: an expression, or else a query, which makes the rule a `query_kind`. */
static void read_sql(Check *check, const char *keys, RuleKind query_kind) {
    Reader *reader = check->reader;
    Rule *rule = check->rule;
    const YamlEntry *chosen = NULL;
    StringList names = words_split(reader->arena, keys);
    LIST_EACH (name, names) {
        const YamlEntry *entry = given(check->body, *name);
        if (entry && chosen)
            WARN(reader, "no-effect", entry->key->span, "remove one of them", "\"%s\" is not used beside \"%s\"", *name,
                 chosen->key->text);
        chosen = chosen ? chosen : entry;
    }
    if (!chosen && check->keys_sound)
        REJECT(reader, "missing-key", rule->span, NULL, "%s needs \"expression\" or \"query\"", check->what);
    rule->sql = read_text(reader, chosen);
    if (!chosen || text_equal(chosen->key->text, "expression"))
        return;
    rule->kind = query_kind;
    if (rule->filter)
        WARN(reader, "no-effect", yaml_entry(check->body, "filter")->key->span, "put the condition in the query",
             "\"filter\" is not applied to a query");
    rule->filter = NULL;
}

static void read_metric(Check *check) {
    read_sql(check, "expression query", RULE_QUERY);
}

static void read_failed_rows(Check *check) {
    read_sql(check, "expression query keys_query", RULE_FAILED_QUERY);
    if (check->rule->kind != RULE_FAILED_QUERY)
        return;
    if (text_equal(yaml_get_text(yaml_get(check->body, "threshold"), "metric"), "percent"))
        needed(check->reader, check->body, "rows_tested_query", check->rule->span, "a percent of a query's rows");
    check->rule->rows_tested_sql = read_text(check->reader, yaml_entry(check->body, "rows_tested_query"));
}

static void read_now(Check *check, const YamlEntry *entry) {
    Reader *reader = check->reader;
    const char *name = read_text(reader, entry);
    if (!name)
        return;
    YamlNode reference = *entry->value;
    reference.text = text_format(reader->arena, "${var.%s}", name);
    const char *text = read_literal(reader, &(YamlEntry){entry->key, &reference}).text;
    Moment now;
    if (!text)
        return;
    check->rule->time.has_now = calendar_parse(&now, text, strlen(text));
    if (check->rule->time.has_now)
        check->rule->time.now = now.micros;
    else
        REJECT(reader, "wrong-value", entry->value->span, "give it a time such as 2024-03-10T12:00:00Z",
               "variable %s does not hold a time in ISO 8601", name);
}

static void read_freshness(Check *check) {
    const YamlEntry *entry = need(check, "column");
    const char *name = read_text(check->reader, entry);
    if (name)
        LIST_PUSH(check->reader->arena, &check->rule->targets,
                  column_named(check->reader, name, entry->value->span, true));
    read_now(check, yaml_entry(check->body, "now_variable"));
}

static void read_row_count(Check *check) {
    tier_require_rows(&check->rule->threshold.tiers[0]);
}

static void read_schema(Check *check) {
    check->rule->schema = (SchemaRule){
        read_flag(check->reader, yaml_entry(check->body, "allow_extra_columns"), false),
        read_flag(check->reader, yaml_entry(check->body, "allow_other_column_order"), false),
    };
}

typedef enum Placement { ON_COLUMN = 1, ON_DATASET = 2, ON_EITHER = 3 } Placement;

static const char type_names[] = "missing invalid duplicate aggregate metric failed_rows freshness row_count schema";
static const struct CheckType {
    const char *name;
    RuleKind kind;
    Placement placement;
    bool needs_threshold;
    void (*read)(Check *check);
    const char *keys;
} check_types[] = {
    {"missing", RULE_MISSING, ON_COLUMN, false, read_missing, VALUE_KEYS},
    {"invalid", RULE_INVALID, ON_COLUMN, false, read_invalid, VALUE_KEYS},
    {"duplicate", RULE_DUPLICATE, ON_EITHER, false, read_duplicate, VALUE_KEYS " columns"},
    {"aggregate", RULE_AGGREGATE, ON_COLUMN, true, read_aggregate, VALUE_KEYS " function"},
    {"metric", RULE_EXPRESSION, ON_EITHER, true, read_metric, COMMON_KEYS " expression query"},
    {"failed_rows", RULE_FAILED_ROWS, ON_EITHER, false, read_failed_rows,
     COMMON_KEYS " expression query keys_query rows_tested_query key_column_mapping"},
    {"freshness", RULE_FRESHNESS, ON_DATASET, true, read_freshness, COMMON_KEYS " column now_variable"},
    {"row_count", RULE_ROW_COUNT, ON_DATASET, false, read_row_count, COMMON_KEYS},
    {"schema", RULE_SCHEMA, ON_DATASET, false, read_schema,
     "qualifier attributes allow_extra_columns allow_other_column_order"},
};

static const struct CheckType *find_type(const char *name) {
    for (size_t index = 0; index < COUNT_OF(check_types); index++)
        if (text_equal(check_types[index].name, name))
            return &check_types[index];
    return NULL;
}

static SodaValues inherit(SodaValues own, const SodaValues *column) {
    if (column && !own.gives_missing)
        own.sentinels = column->sentinels;
    if (column && !own.first_validity_key) {
        own.constraints = column->constraints;
        own.first_validity_key = column->first_validity_key;
    }
    return own;
}

static void read_attributes(Check *check, size_t position) {
    Column *column = check->rule->column;
    if (column) {
        sensitivity_read(check->reader, column, check->attributes);
        own_keys_read_column(check->reader, column, check->attributes);
        format_read(check->reader, column, check->format);
    }
    when_read(check->reader, check->attributes, position);
}

static Rule *read_check(Reader *reader, Column *column, const SodaValues *inherited, const YamlEntry *entry,
                        const struct CheckType *type) {
    size_t position = reader->dataset->rules.count;
    Rule *rule = rule_add(reader, type->kind, column, entry->key->span, entry->value);
    const YamlNode *body = read_map(reader, entry);
    Check check = {reader, rule, text_format(reader->arena, "the %s check", type->name), .body = body};
    check.keys_sound =
        keys_check(reader, body, &(KeySet){check.what, type->keys, "name description store_failed_rows", check_slips});
    check.attributes = read_map(reader, yaml_entry(body, "attributes"));
    check.format = given(check.attributes, "format");
    check.values = inherit(soda_read_values(reader, body), inherited);
    rule->name = yaml_get_text(body, "name");
    rule->description = yaml_get_text(body, "description");
    rule->qualifier = read_text(reader, yaml_entry(body, "qualifier"));
    rule->column_expression = read_text(reader, yaml_entry(body, "column_expression"));
    bool measures = type->kind != RULE_SCHEMA;
    rule->filter = measures ? read_text(reader, yaml_entry(body, "filter")) : NULL;
    type->read(&check);
    if (measures && !soda_read_threshold(reader, rule, yaml_entry(body, "threshold")) && type->needs_threshold &&
        check.keys_sound)
        REJECT(reader, "missing-key", rule->span, "add one such as \"threshold: {must_be_less_than: 10}\"",
               "%s needs a threshold", check.what);
    read_attributes(&check, position);
    return rule;
}

/* The one entry of a check, or NULL if the check is not written as one. */
static const YamlEntry *check_entry(Reader *reader, const YamlNode *item) {
    if (item->kind == NODE_TEXT && find_type(item->text))
        REJECT(reader, "wrong-value", item->span, text_format(reader->arena, "write \"- %s:\"", item->text),
               "the check lacks its colon");
    else if (!item->entries.count)
        REJECT(reader, "wrong-value", item->span, "write one such as \"- missing:\"", "this is not a Soda v4 check");
    else if (item->entries.count > 1)
        REJECT(reader, "wrong-value", item->entries.items[1].key->span,
               "indent it further to make it a key of that check, or start a new check with \"- \"",
               "\"%s\" stands beside the check \"%s\", not in it", item->entries.items[1].key->text,
               item->entries.items[0].key->text);
    return item->entries.count == 1 ? item->entries.items : NULL;
}

/* NULL, once it is dealt with, if the type is not one that we run here. */
static const struct CheckType *runnable_type(Reader *reader, Column *column, const YamlEntry *entry) {
    const char *name = entry->key->text;
    Span span = entry->key->span;
    const struct CheckType *type = find_type(name);
    if (type && type->placement & (column ? ON_COLUMN : ON_DATASET))
        return type;
    if (type)
        REJECT(reader, "misplaced-check", span,
               column ? "move it to the top-level \"checks\"" : "move it to a column's \"checks\"",
               "the %s check cannot stand on %s", name, column ? "a column" : "the dataset");
    else if (words_contain("group_by reconciliation", name))
        rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, column, span, entry->value), name,
                           text_format(reader->arena, "%s checks are not supported", name), "rule-skipped", span, NULL);
    else
        REJECT(reader, "unknown-check", span, help_choose(reader, type_names, name), "unknown check \"%s\"", name);
    return NULL;
}

void soda_read_checks(Reader *reader, Column *column, const SodaValues *inherited, const YamlEntry *list) {
    NameIndex identities = {0};
    YamlEntries items = read_list(reader, list);
    LIST_EACH (item, items) {
        const YamlEntry *entry = check_entry(reader, item->value);
        const struct CheckType *type = entry ? runnable_type(reader, column, entry) : NULL;
        if (!type)
            continue;
        Rule *rule = read_check(reader, column, inherited, entry, type);
        const char *identity = text_format(reader->arena, "%s.%s", type->name, rule->qualifier ? rule->qualifier : "");
        const Rule *first = name_index_add(reader->arena, &identities, identity, rule);
        if (first != rule)
            REJECT(reader, "duplicate-check", rule->span, "give each its own \"qualifier\"",
                   "this %s check cannot be told from the one on line %u", type->name, first->span.line);
    }
}
