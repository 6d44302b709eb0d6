#include "report/wording.h"

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

const char *verdict_word(CheckOutcome outcome) {
    static const char *const words[] = {[CHECK_PASSED] = "PASSED",
                                        [CHECK_SKIPPED] = "SKIPPED",
                                        [CHECK_WARNED] = "WARNED",
                                        [CHECK_FAILED] = "FAILED",
                                        [CHECK_ERROR] = "ERROR"};
    return words[outcome];
}

CheckOutcome run_verdict(const Result *result) {
    static const CheckOutcome verdicts[] = {[TROTH_PASSED] = CHECK_PASSED,
                                            [TROTH_WARNED] = CHECK_WARNED,
                                            [TROTH_FAILED] = CHECK_FAILED,
                                            [TROTH_ERROR] = CHECK_ERROR};
    return verdicts[result_outcome(result)];
}

static const char *lint_summary(Arena *arena, const Result *result) {
    StringList parts = {0};
    static const Severity order[] = {SEVERITY_ERROR, SEVERITY_WARNING};
    for (size_t index = 0; index < COUNT_OF(order); index++) {
        size_t count = diagnostics_count(&result->diagnostics, order[index]);
        if (count)
            LIST_PUSH(arena, &parts, text_counted(arena, count, severity_name(order[index])));
    }
    const char *found = parts.count ? text_join(arena, parts, " and ") : "no problems";
    if (!result->contracts.count)
        return found;
    return text_format(arena, "%s in %s", found, text_counted(arena, result->contracts.count, "contract"));
}

static const char *verify_summary(Arena *arena, const Result *result) {
    static const struct {
        CheckOutcome outcome;
        const char *phrase;
    } order[] = {{CHECK_FAILED, "failed"},
                 {CHECK_ERROR, "could not run"},
                 {CHECK_WARNED, "warned"},
                 {CHECK_SKIPPED, "skipped"},
                 {CHECK_PASSED, "passed"}};
    CheckCounts counts = result_counts(result);
    if (!counts.total)
        return "nothing was checked";
    size_t errors = diagnostics_count(&result->diagnostics, SEVERITY_ERROR);
    if (counts.total == counts.by_outcome[CHECK_PASSED] && !errors)
        return text_format(arena, "%s passed", text_counted(arena, counts.total, "check"));
    StringList parts = {0};
    for (size_t index = 0; index < COUNT_OF(order); index++) {
        size_t count = counts.by_outcome[order[index].outcome];
        if (count)
            LIST_PUSH(arena, &parts, text_format(arena, "%s %s", text_grouped(arena, count), order[index].phrase));
    }
    return text_format(
        arena, "%s: %s%s", text_counted(arena, counts.total, "check"), text_join(arena, parts, ", "),
        errors ? text_format(arena, "; %s kept the run from being complete", text_counted(arena, errors, "error"))
               : "");
}

const char *checks_summary(Arena *arena, const Result *result) {
    const char *summary = result->job == JOB_LINT ? lint_summary(arena, result) : verify_summary(arena, result);
    if (result->strict && result_outcome(result) == TROTH_WARNED)
        return text_format(arena, "%s; warnings fail under --strict", summary);
    return summary;
}

const char *gate_summary(Arena *arena, const GateResult *gate) {
    const char *rejected = gate->rejected_file
                               ? text_format(arena, "%s rejected to %s",
                                             text_counted(arena, gate->rejected_rows, "row"), gate->rejected_file)
                               : NULL;
    if (!gate->blocked_by)
        return text_format(arena, "%s accepted to %s, %s", text_counted(arena, gate->accepted_rows, "row"),
                           gate->accepted_file, rejected);
    if (!rejected)
        return text_format(arena, "%s; nothing was written", gate->blocked_by);
    return text_format(arena, "%s; no row was accepted, and %s lists %s", gate->blocked_by, gate->rejected_file,
                       text_counted(arena, gate->rejected_rows, "bad row"));
}

const char *run_summary(Arena *arena, const Result *result) {
    const char *summary = checks_summary(arena, result);
    if (!result->gate)
        return summary;
    return text_format(arena, "%s; %s%s", summary, result->gate->blocked_by ? "blocked: " : "",
                       gate_summary(arena, result->gate));
}

const char *lint_pointer(Arena *arena, const Result *result) {
    size_t count = diagnostics_count(&result->diagnostics, SEVERITY_WARNING);
    if (result->job == JOB_LINT || !count)
        return NULL;
    return text_format(arena, "`troth lint` has %s about the contract's wording",
                       text_counted(arena, count, "warning"));
}

const char *place_label(Arena *arena, const Place *place, bool with_column) {
    if (!place->file || !place->line)
        return place->file;
    if (with_column && place->column)
        return text_format(arena, "%s:%u:%u", place->file, place->line, place->column);
    return text_format(arena, "%s:%u", place->file, place->line);
}

const char *diagnostic_line(Arena *arena, const Diagnostic *diagnostic) {
    const char *line = diagnostic->message;
    if (diagnostic->place.file)
        line = text_format(arena, "%s: %s", place_label(arena, &diagnostic->place, true), line);
    return diagnostic->help ? text_format(arena, "%s; %s", line, diagnostic->help) : line;
}

const char *check_subject(Arena *arena, const Check *check) {
    if (check->dataset && check->column)
        return text_format(arena, "%s.%s", check->dataset, check->column);
    return check->dataset ? check->dataset : "contract";
}

const char *dataset_summary(Arena *arena, const DatasetResult *dataset) {
    if (!dataset->location)
        return "no data";
    StringList parts = {0};
    LIST_PUSH(arena, &parts, dataset->location);
    if (dataset->file_count > 1)
        LIST_PUSH(arena, &parts, text_counted(arena, dataset->file_count, "file"));
    LIST_PUSH(arena, &parts, dataset->read ? text_counted(arena, dataset->rows, "row") : "not read");
    if (dataset->read && dataset->blank_lines)
        LIST_PUSH(arena, &parts,
                  text_format(arena, "%s skipped", text_counted(arena, dataset->blank_lines, "blank line")));
    return text_join(arena, parts, ", ");
}

const char *contract_label(Arena *arena, const ContractResult *contract) {
    StringList parts = {0};
    if (contract->name || contract->id)
        LIST_PUSH(arena, &parts, contract->name ? contract->name : contract->id);
    if (contract->version)
        LIST_PUSH(arena, &parts, contract->version);
    return parts.count ? text_format(arena, "%s (%s)", contract->file, text_join(arena, parts, " ")) : contract->file;
}

const char *owner_label(Arena *arena, const ContractResult *contract) {
    if (contract->owner && contract->technical_owner && !text_equal(contract->owner, contract->technical_owner))
        return text_format(arena, "%s (technical: %s)", contract->owner, contract->technical_owner);
    return contract->owner ? contract->owner : contract->technical_owner;
}
