/* Dates and times spelled by a JDK pattern, such as dd/MM/yyyy HH:mm, as a column's `format` gives it. */
#pragma once

#include "base/calendar.h"
#include "base/error.h"

typedef struct TimePattern TimePattern; /* Immutable; threads share it. */

/* Fails, naming the letter, on a pattern that cannot be read. */
bool time_pattern_compile(TimePattern **out, Arena *arena, const char *pattern, Error *error);
bool time_pattern_has_date(const TimePattern *pattern);
bool time_pattern_has_time(const TimePattern *pattern);
/* The whole text must match. */
bool time_pattern_parse(Moment *out, const TimePattern *pattern, const char *text, size_t length);
