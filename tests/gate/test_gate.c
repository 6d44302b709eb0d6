/* troth_gate and troth_gate_paths, as another program would call them. */
#include "support/unit.h"

#include "base/scratch.h"
#include "base/text.h"
#include "troth.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Files {
    const char *contract, *data, *accepted, *rejected;
} Files;

static const char *path_in(Scratch *scratch, const char *ending, const char *content) {
    const char *path;
    Error error;
    assert_true(scratch_path(&path, scratch, ending, &error));
    if (content) {
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fputs(content, file);
        assert_int_equal(fclose(file), 0);
    }
    return path;
}

static Files files_in(Arena *arena) {
    Scratch *scratch = scratch_new(arena, NULL);
    return (Files){path_in(scratch, ".yaml", "dataset: a/b/data\ncolumns: [{name: id, checks: [duplicate: {}]}]\n"),
                   path_in(scratch, ".csv", "id,price\n0870,19.90\n0870,1\n"), path_in(scratch, ".csv", NULL),
                   path_in(scratch, ".jsonl", NULL)};
}

static troth_options *options_for(const Files *files, const char *name, const char *value) {
    const char *const pairs[][2] = {
        {"data", files->data}, {"accept", files->accepted}, {"reject", files->rejected}, {name, value}};
    troth_options *options = troth_options_new();
    for (size_t index = 0; index < COUNT_OF(pairs); index++)
        assert_int_equal(troth_options_set(options, pairs[index][0], pairs[index][1], NULL), TROTH_OK);
    return options;
}

static void assert_file_holds(const char *path, const char *expected) {
    char content[256] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_true(fread(content, 1, sizeof content - 1, file) > 0);
    fclose(file);
    assert_string_equal(content, expected);
}

static void a_batch_is_split_and_the_result_outlives_the_contract(void **state) {
    Files files = files_in(*state);
    troth_options *options = options_for(&files, "keep", "first");
    troth_contract *contract;
    troth_result *result;
    assert_int_equal(troth_contract_load(&contract, files.contract, NULL, NULL), TROTH_OK);
    assert_int_equal(troth_gate(&result, contract, options, NULL), TROTH_OK);
    troth_contract_free(contract);
    troth_options_free(options);

    assert_int_equal(troth_result_outcome(result), TROTH_FAILED);
    assert_int_equal(troth_result_exit_status(result), 0);
    assert_file_holds(files.accepted, "id,price\n0870,19.90\n");
    assert_file_holds(files.rejected, "{\"id\":\"0870\",\"price\":\"1\",\"_troth_row\":2,"
                                      "\"_troth_reasons\":\"data.id.duplicate: has the same key as another row\"}\n");
    troth_result_free(result);
}

static void a_blocked_batch_leaves_no_accepted_file(void **state) {
    Files files = files_in(*state);
    troth_options *options = options_for(&files, "max-rejected", "5%");
    troth_result *result;
    assert_int_equal(troth_gate_paths(&result, &files.contract, 1, options, NULL), TROTH_OK);
    assert_int_equal(troth_result_exit_status(result), 1);
    assert_int_equal(access(files.accepted, F_OK), -1);
    assert_int_equal(access(files.rejected, F_OK), 0);
    troth_result_free(result);
    troth_options_free(options);
}

static void the_input_is_refused_as_an_output(void **state) {
    Files files = files_in(*state);
    files.accepted = files.data;
    troth_options *options = options_for(&files, "keep", "first");
    troth_result *result;
    assert_int_equal(troth_gate_paths(&result, &files.contract, 1, options, NULL), TROTH_BAD_USAGE);
    assert_null(result);
    assert_file_holds(files.data, "id,price\n0870,19.90\n0870,1\n");
    troth_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_batch_is_split_and_the_result_outlives_the_contract),
        UNIT_TEST(a_blocked_batch_leaves_no_accepted_file),
        UNIT_TEST(the_input_is_refused_as_an_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
