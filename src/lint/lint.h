/* Faults that show in the model, whatever the format. */
#pragma once

#include "contract/contract.h"

/* Errors that make a contract unfit to run, such as an impossible range. Runs before data is checked, too. */
void lint_soundness(const Contract *contract, Diagnostics *diagnostics);
/* Warnings about contracts, each by itself and taken together: no owner, dangling references, rival claims. */
void lint_advice(ContractList contracts, Diagnostics *diagnostics);
