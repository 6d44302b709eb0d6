/* One contract with its data open on an engine. */
#pragma once

#include "check/locate.h"
#include "check/subject.h"

typedef struct Session {
    Arena *arena;
    const Contract *contract;
    const RunOptions *options;
    Engine *engine;
    SubjectList subjects; /* The datasets to check, then those that their rules lead to. */
    bool has_sensitive;
} Session;

/* Data that cannot be opened leaves its subject with a reason and no table. Names from --data that the contract's rules
 * use are added to `used_names`, which lives in the locator's arena. */
bool session_open(Session *out, Arena *arena, const Contract *contract, Locator *locator, StringList *used_names,
                  Error *error);
bool options_select(const RunOptions *options, const Dataset *dataset);
/* True if the error concerns one dataset, and the run can go on. */
bool error_is_local(const Error *error);
