/* Rules about time: freshness, retention, latency and a daily deadline. */
#include "check/planner.h"

#include "base/calendar.h"
#include "base/decimal.h"

#include <inttypes.h>
#include <stdlib.h>

/* Reaches a column as a date or timestamp. Text will do, and values that spell none are passed over. */
static bool access_moment(Access *out, const char **relation, Planner *planner, PlannedCheck *check, size_t target) {
    const Column *column = check->rule->targets.items[target];
    if (!planner_access(out, planner, check, column))
        return false;
    *relation = access_spread(planner->sql, out, planner->subject);
    if (out->cell.type->kind == TYPE_STRING && !out->mistyped)
        out->cell = cell_in_utc(planner->sql, cell_read_as_moment(planner->sql, out->cell, column->type.time_format),
                                subject_facts(planner->subject, column)->zone);
    check->masked |= out->masked;
    TypeKind kind = out->cell.type->kind;
    return kind == TYPE_DATE || kind == TYPE_TIMESTAMP ||
           planner_refuse_type(planner, check, out, "a date or timestamp");
}

static const Metric *extreme(Planner *planner, const char *relation, const char *function, const char *filter,
                             const char *value) {
    const char *aggregate = text_format(planner->arena, "%s(%s)", function, sql_when(planner->sql, filter, value));
    return planner_aggregate(planner, relation, SQL(planner->sql, SQL_EPOCH, aggregate));
}

/* Names the rows whose `micros` is past the rule's upper bound. */
static void name_late_rows(Planner *planner, PlannedCheck *check, const char *relation, const char *filter,
                           const char *micros) {
    const Bound *upper = &check->threshold.tiers[0].upper;
    int64_t limit;
    if (!upper->number || check->threshold.tiers[0].outside ||
        !decimal_times(&limit, upper->number, check->rule->time.unit))
        return;
    const char *late = text_format(planner->arena, "%s %s %" PRId64, micros, upper->inclusive ? ">" : ">=", limit);
    planner_count_rows(planner, check, relation, filter, late);
}

void plan_age(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sql *sql = planner->sql;
    const Rule *rule = check->rule;
    Access access;
    const char *relation;
    if (!access_moment(&access, &relation, planner, check, 0))
        return;
    bool by_oldest = rule->kind == RULE_RETENTION;
    check->now = rule->time.has_now ? rule->time.now : planner->options->now;
    if (by_oldest) {
        const char *age =
            text_format(sql->arena, "%" PRId64 " - %s", check->now, SQL(sql, SQL_EPOCH, access.cell.value));
        name_late_rows(planner, check, relation, filter, age);
        planner_show(planner, check, &access, NULL, false);
    }
    check->judgement = JUDGE_AGE;
    check->subject = text_format(sql->arena, "the %s %s", by_oldest ? "oldest" : "newest",
                                 check->column ? "value" : access.column->path);
    check->measure = extreme(planner, relation, by_oldest ? "min" : "max", filter, access.cell.value);
}

void plan_latency(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sql *sql = planner->sql;
    Access from, to;
    const char *from_relation, *to_relation;
    if (!access_moment(&from, &from_relation, planner, check, 0) ||
        !access_moment(&to, &to_relation, planner, check, 1))
        return;
    if (from_relation || to_relation) {
        check_settle(check, CHECK_ERROR, "latency needs one time of each kind in a row, not an array of them");
        return;
    }
    const char *micros =
        text_format(sql->arena, "%s - %s", SQL(sql, SQL_EPOCH, to.cell.value), SQL(sql, SQL_EPOCH, from.cell.value));
    name_late_rows(planner, check, NULL, filter, micros);
    planner_show(planner, check, &from, NULL, true);
    planner_show(planner, check, &to, NULL, true);
    check->judgement = JUDGE_LATENCY;
    check->subject = text_format(sql->arena, "the longest time from %s to %s", from.column->path, to.column->path);
    check->measure =
        planner_aggregate(planner, NULL, text_format(sql->arena, "max(%s)", sql_when(sql, filter, micros)));
}

/* Moves between UTC and the deadline's local time. The engine has the table of zones. */
static bool shift(int64_t *out, Planner *planner, PlannedCheck *check, SqlForm direction, int64_t micros) {
    const Sql *sql = planner->sql;
    const TimeRule *time = &check->rule->time;
    if (!time->zone) {
        *out = micros + (direction == SQL_UTC_TO_LOCAL ? 1 : -1) * time->offset_minutes * MICROS_PER_MINUTE;
        return true;
    }
    const char *moved = SQL(sql, direction, timestamp_literal(sql, micros), sql_string(sql, time->zone));
    const char *query = text_format(sql->arena, "SELECT %s", SQL(sql, SQL_EPOCH, moved));
    Rows rows;
    Error error;
    if (!planner->engine->ops->query(&rows, planner->engine, query, &error)) {
        check_settle(check, CHECK_ERROR,
                     text_format(sql->arena, "the deadline's zone is not known: %s", error.message));
        return false;
    }
    *out = strtoll(rows_value(&rows, 0, 0), NULL, 10);
    return true;
}

/* The deadline that counts is the last one that has passed. */
void plan_deadline(Planner *planner, PlannedCheck *check, const char *filter) {
    const Sql *sql = planner->sql;
    Access access;
    const char *relation;
    int64_t local_now, day_start;
    if (!access_moment(&access, &relation, planner, check, 0) ||
        !shift(&local_now, planner, check, SQL_UTC_TO_LOCAL, planner->options->now))
        return;
    int64_t local_day = calendar_day_start(local_now - check->rule->time.deadline);
    if (!shift(&day_start, planner, check, SQL_LOCAL_TO_UTC, local_day) ||
        !shift(&check->next_day, planner, check, SQL_LOCAL_TO_UTC, local_day + MICROS_PER_DAY) ||
        !shift(&check->deadline, planner, check, SQL_LOCAL_TO_UTC, local_day + check->rule->time.deadline))
        return;
    /* A date says for which day the data is, and nothing of when it came. */
    check->by_date = access.cell.type->kind == TYPE_DATE;
    const char *of_day = text_format(sql->arena, "%s >= %s", access.cell.value,
                                     timestamp_literal(sql, check->by_date ? local_day : day_start));
    check->judgement = JUDGE_DEADLINE;
    check->now = planner->options->now;
    check->measure = extreme(planner, relation, "min", sql_and(sql, filter, of_day), access.cell.value);
    check->base = extreme(planner, relation, "max", filter, access.cell.value);
}
