/* Copying findings into a result, which outlives the contract and the data, with any secret taken out. */
#pragma once

#include "check/examine.h"

typedef struct Recorder {
    Result *result;
    const Contract *contract;
    ContractResult *entry;
    bool failures_warn;
} Recorder;

/* A copy, in which the contract's secrets are masked. NULL stays NULL. */
const char *without_secrets(Arena *arena, const Contract *contract, const char *text);

Recorder record_contract(Result *result, const Contract *contract, const RunOptions *options);
void record_dataset(const Recorder *recorder, const Session *session, const Subject *subject,
                    const Examination *examination);
/* If they were asked for. */
void record_queries(const Recorder *recorder, const Session *session);
/* The contract's own skipped rules, and an error if it promised nothing. */
void record_rest(const Recorder *recorder, const Session *session);
