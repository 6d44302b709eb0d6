#include "check/subject.h"

#include "base/calendar.h"
#include "contract/named_format.h"

#include <string.h>

static ColumnFacts *facts_for(Arena *arena, Subject *subject, const Column *column) {
    ColumnFacts *facts = name_index_find(&subject->facts, column->path);
    return facts ? facts : name_index_add(arena, &subject->facts, column->path, NEW(arena, ColumnFacts));
}

const ColumnFacts *subject_facts(const Subject *subject, const Column *column) {
    static const ColumnFacts none = {0};
    const ColumnFacts *facts = name_index_find(&subject->facts, column->path);
    return facts ? facts : &none;
}

static TypeKind kind_for_constraint(const Constraint *constraint) {
    static const TypeKind kinds[CONSTRAINT_REFERENCE + 1] = {
        [CONSTRAINT_MULTIPLE_OF] = TYPE_NUMBER,
        [CONSTRAINT_ITEM_COUNT] = TYPE_ARRAY,
        [CONSTRAINT_MIN_ITEMS] = TYPE_ARRAY,
        [CONSTRAINT_MAX_ITEMS] = TYPE_ARRAY,
        [CONSTRAINT_UNIQUE_ITEMS] = TYPE_ARRAY,
        [CONSTRAINT_NORMALIZED] = TYPE_ARRAY,
        [CONSTRAINT_MIN_PROPERTIES] = TYPE_OBJECT,
        [CONSTRAINT_MAX_PROPERTIES] = TYPE_OBJECT,
        [CONSTRAINT_REQUIRED_PROPERTIES] = TYPE_OBJECT,
    };
    const char *operand = constraint->operand.text;
    Moment moment;
    if (constraint->kind == CONSTRAINT_FORMAT)
        return named_format_find(operand)->maximum ? TYPE_NUMBER : TYPE_UNDECLARED;
    if (constraint->kind != CONSTRAINT_MINIMUM && constraint->kind != CONSTRAINT_MAXIMUM)
        return kinds[constraint->kind];
    if (calendar_parse(&moment, operand, strlen(operand)))
        return TYPE_TIMESTAMP;
    return calendar_parse_time(&moment, operand, strlen(operand)) ? TYPE_TIME : TYPE_NUMBER;
}

static TypeKind kind_for_rule(const Rule *rule) {
    if (rule->kind == RULE_FRESHNESS || rule->kind == RULE_RETENTION || rule->kind == RULE_LATENCY ||
        rule->kind == RULE_DEADLINE)
        return TYPE_TIMESTAMP;
    if (rule->kind == RULE_AGGREGATE)
        return rule->function <= AGGREGATE_MAXIMUM ? TYPE_NUMBER : TYPE_UNDECLARED;
    LIST_EACH (constraint, rule->constraints)
        if (kind_for_constraint(constraint) != TYPE_UNDECLARED)
            return kind_for_constraint(constraint);
    return TYPE_UNDECLARED;
}

static void gather_facts(Arena *arena, Subject *subject, const Rule *rule) {
    if (rule->column_expression || rule->kind == RULE_UNSUPPORTED || rule->kind == RULE_PROSE)
        return;
    LIST_EACH (target, rule->targets) {
        ColumnFacts *facts = facts_for(arena, subject, *target);
        if (facts->needed_kind == TYPE_UNDECLARED)
            facts->needed_kind = kind_for_rule(rule);
        facts->required |= rule->kind == RULE_MISSING && !rule->filter;
        if (rule->sentinels.values.count || rule->sentinels.pattern)
            LIST_PUSH(arena, &facts->sentinels, &rule->sentinels);
    }
}

TypeKind subject_kind(const Subject *subject, const Column *column) {
    TypeKind kind = column->type.kind;
    if (kind == TYPE_NUMBER && (column->type.physical_kind == TYPE_FLOAT || column->type.physical_kind == TYPE_INTEGER))
        return column->type.physical_kind;
    if (kind != TYPE_UNDECLARED && kind != TYPE_ANY)
        return kind;
    if (column->fields.count || column->items || column->keys || column->values)
        return column->fields.count ? TYPE_OBJECT : column->items ? TYPE_ARRAY : TYPE_MAP;
    TypeKind needed = subject_facts(subject, column)->needed_kind;
    return needed == TYPE_UNDECLARED ? kind : needed;
}

/* The `timezone` label is free text, so it decides how times are read only when it names a zone. */
static const char *zone_of(Engine *engine, const Column *column) {
    const Sql *sql = &engine->sql;
    const char *zone = column->type.default_zone ? column->type.default_zone : column->meaning.timezone;
    if (!zone || text_equal_any_case(zone, "UTC") || text_equal_any_case(zone, "Etc/UTC"))
        return NULL;
    const char *moved =
        SQL(sql, SQL_LOCAL_TO_UTC, SQL(sql, SQL_TIMESTAMP, "'2000-01-01 00:00:00'"), sql_string(sql, zone));
    Rows rows;
    Error ignored;
    bool known = column->type.default_zone ||
                 engine->ops->query(&rows, engine, text_format(sql->arena, "SELECT %s", moved), &ignored);
    return known ? zone : NULL;
}

bool column_is_too_deep(const Column *column) {
    size_t depth = 0;
    for (; column; column = column->parent)
        depth++;
    return depth > DEEPEST_FIELD;
}

/* `column` is NULL for items, keys and values that the contract does not describe. */
static Field *field_for(Engine *engine, Subject *subject, const Column *column, bool named) {
    Arena *arena = engine->sql.arena;
    Reading *reading = NEW(arena, Reading);
    Field *field = &reading->field;
    field->name = named ? column->physical_name : NULL;
    if (!column || column_is_too_deep(column))
        return field;
    field->kind = subject_kind(subject, column);
    field->lenient = column->type.kind == TYPE_UNDECLARED || column->type.kind == TYPE_ANY;
    reading->may_be_absent = column->may_be_absent;
    reading->zone = facts_for(arena, subject, column)->zone = zone_of(engine, column);
    TimePattern *pattern;
    if (column->type.time_format && type_is_temporal(field->kind) &&
        time_pattern_compile(&pattern, arena, column->type.time_format, NULL))
        field->time_pattern = pattern;
    for (size_t index = 0; field->kind == TYPE_OBJECT && index < column->fields.count; index++)
        LIST_PUSH(arena, &field->fields, field_for(engine, subject, column->fields.items[index], true));
    if (field->kind == TYPE_ARRAY)
        field->items = field_for(engine, subject, column->items, false);
    if (field->kind == TYPE_MAP) {
        field->keys = field_for(engine, subject, column->keys, false);
        field->values = field_for(engine, subject, column->values, false);
        field->keys->lenient = true; /* JSON writes every key as a string. */
    }
    return field;
}

Subject *subject_new(Engine *engine, const Dataset *dataset) {
    Arena *arena = engine->sql.arena;
    Subject *subject = NEW(arena, Subject);
    TableRequest *request = &subject->request;
    subject->dataset = dataset;
    request->name = dataset->physical_name;
    request->other_name = text_equal_any_case(dataset->name, dataset->physical_name) ? NULL : dataset->name;
    /* The first qualifier is a data source, and the last of the others a schema. */
    if (dataset->qualifiers.count > 1)
        request->schema = dataset->qualifiers.items[dataset->qualifiers.count - 1];
    if (dataset->qualifiers.count > 2)
        request->catalog = dataset->qualifiers.items[dataset->qualifiers.count - 2];
    LIST_EACH (rule, dataset->rules)
        gather_facts(arena, subject, *rule);
    LIST_EACH (column, dataset->columns)
        if (!(*column)->expression)
            LIST_PUSH(arena, &request->fields, field_for(engine, subject, *column, true));
    return subject;
}

void subject_index_columns(Arena *arena, Subject *subject) {
    subject->columns = (NameIndex){0};
    if (!subject->table)
        return;
    LIST_EACH (column, subject->table->columns)
        if (column->requested_as)
            name_index_add(arena, &subject->columns, column->requested_as->name, column);
    /* A foreign key may end at a column that no contract declares. */
    LIST_EACH (column, subject->table->columns)
        if (!column->requested_as)
            name_index_add(arena, &subject->columns, column->name, column);
}

const TableColumn *subject_find_column(const Subject *subject, const Column *column) {
    const TableColumn *found = name_index_find(&subject->columns, column->physical_name);
    return found && (found->found || subject->table->keyed) ? found : NULL;
}

Subject *subjects_find_referenced(SubjectList subjects, const Reference *reference) {
    LIST_EACH (subject, subjects)
        if (dataset_is_named((*subject)->dataset, reference->dataset) &&
            (!reference->contract_file || (*subject)->foreign))
            return *subject;
    return NULL;
}
