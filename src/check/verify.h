/* Checking data against contracts. */
#pragma once

#include "check/options.h"
#include "check/result.h"

/* Adds a ContractResult for each contract, all of which are sound. A foreign key may lead from one to another. Data
 * that cannot be read goes into the result; this fails only on bad usage, cancellation or a fault of the system. */
bool verify_contracts(Result *result, ContractList contracts, const RunOptions *options, Error *error);
