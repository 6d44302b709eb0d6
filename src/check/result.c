#include "check/result.h"

Result *result_new(Arena *arena, Job job) {
    Result *result = NEW(arena, Result);
    *result = (Result){.arena = arena, .job = job, .diagnostics = {.arena = arena}};
    return result;
}

CheckCounts result_counts(const Result *result) {
    CheckCounts counts = {0};
    LIST_EACH (contract, result->contracts) {
        LIST_EACH (check, (*contract)->checks)
            counts.by_outcome[check->outcome]++;
        counts.total += (*contract)->checks.count;
    }
    return counts;
}

static troth_outcome lint_outcome(const Result *result) {
    LIST_EACH (diagnostic, result->diagnostics.list)
        if (text_equal((*diagnostic)->code, CODE_UNREADABLE))
            return TROTH_ERROR;
    if (diagnostics_count(&result->diagnostics, SEVERITY_ERROR))
        return TROTH_FAILED;
    return result->diagnostics.list.count ? TROTH_WARNED : TROTH_PASSED;
}

bool result_has_warning(const Result *result) {
    LIST_EACH (contract, result->contracts)
        LIST_EACH (check, (*contract)->checks)
            if (check->skip_warns || check->outcome == CHECK_WARNED)
                return true;
    return false;
}

troth_outcome result_outcome(const Result *result) {
    if (result->job == JOB_LINT)
        return lint_outcome(result);
    CheckCounts counts = result_counts(result);
    bool nothing_ran = counts.total == counts.by_outcome[CHECK_SKIPPED];
    if (nothing_ran || counts.by_outcome[CHECK_ERROR] || diagnostics_count(&result->diagnostics, SEVERITY_ERROR))
        return TROTH_ERROR;
    if (counts.by_outcome[CHECK_FAILED])
        return TROTH_FAILED;
    return result_has_warning(result) ? TROTH_WARNED : TROTH_PASSED;
}

int result_exit_status(const Result *result) {
    troth_outcome outcome = result_outcome(result);
    if (outcome == TROTH_ERROR)
        return 2;
    if (result->gate)
        return result->gate->blocked_by != NULL;
    return outcome == TROTH_FAILED || (outcome == TROTH_WARNED && result->strict);
}

const char *outcome_name(troth_outcome outcome) {
    static const char *const names[] = {"passed", "warned", "failed", "error"};
    return names[outcome];
}

const char *check_outcome_name(CheckOutcome outcome) {
    static const char *const names[] = {"passed", "skipped", "warned", "failed", "error"};
    return names[outcome];
}
