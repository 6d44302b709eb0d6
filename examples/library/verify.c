/* Checks one file against one contract, and prints the JSON report.
 *
 *     cc verify.c -ltroth -o verify && ./verify contract.yaml data.csv */
#include <stdio.h>
#include <troth.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: verify CONTRACT DATA\n", stderr);
        return 2;
    }
    troth_error error = {TROTH_NO_MEMORY, "out of memory"};
    troth_options *options = troth_options_new();
    troth_contract *contract = NULL;
    troth_result *result = NULL;
    char *report = NULL;

    bool checked = options && troth_options_set(options, "data", argv[2], &error) == TROTH_OK &&
                   troth_contract_load(&contract, argv[1], options, &error) == TROTH_OK &&
                   troth_verify(&result, contract, options, &error) == TROTH_OK &&
                   troth_result_render(&report, result, "json", 0, &error) == TROTH_OK;
    if (checked)
        fputs(report, stdout);
    else
        fprintf(stderr, "%s\n", error.message);
    int status = checked ? troth_result_exit_status(result) : 2;

    troth_text_free(report);
    troth_result_free(result);
    troth_contract_free(contract);
    troth_options_free(options);
    return status;
}
