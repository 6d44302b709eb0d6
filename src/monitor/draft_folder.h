/* A folder of warn-only drafts, one for each dataset. */
#pragma once

#include "monitor/datasets.h"

typedef struct DraftListener {
    troth_drafted callback; /* May be NULL. */
    void *context;
} DraftListener;

/* Makes the folder if need be. It goes on past a dataset that cannot be read. */
bool draft_folder(const char *folder, const Finder *finder, DraftListener listener, Error *error);
