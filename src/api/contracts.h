/* Contracts as the public functions load them: read, then checked for soundness. */
#pragma once

#include "api/options.h"

struct troth_contract {
    Arena *arena; /* Threads share a contract, so nothing is allocated here once it is loaded. */
    const Contract *model;
};

typedef struct LoadedContract {
    const char *path;
    const Contract *model; /* NULL when there is nothing to work with. */
    bool sound;            /* It is fit to run. */
} LoadedContract;
typedef LIST(LoadedContract) LoadedContractList;

/* Loads, once each, the contracts that the paths name or hold. They live in `arena`. Fails only when cancelled. */
bool contracts_load(LoadedContractList *out, Arena *arena, StringList paths, const Options *options, Job job,
                    Diagnostics *diagnostics, Error *error);
