#include "format/builder.h"

#include "base/suggest.h"

#include <string.h>

Dataset *dataset_add(Reader *reader, const char *name, Span span, const YamlNode *node) {
    Dataset *dataset = NEW(reader->arena, Dataset);
    *dataset = (Dataset){.name = name, .physical_name = name, .span = span, .node = node};
    dataset->description = yaml_get_text(node, "description");
    const Dataset *first = name_index_add(reader->arena, &reader->dataset_names, name, dataset);
    if (first != dataset)
        WARN(reader, "duplicate-name", span, "give each its own name",
             "dataset \"%s\" is declared twice, first on line %u", name, first->span.line);
    LIST_PUSH(reader->arena, &reader->contract->datasets, dataset);
    reader->dataset = dataset;
    return dataset;
}

static const char *path_of(Reader *reader, const Column *parent, ColumnRole role, const char *name) {
    static const char *const suffixes[] = {[ROLE_ITEMS] = "[]", [ROLE_KEYS] = "{key}", [ROLE_VALUES] = "{value}"};
    if (!parent)
        return name;
    if (role == ROLE_FIELD)
        return text_format(reader->arena, "%s.%s", parent->path, name);
    return text_format(reader->arena, "%s%s", parent->path, suffixes[role]);
}

static Column *new_column(Reader *reader, Column *parent, const char *name, const char *path, Span span) {
    Column *column = NEW(reader->arena, Column);
    *column = (Column){.name = name, .physical_name = name, .path = path, .span = span, .parent = parent};
    column->type.span = span;
    name_index_add(reader->arena, &reader->dataset->columns_by_path, path, column);
    return column;
}

static void attach(Reader *reader, Dataset *dataset, Column *column, ColumnRole role) {
    Column *parent = column->parent;
    if (role == ROLE_FIELD)
        LIST_PUSH(reader->arena, parent ? &parent->fields : &dataset->columns, column);
    else
        *(role == ROLE_ITEMS ? &parent->items : role == ROLE_KEYS ? &parent->keys : &parent->values) = column;
}

Column *column_add(Reader *reader, Column *parent, ColumnRole role, const char *name, Span span, const YamlNode *node) {
    static const char *const part_names[] = {[ROLE_ITEMS] = "items", [ROLE_KEYS] = "key", [ROLE_VALUES] = "value"};
    const char *path = path_of(reader, parent, role, name);
    Column *column = name_index_find(&reader->dataset->columns_by_path, path);
    if (!column || column->parent != parent) {
        column = new_column(reader, parent, role == ROLE_FIELD ? name : part_names[role], path, span);
    } else if (!column->implied) {
        /* ODCS allows it, and then the rules of both apply. */
        complain(reader, reader->closed ? SEVERITY_WARNING : SEVERITY_ERROR, "duplicate-name", span, "merge the two",
                 "column \"%s\" is declared twice, first on line %u", path, column->span.line);
        return column;
    }
    column->implied = false;
    column->span = column->type.span = span;
    column->node = node;
    column->description = yaml_get_text(node, "description");
    attach(reader, reader->dataset, column, role);
    return column;
}

static Column *imply(Reader *reader, Column *parent, const char *name, Span span, bool expected) {
    Column *column = new_column(reader, parent, name, path_of(reader, parent, ROLE_FIELD, name), span);
    column->implied = true;
    LIST_PUSH(reader->arena, &reader->implied, (ImpliedColumn){reader->dataset, column, expected});
    return column;
}

Column *field_named(Reader *reader, Column *parent, const char *name, Span span) {
    Column *column = name_index_find(&reader->dataset->columns_by_path, path_of(reader, parent, ROLE_FIELD, name));
    return column ? column : imply(reader, parent, name, span, false);
}

Column *column_named(Reader *reader, const char *path, Span span, bool expected) {
    Column *column = dataset_find_column(reader->dataset, path);
    if (column)
        return column;
    const char *dot = strrchr(path, '.');
    Column *parent = dot ? dataset_find_column(reader->dataset, text_slice(reader->arena, path, dot - path)) : NULL;
    if (parent && parent->type.kind == TYPE_OBJECT)
        return imply(reader, parent, dot + 1, span, expected);
    return imply(reader, NULL, path, span, expected);
}

ColumnList read_columns(Reader *reader, const YamlEntry *names) {
    ColumnList columns = {0};
    YamlEntries items = read_one_or_more(reader, names);
    LIST_EACH (item, items) {
        const char *name = read_text(reader, item);
        if (name)
            LIST_PUSH(reader->arena, &columns, column_named(reader, name, item->value->span, true));
    }
    return columns;
}

bool column_is_repeated(const Column *column) {
    for (; column->parent; column = column->parent)
        if (column == column->parent->items || column == column->parent->keys || column == column->parent->values)
            return true;
    return false;
}

Rule *rule_add(Reader *reader, RuleKind kind, Column *column, Span span, const YamlNode *node) {
    Rule *rule = NEW(reader->arena, Rule);
    *rule = (Rule){.kind = kind, .span = span, .node = node, .column = column, .threshold = threshold_zero(LEVEL_FAIL)};
    rule->threshold.tiers[0].span = span;
    if (column)
        LIST_PUSH(reader->arena, &rule->targets, column);
    LIST_PUSH(reader->arena, reader->dataset ? &reader->dataset->rules : &reader->contract->rules, rule);
    return rule;
}

void rule_constrain(Reader *reader, Rule *rule, Constraint constraint) {
    LIST_PUSH(reader->arena, &rule->constraints, constraint);
}

Rule *rule_add_constraint(Reader *reader, Column *column, Constraint constraint, const YamlNode *node) {
    Rule *rule = rule_add(reader, RULE_INVALID, column, constraint.span, node);
    Constraint *only = NEW(reader->arena, Constraint);
    *only = constraint;
    rule->constraints = (ConstraintList){only, 1, 1};
    return rule;
}

void rule_add_filter(Reader *reader, Rule *rule, const char *condition) {
    if (condition)
        rule->filter = rule->filter ? text_format(reader->arena, "(%s) AND (%s)", rule->filter, condition) : condition;
}

void rule_skip(Rule *rule, RuleKind kind, const char *label, const char *reason) {
    rule->kind = kind;
    rule->label = label;
    rule->reason = reason;
    rule->threshold = (Threshold){0};
    rule->constraints = (ConstraintList){0};
}

void rule_skip_and_warn(Reader *reader, Rule *rule, const char *label, const char *reason, const char *code, Span span,
                        const char *help) {
    rule_skip(rule, RULE_UNSUPPORTED, label, reason);
    WARN(reader, code, span, help, "%s, so the rule is skipped", reason);
}

/* The rule that `required` or `unique` made on the column, or else a new one. */
static Rule *key_rule(Reader *reader, RuleKind kind, const KeyMember *member, const YamlNode *node) {
    LIST_EACH (each, reader->dataset->rules) {
        Rule *rule = *each;
        if (rule->column == member->column && rule->kind == kind && rule->node == member->column->node && !rule->filter)
            return rule;
    }
    return rule_add(reader, kind, member->column, member->span, node);
}

static void sort_by_position(KeyMembers members) {
    for (size_t next = 1; next < members.count; next++) {
        KeyMember moved = members.items[next];
        size_t at = next;
        for (; at && members.items[at - 1].position > moved.position; at--)
            members.items[at] = members.items[at - 1];
        members.items[at] = moved;
    }
}

void primary_key_add(Reader *reader, KeyMembers members, const YamlNode *node) {
    KeyMembers key = {0};
    sort_by_position(members);
    LIST_EACH (member, members) {
        key_rule(reader, RULE_MISSING, member, node);
        if (column_is_repeated(member->column))
            rule_skip(rule_add(reader, RULE_PROSE, member->column, member->span, node), RULE_PROSE, "primary_key",
                      "a field inside an array or a map is no part of the row's key, so only its presence is checked");
        else
            LIST_PUSH(reader->arena, &key, *member);
    }
    if (!key.count)
        return;
    Rule *rule = key.count == 1 ? key_rule(reader, RULE_DUPLICATE, key.items, node)
                                : rule_add(reader, RULE_DUPLICATE, NULL, key.items[0].span, node);
    rule->duplicates = (DuplicateRule){.primary_key = true};
    for (size_t index = 0; key.count > 1 && index < key.count; index++)
        LIST_PUSH(reader->arena, &rule->targets, key.items[index].column);
}

static void warn_undeclared(Reader *reader, const ImpliedColumn *implied) {
    const Column *column = implied->column;
    StringList names =
        declared_column_names(reader->arena, column->parent ? column->parent->fields : implied->dataset->columns);
    /* A contract that lists no columns at all leaves them to its rules. */
    if (names.count)
        WARN(reader, "dangling-reference", column->span,
             help_nearest(reader, suggest(column->name, names.items, names.count)),
             "dataset \"%s\" declares no column \"%s\"", implied->dataset->name, column->path);
}

void builder_finish(Reader *reader) {
    LIST_EACH (implied, reader->implied) {
        if (!implied->column->implied)
            continue;
        if (implied->expected)
            warn_undeclared(reader, implied);
        attach(reader, implied->dataset, implied->column, ROLE_FIELD);
    }
    contract_assign_rule_ids(reader->arena, reader->contract);
}
