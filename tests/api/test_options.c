#include "support/unit.h"

#include "api/options.h"

#include <string.h>

static int open_options(void **state) {
    *state = troth_options_new();
    return *state ? 0 : -1;
}

static int close_options(void **state) {
    troth_options_free(*state);
    return 0;
}

static void set(Options *options, const char *name, const char *value) {
    assert_int_equal(troth_options_set(options, name, value, NULL), TROTH_OK);
}

static void values_are_read_in_their_units(void **state) {
    Options *options = *state;
    set(options, "memory-limit", "64MB");
    assert_int_equal(options->run.memory_limit, 64 << 20);
    set(options, "memory-limit", "1.5 gb");
    assert_int_equal(options->run.memory_limit, 3 << 29);
    set(options, "delimiter", "\\t");
    assert_int_equal(options->run.text.delimiter, '\t');
    set(options, "on-failure", "warn");
    assert_int_equal(options->run.on_failure, ON_FAILURE_WARN);
    set(options, "now", "1970-01-01T02:00:01+02:00");
    assert_int_equal(options_for_call(options).run.now, 1000000);
}

static void repeated_options_add_and_a_variable_keeps_its_last_value(void **state) {
    Options *options = *state;
    char borrowed[] = "NA";
    set(options, "null", borrowed);
    borrowed[0] = 'X';
    set(options, "null", "-");
    assert_int_equal(options->run.text.nulls.count, 2);
    assert_string_equal(options->run.text.nulls.items[0], "NA");
    set(options, "set", "day=1");
    set(options, "set", "day=a=b");
    assert_int_equal(options->variables.count, 1);
    assert_string_equal(options->variables.items[0].value, "a=b");
}

static void a_wrong_value_is_refused_by_name_and_changes_nothing(void **state) {
    static const char *const wrong[][2] = {{"samples", "-1"},
                                           {"samples", "10001"},
                                           {"samples", "5x"},
                                           {"samples", ""},
                                           {"samples", NULL},
                                           {"threads", "0"},
                                           {"memory-limit", "64"},
                                           {"memory-limit", "0MB"},
                                           {"memory-limit", "MB"},
                                           {"now", "yesterday"},
                                           {"now", "2026-02-30"},
                                           {"encoding", "no-such-encoding"},
                                           {"encoding", ""},
                                           {"delimiter", ";;"},
                                           {"delimiter", "\""},
                                           {"decimal", "x"},
                                           {"thousands", "7"},
                                           {"set", "novalue"},
                                           {"set", "=1"},
                                           {"strict", "yes"},
                                           {"on-failure", "pass"},
                                           {"data", ""},
                                           {"memory-limit", "99999999999999999999GB"}};
    Options *options = *state;
    Options before;
    memcpy(&before, options, sizeof before);
    for (size_t index = 0; index < COUNT_OF(wrong); index++) {
        troth_error error;
        assert_int_equal(troth_options_set(options, wrong[index][0], wrong[index][1], &error), TROTH_BAD_USAGE);
        assert_non_null(strstr(error.message, wrong[index][0]));
        assert_memory_equal(options, &before, sizeof before);
    }
}

static void options_that_contradict_each_other_are_refused(void **state) {
    set(*state, "decimal", ",");
    assert_int_equal(troth_options_set(*state, "thousands", ",", NULL), TROTH_BAD_USAGE);
    set(*state, "where", "a > 1");
    assert_int_equal(troth_options_set(*state, "where", "b > 1", NULL), TROTH_BAD_USAGE);
}

static void a_mistyped_name_gets_a_suggestion(void **state) {
    troth_error error;
    assert_int_equal(troth_options_set(*state, "memory_limit", "1GB", &error), TROTH_BAD_USAGE);
    assert_string_equal(error.message, "unknown option \"memory_limit\"; did you mean \"memory-limit\"?");
}

static void a_lack_of_memory_is_a_status(void **state) {
    Options *options = *state;
    size_t allocation = 1;
    for (;; allocation++) {
        arena_fail_after(options->arena, allocation);
        troth_status status = troth_options_set(options, "set", "day=1", NULL);
        if (status == TROTH_OK)
            break;
        assert_int_equal(status, TROTH_NO_MEMORY);
        assert_int_equal(options->variables.count, 0);
    }
    assert_true(allocation > 1);
}

#define OPTIONS_TEST(test) cmocka_unit_test_setup_teardown(test, open_options, close_options)

int main(void) {
    const struct CMUnitTest tests[] = {
        OPTIONS_TEST(values_are_read_in_their_units),
        OPTIONS_TEST(repeated_options_add_and_a_variable_keeps_its_last_value),
        OPTIONS_TEST(a_wrong_value_is_refused_by_name_and_changes_nothing),
        OPTIONS_TEST(options_that_contradict_each_other_are_refused),
        OPTIONS_TEST(a_mistyped_name_gets_a_suggestion),
        OPTIONS_TEST(a_lack_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
