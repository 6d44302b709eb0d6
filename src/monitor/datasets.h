/* The datasets that --data holds, when no contract names them. */
#pragma once

#include "check/options.h"
#include "engine/engine.h"

typedef struct FoundDataset {
    const char *name;
    const char *schema;   /* Of a database's table; otherwise NULL. */
    const char *label;    /* The name, after a schema other than the usual one. */
    const char *location; /* As --data would give it. */
    const DataFiles *files;
    const char *problem; /* Why it has no files. */
} FoundDataset;
typedef LIST(FoundDataset) FoundDatasetList;

typedef struct Finder {
    Arena *arena;
    const RunOptions *options;
    Scratch *scratch;
} Finder;

/* All the data as one dataset, or one table of a database. */
bool dataset_find_one(FoundDataset *out, const Finder *finder, Error *error);
/* Each data file and subfolder of a folder, and each table and view of a database. */
bool datasets_find_all(FoundDatasetList *out, const Finder *finder, Error *error);
/* An engine that can read them, which is closed with `arena`. */
bool datasets_open_engine(Engine **out, Arena *arena, const Finder *finder, Error *error);
