/* From data to the text of a first contract. */
#pragma once

#include "monitor/datasets.h"

typedef struct DraftRequest {
    const FoundDataset *dataset;
    const char *id;
    const char *folder; /* Where the contract will be, which exists. NULL leaves the data's path as it was given. */
    bool warn_only;
} DraftRequest;

/* The text lives in `arena`, and so does an engine. */
bool draft_dataset(const char **out, Arena *arena, const Finder *finder, const DraftRequest *request, Error *error);
