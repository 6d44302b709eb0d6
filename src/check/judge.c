#include "check/judge.h"

#include "base/calendar.h"
#include "base/decimal.h"
#include "check/threshold.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_PLACES = 12, DIFFERENCES_NAMED = 8 };

typedef struct Judging {
    Arena *arena;
    const PlannedCheck *planned;
    const Measures *measures;
    const Measure *measure, *base;
    Check *check;
} Judging;

static const char *whole(const Judging *judging, int64_t number) {
    return text_format(judging->arena, "%" PRId64, number);
}

static CheckOutcome outcome_at(Level level) {
    return level == LEVEL_WARN ? CHECK_WARNED : CHECK_FAILED;
}

/* Sets the outcome, the value and the message. "Must be 0" goes without saying for a count of faults. */
static void conclude(const Judging *judging, const char *number, const char *finding, const char *unit,
                     bool of_faults) {
    const Threshold *threshold = &judging->planned->threshold;
    const Tier *broken = threshold_broken(threshold, number), *shown = broken ? broken : threshold->tiers;
    Check *check = judging->check;
    check->outcome = broken ? outcome_at(broken->level) : CHECK_PASSED;
    check->value = number;
    check->message = of_faults && tier_is_zero(shown)
                         ? finding
                         : text_format(judging->arena, "%s; %s", finding,
                                       tier_text(judging->arena, shown, unit, broken ? number : NULL));
}

/* What has no value cannot pass. */
static void conclude_without_value(const Judging *judging, const char *finding) {
    judging->check->outcome = outcome_at(judging->planned->threshold.tiers[0].level);
    judging->check->message = finding;
}

static const char *display(const Judging *judging, const char *number) {
    return threshold_display(judging->arena, &judging->planned->threshold, number);
}

static void round_value(const Judging *judging) {
    judging->check->value = decimal_rounded(judging->arena, judging->check->value, VALUE_PLACES);
}

/* `counted` is such as "2 of 8 rows", and `rest` what is said of them. */
static void conclude_count(const Judging *judging, uint64_t count, uint64_t total, const char *counted,
                           const char *rest) {
    Arena *arena = judging->arena;
    if (!judging->planned->threshold.percent) {
        conclude(judging, whole(judging, (int64_t)count), text_format(arena, "%s %s", counted, rest), "", true);
        return;
    }
    const char *percent = total ? decimal_quotient(arena, text_format(arena, "%" PRIu64 "e2", count), total) : "0";
    conclude(judging, percent, text_format(arena, "%s (%s%%) %s", counted, display(judging, percent), rest), "%", true);
    round_value(judging);
    judging->check->unit = "percent";
}

static const char *share(const Judging *judging, uint64_t count, uint64_t total) {
    return text_format(judging->arena, "%s of %s", text_grouped(judging->arena, count),
                       text_counted(judging->arena, total, judging->planned->noun));
}

static const char *agreeing(Arena *arena, const char *phrase, uint64_t count) {
    static const char *const plurals[][2] = {
        {"is ", "are "}, {"has ", "have "}, {"does ", "do "}, {"matches ", "match "}, {"repeats ", "repeat "}};
    for (size_t index = 0; count != 1 && index < COUNT_OF(plurals); index++)
        if (text_starts_with(phrase, plurals[index][0]))
            return text_format(arena, "%s%s", plurals[index][1], phrase + strlen(plurals[index][0]));
    return phrase;
}

static void judge_rows(const Judging *judging) {
    uint64_t count = judging->measure->tally.rows, total = judging->base->tally.rows;
    StringList faults = {0};
    LIST_EACH (fault, judging->planned->faults)
        LIST_PUSH(judging->arena, &faults, agreeing(judging->arena, *fault, total == 1 ? 1 : count));
    judging->check->unit = text_format(judging->arena, "%ss", judging->planned->noun);
    conclude_count(judging, count, total, share(judging, count, total), text_join(judging->arena, faults, " or "));
}

static void judge_duplicates(const Judging *judging) {
    Arena *arena = judging->arena;
    const PlannedCheck *planned = judging->planned;
    uint64_t surplus = judging->measure->tally.surplus_rows, repeated = judging->measure->tally.repeated_keys;
    uint64_t total = judging->base->tally.rows;
    const char *of_key = planned->subject ? text_format(arena, " of %s", planned->subject) : "";
    if (planned->rule->duplicates.count_surplus) {
        const char *rest =
            text_format(arena, "%s%s", agreeing(arena, "repeats an earlier value", total == 1 ? 1 : surplus), of_key);
        judging->check->unit = text_format(arena, "%ss", planned->noun);
        conclude_count(judging, surplus, total, share(judging, surplus, total), rest);
        return;
    }
    const char *rest = text_format(arena, "%s more than once in %s", repeated == 1 ? "occurs" : "occur",
                                   text_counted(arena, total, planned->noun));
    if (surplus > repeated)
        rest = text_format(arena, "%s, of which %s repeat an earlier one", rest, text_grouped(arena, surplus));
    judging->check->unit = "values";
    conclude_count(judging, repeated, total, text_format(arena, "%s%s", text_counted(arena, repeated, "value"), of_key),
                   rest);
}

static void judge_row_count(const Judging *judging) {
    uint64_t rows = judging->measure->tally.rows;
    const char *finding = text_format(judging->arena, "the data has %s", text_counted(judging->arena, rows, "row"));
    judging->check->unit = "rows";
    conclude(judging, whole(judging, (int64_t)rows), finding, "", false);
}

/* NULL if the text is no number. */
static const char *number_from(Arena *arena, const char *text) {
    if (text_equal(text, "true") || text_equal(text, "false"))
        return *text == 't' ? "1" : "0";
    return decimal_is_valid(text) ? decimal_plain(arena, text) : NULL;
}

static void judge_number(const Judging *judging) {
    Arena *arena = judging->arena;
    const PlannedCheck *planned = judging->planned;
    const char *text = judging->measure->value, *number = number_from(arena, text);
    bool is_not_finite = text && (text_ends_with(text, "nan") || text_ends_with(text, "inf")) && strlen(text) <= 4;
    if (!text || is_not_finite) {
        conclude_without_value(judging, text_format(arena, "%s %s, so it cannot pass", planned->subject,
                                                    text ? "is not a finite number" : "has no value"));
    } else if (!number) {
        judging->check->outcome = CHECK_ERROR;
        judging->check->message = text_format(arena, "%s is not a number", planned->subject);
    } else {
        if (judging->base)
            number = decimal_quotient(arena, number, strtoull(judging->base->value, NULL, 10));
        const char *shown = planned->masked ? MASKED_VALUE : display(judging, number);
        conclude(judging, number, text_format(arena, "%s is %s", planned->subject, shown), "", false);
        if (judging->base)
            round_value(judging);
        judging->check->value = planned->masked ? NULL : judging->check->value;
    }
}

static void judge_query_rows(const Judging *judging) {
    Arena *arena = judging->arena;
    Check *check = judging->check;
    const char *tested = judging->base ? number_from(arena, judging->base->value) : NULL;
    uint64_t count = strtoull(judging->measure->value, NULL, 10), total = tested ? strtoull(tested, NULL, 10) : 0;
    if (judging->planned->threshold.percent && (!tested || *tested == '-' || (count && !total))) {
        check->outcome = CHECK_ERROR;
        check->message = "a percent needs a rows_tested_query that gives the number of rows tested";
        return;
    }
    check->unit = "rows";
    conclude_count(judging, count, total, tested ? share(judging, count, total) : text_counted(arena, count, "row"),
                   agreeing(arena, "is returned by the query", count));
}

static const char *instant_text(const Judging *judging, int64_t instant) {
    return judging->planned->masked ? MASKED_VALUE
                                    : text_format(judging->arena, "%s UTC", calendar_format(judging->arena, instant));
}

/* The length of time stands between `before` and `after`. It is floored to whole seconds, as Soda does. */
static void conclude_duration(const Judging *judging, int64_t micros, const char *before, const char *after) {
    Arena *arena = judging->arena;
    const TimeRule *time = &judging->planned->rule->time;
    if (time->unit >= MICROS_PER_MINUTE)
        micros -= (micros % MICROS_PER_SECOND + MICROS_PER_SECOND) % MICROS_PER_SECOND;
    const char *number = decimal_quotient(arena, whole(judging, micros), (uint64_t)time->unit);
    const char *unit = text_format(arena, " %ss", time->unit_name);
    const char *finding = text_format(arena, "%s %s%s%s", before, display(judging, number), unit, after);
    conclude(judging, number, finding, unit, false);
    round_value(judging);
    judging->check->message = text_replace(arena, judging->check->message, text_format(arena, " 1%s", unit),
                                           text_format(arena, " 1 %s", time->unit_name));
    judging->check->unit = unit + 1;
}

static void judge_age(const Judging *judging) {
    Arena *arena = judging->arena;
    const PlannedCheck *planned = judging->planned;
    if (!judging->measure->value) {
        bool is_freshness = planned->rule->kind == RULE_FRESHNESS;
        judging->check->outcome = is_freshness ? CHECK_FAILED : CHECK_PASSED;
        judging->check->message = is_freshness ? "there is no time to measure freshness by, so it cannot pass"
                                               : "0 rows have a time, so none is too old";
        return;
    }
    int64_t instant = strtoll(judging->measure->value, NULL, 10);
    conclude_duration(judging, planned->now - instant,
                      text_format(arena, "%s, %s, is", planned->subject, instant_text(judging, instant)),
                      instant > planned->now ? " old, which is in the future" : " old");
    if (instant > planned->now)
        judging->check->help = "times with no zone are taken as UTC, unless the column's timezone names another";
}

static void judge_latency(const Judging *judging) {
    if (!judging->measure->value) {
        judging->check->message = "0 rows have both times";
        return;
    }
    conclude_duration(judging, strtoll(judging->measure->value, NULL, 10),
                      text_format(judging->arena, "%s is", judging->planned->subject), "");
}

static void judge_deadline(const Judging *judging) {
    Arena *arena = judging->arena;
    const PlannedCheck *planned = judging->planned;
    const char *first = judging->measure->value, *newest = judging->base->value;
    const char *due = text_format(arena, "the load due by %s UTC", calendar_format(arena, planned->deadline));
    int64_t arrival = first ? strtoll(first, NULL, 10) : planned->now;
    /* A load for the day after supersedes it, and may have overwritten it. */
    bool on_time =
        first && (planned->by_date || arrival <= planned->deadline || strtoll(newest, NULL, 10) >= planned->next_day);
    int64_t late = (arrival - planned->deadline + MICROS_PER_MINUTE - 1) / MICROS_PER_MINUTE;
    late = on_time ? 0 : late < 1 ? 1 : late;
    const char *by = text_counted(arena, (uint64_t)late, "minute"), *finding = text_format(arena, "%s is there", due);
    if (!on_time && first)
        finding = text_format(arena, "%s came %s late, at %s", due, by, instant_text(judging, arrival));
    else if (!on_time)
        finding = text_format(arena, "%s has not come, %s on; %s%s", due, by,
                              newest ? "the newest value is " : "there is no value",
                              newest ? instant_text(judging, strtoll(newest, NULL, 10)) : "");
    judging->check->unit = "minutes";
    conclude(judging, whole(judging, late), finding, " minutes", true);
}

static void judge_schema(const Judging *judging) {
    Arena *arena = judging->arena;
    const PlannedCheck *planned = judging->planned;
    StringList differences = {0};
    LIST_EACH (fault, planned->faults)
        LIST_PUSH(arena, &differences, *fault);
    LIST_EACH (suspect, planned->suspects) {
        uint64_t cells = measure_of(judging->measures, suspect->wrong_cells)->tally.rows;
        if (cells)
            LIST_PUSH(arena, &differences,
                      text_format(arena, "\"%s\" has %s that %s %s", suspect->name, text_counted(arena, cells, "value"),
                                  agreeing(arena, "is not", cells), suspect->expected));
    }
    size_t count = differences.count;
    if (count > DIFFERENCES_NAMED) {
        differences.count = DIFFERENCES_NAMED;
        LIST_PUSH(arena, &differences, text_format(arena, "and %zu more", count - DIFFERENCES_NAMED));
    }
    if (planned->out_of_order)
        LIST_PUSH(arena, &differences, "the columns are not in the contract's order");
    Check *check = judging->check;
    check->value = whole(judging, (int64_t)count);
    check->unit = "columns";
    check->outcome = differences.count ? CHECK_FAILED : CHECK_PASSED;
    check->message = differences.count ? text_join(arena, differences, "; ") : "the columns are as declared";
}

static const char *first_error(const Measures *measures, const PlannedCheck *planned) {
    const Metric *const metrics[] = {planned->measure, planned->base, planned->offenders};
    for (size_t index = 0; index < COUNT_OF(metrics); index++)
        if (metrics[index] && measure_of(measures, metrics[index])->error)
            return measure_of(measures, metrics[index])->error;
    LIST_EACH (suspect, planned->suspects)
        if (measure_of(measures, suspect->wrong_cells)->error)
            return measure_of(measures, suspect->wrong_cells)->error;
    return NULL;
}

static void count_rows(const Judging *judging) {
    const PlannedCheck *planned = judging->planned;
    const Measure *offenders = measure_of(judging->measures, planned->offenders);
    if (!offenders)
        return;
    judging->check->counts_rows = true;
    judging->check->failed_rows =
        planned->offenders->keys.count ? offenders->tally.surplus_rows : offenders->tally.rows;
    judging->check->tested_rows = judging->base->tally.rows;
}

Check judge_check(Arena *arena, const PlannedCheck *planned, const Measures *measures, bool hide_causes) {
    static void (*const judges[])(const Judging *) = {
        [JUDGE_ROWS] = judge_rows,       [JUDGE_DUPLICATES] = judge_duplicates, [JUDGE_ROW_COUNT] = judge_row_count,
        [JUDGE_NUMBER] = judge_number,   [JUDGE_QUERY_ROWS] = judge_query_rows, [JUDGE_AGE] = judge_age,
        [JUDGE_LATENCY] = judge_latency, [JUDGE_DEADLINE] = judge_deadline,     [JUDGE_SCHEMA] = judge_schema,
    };
    const Rule *rule = planned->rule;
    Check check = {.id = planned->id,
                   .type = planned->type,
                   .column = planned->column ? planned->column->path : NULL,
                   .name = rule ? (rule->name ? rule->name : rule->description) : NULL,
                   .outcome = planned->outcome,
                   .skip_warns = planned->skip_warns,
                   .value = planned->value,
                   .message = planned->message,
                   .help = planned->help,
                   .filter = planned->filter};
    if (planned->judgement == JUDGED_ALREADY)
        return check;
    const char *error = first_error(measures, planned);
    if (error) {
        /* DuckDB quotes the values that it could not use. */
        size_t shown = hide_causes ? strcspn(error, "'\"0123456789") : strlen(error);
        check.outcome = CHECK_ERROR;
        check.message = text_format(arena, "the rule could not be measured: %.*s%s", (int)shown, error,
                                    error[shown] ? MASKED_VALUE : "");
        return check;
    }
    Judging judging = {
        arena, planned, measures, measure_of(measures, planned->measure), measure_of(measures, planned->base), &check};
    judges[planned->judgement](&judging);
    count_rows(&judging);
    return check;
}
