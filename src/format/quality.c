#include "format/quality.h"

#include "base/words.h"
#include "format/builder.h"
#include "format/comparison.h"
#include "format/constraints.h"
#include "format/keys.h"
#include "format/own_keys.h"
#include "format/quality_threshold.h"

static const char standard_metrics[] = "nullValues missingValues invalidValues duplicateValues rowCount";

static const KeySet quality_keys = {
    "a quality rule",
    "type metric rule arguments query engine implementation unit severity customProperties validValues " OPERATOR_KEYS,
    "id name description dimension method businessImpact schedule scheduler tags authoritativeDefinitions dialect when",
    (const Slip[]){
        {"pattern missingValues properties", "put it under \"arguments\""},
        {"threshold mustEqual mustBeEqual mustBeEqualTo", "use an operator, such as mustBe or mustBeLessThan"},
        {"sql", "a SQL rule has \"type: sql\" and a \"query\""},
        {"filter where", "give the condition as the custom property \"when\""},
        {0}},
};

/* One rule as it is being read. */
typedef struct Quality {
    Reader *reader;
    const QualityStyle *style;
    Rule *rule;
    const YamlNode *node, *arguments;
    bool keys_sound; /* Otherwise what is missing is likely to be misspelt, and has had its message. */
} Quality;

static void skip(Quality *quality, const char *label, const char *reason, const char *help) {
    if (quality->keys_sound)
        rule_skip_and_warn(quality->reader, quality->rule, label, reason, "rule-skipped", quality->rule->span, help);
    else
        rule_skip(quality->rule, RULE_UNSUPPORTED, label, reason);
}

static void read_missing_values(Quality *quality) {
    read_literals(&quality->rule->sentinels.values, quality->reader, yaml_entry(quality->arguments, "missingValues"));
}

static void read_invalid_values(Quality *quality) {
    static const ConstraintKey keys[] = {
        {"validValues", CONSTRAINT_VALUES, false}, {"pattern", CONSTRAINT_PATTERN, false}, {0}};
    Rule *rule = quality->rule;
    bool any = false;
    for (const ConstraintKey *key = keys; key->key; key++) {
        const YamlEntry *entry = given(quality->arguments, key->key);
        /* ODCS 3.0 has the list on the rule itself. */
        if (!entry && key->kind == CONSTRAINT_VALUES)
            entry = given(quality->node, key->key);
        Constraint constraint;
        any |= entry != NULL;
        if (entry && constraint_read(&constraint, quality->reader, rule->column, entry, key))
            rule_constrain(quality->reader, rule, constraint);
    }
    if (!any)
        skip(quality, "invalid", "it does not say which values are valid",
             "give \"validValues\" or \"pattern\" under \"arguments\"");
}

static void read_duplicate_values(Quality *quality) {
    Rule *rule = quality->rule;
    ColumnList key = read_columns(quality->reader, yaml_entry(quality->arguments, "properties"));
    if (key.count) {
        rule->targets = key;
        rule->column = key.count == 1 && rule->column == key.items[0] ? rule->column : NULL;
    }

    if (!rule->targets.count)
        skip(quality, "duplicate", "it does not say which properties must be unique together",
             "list them as \"properties\" under \"arguments\"");
}

static void read_row_count(Quality *quality) {
    quality->rule->targets = (ColumnList){0};
    tier_require_rows(&quality->rule->threshold.tiers[0]);
}

/* Beside the names of ODCS 3.1 stand those that contracts gave to `rule` before it had a list. */
static const struct Metric {
    const char *names, *argument_keys;
    RuleKind kind;
    bool needs_column;
    void (*read)(Quality *quality);
} metrics[] = {
    {"nullValues nullCheck nullCount notNull", NULL, RULE_MISSING, true, NULL},
    {"missingValues missingCount", "missingValues", RULE_MISSING, true, read_missing_values},
    {"invalidValues validValues invalidCount", "validValues pattern", RULE_INVALID, true, read_invalid_values},
    {"duplicateValues duplicateCount uniqueCheck", "properties", RULE_DUPLICATE, false, read_duplicate_values},
    {"rowCount countCheck", NULL, RULE_ROW_COUNT, false, read_row_count},
};

static const struct Metric *find_metric(const char *name) {
    for (size_t index = 0; index < COUNT_OF(metrics); index++)
        if (words_contain(metrics[index].names, name))
            return &metrics[index];
    return NULL;
}

static void refuse_metric(Quality *quality, const YamlEntry *entry, const char *name) {
    Reader *reader = quality->reader;
    const char *reason = text_format(reader->arena, "%s \"%s\" is not known", entry->key->text, name);
    const char *help = help_choose(reader, standard_metrics, name);
    bool from_fixed_list = quality->style->closed && text_equal(entry->key->text, "metric");
    if (from_fixed_list || words_suggest(reader->arena, standard_metrics, name)) {
        REJECT(reader, "unknown-value", entry->value->span, help, "%s", reason);
        quality->keys_sound = false;
    }
    skip(quality, "library", reason, help);
}

static void check_arguments(Quality *quality, const struct Metric *metric, const char *name) {
    Reader *reader = quality->reader;
    KeySet keys = {text_format(reader->arena, "the arguments of %s", name), metric->argument_keys, NULL, NULL};
    quality->keys_sound &= keys_check(reader, quality->arguments, &keys);
}

static void read_library(Quality *quality) {
    Reader *reader = quality->reader;
    Rule *rule = quality->rule;
    const YamlEntry *entry = given(quality->node, given(quality->node, "metric") ? "metric" : "rule");
    const char *name = read_text(reader, entry);
    if (!name) {
        skip(quality, "library", "it names no metric", help_choose(reader, standard_metrics, ""));
        return;
    }
    rule->span = entry->key->span;
    const struct Metric *metric = find_metric(name);
    if (!metric) {
        refuse_metric(quality, entry, name);
        return;
    }
    if (metric->needs_column && !rule->column) {
        skip(quality, name, text_format(reader->arena, "%s measures one property, but stands on the dataset", name),
             "move it to the property's own \"quality\"");
        return;
    }
    rule->kind = metric->kind;
    quality->arguments = read_map(reader, yaml_entry(quality->node, "arguments"));
    check_arguments(quality, metric, name);
    if (metric->read)
        metric->read(quality);
    if (rule->kind != RULE_UNSUPPORTED && !quality_threshold_read(reader, rule, quality->style) &&
        text_equal(name, "countCheck"))
        skip(quality, "row_count", "it does not say how many rows to expect", "add an operator, such as mustBeBetween");
}

static void read_sql(Quality *quality) {
    Rule *rule = quality->rule;
    const YamlEntry *query = needed(quality->reader, quality->node, "query", rule->span, "a SQL rule");
    rule->sql = read_text(quality->reader, query);
    if (!rule->sql)
        return;
    rule->kind = RULE_QUERY;
    rule->span = query->key->span;
    rule->sql_has_placeholders = true;
    if (!quality_threshold_read(quality->reader, rule, quality->style))
        skip(quality, "sql", "it has nothing to compare the query's result with", "add an operator, such as mustBe: 0");
}

static void read_holds(Quality *quality) {
    static const KeySet keys = {"a troth rule", "holds when", NULL, NULL};
    Reader *reader = quality->reader;
    Rule *rule = quality->rule;
    const YamlNode *implementation =
        read_map(reader, needed(reader, quality->node, "implementation", rule->span, "a troth rule"));
    keys_check(reader, implementation, &keys);
    const YamlEntry *holds =
        implementation ? needed(reader, implementation, "holds", rule->span, "a troth rule") : NULL;
    rule->sql = read_text(reader, holds);
    if (!holds || !rule->sql)
        return;
    rule->kind = RULE_HOLDS;
    rule->span = holds->key->span;
    rule->sql_has_placeholders = true;
    rule_add_filter(reader, rule, read_text(reader, yaml_entry(implementation, "when")));
    quality_threshold_read(reader, rule, quality->style);
}

static void read_custom(Quality *quality) {
    Reader *reader = quality->reader;
    const YamlEntry *entry = needed(reader, quality->node, "engine", quality->rule->span, "a custom rule");
    const char *engine = read_text(reader, entry);
    if (!engine)
        return;
    quality->rule->span = entry->key->span;
    if (text_equal_any_case(engine, "troth"))
        read_holds(quality);
    else
        skip(quality, "custom", text_format(reader->arena, "it is written for the engine \"%s\"", engine),
             help_nearest(reader, words_suggest(reader->arena, "troth", engine)));
}

static void read_prose(Quality *quality) {
    rule_skip(quality->rule, RULE_PROSE, "text", "it is written for people, and cannot be run");
}

static const struct QualityType {
    const char *name, *telling_keys; /* One of these keys shows the type of a rule that gives none. */
    void (*read)(Quality *quality);
} types[] = {
    {"library", "metric rule", read_library},
    {"sql", "query", read_sql},
    {"custom", "engine implementation", read_custom},
    {"library", OPERATOR_KEYS, read_library},
    {"text", NULL, read_prose},
};

static const struct QualityType *type_shown(const YamlNode *node) {
    const struct QualityType *type = types;
    for (; type->telling_keys; type++)
        LIST_EACH (entry, node->entries)
            if (words_contain(type->telling_keys, entry->key->text))
                return type;
    return type;
}

static void read_by_type(Quality *quality) {
    static const char names[] = "library sql text custom";
    Reader *reader = quality->reader;
    const YamlEntry *entry = given(quality->node, "type");
    const char *name = read_text(reader, entry);
    name = name ? name : type_shown(quality->node)->name;
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        if (text_equal_any_case(types[index].name, name)) {
            types[index].read(quality);
            return;
        }
    }
    const char *reason = text_format(reader->arena, "quality type \"%s\" is not known", name);
    if (entry && (reader->closed || words_suggest(reader->arena, names, name))) {
        REJECT(reader, "unknown-value", entry->value->span, help_choose(reader, names, name), "%s", reason);
        quality->keys_sound = false;
    }
    skip(quality, "custom", reason, help_choose(reader, names, name));
}

static void read_rule(Reader *reader, Column *column, const YamlNode *node, const QualityStyle *style) {
    size_t position = reader->dataset->rules.count;
    Rule *rule = rule_add(reader, RULE_UNSUPPORTED, column, map_span(node), node);
    rule->reason = "it could not be read";
    rule->qualifier = yaml_get_text(node, "id");
    rule->name = yaml_get_text(node, "name");
    rule->description = yaml_get_text(node, "description");
    Quality quality = {reader, style, rule, node, NULL, keys_check_as(reader, node, &quality_keys, style->closed)};
    read_by_type(&quality);
    if (rule->kind == RULE_UNSUPPORTED || rule->kind == RULE_PROSE)
        return;
    rule->reason = NULL;
    when_read(reader, node, position);
    when_read(reader, custom_properties_read(reader, node), position);
}

void quality_read(Reader *reader, Column *column, const YamlEntry *list, const QualityStyle *style) {
    YamlList rules = read_maps(reader, list);
    LIST_EACH (node, rules)
        read_rule(reader, column, *node, style);
}
