/* The data that a gate splits, from choosing it to seeing that it has not changed. */
#pragma once

#include "check/examine.h"
#include "gate/output.h"

#include <sys/stat.h>

typedef struct Batching {
    const Contract *contract;
    RunOptions options; /* Naming the one dataset. */
    Locator locator;
    DataFormat format;
    bool reads_standard_input;
    bool was_rejected; /* It is rows that an earlier gate set aside. */
    StringList paths;
    LIST(struct stat) states; /* Of those, before they were read. */
} Batching;

/* Chooses the dataset and finds its files. Data that is not there is left for the session to report. */
bool batch_find(Batching *out, Arena *arena, const Contract *contract, const RunOptions *options, Error *error);
/* Fails if the output is the contract, the batch or other data of the session. */
bool batch_spares_inputs(const Batching *batch, const Session *session, const Output *output, Error *error);
/* What a contract says of a whole batch, such as its size, does not apply to the few rows that were rejected from one.
 */
void batch_excuse_whole_rules(const Subject *subject, const Examination *examination);
bool batch_is_unchanged(const Batching *batch, Error *error);
