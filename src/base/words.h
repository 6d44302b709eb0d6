/* Small vocabularies, each written as one string with a space between words. */
#pragma once

#include "base/text.h"

/* `words` and `word` may be NULL. */
bool words_contain(const char *words, const char *word);
bool words_contain_any_case(const char *words, const char *word);
StringList words_split(Arena *arena, const char *words);
/* The word that `typed` is a near miss of, or NULL. */
const char *words_suggest(Arena *arena, const char *words, const char *typed);
