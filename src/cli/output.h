/* Where the program's text goes. */
#pragma once

#include "base/error.h"

/* True if the descriptor leads to a terminal that understands escape sequences. */
bool output_is_terminal(int descriptor);
/* True if what goes to standard output and to standard error ends up in one place. */
bool output_is_merged(void);
/* To the file, or to standard output for NULL. Fails unless every byte was taken. */
bool output_write(const char *path, const char *text, Error *error);
/* One line on standard error. */
void output_complain(Arena *arena, const char *message);
