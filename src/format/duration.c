#include "format/duration.h"

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const TimeUnit units[] = {
    {"year", "y yr yrs year years", 365 * MICROS_PER_DAY},
    {"month", "mo mon month months", 30 * MICROS_PER_DAY},
    {"week", "w wk wks week weeks", 7 * MICROS_PER_DAY},
    {"day", "d day days", MICROS_PER_DAY},
    {"hour", "h hr hrs hour hours", MICROS_PER_HOUR},
    {"minute", "m min mins minute minutes", MICROS_PER_MINUTE},
    {"second", "s sec secs second seconds", MICROS_PER_SECOND},
    {"millisecond", "ms milli millis millisecond milliseconds", MICROS_PER_SECOND / 1000},
    {"microsecond", "us microsecond microseconds", 1},
};

const TimeUnit *time_unit_find(const char *spelling, bool m_is_month) {
    if (m_is_month && text_equal_any_case(spelling, "m"))
        spelling = "month";
    for (size_t index = 0; index < COUNT_OF(units); index++)
        if (words_contain_any_case(units[index].spellings, spelling))
            return &units[index];
    return NULL;
}

/* One number and its unit. In ISO 8601 a unit is one letter. */
static bool parse_part(Duration *out, Arena *arena, const char **at, bool iso, bool m_is_month) {
    size_t digits = strspn(*at, "0123456789.");
    out->amount = text_slice(arena, *at, digits);
    *at += digits + strspn(*at + digits, " ");
    size_t letters = 0;
    while (isalpha((unsigned char)(*at)[letters]) && !(iso && letters))
        letters++;
    out->unit = time_unit_find(text_slice(arena, *at, letters), m_is_month);
    *at += letters + strspn(*at + letters, " ");
    return out->unit && decimal_is_valid(out->amount);
}

static Duration in_largest_unit(Arena *arena, int64_t micros) {
    const TimeUnit *unit = time_unit_find("day", false);
    while (micros % unit->micros)
        unit++;
    return (Duration){text_format(arena, "%" PRId64, micros / unit->micros), unit};
}

bool duration_parse(Duration *out, Arena *arena, const char *text, bool m_is_month) {
    const char *at = text_trim(arena, text);
    bool iso = toupper((unsigned char)*at) == 'P';
    at += iso;
    m_is_month |= iso;
    int64_t total = 0, micros;
    size_t parts = 0;
    for (; *at; parts++) {
        if (iso && toupper((unsigned char)*at) == 'T') {
            at++;
            m_is_month = false;
        }
        if (!parse_part(out, arena, &at, iso, m_is_month) || !decimal_times(&micros, out->amount, out->unit->micros) ||
            __builtin_add_overflow(total, micros, &total))
            return false;
        /* In 1h30m, the m can only be minutes. */
        m_is_month &= out->unit->micros >= MICROS_PER_DAY;
    }
    if (parts > 1)
        *out = in_largest_unit(arena, total);
    return parts > 0;
}
