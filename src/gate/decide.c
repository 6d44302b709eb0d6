#include "gate/decide.h"

#include "base/decimal.h"
#include "check/record.h"
#include "check/threshold.h"
#include "engine/export.h"

/* A chain of rows that each refer to the one before needs a scan for each link. */
enum { MOST_ORPHAN_ROUNDS = 50 };

typedef struct OwnReference {
    size_t check;
    RowSet *rows;
} OwnReference;
typedef LIST(OwnReference) OwnReferenceList;

bool failure_belongs_to_rows(const PlannedCheck *planned, const Check *check) {
    if (!planned->offenders || !check->failed_rows)
        return false;
    if (planned->judgement == JUDGE_SCHEMA)
        return !planned->faults.count && !planned->out_of_order;
    /* A rule can also fail for too few such rows. */
    const Tier *tier = planned->threshold.tiers;
    const Tier *broken_by_none = threshold_broken(&planned->threshold, "0");
    bool too_many = !tier->outside && tier->upper.number && decimal_compare_text(check->value, tier->upper.number) >= 0;
    return too_many || !broken_by_none || broken_by_none->level != LEVEL_FAIL;
}

static const char *fault_of(Arena *arena, const PlannedCheck *planned) {
    static const char *const faults[] = {[JUDGE_DUPLICATES] = "has the same key as another row",
                                         [JUDGE_AGE] = "is older than may be kept",
                                         [JUDGE_LATENCY] = "took too long",
                                         [JUDGE_SCHEMA] = "has a value that is not of its column's type"};
    return planned->judgement == JUDGE_ROWS ? text_join(arena, planned->faults, " or ") : faults[planned->judgement];
}

static RowSet *add_reason(const Deciding *deciding, const PlannedCheck *planned) {
    Arena *arena = deciding->session->arena;
    const char *text = text_format(arena, "%s: %s", planned->id, fault_of(arena, planned));
    return verdicts_add_reason(deciding->verdicts, arena, without_secrets(arena, deciding->session->contract, text));
}

static void reject(const Deciding *deciding, RowSet *reason_rows, const RowSet *rows) {
    if (!row_set_add_all(reason_rows, rows) || !row_set_add_all(deciding->verdicts->rejected, rows))
        arena_exhausted(deciding->session->arena);
}

static const Tally *offenders_of(const Deciding *deciding, const PlannedCheck *planned) {
    return &measure_of(&deciding->examination->measures, planned->offenders)->tally;
}

static bool is_about_broken_rows(const Deciding *deciding, const PlannedCheck *planned) {
    return !planned->rule && planned->offenders &&
           text_equal(planned->offenders->condition, deciding->subject->table->is_broken);
}

void reject_broken_rows(const Deciding *deciding) {
    LIST_EACH (planned, deciding->examination->plan->checks) {
        if (!is_about_broken_rows(deciding, *planned) || !offenders_of(deciding, *planned)->rows)
            continue;
        reject(deciding, add_reason(deciding, *planned), offenders_of(deciding, *planned)->marked);
        deciding->verdicts->any_broken = true;
    }
}

/* A row whose parent was just rejected would be an orphan among the accepted ones, which breaks the rule again. */
static bool reject_new_orphans(const Deciding *deciding, OwnReferenceList references, Error *error) {
    Session *session = deciding->session;
    const RowSet *rejected = deciding->verdicts->rejected;
    PlanOptions options = {
        .now = session->options->now,
        .kept = text_format(session->arena, "NOT " SQL_IS_MARKED "(%s)", deciding->subject->table->position)};
    const Plan *whole = plan_build(session->engine, deciding->subject, session->subjects, &options);
    Plan plan = {.subject = deciding->subject};
    LIST_EACH (reference, references)
        LIST_PUSH(session->arena, &plan.metrics, (Metric *)whole->checks.items[reference->check]->offenders);
    for (int round = 0; round < MOST_ORPHAN_ROUNDS; round++) {
        Measures measures = {0};
        uint64_t before = row_set_count(rejected);
        if (!measure_plan(&measures, session->engine, &plan, (MeasureOptions){.keeps_all = true}, error))
            return false;
        for (size_t index = 0; index < plan.metrics.count; index++) {
            const Measure *measure = measure_of(&measures, plan.metrics.items[index]);
            if (measure->error)
                return FAIL(error, TROTH_BAD_QUERY, "%s", measure->error);
            reject(deciding, references.items[index].rows, measure->tally.marked);
        }
        if (row_set_count(rejected) == before)
            return true;
    }
    return FAIL(
        error, TROTH_BAD_DATA,
        "rejecting a row leaves a chain of %d or more rows that refer to it; mend the orphans that verify shows",
        MOST_ORPHAN_ROUNDS);
}

bool reject_failed_rows(const Deciding *deciding, Error *error) {
    Arena *arena = deciding->session->arena;
    const Plan *plan = deciding->examination->plan;
    KeyRuleList key_rules = {0};
    OwnReferenceList references = {0};
    for (size_t index = 0; index < plan->checks.count; index++) {
        const PlannedCheck *planned = plan->checks.items[index];
        const Check *check = &deciding->examination->checks[index];
        if (check->outcome != CHECK_FAILED || !failure_belongs_to_rows(planned, check))
            continue;
        RowSet *rows = add_reason(deciding, planned);
        const Tally *tally = offenders_of(deciding, planned);
        if (tally->keys.count)
            LIST_PUSH(arena, &key_rules, (KeyRule){tally->sharers, rows});
        else
            reject(deciding, rows, tally->marked);
        if (planned->refers_to_own_rows)
            LIST_PUSH(arena, &references, (OwnReference){index, rows});
        deciding->verdicts->any_broken |= is_about_broken_rows(deciding, planned);
    }
    /* Orphans go first, so that none wins among duplicates; and again, in case a parent lost. */
    bool has_references = references.count > 0;
    return (!has_references || reject_new_orphans(deciding, references, error)) &&
           (!key_rules.count || (reject_duplicates(deciding, key_rules, error) &&
                                 (!has_references || reject_new_orphans(deciding, references, error))));
}
