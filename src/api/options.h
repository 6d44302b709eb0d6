/* The options of troth.h. One table drives their parsing, their range checks and the program's help. */
#pragma once

#include "check/options.h"
#include "check/result.h"
#include "format/load.h"
#include "gate/options.h"

struct troth_options {
    Arena *arena; /* Holds the options themselves. */
    RunOptions run;
    GateOptions gate;
    bool draft_all;
    const char *draft_folder;
    VariableList variables;
    bool strict;
    bool now_given;
};
typedef struct troth_options Options;

#define JOB_BIT(job) (1U << (job))

typedef struct OptionSpec {
    const char *name;
    const char *value_name; /* NULL for a switch. */
    unsigned jobs;          /* JOB_BIT of each job that heeds it. */
    const char *help;
    /* `value` lives in the options' arena. Changes nothing on failure. A message is put after the option's name. */
    bool (*set)(Options *options, const char *value, Error *error);
} OptionSpec;

/* NULL past the last. */
const OptionSpec *option_at(size_t index);

/* For switches that are not in the table, such as the program's own. */
bool option_parse_switch(bool *out, const char *value, Error *error);

/* What one call works with: the options, or the defaults for NULL, with the clock read unless `now` was given. It
 * borrows their text. */
Options options_for_call(const troth_options *options);
