/* A proposal as a commented ODCS 3.1 contract. */
#pragma once

#include "monitor/proposal.h"

typedef struct DraftHeading {
    const char *id, *dataset;
    const char *path;   /* From the contract to the data. NULL if that cannot be read again. */
    const char *format; /* As --data-format spells it. */
    const char *schema; /* Of a database's table. */
    StringList notes;   /* Whole lines for the opening comment. */
    bool warn_only;
} DraftHeading;

const char *odcs_draft_write(Arena *arena, const DraftHeading *heading, const DatasetProposal *proposal);
