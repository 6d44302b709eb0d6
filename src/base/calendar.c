#include "base/calendar.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

/* Negative unless both characters are digits. */
static inline int two_digits(const char *text) {
    unsigned tens = (unsigned char)text[0] - (unsigned)'0', ones = (unsigned char)text[1] - (unsigned)'0';
    return tens > 9 || ones > 9 ? -1000000 : (int)(tens * 10 + ones);
}

bool calendar_days(int32_t *days_since_1970, int year, int month, int day) {
    static const short days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    enum { DAYS_BEFORE_1970 = 719162 };
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1)
        return false;
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (day > days_before[month] - days_before[month - 1] + (leap && month == 2))
        return false;
    int past = year - 1;
    *days_since_1970 = past * 365 + past / 4 - past / 100 + past / 400 + days_before[month - 1] + (leap && month > 2) +
                       day - 1 - DAYS_BEFORE_1970;
    return true;
}

static bool parse_offset(Moment *moment, const char *at, const char *end) {
    at += *at == ' ';
    size_t length = (size_t)(end - at);
    moment->has_offset = true;
    if ((length == 1 && (*at == 'Z' || *at == 'z')) || (length == 3 && memcmp(at, "UTC", 3) == 0))
        return true;
    if ((length != 3 && length != 5 && !(length == 6 && at[3] == ':')) || (*at != '+' && *at != '-'))
        return false;
    int hours = two_digits(at + 1), minutes = length > 3 ? two_digits(end - 2) : 0;
    if (hours < 0 || hours > 18 || minutes < 0 || minutes > 59)
        return false;
    moment->offset_minutes = (hours * 60 + minutes) * (*at == '-' ? -1 : 1);
    moment->micros -= moment->offset_minutes * MICROS_PER_MINUTE;
    return true;
}

static const char *parse_fraction(Moment *moment, const char *at, const char *end) {
    const char *first = at;
    for (int64_t worth = MICROS_PER_SECOND / 10; at < end && *at >= '0' && *at <= '9'; at++, worth /= 10)
        moment->micros += (*at - '0') * worth;
    return at == first ? NULL : at;
}

static inline bool add_time(Moment *moment, const char *at, const char *end) {
    if (end - at < 5 || at[2] != ':')
        return false;
    int hour = two_digits(at), minute = two_digits(at + 3), second = 0;
    at += 5;
    if (end - at >= 3 && *at == ':') {
        second = two_digits(at + 1);
        at += 3;
        if (at < end && (*at == '.' || *at == ','))
            at = parse_fraction(moment, at + 1, end);
    }
    if (!at || (unsigned)hour > 23 || (unsigned)minute > 59 || (unsigned)second > 59)
        return false;
    moment->has_time = true;
    moment->micros += ((hour * 60 + minute) * 60 + second) * MICROS_PER_SECOND;
    return at == end || parse_offset(moment, at, end);
}

bool calendar_parse(Moment *out, const char *text, size_t length) {
    int32_t days;
    if (length < 10 || text[4] != '-' || text[7] != '-' ||
        !calendar_days(&days, two_digits(text) * 100 + two_digits(text + 2), two_digits(text + 5),
                       two_digits(text + 8)))
        return false;
    *out = (Moment){.micros = days * MICROS_PER_DAY, .has_date = true};
    if (length == 10)
        return true;
    return (text[10] == ' ' || text[10] == 'T' || text[10] == 't') && add_time(out, text + 11, text + length);
}

bool calendar_parse_time(Moment *out, const char *text, size_t length) {
    *out = (Moment){0};
    if (!add_time(out, text, text + length))
        return false;
    out->micros -= calendar_day_start(out->micros);
    return true;
}

int64_t calendar_day_start(int64_t instant) {
    return instant - (instant % MICROS_PER_DAY + MICROS_PER_DAY) % MICROS_PER_DAY;
}

char *calendar_format(Arena *arena, int64_t instant) {
    int64_t fraction = (instant % MICROS_PER_SECOND + MICROS_PER_SECOND) % MICROS_PER_SECOND;
    time_t seconds = (time_t)((instant - fraction) / MICROS_PER_SECOND);
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return text_format(arena, "%04d-%02d-%02d %02d:%02d:%02d%s", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,
                       parts.tm_hour, parts.tm_min, parts.tm_sec,
                       fraction ? text_format(arena, ".%06" PRId64, fraction) : "");
}

char *calendar_format_iso(Arena *arena, int64_t instant) {
    return text_format(arena, "%sZ", text_replace(arena, calendar_format(arena, instant), " ", "T"));
}
