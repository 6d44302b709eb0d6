/* Rules on a dataset's columns as a whole. */
#include "check/planner.h"

static void add_difference(Planner *planner, PlannedCheck *check, const char *name, const char *difference) {
    LIST_PUSH(planner->arena, &check->faults, text_format(planner->arena, "\"%s\" %s", name, difference));
}

static void add_undeclared(Planner *planner, PlannedCheck *check) {
    LIST_EACH (name, planner->undeclared)
        add_difference(planner, check, *name, "is undeclared");
}

void plan_extra_columns(Planner *planner, PlannedCheck *check, const char *filter) {
    (void)filter;
    check->judgement = JUDGE_SCHEMA;
    add_undeclared(planner, check);
}

static bool differs(OptionalSize declared, OptionalSize actual) {
    return declared.set && actual.set && declared.value != actual.value;
}

/* Here, unlike in a column's own type check, sizes must be the same and not only hold the values. */
static bool sizes_differ(const Type *declared, const Stored *stored) {
    bool is_decimal = stored->kind == TYPE_DECIMAL;
    return !stored->field && (differs(declared->precision, (OptionalSize){is_decimal, stored->precision}) ||
                              differs(declared->scale, (OptionalSize){is_decimal, stored->scale}) ||
                              differs(declared->time_precision, stored->time_precision));
}

/* Returns the condition under which one of its cells is wrong, if that is still to be found out. */
static const char *compare_column(Planner *planner, PlannedCheck *check, const Column *column, const char *filter) {
    Arena *arena = planner->arena;
    const TableColumn *found = subject_find_column(planner->subject, column);
    Access access;
    const Column *stop;
    bool absent = name_index_find(&planner->absent, column->path) ||
                  access_column(&access, &stop, planner->sql, planner->subject, column) != REACH_DONE;
    if (!column->may_be_absent && (absent || found->absent_in.count)) {
        add_difference(planner, check, column->name,
                       absent ? "is absent"
                              : text_format(arena, "is absent from %s", few_names(arena, found->absent_in)));
        return NULL;
    }
    if (absent)
        return NULL;
    /* People retype a header's case; a typed file's names are the schema's own. */
    if (!planner->table->source && !text_equal(found->name, column->physical_name)) {
        add_difference(planner, check, column->name, "is absent");
        if (!check->rule->schema.allow_extra_columns)
            add_difference(planner, check, found->name, "is undeclared");
        return NULL;
    }
    const char *expected = declared_type_text(planner, column), *mismatch = type_mismatch(planner, &access);
    if (mismatch || sizes_differ(&column->type, access.cell.type)) {
        add_difference(
            planner, check, column->name,
            text_format(arena, "is %s, but must be %s", mismatch ? mismatch : access.cell.type->name, expected));
        return NULL;
    }
    const char *wrong = wrong_cell_condition(planner, &access);
    if (!wrong)
        return NULL;
    wrong = sql_and(planner->sql, planner_filter_for_type(planner, filter, &access), wrong);
    const Metric *cells = planner_all_rows(planner, NULL, wrong);
    LIST_PUSH(arena, &check->suspects, (Suspect){column->name, expected, cells});
    Shown *shown = planner_show(planner, check, &access, NULL, true);
    shown->sql = sql_when(planner->sql, wrong, shown->sql);
    shown->misread = access.cell.type->field;
    shown->hidden_if_null = true;
    return wrong;
}

/* Partitions come from folders and JSON keys have no order, so neither has a place to be wrong in. */
static bool is_out_of_order(const Planner *planner) {
    const TableColumn *previous = NULL;
    LIST_EACH (column, planner->subject->dataset->columns) {
        const TableColumn *found = subject_find_column(planner->subject, *column);
        if (planner->table->keyed || (*column)->implied || (*column)->expression || !found || found->from_path)
            continue;
        if (previous && found < previous)
            return true;
        previous = found;
    }
    return false;
}

void plan_schema(Planner *planner, PlannedCheck *check, const char *filter) {
    const SchemaRule *schema = &check->rule->schema;
    filter = planner->filter && !planner->filter_fault ? planner->filter : NULL;
    StringList wrong_cells = {0};
    LIST_EACH (column, planner->subject->dataset->columns) {
        const char *wrong =
            (*column)->implied || (*column)->expression ? NULL : compare_column(planner, check, *column, filter);
        if (wrong)
            LIST_PUSH(planner->arena, &wrong_cells, wrong);
    }
    if (!schema->allow_extra_columns)
        add_undeclared(planner, check);
    if (wrong_cells.count)
        planner_count_rows(planner, check, NULL, NULL, sql_any_of(planner->sql, wrong_cells));
    check->out_of_order = !schema->allow_other_order && is_out_of_order(planner);
    check->judgement = JUDGE_SCHEMA;
}
