#include "check/verify.h"

#include "check/names.h"
#include "check/record.h"

static bool verify_contract(Result *result, Arena *arena, const Contract *contract, Locator *locator, Error *error) {
    Session session;
    if (!session_open(&session, arena, contract, locator, NULL, error))
        return false;
    Recorder recorder = record_contract(result, contract, locator->options);

    LIST_EACH (subject, session.subjects) {
        Examination examination;
        if (!(*subject)->checked)
            continue;
        if (!examine(&examination, &session, *subject, error))
            return false;
        record_dataset(&recorder, &session, *subject, &examination);
    }
    record_rest(&recorder, &session);
    record_queries(&recorder, &session);
    return true;
}

static bool selects_any(const RunOptions *options, const Contract *contract) {
    LIST_EACH (dataset, contract->datasets)
        if (options_select(options, *dataset))
            return true;
    return !options->datasets.count;
}

static bool verify_all(Result *result, Arena *arena, ContractList contracts, const RunOptions *options, Error *error) {
    Locator locator;

    if (!locator_start(&locator, arena, contracts, options, error))
        return false;
    if (!dataset_names_are_known(&locator, error))
        return false;
    LIST_EACH (contract, contracts) {
        if (!selects_any(options, *contract))
            continue;
        Arena *own = arena_child(arena);
        if (!verify_contract(result, own, *contract, &locator, error))
            return false;
        arena_free(own);
    }
    return data_names_were_used(&locator, error);
}

bool verify_contracts(Result *result, ContractList contracts, const RunOptions *options, Error *error) {
    Error own_error;
    Arena *arena = arena_child(result->arena);
    bool verified = !contracts.count || verify_all(result, arena, contracts, options, error ? error : &own_error);
    arena_free(arena);
    return verified;
}
