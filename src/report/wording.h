/* Phrases that every report words alike. They hold users' text as it is, for each format to escape. */
#pragma once

#include "check/result.h"

const char *severity_name(Severity severity);
/* How the run's outcome, or a check's, opens a line: "FAILED". */
const char *verdict_word(CheckOutcome outcome);
/* The run's outcome among those of checks, so that both are shown alike. */
CheckOutcome run_verdict(const Result *result);
/* "14 checks: 2 failed, 1 skipped, 11 passed", "1 error and 2 warnings in 3 contracts" */
const char *checks_summary(Arena *arena, const Result *result);
const char *gate_summary(Arena *arena, const GateResult *gate);
const char *run_summary(Arena *arena, const Result *result); /* Both. */
/* For a run of verify, the one line that stands for its contracts' warnings. NULL if there are none. */
const char *lint_pointer(Arena *arena, const Result *result);

/* "orders.yaml:18", or with the column "orders.yaml:18:22". NULL when there is no place. */
const char *place_label(Arena *arena, const Place *place, bool with_column);
/* "orders.yaml:18:22: message; help" */
const char *diagnostic_line(Arena *arena, const Diagnostic *diagnostic);
/* "orders.amount", "orders", or "contract" */
const char *check_subject(Arena *arena, const Check *check);
/* "orders.csv, 1,000 rows, 2 blank lines skipped" */
const char *dataset_summary(Arena *arena, const DatasetResult *dataset);
/* "orders.yaml (Orders 1.2.0)" */
const char *contract_label(Arena *arena, const ContractResult *contract);
/* "payments-team (technical: platform-team)". NULL if it has no owner. */
const char *owner_label(Arena *arena, const ContractResult *contract);
