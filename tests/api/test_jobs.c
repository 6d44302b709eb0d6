/* troth.h as another program would use it. Under the sanitizers these also show who owns what. */
#include "support/unit.h"

#include "troth.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define PAYMENTS "examples/payments/contract.yaml"
#define ODCS_HEAD "apiVersion: v3.1.0\nkind: DataContract\nid: payments\nversion: 1.0.0\nstatus: active\n"

static troth_options *options_with(const char *name, const char *value) {
    troth_options *options = troth_options_new();
    assert_int_equal(troth_options_set(options, name, value, NULL), TROTH_OK);
    return options;
}

static void assert_report_has(const troth_result *result, const char *format, const char *text) {
    char *report;
    assert_int_equal(troth_result_render(&report, result, format, 0, NULL), TROTH_OK);
    assert_non_null(strstr(report, text));
    troth_text_free(report);
}

static void a_result_outlives_its_contract_and_options(void **state) {
    (void)state;
    troth_options *options = options_with("data", "examples/payments/payments.csv");
    troth_contract *contract;
    troth_result *result;
    assert_int_equal(troth_contract_load(&contract, PAYMENTS, NULL, NULL), TROTH_OK);
    assert_int_equal(troth_verify(&result, contract, options, NULL), TROTH_OK);
    troth_contract_free(contract);
    troth_options_free(options);

    assert_int_equal(troth_result_outcome(result), TROTH_FAILED);
    assert_int_equal(troth_result_exit_status(result), 1);
    static const char *const formats[] = {"terminal", "json", "junit", "markdown", "sarif", "html"};
    for (size_t index = 0; index < sizeof formats / sizeof *formats; index++)
        assert_report_has(result, formats[index], "-4500.00");
    char *report;
    assert_int_equal(troth_result_render(&report, result, "pdf", 0, NULL), TROTH_BAD_USAGE);
    assert_null(report);
    troth_result_free(result);
}

static void a_contract_outlives_its_text_and_variables(void **state) {
    (void)state;
    char *text = strdup("dataset: a/b/payments\nvariables: {LEAST: {default: 1}}\ncolumns: []\n"
                        "checks:\n  - row_count:\n      threshold:\n        must_be_greater_than: ${var.LEAST}\n");
    troth_options *options = options_with("set", "LEAST=100");
    troth_contract *contract;
    assert_int_equal(troth_contract_parse(&contract, text, strlen(text), "inline", options, NULL), TROTH_OK);
    free(text);
    troth_options_free(options);

    options = options_with("data", "examples/payments/payments.csv");
    troth_result *result;
    assert_int_equal(troth_verify(&result, contract, options, NULL), TROTH_OK);
    assert_int_equal(troth_result_outcome(result), TROTH_FAILED);
    assert_report_has(result, "terminal", "inline:");
    troth_result_free(result);
    troth_options_free(options);
    troth_contract_free(contract);
}

static void a_contract_from_memory_reaches_no_file(void **state) {
    (void)state;
    static const char text[] = ODCS_HEAD "servers: [{server: a, type: local, format: csv, path: "
                                         "examples/payments/payments.csv}]\n"
                                         "schema: [{name: payments, properties: [{name: amount}]}]\n";
    troth_contract *contract;
    troth_result *result;
    assert_int_equal(troth_contract_parse(&contract, text, strlen(text), "inline", NULL, NULL), TROTH_OK);
    troth_status status = troth_verify(&result, contract, NULL, NULL);
    assert_true(status == TROTH_BAD_USAGE || (status == TROTH_OK && troth_result_outcome(result) == TROTH_ERROR));
    troth_result_free(result);
    troth_contract_free(contract);
}

static void an_invalid_contract_is_refused_with_its_place(void **state) {
    (void)state;
    static const char text[] = ODCS_HEAD "schema:\n  - name: a\n    properties:\n      - {name: b, requird: true}\n";
    troth_contract *contract;
    troth_error error;
    assert_int_equal(troth_contract_parse(&contract, text, strlen(text), "inline", NULL, &error), TROTH_BAD_CONTRACT);
    assert_null(contract);
    assert_non_null(strstr(error.message, "inline:9:19: "));
    assert_int_equal(troth_contract_parse(&contract, NULL, 0, PAYMENTS, NULL, NULL), TROTH_BAD_CONTRACT);
    assert_int_equal(troth_contract_load(&contract, "absent.yaml", NULL, &error), TROTH_BAD_CONTRACT);
    assert_non_null(strstr(error.message, "absent.yaml"));
}

static bool stop_at_once(void *calls, const char *activity, double fraction) {
    (void)activity, (void)fraction;
    ++*(int *)calls;
    return false;
}

static void a_cancelled_job_has_no_result(void **state) {
    (void)state;
    int calls = 0;
    troth_options *options = troth_options_new();
    troth_options_on_progress(options, stop_at_once, &calls);
    troth_result *result;
    assert_int_equal(troth_verify_paths(&result, (const char *[]){PAYMENTS}, 1, options, NULL), TROTH_CANCELLED);
    assert_null(result);
    assert_int_equal(calls, 1);
    troth_options_free(options);
}

static void a_job_needs_a_path(void **state) {
    (void)state;
    troth_result *result;
    assert_int_equal(troth_lint(&result, NULL, 0, NULL, NULL), TROTH_BAD_USAGE);
    assert_null(result);
    troth_result_free(NULL);
    troth_contract_free(NULL);
    troth_options_free(NULL);
    troth_text_free(NULL);
}

static void *verify_and_render(void *contract) {
    troth_result *result;
    char *report = NULL;
    bool rendered = troth_verify(&result, contract, NULL, NULL) == TROTH_OK &&
                    troth_result_render(&report, result, "json", 0, NULL) == TROTH_OK;
    troth_result_free(result);
    return rendered ? report : NULL;
}

static void threads_share_a_contract(void **state) {
    (void)state;
    enum { THREADS = 4 };
    troth_contract *contract;
    assert_int_equal(troth_contract_load(&contract, PAYMENTS, NULL, NULL), TROTH_OK);
    char *alone = verify_and_render(contract);
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++)
        assert_int_equal(pthread_create(&threads[index], NULL, verify_and_render, contract), 0);
    for (int index = 0; index < THREADS; index++) {
        void *report;
        pthread_join(threads[index], &report);
        assert_string_equal(report, alone);
        troth_text_free(report);
    }
    troth_text_free(alone);
    troth_contract_free(contract);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_outlives_its_contract_and_options),
        cmocka_unit_test(a_contract_outlives_its_text_and_variables),
        cmocka_unit_test(a_contract_from_memory_reaches_no_file),
        cmocka_unit_test(an_invalid_contract_is_refused_with_its_place),
        cmocka_unit_test(a_cancelled_job_has_no_result),
        cmocka_unit_test(a_job_needs_a_path),
        cmocka_unit_test(threads_share_a_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
