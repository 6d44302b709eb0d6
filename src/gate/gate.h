/* Splitting a batch into the rows that keep a contract and those that break it. */
#pragma once

#include "check/options.h"
#include "check/result.h"
#include "gate/options.h"

/* Checks one dataset of a sound contract, as verify_contracts does, writes the files, and fills in `result->gate`. */
bool gate_batch(Result *result, const Contract *contract, const RunOptions *options, const GateOptions *gate_options,
                Error *error);
