/* The program's commands. Each is one file, and one row of the table in command.c. */
#pragma once

#include "check/result.h"

enum { EXIT_CANNOT_CHECK = 2 };

struct Invocation;

/* What a command gives in place of a report. */
typedef struct Product {
    const char *text;    /* May be NULL. */
    StringList failures; /* Of parts of the work. */
    bool stands_alone;   /* The text is true even if the command then failed. */
} Product;

typedef struct Command {
    const char *name;
    Job job; /* Chooses its options. */
    const char *operands, *summary;
    const char *description, *examples; /* Whole lines. */
    troth_status (*run)(troth_result **out, const char *const *operands, size_t count, const troth_options *options,
                        troth_error *error);
    /* In place of `run`, for a command that makes no report. */
    bool (*produce)(Product *out, const struct Invocation *invocation, troth_error *error);
} Command;

extern const Command verify_command, lint_command, gate_command, draft_command;

/* Each gives NULL when there is none. */
const Command *command_at(size_t index);
const Command *command_find(const char *name);
