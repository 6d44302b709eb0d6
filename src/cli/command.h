/* The program's commands. Each is one file, and one row of the table in command.c. */
#pragma once

#include "check/result.h"

enum { EXIT_CANNOT_CHECK = 2 };

struct Invocation;

typedef struct Command {
    const char *name;
    Job job; /* Chooses its options. */
    const char *operands, *summary;
    const char *description, *examples; /* Whole lines. */
    troth_status (*run)(troth_result **out, const char *const *operands, size_t count, const troth_options *options,
                        troth_error *error);
    /* In place of `run`, for a command that makes no report and writes its own output. Sets the exit status. */
    bool (*perform)(int *status, const struct Invocation *invocation, Error *error);
} Command;

extern const Command draft_command;
extern const Command verify_command, lint_command;

/* Each gives NULL when there is none. */
const Command *command_at(size_t index);
const Command *command_find(const char *name);
