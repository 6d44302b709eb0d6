/* The short form: a stream's contract in a dozen lines. */
#include "format/builder.h"
#include "format/column_type.h"
#include "format/constraints.h"
#include "format/duration.h"
#include "format/formats.h"
#include "format/keys.h"
#include "format/own_keys.h"
#include "format/service_level.h"

#include <string.h>

static const KeySet document_keys = {
    "a short-form contract",
    "subject semantics freshness_slo freshness_column schema_file " OWN_CONTRACT_RULE_KEYS,
    "schema_format description " OWN_CONTRACT_OTHER_KEYS,
    (const Slip[]){{"fields columns", "the short form lists fields under \"semantics\""},
                   {"freshness", "write \"freshness_slo\""},
                   {0}},
};

static const KeySet field_keys = {
    "a field",
    "type values required unique min max pattern format classification " OWN_COLUMN_RULE_KEYS,
    "note description default pii tags " OWN_COLUMN_OTHER_KEYS,
    (const Slip[]){{"minimum maximum", "write \"min\" or \"max\""},
                   {"enum valid_values", "write \"values\""},
                   {"nullable optional", "write \"required: true\" or \"required: false\""},
                   {0}},
};

static const ConstraintKey constraint_keys[] = {
    {"values", CONSTRAINT_VALUES, false},
    {"min", CONSTRAINT_MINIMUM, false},
    {"max", CONSTRAINT_MAXIMUM, false},
    {"pattern", CONSTRAINT_PATTERN, false},
    {0},
};

static void read_field(Reader *reader, const YamlEntry *entry) {
    const YamlNode *node = read_map(reader, entry);
    Column *column = column_add(reader, NULL, ROLE_FIELD, entry->key->text, entry->key->span, entry->value);
    bool keys_sound = keys_check(reader, node, &field_keys);
    column->type = type_read_physical(reader, yaml_entry(node, "type"), column->span);
    if (keys_sound && text_equal(column->type.declared, "enum"))
        needed(reader, node, "values", column->type.span, "an enum");
    if (yaml_get_text(node, "note"))
        column->description = yaml_get_text(node, "note");
    sensitivity_read(reader, column, node);
    own_keys_read_column(reader, column, node);
    size_t first_rule = reader->dataset->rules.count;
    required_and_unique_read(reader, column, node);
    constraints_read(reader, column, node, constraint_keys);
    when_read(reader, node, first_rule);
}

static void read_freshness(Reader *reader, const YamlNode *root) {
    const YamlEntry *limit = given(root, "freshness_slo"), *column = given(root, "freshness_column");
    ServiceLevel level = {.property = "freshness", .value = read_text(reader, limit)};
    Duration duration;
    if (!limit && column)
        needed(reader, root, "freshness_slo", column->key->span, "\"freshness_column\"");
    if (!limit || !level.value)
        return;
    if (!strstr(level.value, "${") && !duration_parse(&duration, reader->arena, level.value, false)) {
        reject_value(reader, limit, "a length of time", "write one such as 30s, 5m or 1h");
        return;
    }
    level.span = limit->key->span;
    const char *name = read_text(reader, column);
    if (name) {
        /* The fields are only a part of the record, so this one need not be among them. */
        level.element = text_format(reader->arena, "%s.%s", reader->dataset->name,
                                    column_named(reader, name, column->value->span, false)->path);
        service_level_add(reader, level, RULE_FRESHNESS, root);
        return;
    }
    LIST_PUSH(reader->arena, &reader->contract->service_levels, level);
    rule_skip(rule_add(reader, RULE_UNSUPPORTED, NULL, level.span, root), RULE_UNSUPPORTED, "freshness",
              "only a topic has message times; name a \"freshness_column\" to measure it here");
}

static const char *topic_of(Arena *arena, const char *subject) {
    static const char suffix[] = "-value";
    return text_ends_with(subject, suffix) ? text_slice(arena, subject, strlen(subject) - strlen(suffix)) : subject;
}

static void read_document(Reader *reader, const YamlNode *root) {
    Contract *contract = reader->contract;
    reader->closed = true;
    keys_check(reader, root, &document_keys);
    const YamlEntry *subject = needed(reader, root, "subject", map_span(root), "a short-form contract");
    contract->id = contract->subject = read_text(reader, subject);
    contract->description = yaml_get_text(root, "description");
    contract->schema_format = read_text(reader, yaml_entry(root, "schema_format"));
    contract->schema_file = read_text(reader, yaml_entry(root, "schema_file"));
    dataset_add(reader, contract->subject ? topic_of(reader->arena, contract->subject) : "unnamed",
                subject ? subject->key->span : map_span(root), root);
    YamlEntries fields = read_entries(reader, yaml_entry(root, "semantics"));
    LIST_EACH (field, fields)
        read_field(reader, field);
    read_freshness(reader, root);
    own_keys_read_contract(reader, root);
}

/* Many other files have a "subject". */
static bool recognise(const YamlNode *root) {
    if (yaml_is(yaml_get(root, "semantics"), NODE_MAP))
        return true;
    return yaml_get_text(root, "subject") &&
           (yaml_entry(root, "semantics") || yaml_entry(root, "owner") || yaml_entry(root, "schema_format") ||
            yaml_entry(root, "freshness_slo") || yaml_entry(root, "schema_file"));
}

const Format short_format = {"short", "add \"owner\"", recognise, read_document};
