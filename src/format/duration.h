/* Lengths of time as contracts write them: 25h, 1.5 hours, 1h30m, PT1H30M, P1Y. A month is 30 days, a year 365. */
#pragma once

#include "base/text.h"

typedef struct TimeUnit {
    const char *name, *spellings;
    int64_t micros;
} TimeUnit;

/* In the unit that was written or, if there were several, the largest that measures it exactly. */
typedef struct Duration {
    const char *amount;
    const TimeUnit *unit;
} Duration;

/* A bare "m" means minutes, or with `m_is_month` months. NULL when unknown. */
const TimeUnit *time_unit_find(const char *spelling, bool m_is_month);
bool duration_parse(Duration *out, Arena *arena, const char *text, bool m_is_month);
