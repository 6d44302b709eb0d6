#include "check/verify.h"

#include "base/suggest.h"
#include "check/record.h"

static bool promises_something(const Dataset *dataset) {
    LIST_EACH (rule, dataset->rules)
        if ((*rule)->kind != RULE_UNSUPPORTED && (*rule)->kind != RULE_PROSE)
            return true;
    return dataset->columns.count > 0;
}

static bool verify_contract(Result *result, Arena *arena, const Contract *contract, Locator *locator,
                            StringList *used_names, Error *error) {
    Session session;
    if (!session_open(&session, arena, contract, locator, used_names, error))
        return false;
    Recorder recorder = record_contract(result, contract, locator->options);
    bool anything_checked = false;
    LIST_EACH (subject, session.subjects) {
        Examination examination;
        if (!(*subject)->checked)
            continue;
        if (!examine(&examination, &session, *subject, error))
            return false;
        record_dataset(&recorder, &session, *subject, &examination);
        anything_checked |= promises_something((*subject)->dataset);
    }
    record_rest(&recorder, &session);
    if (!anything_checked)
        diagnose(&result->diagnostics, SEVERITY_ERROR, "nothing-to-check", (Span){.file = contract->file},
                 "no checks were run: the contract declares no column, and no rule that data can show");
    return true;
}

static bool selects_any(const RunOptions *options, const Contract *contract) {
    LIST_EACH (dataset, contract->datasets)
        if (options_select(options, *dataset))
            return true;
    return !options->datasets.count;
}

/* A mistyped name must not leave the user thinking that its data was checked. */
static bool names_a_dataset(Arena *arena, ContractList contracts, const char *flag, const char *name, Error *error) {
    StringList names = {0};
    LIST_EACH (contract, contracts) {
        LIST_EACH (dataset, (*contract)->datasets) {
            if (dataset_is_named(*dataset, name))
                return true;
            LIST_PUSH(arena, &names, (*dataset)->name);
        }
    }
    const char *close = suggest(name, names.items, names.count);
    const char *hint =
        close ? text_format(arena, "did you mean \"%s\"?", close)
              : text_format(arena, "there are: %s", text_shorten(arena, text_join(arena, names, ", "), 200));
    return FAIL(error, TROTH_BAD_USAGE, "%s names \"%s\", which is no dataset; %s", flag, name, hint);
}

static bool verify_all(Result *result, Arena *arena, ContractList contracts, const RunOptions *options, Error *error) {
    Locator locator;
    StringList used_names = {0};
    if (!locator_start(&locator, arena, contracts, options, error))
        return false;
    LIST_EACH (name, options->datasets)
        if (!names_a_dataset(arena, contracts, "--dataset", *name, error))
            return false;
    LIST_EACH (contract, contracts) {
        if (!selects_any(options, *contract))
            continue;
        Arena *own = arena_child(arena);
        if (!verify_contract(result, own, *contract, &locator, &used_names, error))
            return false;
        arena_free(own);
    }
    LIST_EACH (named, locator.named)
        if (!text_listed(used_names, text_lower(arena, named->name)) &&
            !names_a_dataset(arena, contracts, "--data", named->name, error))
            return false;
    return true;
}

bool verify_contracts(Result *result, ContractList contracts, const RunOptions *options, Error *error) {
    Error own_error;
    Arena *arena = arena_child(result->arena);
    bool verified = !contracts.count || verify_all(result, arena, contracts, options, error ? error : &own_error);
    arena_free(arena);
    return verified;
}
