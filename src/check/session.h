/* One contract with its data open on an engine. */
#pragma once

#include "check/locate.h"
#include "check/subject.h"

/* What it takes to split the one dataset that is checked. */
typedef struct SplitNeeds {
    StringList writable;
    bool converted;
    StringList ordered_by; /* Names of columns. */
} SplitNeeds;

typedef struct Session {
    Arena *arena;
    const Contract *contract;
    const RunOptions *options;
    const SplitNeeds *split; /* NULL when only checking. */
    Engine *engine;
    SubjectList subjects; /* The datasets to check, then those that their rules lead to. */
    bool has_sensitive;
} Session;

/* Data that cannot be opened leaves its subject with a reason and no table. `split` may be NULL. */
bool session_open(Session *out, Arena *arena, const Contract *contract, Locator *locator, const SplitNeeds *split,
                  Error *error);
bool options_select(const RunOptions *options, const Dataset *dataset);
OnFailure options_on_failure(const RunOptions *options,
                             const Contract *contract); /* The user's, else the contract's. */
/* True if the error concerns one dataset, and the run can go on. */
bool error_is_local(const Error *error);
