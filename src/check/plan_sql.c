/* Reaching columns and a contract's own conditions, and saying why when that cannot be done. */
#include "check/planner.h"

#include "base/suggest.h"
#include "sql/user_sql.h"

#include <string.h>

static void skip_for_absence(Planner *planner, PlannedCheck *check, const Column *column) {
    check_settle(check, CHECK_SKIPPED, text_format(planner->arena, "the column \"%s\" is absent", column->path));
}

static void skip_for_type(Planner *planner, PlannedCheck *check, const Column *column) {
    check_settle(check, CHECK_SKIPPED, text_format(planner->arena, "the column \"%s\" has another type", column->path));
}

/* SQL that names an absent or mistyped column is not at fault, and that column's own check already fails. */
static bool blame_column(Planner *planner, PlannedCheck *check, StringList names) {
    LIST_EACH (subject, planner->subjects) {
        if (!(*subject)->checked || !(*subject)->table)
            continue;
        LIST_EACH (column, (*subject)->dataset->columns) {
            if ((*column)->expression || !text_listed(names, text_lower(planner->arena, (*column)->physical_name)))
                continue;
            Access access;
            const Column *stop;
            bool absent = access_column(&access, &stop, planner->sql, *subject, *column) != REACH_DONE ||
                          (*subject == planner->subject && name_index_find(&planner->absent, (*column)->path));
            if (absent || access.mistyped) {
                (absent ? skip_for_absence : skip_for_type)(planner, check, *column);
                check->skip_warns = (*column)->may_be_absent;
                return true;
            }
        }
    }
    return false;
}

/* A JSON key that no record has is still a column to SQL, which would judge its nulls. */
static bool names_absent_key(Planner *planner, PlannedCheck *check, StringList names) {
    if (!planner->table->keyed || !planner->absent.count)
        return false;
    LIST_EACH (column, planner->subject->dataset->columns) {
        if (!(*column)->may_be_absent && name_index_find(&planner->absent, (*column)->path) &&
            text_listed(names, text_lower(planner->arena, (*column)->physical_name))) {
            skip_for_absence(planner, check, *column);
            return true;
        }
    }
    return false;
}

static const char *spelling_help(const Planner *planner, const char *reason) {
    static const char lead[] = "Referenced column \"";
    const char *name = strstr(reason, lead);
    if (!name)
        return NULL;
    name += strlen(lead);
    StringList known = {0};
    LIST_EACH (column, planner->table->columns)
        LIST_PUSH(planner->arena, &known, column->name);
    const char *close = suggest(text_slice(planner->arena, name, strcspn(name, "\"")), known.items, known.count);
    return close ? text_format(planner->arena, "did you mean \"%s\"?", close) : NULL;
}

static const char *table_help(const Planner *planner, const char *reason) {
    static const char lead[] = "Table with name ";
    if (!text_starts_with(reason, lead))
        return NULL;
    const char *start = reason + strlen(lead), *name = text_slice(planner->arena, start, strcspn(start, " "));
    return text_format(planner->arena, "this dataset is \"%s\"; if \"%s\" is another, add --data %s=PATH",
                       planner->subject->request.name, name, name);
}

bool planner_try_sql(const Stored **type, Planner *planner, PlannedCheck *check, const char *what, UserSqlUse use) {
    Engine *engine = planner->engine;
    Error error;
    if (!engine->ops->vet(engine, use.text, use.kind, &error)) {
        check_settle(check, CHECK_ERROR, text_format(planner->arena, "%s is refused: %s", what, error.message));
        return false;
    }
    StringList names = user_sql_names(planner->arena, use.text);
    if (engine->ops->describe(type, engine, use.query, &error))
        return !names_absent_key(planner, check, names);
    if (!blame_column(planner, check, names)) {
        check_settle(check, CHECK_ERROR, text_format(planner->arena, "%s cannot run: %s", what, error.message));
        check->help = spelling_help(planner, error.message);
        check->help = check->help ? check->help : table_help(planner, error.message);
    }
    return false;
}

bool planner_condition(const char **out, Planner *planner, PlannedCheck *check, const char *what, const char *text) {
    const char *bare = user_sql_bare(planner->arena, text);
    const char *query =
        text_format(planner->arena, "SELECT (%s) FROM %s WHERE (%s)", bare, planner->table->relation, bare);
    const Stored *type;
    if (!planner_try_sql(&type, planner, check, what, (UserSqlUse){bare, USER_EXPRESSION, query}))
        return false;
    *out = text_format(planner->arena, "(%s)", bare);
    if (type->kind != TYPE_BOOLEAN)
        check_settle(check, CHECK_ERROR,
                     text_format(planner->arena, "%s must be true or false, but gives %s", what, type->name));
    return type->kind == TYPE_BOOLEAN;
}

const char *planner_whole_rows(const Planner *planner, const char *filter) {
    const char *broken = planner->table->is_broken;
    return sql_and(planner->sql, broken ? text_format(planner->arena, "NOT %s", broken) : NULL, filter);
}

const char *planner_named_cells_fit(const Planner *planner, const char *text) {
    StringList names = user_sql_names(planner->arena, text), misfits = {0};
    LIST_EACH (column, planner->table->columns)
        if (column->found && column->requested_as && column->cell.is_misfit &&
            text_listed(names, text_lower(planner->arena, column->requested_as->name)))
            LIST_PUSH(planner->arena, &misfits, column->cell.is_misfit);
    return misfits.count ? text_format(planner->arena, "NOT (%s)", sql_any_of(planner->sql, misfits)) : NULL;
}

/* A filter takes a cell that does not fit for a null, and would drop its row from the one check that reports it. */
const char *planner_filter_for_type(const Planner *planner, const char *filter, const Access *access) {
    if (!filter || !access->cell.is_misfit)
        return filter;
    const Column *root = access->column;
    while (root->parent)
        root = root->parent;
    StringList names = user_sql_names(planner->arena, planner->filter_text);
    return text_listed(names, text_lower(planner->arena, root->physical_name))
               ? sql_or(planner->sql, filter, access_any(planner->sql, access, access->cell.is_misfit))
               : filter;
}

bool planner_filter(const char **out, Planner *planner, PlannedCheck *check) {
    const Rule *rule = check->rule;
    const char *own = rule ? rule->filter : NULL, *own_sql = NULL, *shared = planner->filter_text;
    /* Queries see the data through a view, which only the user's filter narrows. */
    bool is_query = rule && (rule->kind == RULE_QUERY || rule->kind == RULE_FAILED_QUERY);
    if (is_query)
        shared = planner->options->where;
    check->filter = own && shared ? text_format(planner->arena, "(%s) AND (%s)", shared, own) : own ? own : shared;
    const PlannedCheck *fault = is_query ? NULL : planner->filter_fault;
    if (fault) {
        check_settle(check, fault->outcome, fault->message);
        check->help = fault->help;
        check->skip_warns = fault->skip_warns;
        return false;
    }
    if (own && !planner_condition(&own_sql, planner, check, "its condition", own))
        return false;
    if (own && !is_query)
        own_sql = sql_and(planner->sql, planner_named_cells_fit(planner, own), own_sql);
    *out = is_query ? own_sql : sql_and(planner->sql, planner->filter, own_sql);
    if (*out && !is_query)
        *out = planner_whole_rows(planner, *out);
    return true;
}

static bool access_by_expression(Access *out, Planner *planner, PlannedCheck *check, const Column *column,
                                 const char *text) {
    const char *bare = user_sql_bare(planner->arena, text);
    const char *query = text_format(planner->arena, "SELECT (%s) FROM %s", bare, planner->table->relation);
    const Stored *type;
    if (!planner_try_sql(&type, planner, check, "the column's expression", (UserSqlUse){bare, USER_EXPRESSION, query}))
        return false;
    const char *whole = planner_whole_rows(planner, NULL);
    const char *value = sql_when(planner->sql, whole, text_format(planner->arena, "(%s)", bare));
    *out = access_expression(planner->sql, column, type, value);
    out->cell.is_null = sql_and(planner->sql, whole, out->cell.is_null);
    out->masked |= planner_names_sensitive(planner, bare);
    return true;
}

bool planner_access(Access *out, Planner *planner, PlannedCheck *check, const Column *column) {
    const Rule *rule = check->rule;
    const char *expression = rule && rule->column_expression ? rule->column_expression : column->expression;
    if (expression)
        return access_by_expression(out, planner, check, column, expression);
    if (column_is_too_deep(column)) {
        check_settle(check, CHECK_ERROR,
                     text_format(planner->arena, "rules reach at most %d levels deep", DEEPEST_FIELD));
        return false;
    }
    const Column *stop = column;
    while (stop->parent)
        stop = stop->parent;
    Reach reach = name_index_find(&planner->absent, stop->path)
                      ? REACH_ABSENT
                      : access_column(out, &stop, planner->sql, planner->subject, column);
    if (reach == REACH_ABSENT)
        skip_for_absence(planner, check, stop);
    if (reach == REACH_MISTYPED)
        skip_for_type(planner, check, stop);
    if (reach == REACH_OPAQUE) {
        check_settle(check, CHECK_SKIPPED,
                     text_format(planner->arena, "rules cannot look into \"%s\", which is held as %s", stop->path,
                                 out->cell.type->name));
        check->skip_warns = true;
    }
    return reach == REACH_DONE;
}

bool planner_refuse_type(Planner *planner, PlannedCheck *check, const Access *access, const char *needed) {
    if (access->mistyped)
        skip_for_type(planner, check, access->column);
    else
        check_settle(check, CHECK_ERROR,
                     text_format(planner->arena, "the rule needs %s, but \"%s\" is %s", needed, access->column->path,
                                 access->cell.type->name));
    return false;
}

bool planner_names_sensitive(const Planner *planner, const char *text) {
    StringList names = user_sql_names(planner->arena, text);
    LIST_EACH (column, planner->subject->dataset->columns)
        if (column_reveals_sensitive(*column) &&
            text_listed(names, text_lower(planner->arena, (*column)->physical_name)))
            return true;
    return false;
}

Shown *planner_show(Planner *planner, PlannedCheck *check, const Access *access, const char *condition, bool labelled) {
    Shown shown = {.label = labelled ? access->column->path : NULL, .sql = access->cell.text, .masked = access->masked};
    if (access->in_list && access->steps.count) {
        shown.sql = access_first(planner->sql, access, sql_when(planner->sql, condition, access->cell.text));
    } else if (access->in_list) {
        /* Items that were spread over rows are shown by the whole value that holds them. */
        const Column *root = access->column;
        while (root->parent)
            root = root->parent;
        shown.sql = access->root.text;
        shown.masked = column_reveals_sensitive(root);
    }
    LIST_PUSH(planner->arena, &check->shown, shown);
    return &check->shown.items[check->shown.count - 1];
}
