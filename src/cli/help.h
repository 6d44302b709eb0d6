/* The text of --help, made from the tables of commands and flags. */
#pragma once

#include "cli/command.h"

/* Of the whole program if `command` is NULL. */
const char *help_text(Arena *arena, const Command *command);
