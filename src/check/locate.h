/* Which data each dataset is checked against: what --data names, or else the contract's server. */
#pragma once

#include "base/name_index.h"
#include "check/options.h"

typedef struct NamedPath {
    const char *name, *path;
} NamedPath;

typedef struct Locator {
    Arena *arena;
    ContractList contracts;
    const RunOptions *options;
    Scratch *scratch;
    LIST(NamedPath) named;
    StringList unnamed;
    StringList used_names; /* In lower case: those of `named` that are no dataset's, but that a rule leads to. */
    size_t dataset_count;
    NameIndex found; /* By location, so that standard input is read once. */
} Locator;

typedef struct Location {
    const char *path; /* NULL when nothing says where the data is. */
    const char *format;
    const char *schema;
    const char *note;
    TextOptions text;
    const char *rival; /* Beside `path` in a folder, and named so like it that neither can be chosen. */
} Location;

bool dataset_is_named(const Dataset *dataset, const char *name);

bool locator_start(Locator *out, Arena *arena, ContractList contracts, const RunOptions *options, Error *error);
/* `contract` is NULL for a dataset that only a rule names. Without a path, `error` says what would give one. */
Location locate_dataset(const Locator *locator, const Contract *contract, const Dataset *dataset, Error *error);
bool locator_find_files(const DataFiles **out, Locator *locator, const Location *location, Error *error);
