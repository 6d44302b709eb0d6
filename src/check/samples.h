/* Reading again the few rows that a report shows. */
#pragma once

#include "check/measure.h"

typedef struct SampleOptions {
    size_t count;
    /* Whether any dataset that a query can reach has a sensitive column. A query's values are then masked, except under
     * the name of a column of the dataset that is not. */
    bool mask_queries;
} SampleOptions;

/* Gives samples to those of `checks`, which match the plan's one for one, that did not pass. */
bool samples_fetch(Check *checks, Engine *engine, const Plan *plan, const Measures *measures,
                   const SampleOptions *options, Error *error);
