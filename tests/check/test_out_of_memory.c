/* Running out of memory at any point of a run ends it cleanly. Under the sanitizers this also shows that nothing leaks.
 * Every run starts DuckDB, so only a sample of the points is tried unless TROTH_SOAK is set. */
#include "support/unit.h"

#include "check/verify.h"
#include "format/load.h"
#include "gate/gate.h"

#include <dirent.h>
#include <stdlib.h>

typedef struct Attempt {
    Arena *arena;
    const Contract *contract;
    const GateOptions *gate; /* NULL to verify. */
    troth_outcome outcome;
} Attempt;

static void run(void *context) {
    Attempt *attempt = context;
    Result *result = result_new(attempt->arena, attempt->gate ? JOB_GATE : JOB_VERIFY);
    RunOptions options = {.samples = DEFAULT_SAMPLES, .memory_limit = DEFAULT_MEMORY_LIMIT};
    ContractList contracts = {.items = &attempt->contract, .count = 1};
    Error error;
    assert_true(attempt->gate ? gate_batch(result, attempt->contract, &options, attempt->gate, &error)
                              : verify_contracts(result, contracts, &options, &error));
    attempt->outcome = result_outcome(result);
}

static size_t entries_in(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    assert_non_null(folder);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void sweep(Arena *arena, const GateOptions *gate) {
    Diagnostics diagnostics = {.arena = arena};
    Attempt attempt = {.gate = gate};
    attempt.contract = contract_read_file(arena, "examples/payments/contract.yaml", &(LoadOptions){0}, &diagnostics);
    size_t descriptors = entries_in("/proc/self/fd"), failures = 0;
    for (size_t count = 1, ended = false; !ended; count += getenv("TROTH_SOAK") ? 1 : 23) {
        attempt.arena = arena_new();
        arena_fail_after(attempt.arena, count);
        ended = arena_guard(attempt.arena, run, &attempt);
        failures += !ended;
        arena_free(attempt.arena);
        assert_int_equal(entries_in("/proc/self/fd"), descriptors);
    }
    assert_true(failures > 10);
    assert_int_equal(attempt.outcome, TROTH_FAILED);
}

static void verify_ends_cleanly(void **state) {
    sweep(*state, NULL);
}

static void the_gate_ends_cleanly_and_leaves_no_partial_file(void **state) {
    const char *folder;
    Error error;
    assert_true(scratch_folder(&folder, scratch_new(*state, NULL), &error));
    sweep(*state, &(GateOptions){.accept = text_format(*state, "%s/good.parquet", folder),
                                 .reject = text_format(*state, "%s/bad.csv", folder)});
    assert_int_equal(entries_in(folder), 4); /* With . and .. */
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(verify_ends_cleanly),
                                       UNIT_TEST(the_gate_ends_cleanly_and_leaves_no_partial_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
