/* Renders a made-up result that has one of everything, with TEXT wherever a user's text can go.
 *
 * Usage: driver_report verify|strict|lint FORMAT TEXT [FLAGS] */
#include "check/result.h"

#include <stdio.h>
#include <stdlib.h>

static Place place_at(const char *text, uint32_t line) {
    return (Place){.file = text, .line = line, .column = 3, .excerpt = text, .excerpt_column = 1, .width = 1};
}

static Check *add_check(ContractResult *contract, Arena *arena, CheckOutcome outcome, const char *column,
                        const char *text) {
    uint32_t number = (uint32_t)contract->checks.count + 1;
    LIST_PUSH(arena, &contract->checks,
              (Check){.id = text_format(arena, "%s:%u", text, number),
                      .type = "invalid",
                      .dataset = "orders",
                      .column = column,
                      .outcome = outcome,
                      .message = text_format(arena, "said %s", text),
                      .source = place_at(text, number)});
    return &contract->checks.items[number - 1];
}

static void add_failure(ContractResult *contract, Arena *arena, const char *text) {
    Check *check = add_check(contract, arena, CHECK_FAILED, text, text);
    check->name = check->help = check->filter = text;
    check->value = "9007199254740993.10";
    check->counts_rows = true;
    check->failed_rows = 1004;
    check->tested_rows = 2000;
    LIST_PUSH(arena, &check->samples, (Sample){.file = text, .row = 3, .line = 4, .value = text, .note = text});
    LIST_PUSH(arena, &check->samples, (Sample){.file = text, .row = 11, .line = 12, .value = " padded"});
    LIST_PUSH(arena, &check->samples, (Sample){.file = text, .row = 20});
    LIST_PUSH(arena, &check->samples, (Sample){.value = ""});
}

static void add_run(ContractResult *contract, Arena *arena, const char *text) {
    contract->name = contract->version = contract->owner = text;
    DatasetResult dataset = {
        .name = "orders", .location = text, .file_count = 1, .read = true, .rows = 2000, .blank_lines = 2};
    LIST_PUSH(arena, &dataset.notes, text);
    LIST_PUSH(arena, &contract->datasets, dataset);
    LIST_PUSH(arena, &contract->queries, text_format(arena, "SELECT '%s'", text));
    add_check(contract, arena, CHECK_PASSED, "id", text);
    add_check(contract, arena, CHECK_SKIPPED, "city", text);
    add_check(contract, arena, CHECK_SKIPPED, "zip", text);
    add_check(contract, arena, CHECK_ERROR, NULL, text);
    add_check(contract, arena, CHECK_WARNED, "phone", text);
    add_failure(contract, arena, text);
}

static void add_diagnostic(Result *result, Severity severity, const char *code, const char *text) {
    Diagnostic *diagnostic = diagnose(&result->diagnostics, severity, code, (Span){0}, "said %s", text);
    diagnostic->help = text;
    diagnostic->place = place_at(text, 18);
}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    const char *text = argv[3];
    Arena *arena = arena_new();
    Result *result = result_new(arena, text_equal(argv[1], "lint") ? JOB_LINT : JOB_VERIFY);
    result->strict = text_equal(argv[1], "strict");
    ContractResult *contract = NEW(arena, ContractResult);
    contract->file = text;
    LIST_PUSH(arena, &result->contracts, contract);
    add_diagnostic(result, SEVERITY_WARNING, "no-owner", text);
    if (result->job == JOB_LINT)
        add_diagnostic(result, SEVERITY_ERROR, "unknown-key", text);
    else
        add_run(contract, arena, text);

    char *report;
    unsigned flags = argc > 4 ? (unsigned)strtoul(argv[4], NULL, 10) : 0;
    troth_status status = troth_result_render(&report, result, argv[2], flags, NULL);
    if (status == TROTH_OK)
        fputs(report, stdout);
    troth_text_free(report);
    troth_result_free(result);
    return status != TROTH_OK;
}
