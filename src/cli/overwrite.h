/* Keeps --output from destroying what the run reads. */
#pragma once

#include "cli/arguments.h"

/* By identity, so links and other spellings of a path count. False if either is not there. */
bool same_file(const char *left, const char *right);
/* Fails if the output is a contract or data that the command line names, or data that such a contract names. It works
 * this out before the run, since a run that is stopped or refused still writes a report. */
bool overwrite_check(const Invocation *invocation, Error *error);
