/* Regular expressions as contracts mean them: ECMA-262 style, unanchored, with `$` only at the very end and `\d`
 * for ASCII digits. Uses malloc, so workers may call it. */
#pragma once

#include "base/error.h"

typedef struct Pattern Pattern;               /* Immutable; threads share it. */
typedef struct PatternScratch PatternScratch; /* One for each thread that matches. */

typedef enum PatternMatch { PATTERN_NO, PATTERN_YES, PATTERN_UNDECIDED } PatternMatch;

bool pattern_compile(Pattern **out, const char *source, Error *error);
void pattern_free(Pattern *pattern);
bool pattern_is_valid(const char *source, Error *error);

PatternScratch *pattern_scratch_new(void); /* NULL when out of memory. */
void pattern_scratch_free(PatternScratch *scratch);
/* `text` is valid UTF-8. Undecided means that the pattern backtracks too much on it. */
PatternMatch pattern_search(const Pattern *pattern, PatternScratch *scratch, const char *text, size_t length);
/* The same for many, and faster. False, at once, if one is undecided. */
bool pattern_search_all(const Pattern *pattern, PatternScratch *scratch, const Slice *texts, size_t count,
                        PatternMatch *out);
