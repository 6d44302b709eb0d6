/* The checks that a column gets for being declared: that it is there, and that it is of its type. */
#include "check/planner.h"

#include "base/suggest.h"

#include <string.h>

enum { NAMES_SHOWN = 3 };

static StringList undeclared_columns(const Planner *planner) {
    NameIndex declared = {0};
    LIST_EACH (column, planner->subject->dataset->columns)
        if (!(*column)->implied)
            name_index_add(planner->arena, &declared, (*column)->physical_name, *column);
    StringList names = {0};
    LIST_EACH (column, planner->table->columns)
        if (column->found &&
            !name_index_find(&declared, column->requested_as ? column->requested_as->name : column->name))
            LIST_PUSH(planner->arena, &names, column->name);
    return names;
}

/* JSON may leave out a key whose value is null, so an optional key that no record has is no fault by itself. It is one
 * when the records have a key that the contract does not know, which is how a renamed column looks. */
void planner_find_absent(Planner *planner) {
    const Table *table = planner->table;
    planner->undeclared = undeclared_columns(planner);
    bool may_be_renamed = planner->undeclared.count > 0;
    LIST_EACH (entry, planner->subject->dataset->columns) {
        const Column *column = *entry;
        const TableColumn *found = subject_find_column(planner->subject, column);
        bool unseen = found && !found->found && table->complete && !table->empty &&
                      (may_be_renamed || planner->has_schema_rule || subject_facts(planner->subject, column)->required);
        if (!column->expression && (!found || unseen))
            name_index_add(planner->arena, &planner->absent, column->path, *entry);
    }
}

void plan_readable(Planner *planner) {
    const Table *table = planner->table;
    if (!table->is_broken)
        return;
    PlannedCheck *check = planner_add_check(planner, "readable", NULL, planner->subject->dataset->span);
    bool masked = false;
    LIST_EACH (column, planner->subject->dataset->columns)
        masked |= column_reveals_sensitive(*column);
    planner_count_rows(planner, check, NULL, NULL, table->is_broken);
    LIST_PUSH(planner->arena, &check->shown, (Shown){.sql = table->raw, .masked = masked});
    LIST_PUSH(planner->arena, &check->faults,
              table->keyed ? "is not a whole JSON object" : "does not have the header's number of fields");
    check->note = table->problem;
}

const char *few_names(Arena *arena, StringList names) {
    StringList named = names;
    named.count = names.count < NAMES_SHOWN ? names.count : NAMES_SHOWN;
    const char *text = text_join(arena, named, ", ");
    return names.count > named.count ? text_format(arena, "%s and %zu more", text, names.count - named.count) : text;
}

static const char *absence_help(const Planner *planner, const Column *column) {
    StringList others = planner->undeclared;
    const char *close = suggest(column->physical_name, others.items, others.count);
    if (close)
        return text_format(planner->arena, "the data has \"%s\"; was the column renamed?", close);
    if (others.count)
        return text_format(planner->arena, "the data has, undeclared: %s", few_names(planner->arena, others));
    return NULL;
}

static void plan_presence(Planner *planner, const Column *column, bool absent) {
    Arena *arena = planner->arena;
    PlannedCheck *check = planner_add_check(planner, "present", column, column->span);
    const TableColumn *found = column->parent ? NULL : subject_find_column(planner->subject, column);
    const char *message = "the column is present";
    if (absent)
        message = planner->table->keyed ? "the column is absent: no record has this key" : "the column is absent";
    else if (found && found->absent_in.count)
        message = text_format(arena, "the column is absent from %s", few_names(arena, found->absent_in));
    else if (found && !found->found)
        message = "no record has this key, which JSON may leave out when its value is null";
    bool lacking = absent || (found && found->absent_in.count);
    if (lacking && column->may_be_absent)
        message = text_format(arena, "%s, as the contract allows", message);
    check_settle(check, lacking && !column->may_be_absent ? CHECK_FAILED : CHECK_PASSED, message);
    if (check->outcome == CHECK_FAILED && absent && !column->parent)
        check->help = absence_help(planner, column);
}

static bool has_digit_limits(const Type *type) {
    /* In float(53) and int(11) the number is bits, or a width for display. */
    bool counts_digits = type->scale.set || (type->physical_kind != TYPE_FLOAT && type->physical_kind != TYPE_INTEGER);
    return type_is_numeric(type->kind) && counts_digits && (type->precision.set || type->scale.set);
}

const char *declared_type_text(const Planner *planner, const Column *column) {
    Arena *arena = planner->arena;
    const Type *type = &column->type;
    bool is_implied = type->kind == TYPE_UNDECLARED || type->kind == TYPE_ANY;
    TypeKind kind = subject_kind(planner->subject, column);
    kind = is_implied || kind == TYPE_INTEGER ? kind : type->kind;
    const char *name = type->date_or_timestamp ? "date or timestamp" : type_kind_name(kind);
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s %s", strchr("aeiou", *name) ? "an" : "a", name);
    if (type->time_format && type_is_temporal(kind))
        buffer_format(&text, " written as %s", type->time_format);
    if (kind == TYPE_STRING && type->length.set)
        buffer_format(&text, " of at most %s", text_counted(arena, type->length.value, "character"));
    if (has_digit_limits(type) && type->precision.set)
        buffer_format(&text, " of at most %s%s", text_counted(arena, type->precision.value, "digit"),
                      type->scale.set ? "," : "");
    if (has_digit_limits(type) && type->scale.set)
        buffer_format(&text, " with at most %u after the point", type->scale.value);
    if (is_implied)
        buffer_add(&text, ", which the column's rules need");
    return buffer_text(&text);
}

static const char *too_many_digits(const Sql *sql, const Cell *cell, const Type *type) {
    const char *condition = NULL;
    uint32_t scale = type->scale.set ? type->scale.value : 0;
    bool has_fraction = cell->type->kind == TYPE_FLOAT || cell->type->scale > scale;
    if (type->scale.set && has_fraction)
        condition = number_is_not_multiple(sql, cell, text_format(sql->arena, "1e-%u", scale));
    if (!type->precision.set)
        return condition;
    if (!type->scale.set && has_fraction)
        return text_format(sql->arena, "length(ltrim(replace(%s, '.', ''), '-0')) > %u",
                           SQL(sql, SQL_PLAIN_NUMBER, cell->exact), type->precision.value);
    const char *lowest = text_format(sql->arena, "-1e%d", (int)type->precision.value - (int)scale);
    return sql_or(sql, condition,
                  sql_or(sql, number_beyond(sql, cell, SIDE_BELOW, true, lowest),
                         number_beyond(sql, cell, SIDE_ABOVE, true, lowest + 1)));
}

const char *wrong_cell_condition(const Planner *planner, const Access *access) {
    const Sql *sql = planner->sql;
    const Cell *cell = &access->cell;
    const Type *type = &access->column->type;
    const char *wrong = cell->is_misfit, *sentinel = NULL;
    if (type->kind == TYPE_STRING && type->length.set && cell->type->kind == TYPE_STRING)
        wrong = sql_or(sql, wrong,
                       text_format(sql->arena, "%s > %u", SQL(sql, SQL_LENGTH, cell->value), type->length.value));
    if (has_digit_limits(type) && type_is_numeric(cell->type->kind))
        wrong = sql_or(sql, wrong, too_many_digits(sql, cell, type));
    /* What a rule says stands for a missing value is that rule's to count. */
    LIST_EACH (sentinels, subject_facts(planner->subject, access->column)->sentinels)
        sentinel = sql_or(sql, sentinel, cell_is_sentinel(sql, cell, *sentinels));
    return wrong ? sql_and(sql, wrong, sql_not_true(sql, sentinel)) : NULL;
}

const char *type_mismatch(const Planner *planner, const Access *access) {
    const Column *column = access->column;
    const TableColumn *found = column->parent ? NULL : subject_find_column(planner->subject, column);
    for (size_t index = 0; found && index < found->odd_types.count; index++) {
        const OddType *odd = &found->odd_types.items[index];
        if (!type_accepts(&column->type, odd->type))
            return text_format(planner->arena, "%s in %s", odd->type->name, odd->file);
    }
    return access->mistyped ? access->cell.type->name : NULL;
}

static void plan_type(Planner *planner, const Column *column) {
    Arena *arena = planner->arena;
    PlannedCheck *check =
        planner_add_check(planner, "type", column, column->type.span.file ? column->type.span : column->span);
    Access access;
    if (!planner_access(&access, planner, check, column))
        return;
    const char *expected = declared_type_text(planner, column), *mismatch = type_mismatch(planner, &access);
    const char *wrong = wrong_cell_condition(planner, &access), *filter;
    if (mismatch) {
        check_settle(check, CHECK_FAILED, text_format(arena, "the column is %s, but must be %s", mismatch, expected));
    } else if (!wrong) {
        check_settle(check, CHECK_PASSED, text_format(arena, "every value is %s", expected));
        check->value = "0";
    } else if (planner_filter(&filter, planner, check)) {
        planner_count_rows(planner, check, NULL, planner_filter_for_type(planner, filter, &access),
                           access_any(planner->sql, &access, wrong));
        planner_show(planner, check, &access, wrong, false)->misread = access.cell.type->field;
        LIST_PUSH(arena, &check->faults, text_format(arena, "is not %s", expected));
    }
}

/* In JSON, as at the top of a record, a key that is never written is absent only where it looks renamed. */
static void plan_field_presence(Planner *planner, const Column *column) {
    const Column *stop = NULL;
    Access access, object;
    Reach reach = access_column(&access, &stop, planner->sql, planner->subject, column);
    if (reach != REACH_DONE && !(reach == REACH_ABSENT && stop == column))
        return;
    bool absent = reach == REACH_ABSENT;
    if (!absent && planner->table->source && planner->table->complete &&
        access_column(&object, &stop, planner->sql, planner->subject, column->parent) == REACH_DONE)
        absent = field_looks_renamed(object.cell.type->field, access.element_type->field);
    plan_presence(planner, column, absent);
}

void plan_column(Planner *planner, const Column *column) {
    if (!column->parent)
        plan_presence(planner, column, name_index_find(&planner->absent, column->path));
    else if (!column->implied && !column_is_element(column) && !column_is_too_deep(column))
        plan_field_presence(planner, column);
    TypeKind kind = planner->table->source ? subject_kind(planner->subject, column) : column->type.kind;
    if (kind != TYPE_UNDECLARED && kind != TYPE_ANY)
        plan_type(planner, column);
    LIST_EACH (field, column->fields)
        plan_column(planner, *field);
    const Column *const elements[] = {column->items, column->keys, column->values};
    for (size_t index = 0; index < COUNT_OF(elements); index++)
        if (elements[index])
            plan_column(planner, elements[index]);
}
