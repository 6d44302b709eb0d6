/* A Soda v4 document: its dataset, variables and columns. */
#include "format/soda.h"

#include "format/builder.h"
#include "format/column_type.h"
#include "format/constraints.h"
#include "format/formats.h"
#include "format/keys.h"
#include "format/own_keys.h"

#include <string.h>

static const KeySet document_keys = {
    "a Soda contract",
    "dataset columns checks filter variables check_attributes reconciliation",
    "description soda_runner soda_agent",
    (const Slip[]){{OWN_CONTRACT_RULE_KEYS " " OWN_CONTRACT_OTHER_KEYS, "put it under \"check_attributes\""},
                   {"filter_sql", "write \"filter\""},
                   {0}},
};

static const KeySet column_keys = {
    "a column",
    "name data_type character_maximum_length numeric_precision numeric_scale datetime_precision column_expression "
    "checks attributes " SODA_MISSING_KEYS " " SODA_VALIDITY_KEYS,
    "description",
    (const Slip[]){{"type", "write \"data_type\""},
                   {"required not_null nullable", "add the check \"- missing:\""},
                   {"unique", "add the check \"- duplicate:\""},
                   {"optional", "write \"attributes: {mayBeAbsent: true}\""},
                   {"format classification pii", "put it under \"attributes\""},
                   {"tests", "write \"checks\""},
                   {0}},
};

StringList soda_split_dataset(Arena *arena, const char *text) {
    StringList parts = {0};
    for (const char *slash; (slash = strchr(text, '/')); text = slash + 1)
        LIST_PUSH(arena, &parts, text_slice(arena, text, (size_t)(slash - text)));
    LIST_PUSH(arena, &parts, text);
    return parts;
}

static void read_variables(Reader *reader, const YamlNode *root) {
    static const KeySet keys = {"a variable", "default", "type required description", NULL};
    reader->variable_syntax = VARIABLES_SODA;
    reader->declared_variables = read_map(reader, yaml_entry(root, "variables"));
    if (!reader->declared_variables)
        return;
    LIST_EACH (entry, reader->declared_variables->entries) {
        if (entry->value->text && entry->value->kind != NODE_NULL)
            reject_value(reader, entry, "a map", "write the value as its \"default\"");
        else
            keys_check(reader, read_map(reader, entry), &keys);
    }
}

static void read_dataset(Reader *reader, const YamlNode *root) {
    const YamlEntry *entry = given(root, "dataset");
    const char *text = read_text(reader, entry);
    if (!text) {
        const char *path = reader->contract->file->path, *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
        dataset_add(reader, text_slice(reader->arena, name, strcspn(name, ".")), map_span(root), root)->unnamed = true;
        if (!entry)
            WARN(reader, "missing-key", map_span(root),
                 "add \"dataset: source/schema/table\", or verify it with --data", "the contract has no \"dataset\"");
        return;
    }
    StringList parts = soda_split_dataset(reader->arena, text);
    const char *name = parts.items[--parts.count];
    if (!*name)
        reject_value(reader, entry, "source/schema/table", NULL);
    dataset_add(reader, name, entry->key->span, root)->qualifiers = parts;
    reader->contract->id = text;
}

static void read_type(Reader *reader, Column *column, const YamlNode *node) {
    Type *type = &column->type;
    *type = type_read_physical(reader, yaml_entry(node, "data_type"), column->span);
    type_read_size(reader, &type->length, yaml_entry(node, "character_maximum_length"));
    type_read_size(reader, &type->precision, yaml_entry(node, "numeric_precision"));
    type_read_size(reader, &type->scale, yaml_entry(node, "numeric_scale"));
    type_read_size(reader, &type->time_precision, yaml_entry(node, "datetime_precision"));
}

static bool has_invalid_check(const YamlNode *column) {
    const YamlNode *checks = yaml_get(column, "checks");
    if (checks)
        LIST_EACH (check, checks->items)
            if (yaml_entry(*check, "invalid") || text_equal((*check)->text, "invalid"))
                return true;
    return false;
}

static void note_unused_validity(Reader *reader, Column *column, const YamlEntry *key) {
    const char *reason =
        text_format(reader->arena, "\"%s\" is not enforced, since the column has no \"invalid\" check", key->key->text);
    rule_skip(rule_add(reader, RULE_PROSE, column, key->key->span, column->node), RULE_PROSE, "invalid", reason);
    WARN(reader, "no-effect", key->key->span, "add \"- invalid:\" under its \"checks\"", "%s", reason);
}

static void note_unused_type(Reader *reader, Column *column) {
    static const char reason[] = "\"data_type\" is not enforced on a column that has a \"column_expression\"";
    if (!column->expression || !column->type.declared)
        return;
    rule_skip(rule_add(reader, RULE_PROSE, column, column->type.span, column->node), RULE_PROSE, "type", reason);
    WARN(reader, "no-effect", column->type.span, "put the expression on the column's checks", "%s", reason);
}

static void read_column(Reader *reader, const YamlNode *node) {
    bool keys_sound = keys_check(reader, node, &column_keys);
    const YamlEntry *name = needed(reader, node, "name", map_span(node), "a column");
    const char *text = read_text(reader, name);
    if (!text)
        return;
    Column *column = column_add(reader, NULL, ROLE_FIELD, text, name->key->span, node);
    read_type(reader, column, node);
    column->expression = read_text(reader, yaml_entry(node, "column_expression"));
    note_unused_type(reader, column);
    const YamlNode *slot = read_map(reader, yaml_entry(node, "attributes"));
    extensions_keep(reader, &column->extensions, slot);
    sensitivity_read(reader, column, slot);
    own_keys_read_column(reader, column, slot);
    size_t first_rule = reader->dataset->rules.count;
    format_read(reader, column, yaml_entry(slot, "format"));
    SodaValues values = soda_read_values(reader, node);
    soda_read_checks(reader, column, &values, yaml_entry(node, "checks"));
    when_read(reader, slot, first_rule);
    if (keys_sound && values.first_validity_key && !has_invalid_check(node))
        note_unused_validity(reader, column, values.first_validity_key);
}

/* Columns are read first, since checks name them; this puts the dataset's checks back in front if they stood there. */
static void move_to_front(Reader *reader, size_t first) {
    RuleList rules = reader->dataset->rules, moved = {0};
    for (size_t index = 0; index < rules.count; index++)
        LIST_PUSH(reader->arena, &moved, rules.items[(first + index) % rules.count]);
    reader->dataset->rules = moved;
}

static void read_document(Reader *reader, const YamlNode *root) {
    keys_check(reader, root, &document_keys);
    read_variables(reader, root);
    read_dataset(reader, root);
    reader->contract->description = yaml_get_text(root, "description");
    reader->dataset->filter = read_text(reader, yaml_entry(root, "filter"));
    const YamlEntry *columns = yaml_entry(root, "columns"), *checks = yaml_entry(root, "checks");
    YamlList nodes = read_maps(reader, columns);
    LIST_EACH (node, nodes)
        read_column(reader, *node);
    size_t column_rules = reader->dataset->rules.count;
    soda_read_checks(reader, NULL, NULL, checks);
    if (checks && columns && checks < columns)
        move_to_front(reader, column_rules);
    const YamlEntry *reconciliation = given(root, "reconciliation");
    if (reconciliation)
        rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, NULL, reconciliation->key->span, root),
                           "reconciliation", "reconciliation with another dataset is not supported", "rule-skipped",
                           reconciliation->key->span, NULL);
    const YamlNode *slot = read_map(reader, yaml_entry(root, "check_attributes"));
    extensions_keep(reader, &reader->contract->extensions, slot);
    own_keys_read_contract(reader, slot);
}

static bool recognise(const YamlNode *root) {
    const char *dataset = yaml_get_text(root, "dataset");
    const YamlNode *columns = yaml_get(root, "columns");
    if (dataset)
        return columns || yaml_entry(root, "checks") || (strchr(dataset, '/') && !strchr(dataset, '.'));
    /* Without "dataset", it takes columns in Soda's own shape and little else. */
    if (!columns || !columns->items.count || !yaml_entry(columns->items.items[0], "name"))
        return false;
    LIST_EACH (column, columns->items)
        if (yaml_entry(*column, "checks") || yaml_entry(*column, "data_type"))
            return true;
    return yaml_entry(root, "checks") || root->entries.count == 1;
}

const Format soda_format = {"soda", "add \"owner\" under \"check_attributes\"", recognise, read_document};
