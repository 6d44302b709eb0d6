/* The public functions that make a result. */
#include "api/contracts.h"
#include "api/guard.h"
#include "api/stopwatch.h"
#include "check/verify.h"
#include "gate/gate.h"
#include "lint/lint.h"

typedef struct JobCall {
    Job job;
    bool (*work)(struct JobCall *call, Error *error);
    const troth_contract *contract;
    StringList paths;
    Options options;
    Arena *arena;   /* The result's. */
    Arena *passing; /* For what the result does not keep. */
    Result *result;
} JobCall;

/* An error outcome always comes with its cause, so that every report has something to show. */
static void explain_empty_run(Result *result) {
    CheckCounts counts = result_counts(result);
    if (counts.total != counts.by_outcome[CHECK_SKIPPED] || diagnostics_count(&result->diagnostics, SEVERITY_ERROR))
        return;
    diagnose(&result->diagnostics, SEVERITY_ERROR, "nothing-checked", (Span){0}, "nothing was checked: %s",
             counts.total ? "every rule was skipped" : "there is no rule to run");
}

static bool verify_sound(JobCall *call, ContractList contracts, Error *error) {
    if (contracts.count && !verify_contracts(call->result, contracts, &call->options.run, error))
        return false;
    explain_empty_run(call->result);
    return true;
}

static bool verify_loaded(JobCall *call, Error *error) {
    ContractList contracts = {0};
    LIST_PUSH(call->passing, &contracts, call->contract->model);
    return verify_sound(call, contracts, error);
}

static bool load_paths(LoadedContractList *out, JobCall *call, Error *error) {
    if (!call->paths.count)
        return FAIL(error, TROTH_BAD_USAGE, "no contract is named");
    return contracts_load(out, call->passing, call->paths, &call->options, call->job, &call->result->diagnostics,
                          error);
}

static bool verify_paths(JobCall *call, Error *error) {
    LoadedContractList loaded = {0};
    if (!load_paths(&loaded, call, error))
        return false;
    ContractList contracts = {0};
    LIST_EACH (contract, loaded)
        if (contract->sound)
            LIST_PUSH(call->passing, &contracts, contract->model);
    return verify_sound(call, contracts, error);
}

static bool gate_loaded(JobCall *call, Error *error) {
    return gate_batch(call->result, call->contract->model, &call->options.run, &call->options.gate, error);
}

static bool gate_paths(JobCall *call, Error *error) {
    LoadedContractList loaded = {0};
    if (!load_paths(&loaded, call, error))
        return false;
    if (loaded.count > 1)
        return FAIL(error, TROTH_BAD_USAGE, "a gate takes one contract, but %zu are named", loaded.count);
    return !loaded.count || !loaded.items->sound ||
           gate_batch(call->result, loaded.items->model, &call->options.run, &call->options.gate, error);
}

static bool lint_paths(JobCall *call, Error *error) {
    LoadedContractList loaded = {0};
    if (!load_paths(&loaded, call, error))
        return false;
    ContractList contracts = {0};
    LIST_EACH (contract, loaded) {
        ContractResult *entry = NEW(call->arena, ContractResult);
        entry->file = text_copy(call->arena, contract->path);
        LIST_PUSH(call->arena, &call->result->contracts, entry);
        if (contract->model)
            LIST_PUSH(call->passing, &contracts, contract->model);
    }
    lint_advice(contracts, &call->result->diagnostics);
    return true;
}

static bool make_result(void *context, Error *error) {
    JobCall *call = context;
    Stopwatch stopwatch = stopwatch_start();
    call->passing = arena_child(call->arena);
    call->result = result_new(call->arena, call->job);
    call->result->strict = call->options.strict;
    call->result->now = call->options.run.now;
    if (!call->work(call, error))
        return false;
    arena_free(call->passing);
    diagnostics_sort(&call->result->diagnostics);
    call->result->seconds = stopwatch_seconds(stopwatch);
    return true;
}

static troth_status run_job(troth_result **out, JobCall call, const troth_options *options, Error *error) {
    call.options = options_for_call(options);
    call.arena = arena_new();
    troth_status status = api_guard(call.arena, make_result, &call, error);
    *out = status == TROTH_OK ? call.result : NULL;
    if (status != TROTH_OK)
        arena_free(call.arena);
    return status;
}

static StringList borrow_paths(const char *const *paths, size_t count) {
    return (StringList){(const char **)paths, count, count};
}

troth_status troth_verify(troth_result **out, const troth_contract *contract, const troth_options *options,
                          troth_error *error) {
    return run_job(out, (JobCall){.job = JOB_VERIFY, .work = verify_loaded, .contract = contract}, options, error);
}

troth_status troth_verify_paths(troth_result **out, const char *const *paths, size_t count,
                                const troth_options *options, troth_error *error) {
    JobCall call = {.job = JOB_VERIFY, .work = verify_paths, .paths = borrow_paths(paths, count)};
    return run_job(out, call, options, error);
}

troth_status troth_lint(troth_result **out, const char *const *paths, size_t count, const troth_options *options,
                        troth_error *error) {
    JobCall call = {.job = JOB_LINT, .work = lint_paths, .paths = borrow_paths(paths, count)};
    return run_job(out, call, options, error);
}

troth_status troth_gate(troth_result **out, const troth_contract *contract, const troth_options *options,
                        troth_error *error) {
    return run_job(out, (JobCall){.job = JOB_GATE, .work = gate_loaded, .contract = contract}, options, error);
}

troth_status troth_gate_paths(troth_result **out, const char *const *paths, size_t count, const troth_options *options,
                              troth_error *error) {
    JobCall call = {.job = JOB_GATE, .work = gate_paths, .paths = borrow_paths(paths, count)};
    return run_job(out, call, options, error);
}
