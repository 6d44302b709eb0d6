/* Handing the end of a run to the user: the report, the causes on standard error, and the exit status. */
#pragma once

#include "cli/arguments.h"

int deliver_result(const Invocation *invocation, const Result *result);
/* A run that gave no result still gets a report in the format asked for, so that a program that reads it finds an
 * error and not the last run's pass. */
int deliver_failure(const Invocation *invocation, const Error *error);
