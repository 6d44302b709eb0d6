/* The formats that a contract can ask for by name. */
#pragma once

#include "base/list.h"

/* A format is a pattern, a list of values or a range of numbers, so every engine can check it. */
typedef struct NamedFormat {
    const char *name;
    const char *description; /* Completes "is not ...": "an email address". */
    const char *pattern;
    const char *const *values;
    size_t value_count;
    const char *minimum, *maximum;
} NamedFormat;

/* Also takes other spellings, in any case: "url", "ISO-4217". NULL when unknown. */
const NamedFormat *named_format_find(const char *name);
StringList named_format_names(Arena *arena);
