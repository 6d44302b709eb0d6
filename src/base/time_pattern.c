#include "base/time_pattern.h"

#include <string.h>
#include <strings.h>

typedef enum Part {
    YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY,
    HOUR,
    CLOCK_HOUR,
    HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    OFFSET,
    PART_COUNT
} Part;

typedef enum StepKind { STEP_LITERAL, STEP_NUMBER, STEP_NAME, STEP_OFFSET, STEP_OPTIONAL } StepKind;

typedef struct Step {
    StepKind kind;
    Part part;
    char literal;
    int fewest, most;    /* Digits; or for a name its length, 0 being the whole name. */
    int lowest, highest; /* Of a number's value. */
    size_t skip_to;      /* The step after an optional section. */
} Step;

struct TimePattern {
    LIST(Step) steps;
    unsigned parts; /* A bit for each Part that it holds. */
};

/* What a text has said so far. */
typedef struct Parts {
    int value[PART_COUNT];
    unsigned given;
} Parts;

/* Matching backtracks over optional sections, so their count is bounded. */
enum { LONGEST_PATTERN = 128, MOST_SECTIONS = 8, FRACTION_DIGITS = 9 };

static const struct Letter {
    const char *letters;
    Part part;
    int most_digits, lowest, highest;
} letters[] = {
    {"yuY", YEAR, 4, 0, 9999},
    {"ML", MONTH, 2, 1, 12},
    {"d", DAY, 2, 1, 31},
    {"D", DAY_OF_YEAR, 3, 1, 366},
    {"E", WEEKDAY, 0, 0, 0},
    {"H", HOUR, 2, 0, 23},
    {"k", HOUR, 2, 1, 24},
    {"h", CLOCK_HOUR, 2, 1, 12},
    {"K", CLOCK_HOUR, 2, 0, 11},
    {"a", HALF_DAY, 0, 0, 0},
    {"m", MINUTE, 2, 0, 59},
    {"s", SECOND, 2, 0, 59},
    {"S", FRACTION, FRACTION_DIGITS, 0, 999999999},
    {"XxZzO", OFFSET, 0, 0, 0},
};

static const char *const *const names[PART_COUNT] = {
    [MONTH] = (const char *const[]){"January", "February", "March", "April", "May", "June", "July", "August",
                                    "September", "October", "November", "December", NULL},
    [WEEKDAY] =
        (const char *const[]){"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", NULL},
    [HALF_DAY] = (const char *const[]){"AM", "PM", NULL},
};

static bool has(unsigned parts, Part part) {
    return parts >> part & 1;
}

static const struct Letter *find_letter(char character) {
    for (size_t index = 0; index < COUNT_OF(letters); index++)
        if (strchr(letters[index].letters, character))
            return &letters[index];
    return NULL;
}

static Step step_for(const struct Letter *letter, int repeats) {
    Step step = {STEP_NUMBER, letter->part, 0, repeats, repeats, letter->lowest, letter->highest, 0};
    if (letter->part == OFFSET) {
        step.kind = STEP_OFFSET;
    } else if (!letter->most_digits || (letter->part == MONTH && repeats > 2)) {
        step.kind = STEP_NAME;
        step.most = repeats > 3 || letter->part == HALF_DAY ? 0 : 3;
    } else if (letter->part == YEAR && repeats != 2) {
        step.fewest = step.most = 4;
    } else if (letter->part != YEAR && letter->part != FRACTION) {
        step.most = letter->most_digits;
    }
    return step;
}

static bool add_letters(TimePattern *pattern, Arena *arena, const char **at, const char *text, Error *error) {
    char character = **at;
    int repeats = (int)strspn(*at, (const char[]){character, '\0'});
    *at += repeats;
    /* People write YYYY-MM-DD and mean the day of the month. */
    const struct Letter *letter = find_letter((char)(character == 'D' && strchr(text, 'M') ? 'd' : character));
    if (!letter)
        return FAIL(error, TROTH_BAD_CONTRACT,
                    "the letter '%c' of the date format \"%s\" is not supported; put plain text in single quotes",
                    character, text);
    Step step = step_for(letter, repeats);
    if (step.kind == STEP_NUMBER && step.fewest > letter->most_digits)
        return FAIL(error, TROTH_BAD_CONTRACT, "the date format \"%s\" has too many of the letter '%c'", text,
                    character);
    if (has(pattern->parts, letter->part) && !strchr(text, '['))
        return FAIL(error, TROTH_BAD_CONTRACT,
                    "the date format \"%s\" gives the letter '%c' twice; months are MM and minutes are mm", text,
                    character);
    pattern->parts |= 1U << letter->part;
    LIST_PUSH(arena, &pattern->steps, step);
    return true;
}

/* Compiles to the end of the text or of the optional section that *at is in. */
static bool add_steps(TimePattern *pattern, Arena *arena, const char **at, const char *text, Error *error) {
    bool quoted = false;
    while (**at && (quoted || **at != ']')) {
        char character = **at;
        if (character == '\'' && (*at)[1] != '\'') {
            quoted = !quoted;
            ++*at;
        } else if (!quoted && character == '[') {
            size_t opening = pattern->steps.count;
            LIST_PUSH(arena, &pattern->steps, (Step){.kind = STEP_OPTIONAL});
            ++*at;
            if (!add_steps(pattern, arena, at, text, error))
                return false;
            *at += **at == ']';
            pattern->steps.items[opening].skip_to = pattern->steps.count;
        } else if (!quoted && (character | ' ') >= 'a' && (character | ' ') <= 'z') {
            if (!add_letters(pattern, arena, at, text, error))
                return false;
        } else {
            LIST_PUSH(arena, &pattern->steps, (Step){.kind = STEP_LITERAL, .literal = character});
            *at += character == '\'' ? 2 : 1;
        }
    }
    return !quoted || FAIL(error, TROTH_BAD_CONTRACT, "the date format \"%s\" has a quote that is not closed", text);
}

static size_t count_sections(const char *text) {
    size_t sections = 0;
    for (; *text; text++)
        sections += *text == '[';
    return sections;
}

bool time_pattern_compile(TimePattern **out, Arena *arena, const char *pattern, Error *error) {
    *out = NULL;
    if (strlen(pattern) > LONGEST_PATTERN || count_sections(pattern) > MOST_SECTIONS)
        return FAIL(error, TROTH_BAD_CONTRACT, "a date format may have %d characters and %d optional sections at most",
                    LONGEST_PATTERN, MOST_SECTIONS);
    if (strchr(pattern, '%'))
        return FAIL(error, TROTH_BAD_CONTRACT,
                    "the date format \"%s\" is in the style of strftime; write it like yyyy-MM-dd HH:mm:ss", pattern);
    TimePattern *compiled = NEW(arena, TimePattern);
    const char *at = pattern;
    if (!add_steps(compiled, arena, &at, pattern, error))
        return false;
    if (*at)
        return FAIL(error, TROTH_BAD_CONTRACT, "the date format \"%s\" has a ']' with no '[' before it", pattern);
    if (!time_pattern_has_date(compiled) && !time_pattern_has_time(compiled))
        return FAIL(error, TROTH_BAD_CONTRACT, "the date format \"%s\" names no part of a date or a time", pattern);
    *out = compiled;
    return true;
}

static bool has_date(unsigned parts) {
    return has(parts, YEAR) || has(parts, MONTH) || has(parts, DAY) || has(parts, DAY_OF_YEAR);
}

static bool has_time(unsigned parts) {
    return has(parts, HOUR) || has(parts, CLOCK_HOUR) || has(parts, MINUTE) || has(parts, SECOND);
}

bool time_pattern_has_date(const TimePattern *pattern) {
    return has_date(pattern->parts);
}

bool time_pattern_has_time(const TimePattern *pattern) {
    return has_time(pattern->parts);
}

static void give(Parts *parts, Part part, int value) {
    parts->value[part] = value;
    parts->given |= 1U << part;
}

static int count_digits(const char *at, const char *end, int most) {
    int count = 0;
    while (count < most && at + count < end && at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

static int digits_value(const char *at, int count) {
    int value = 0;
    while (count--)
        value = value * 10 + (*at++ - '0');
    return value;
}

/* Each read_ function returns where its part ends, or NULL if the text does not hold it. */
static const char *read_number(Parts *parts, const Step *step, const char *at, int digits) {
    int value = digits_value(at, digits);
    if (digits < step->fewest || value < step->lowest || value > step->highest)
        return NULL;
    for (int place = digits; step->part == FRACTION && place < FRACTION_DIGITS; place++)
        value *= 10;
    give(parts, step->part, step->part == YEAR && digits == 2 ? 2000 + value : value);
    return at + digits;
}

static const char *read_name(Parts *parts, const Step *step, const char *at, const char *end) {
    for (int index = 0; names[step->part][index]; index++) {
        const char *name = names[step->part][index];
        size_t length = step->most ? (size_t)step->most : strlen(name);
        if ((size_t)(end - at) >= length && strncasecmp(at, name, length) == 0) {
            give(parts, step->part, index + 1);
            return at + length;
        }
    }
    return NULL;
}

static const char *read_offset(Parts *parts, const char *at, const char *end) {
    give(parts, OFFSET, 0);
    if (at < end && *at == 'Z')
        return at + 1;
    bool named = end - at >= 3 && (memcmp(at, "UTC", 3) == 0 || memcmp(at, "GMT", 3) == 0);
    at += named ? 3 : 0;
    if (at == end || (*at != '+' && *at != '-'))
        return named ? at : NULL;
    int sign = *at++ == '-' ? -1 : 1, digits = count_digits(at, end, 2);
    if (digits < (named ? 1 : 2))
        return NULL;
    int hours = digits_value(at, digits), minutes = 0;
    at += digits;
    const char *minutes_at = at + (at < end && *at == ':');
    if (count_digits(minutes_at, end, 2) == 2) {
        minutes = digits_value(minutes_at, 2);
        at = minutes_at + 2;
    }
    give(parts, OFFSET, sign * (hours * 60 + minutes));
    return hours > 18 || minutes > 59 ? NULL : at;
}

static bool match(Parts *parts, const TimePattern *pattern, size_t index, const char *at, const char *end);

/* Leaves `parts` as they were if the rest does not match. */
static bool try_match(Parts *parts, const TimePattern *pattern, size_t index, const char *at, const char *end) {
    Parts trial = *parts;
    if (!match(&trial, pattern, index, at, end))
        return false;
    *parts = trial;
    return true;
}

/* In Hmm, the hour takes only the digits that the minutes leave. */
static int digits_for(const TimePattern *pattern, size_t index, const char *at, const char *end) {
    const Step *steps = pattern->steps.items;
    int reserved = 0;
    for (size_t next = index + 1; next < pattern->steps.count && steps[next].kind == STEP_NUMBER; next++)
        reserved += steps[next].fewest;
    int digits = count_digits(at, end, steps[index].most + reserved) - reserved;
    return digits > 0 ? digits : 0;
}

static bool match(Parts *parts, const TimePattern *pattern, size_t index, const char *at, const char *end) {
    while (at && index < pattern->steps.count) {
        const Step *step = &pattern->steps.items[index++];
        switch (step->kind) {
        case STEP_LITERAL:
            at = at < end && *at == step->literal ? at + 1 : NULL;
            break;
        case STEP_NUMBER:
            at = read_number(parts, step, at, digits_for(pattern, index - 1, at, end));
            break;
        case STEP_NAME:
            at = read_name(parts, step, at, end);
            break;
        case STEP_OFFSET:
            at = read_offset(parts, at, end);
            break;
        case STEP_OPTIONAL:
            if (try_match(parts, pattern, index, at, end))
                return true;
            index = step->skip_to;
            break;
        }
    }
    return at == end;
}

static bool resolve_days(int32_t *days, const Parts *parts) {
    const int *value = parts->value;
    if (!calendar_days(days, value[YEAR], value[MONTH], value[DAY]))
        return false;
    int32_t last_day;
    if (has(parts->given, DAY_OF_YEAR)) {
        *days += value[DAY_OF_YEAR] - 1;
        if (!calendar_days(&last_day, value[YEAR], 12, 31) || *days > last_day)
            return false;
    }
    /* 1970-01-01 was a Thursday. */
    return !has(parts->given, WEEKDAY) || !has(parts->given, YEAR) || (*days % 7 + 10) % 7 + 1 == value[WEEKDAY];
}

static int hour_of(const Parts *parts) {
    const int *value = parts->value;
    if (!has(parts->given, CLOCK_HOUR))
        return value[HOUR] % 24;
    return has(parts->given, HALF_DAY) ? value[CLOCK_HOUR] % 12 + (value[HALF_DAY] - 1) * 12 : value[CLOCK_HOUR];
}

bool time_pattern_parse(Moment *out, const TimePattern *pattern, const char *text, size_t length) {
    /* A leap year, so that a pattern without a year takes 29 February. */
    Parts parts = {.value = {[YEAR] = 2000, [MONTH] = 1, [DAY] = 1}};
    int32_t days = 0;
    if (!match(&parts, pattern, 0, text, text + length) || (has_date(parts.given) && !resolve_days(&days, &parts)))
        return false;
    const int *value = parts.value;
    *out = (Moment){
        .micros = days * MICROS_PER_DAY + hour_of(&parts) * MICROS_PER_HOUR +
                  (value[MINUTE] - value[OFFSET]) * MICROS_PER_MINUTE + value[SECOND] * MICROS_PER_SECOND +
                  value[FRACTION] / 1000,
        .offset_minutes = value[OFFSET],
        .has_date = has_date(parts.given),
        .has_time = has_time(parts.given),
        .has_offset = has(parts.given, OFFSET),
    };
    if (!out->has_date)
        out->micros -= calendar_day_start(out->micros);
    return true;
}
