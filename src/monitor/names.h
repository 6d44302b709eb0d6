/* What the words of a column's name suggest about its values. */
#pragma once

#include "base/text.h"

typedef enum Hint {
    HINT_IDENTIFIER,
    HINT_CODE, /* Digits that are not a quantity, such as a postcode. */
    HINT_CATEGORY,
    HINT_OPEN_SET, /* New values are to be expected, however few there are now. */
    HINT_MEASURE,  /* It may have a fraction, even if none has yet. */
    HINT_UNSIGNED,
    HINT_SIGNED,
    HINT_FLAG,
    HINT_PERSON,
    HINT_PERSONAL,
    HINT_ABOUT, /* It tells of something, and does not hold it: email_verified. */
    HINT_OPTIONAL
} Hint;

/* In lower case, split at punctuation, digits and changes of case. `name` may be NULL. */
StringList name_words(Arena *arena, const char *name);
/* Whether a word, or its singular, is in the vocabulary, which has a space between its words. */
bool word_among(const char *word, const char *vocabulary);
bool name_has_word(StringList words, const char *vocabulary);
bool name_hints(StringList words, Hint hint);
/* Only the last word counts, which in English says what the thing is: order_status, but status_message. */
bool name_ends_as(StringList words, Hint hint);
