/* Reading a contract of any format into the model. */
#pragma once

#include "base/error.h"
#include "contract/contract.h"

typedef struct LoadOptions {
    VariableList variables;
    int64_t now;      /* For ${soda.NOW}. */
    bool sealed;      /* No access to files or the environment. */
    bool for_linting; /* The environment is not read, and a variable with no value is left for run time. */
} LoadOptions;

/* Both report every problem found. They return NULL only when there is nothing to work with, and otherwise as much of
 * the contract as could be read; it is fit to run only if they added no error. The contract lives in `arena`. */
Contract *contract_read_file(Arena *arena, const char *path, const LoadOptions *options, Diagnostics *diagnostics);
Contract *contract_read_text(Arena *arena, const SourceFile *file, const LoadOptions *options,
                             Diagnostics *diagnostics);

/* Adds `path` itself or, for a folder, the contracts under it in order of name. Other YAML and JSON files there are
 * passed over, but a broken file that may be a contract is not. A folder with none is an error. */
void contract_paths_find(StringList *paths, Arena *arena, const char *path, Diagnostics *diagnostics);
