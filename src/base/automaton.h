/* A plain pattern as a table with one step for each byte. It takes no branch on the text, and steps through several
 * values at once, which makes it several times as fast as PCRE2's machine code on the short values of a column. */
#pragma once

#include "base/pattern.h"

typedef struct Automaton Automaton;

/* NULL if the pattern is not plain enough, or memory is short. Release it with free. */
Automaton *automaton_new(const char *valid_source);
/* Gives PATTERN_UNDECIDED for a value whose answer depends on a character beyond ASCII. */
void automaton_search(const Automaton *automaton, const Slice *texts, size_t count, PatternMatch *out);
