/* Dates and times in ISO 8601. An instant is microseconds since 1970-01-01 00:00 UTC. */
#pragma once

#include "base/text.h"

#define MICROS_PER_SECOND INT64_C(1000000)
#define MICROS_PER_MINUTE (60 * MICROS_PER_SECOND)
#define MICROS_PER_HOUR (60 * MICROS_PER_MINUTE)
#define MICROS_PER_DAY (24 * MICROS_PER_HOUR)

typedef struct Moment {
    int64_t micros; /* An instant, or the time since midnight. An offset, if written, is already taken off. */
    int32_t offset_minutes;
    bool has_date, has_time, has_offset;
} Moment;

/* False for a day that the calendar lacks. Years run from 1 to 9999. */
bool calendar_days(int32_t *days_since_1970, int year, int month, int day);
/* "2024-03-10", alone or followed by 'T' or a space and a time. */
bool calendar_parse(Moment *out, const char *text, size_t length);
/* "06:00", with optional seconds, fraction (cut to microseconds) and offset: Z, UTC, +02, +0200 or +02:00. */
bool calendar_parse_time(Moment *out, const char *text, size_t length);
/* "2024-03-10 12:00:00", with a fraction if there is one. */
char *calendar_format(Arena *arena, int64_t instant);
char *calendar_format_iso(Arena *arena, int64_t instant); /* "2024-03-10T12:00:00Z" */
int64_t calendar_day_start(int64_t instant);
