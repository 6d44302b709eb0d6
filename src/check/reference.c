/* Foreign keys. A key with a null in it refers to nothing, and breaks nothing. */
#include "check/planner.h"

static bool skip_with_warning(PlannedCheck *check, const char *message) {
    check_settle(check, CHECK_SKIPPED, message);
    check->skip_warns = true;
    return false;
}

/* The far dataset's own column, or else one that stands for what its data calls by that name. */
static const Column *far_column(Arena *arena, const Subject *far, const char *path) {
    const Column *declared = dataset_find_column(far->dataset, path);
    if (declared && !declared->expression)
        return declared;
    Column *column = NEW(arena, Column);
    column->name = column->physical_name = column->path = path;
    LIST_EACH (candidate, far->table->columns)
        if (!name_index_find(&far->columns, path) && text_equal_any_case(candidate->name, path))
            column->physical_name = candidate->name;
    return column;
}

/* How `cell` is compared with `other`: by value where both are of a kind, and otherwise as written. */
static const char *comparable(const Sql *sql, const Cell *cell, const Cell *other) {
    TypeKind kind = cell->type->kind, other_kind = other->type->kind;
    if (type_is_numeric(kind) && type_is_numeric(other_kind))
        return kind == TYPE_FLOAT || other_kind == TYPE_FLOAT ? SQL(sql, SQL_PLAIN_NUMBER, cell->exact) : cell->value;
    bool both_days =
        (kind == TYPE_DATE || kind == TYPE_TIMESTAMP) && (other_kind == TYPE_DATE || other_kind == TYPE_TIMESTAMP);
    return both_days || kind == other_kind ? cell_key(sql, cell) : cell_present_text(sql, cell);
}

static const Subject *find_far(Planner *planner, PlannedCheck *check, const Reference *reference) {
    Arena *arena = planner->arena;
    const Subject *far = subjects_find_referenced(planner->subjects, reference);
    if (!far) {
        skip_with_warning(
            check, text_format(arena, "it refers to \"%s\", which is not among the data given", reference->dataset));
        check->help = text_format(arena, "add --data %s=PATH, or verify both contracts together", reference->dataset);
    } else if (!far->table) {
        check_settle(
            check, CHECK_ERROR,
            text_format(arena, "it refers to \"%s\", whose data cannot be read: %s", reference->dataset, far->reason));
    }
    return far && far->table ? far : NULL;
}

bool reference_condition(const char **out, Planner *planner, PlannedCheck *check, const Access *accesses, size_t count,
                         const Reference *reference) {
    const Sql *sql = planner->sql;
    const Subject *far = find_far(planner, check, reference);
    if (!far)
        return false;
    StringList near_keys = {0}, far_keys = {0};
    const char *relation = far->table->relation, *near_present = NULL, *far_present = NULL;
    for (size_t index = 0; index < count; index++) {
        const char *path = reference->columns.items[index];
        Access end;
        const Column *stop;
        if (access_column(&end, &stop, sql, far, far_column(sql->arena, far, path)) != REACH_DONE)
            return skip_with_warning(
                check, text_format(sql->arena, "the data of \"%s\" has no column \"%s\"", reference->dataset, path));
        if (end.in_list && count > 1)
            return skip_with_warning(check, "a key of several columns cannot end inside an array");
        relation = end.in_list ? access_spread(sql, &end, far) : relation;
        const Cell *near = &accesses[index].inferred;
        LIST_PUSH(sql->arena, &near_keys, comparable(sql, near, &end.inferred));
        LIST_PUSH(sql->arena, &far_keys, comparable(sql, &end.inferred, near));
        near_present = sql_and(sql, near_present, near->is_present);
        far_present = sql_and(sql, far_present, end.inferred.is_present);
    }
    if (far == planner->subject) {
        check->refers_to_own_rows = true;
        far_present = sql_and(sql, far_present, planner->options->kept);
    }
    const char *found = text_format(sql->arena, "(%s) IN (SELECT %s FROM %s%s)", text_join(sql->arena, near_keys, ", "),
                                    text_join(sql->arena, far_keys, ", "), relation, sql_where(sql, far_present));
    *out = sql_and(sql, near_present, sql_not_true(sql, found));
    const char *columns = text_join(sql->arena, reference->columns, ", ");
    LIST_PUSH(sql->arena, &check->faults,
              text_format(sql->arena, count > 1 ? "has no match in %s (%s)" : "has no match in %s.%s",
                          reference->dataset, columns));
    return true;
}
