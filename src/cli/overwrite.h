/* Keeps --output from destroying what the run reads. */
#pragma once

#include "cli/arguments.h"

/* By identity, so links and other spellings of a path count. False if either is not there. */
bool same_file(const char *left, const char *right);
/* Before the run, with no `result`, fails if the output is a contract or data that the command line names. After it,
 * fails if it is data that the run read, as a contract's server may name it. */
bool overwrite_check(const Invocation *invocation, const Result *result, Error *error);
