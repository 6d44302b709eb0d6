/* Regular expressions as contracts mean them: ECMA-262 style, unanchored, with `$` only at the very end and `\d`
 * for ASCII digits. Uses malloc, so workers may call it. */
#pragma once

#include "base/error.h"

typedef struct Pattern Pattern;               /* Immutable; threads share it. */
typedef struct PatternScratch PatternScratch; /* One for each thread that matches. */

typedef enum PatternMatch { PATTERN_NO, PATTERN_YES, PATTERN_TOO_COSTLY } PatternMatch;

bool pattern_compile(Pattern **out, const char *source, Error *error);
void pattern_free(Pattern *pattern);
bool pattern_is_valid(const char *source, Error *error);

PatternScratch *pattern_scratch_new(void); /* NULL when out of memory. */
void pattern_scratch_free(PatternScratch *scratch);
/* `text` is valid UTF-8. */
PatternMatch pattern_search(const Pattern *pattern, PatternScratch *scratch, const char *text, size_t length);
