/* From the command line to what was asked for. */
#pragma once

#include "cli/command.h"
#include "report/report.h"

typedef enum ColorChoice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct Invocation {
    Arena *arena;
    const Command *command; /* NULL if none is named, or an unknown one. */
    StringList operands;
    StringList data; /* Each value of --data, which the report must not overwrite. */
    troth_options *options;
    const ReportFormat *format; /* NULL for the terminal's. */
    const char *output;         /* NULL for standard output. */
    ColorChoice color;
    bool verbose, help, version;
} Invocation;

typedef struct Flag {
    const char *name;
    const char *value_name; /* NULL for a switch. */
    const char *help;
    bool (*set)(Invocation *invocation, const char *value, Error *error); /* NULL for an option of the library. */
} Flag;
typedef LIST(Flag) FlagList;

/* The library's options that the command heeds, then the program's own. `command` may be NULL. */
FlagList flags_of(Arena *arena, const Command *command);

/* Reads on after a mistake, so that even then the format and the inputs are known; `error` gets the first. */
bool arguments_parse(Invocation *invocation, int count, char **arguments, Error *error);
