#include "monitor/guess.h"

#include "monitor/names.h"
#include "monitor/survey.h"
#include "monitor/value_words.h"

#include <ctype.h>

/* Longer runs of digits are names of things, and many programs would round them. */
enum { LONGEST_INTEGER = 18, SPARSE_MAP_KEYS = 30 };

static const struct {
    Spelling spelling;
    const char *noun;
} json_kinds[] = {{SPELLED_STRING, "string"},
                  {SPELLED_NUMBER, "number"},
                  {SPELLED_BOOLEAN, "boolean"},
                  {SPELLED_OBJECT, "object"},
                  {SPELLED_ARRAY, "array"}};

static StringList kinds_seen(Arena *arena, const Survey *survey) {
    StringList kinds = {0};
    for (size_t index = 0; index < COUNT_OF(json_kinds); index++)
        if (survey->spelled[json_kinds[index].spelling])
            LIST_PUSH(arena, &kinds,
                      text_counted(arena, survey->spelled[json_kinds[index].spelling], json_kinds[index].noun));
    return kinds;
}

static TypeKind guess_number(Guess *guess, Arena *arena, const Survey *survey) {
    StringList words = name_words(arena, survey->name);
    bool whole = survey_fits(survey, TRIAL_INTEGER) && !survey->has_fraction;
    if (survey->spelled[SPELLED_TEXT]) {
        if (survey->has_code && (whole || name_hints(words, HINT_CODE) || name_ends_as(words, HINT_IDENTIFIER)))
            guess->remark = "Digits, kept as text: a number would lose a leading zero or plus sign.";
        else if (whole && survey->longest > LONGEST_INTEGER)
            guess->remark = "Digits, kept as text: many programs would round a number this long.";
        else if (whole && name_hints(words, HINT_CODE) && !name_hints(words, HINT_ABOUT))
            guess->remark = "Digits, kept as text: the name suggests a code, not a quantity.";
        if (guess->remark)
            return TYPE_STRING;
    }
    if (!whole)
        return survey_fits(survey, TRIAL_NUMBER) ? TYPE_NUMBER : TYPE_FLOAT;
    if (!name_hints(words, HINT_MEASURE) || name_ends_as(words, HINT_IDENTIFIER) ||
        name_has_word(words, "cent count quantity qty item"))
        return TYPE_INTEGER;
    guess->remark = "Every value is whole, but the name suggests that fractions may come.";
    return TYPE_NUMBER;
}

/* A column of only F, or only NO, may well be something else. */
static bool is_boolean(const Survey *survey) {
    bool are_words = survey->trials[TRIAL_INTEGER].misfits >= survey->values || survey->trials[TRIAL_INTEGER].abandoned;
    return survey_fits(survey, TRIAL_BOOLEAN) && are_words &&
           ((survey->has_true && survey->has_false) || survey->longest >= strlen("true"));
}

static TypeKind guess_by_date_format(Guess *guess, Arena *arena, DateFormatList formats) {
    const DateFormat *first = &formats.items[0];
    LIST_EACH (other, formats) {
        if (other->order == first->order)
            continue;
        guess->remark =
            text_format(arena,
                        "These look like dates, but both %s and %s fit. If you know which, make it a "
                        "%s with that format.",
                        first->text, other->text, time_pattern_has_time(first->pattern) ? "timestamp" : "date");
        return TYPE_STRING;
    }
    guess->time_format = first->text;
    guess->reading.field.time_pattern = first->pattern;
    return time_pattern_has_time(first->pattern) ? TYPE_TIMESTAMP : TYPE_DATE;
}

static const char *remark_on_near_miss(Arena *arena, const Survey *survey) {
    static const struct {
        TrialKind kind;
        const char *plural;
    } kinds[] = {{TRIAL_NUMBER, "numbers"}, {TRIAL_DATE, "dates"}, {TRIAL_TIMESTAMP, "timestamps"}};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        const Trial *trial = &survey->trials[kinds[index].kind];
        bool by_null_word = trial->null_word && survey->spelled[SPELLED_TEXT] && trial->misfits < survey->values;
        if (!by_null_word && (trial->abandoned || trial->misfits * 5 > survey->values))
            continue;
        const char *share = text_format(arena, "%s of %s are %s", text_grouped(arena, survey->values - trial->misfits),
                                        text_counted(arena, survey->values, "value"), kinds[index].plural);
        if (by_null_word)
            return text_format(arena, "%s and the rest are %s. If that means null, draft again with --null '%s'.",
                               share, trial->null_word, trial->null_word);
        return text_format(arena, "%s. If the rest are faults, change the type and verify will list them.", share);
    }
    return NULL;
}

static TypeKind guess_text(Guess *guess, Arena *arena, const Survey *survey) {
    if (survey_fits(survey, TRIAL_FLOAT) && survey->trials[TRIAL_NUMBER].misfits < survey->values)
        return guess_number(guess, arena, survey);
    if (is_boolean(survey))
        return TYPE_BOOLEAN;
    static const TrialKind moments[] = {TRIAL_DATE, TRIAL_TIMESTAMP, TRIAL_TIME};
    for (size_t index = 0; index < COUNT_OF(moments); index++)
        if (survey_fits(survey, moments[index]))
            return survey->trials[moments[index]].field.kind;
    if (survey->date_formats.count)
        return guess_by_date_format(guess, arena, survey->date_formats);
    guess->remark = remark_on_near_miss(arena, survey);
    return TYPE_STRING;
}

static bool key_is_data(const char *key) {
    size_t digits = 0;
    for (const char *at = key; *at; at++)
        digits += isdigit((unsigned char)*at) != 0;
    return digits * 3 >= strlen(key) + 2 || isdigit((unsigned char)*key);
}

/* Whether the keys are values in their own right, as in {"2024-03-10": 7}. Those must not reach the contract. */
static bool is_map(Arena *arena, const Survey *survey) {
    uint64_t members = 0;
    size_t data_keys = 0, people = 0;
    LIST_EACH (field, survey->fields) {
        if (strchr((*field)->name + 1, '@'))
            return true;
        members += (*field)->values;
        data_keys += key_is_data((*field)->name);
        people += value_names_person(arena, (*field)->name);
    }
    size_t keys = survey->fields.count;
    return survey->has_more_fields || (keys > 1 && data_keys * 2 > keys) || (people && people * 3 >= keys) ||
           (keys >= SPARSE_MAP_KEYS && members * 10 < keys * survey->values);
}

static const char *remark_on_map(Arena *arena, const Survey *survey) {
    Survey together = {0};
    LIST_EACH (field, survey->fields)
        for (size_t spelling = 0; spelling < COUNT_OF(together.spelled); spelling++)
            together.spelled[spelling] += (*field)->spelled[spelling];
    StringList kinds = kinds_seen(arena, &together);
    return text_format(arena, "A map: its keys look like data, so they are not listed. Values seen: %s.",
                       kinds.count ? text_join(arena, kinds, ", ") : "only nulls");
}

static TypeKind guess_kind(Guess *guess, Arena *arena, const Survey *survey) {
    Field *field = &guess->reading.field;
    StringList kinds = kinds_seen(arena, survey);
    if (!survey->values)
        return TYPE_UNDECLARED;
    if (kinds.count > 1) {
        guess->remark =
            text_format(arena, "No type, since the values are of mixed kinds: %s.", text_join(arena, kinds, ", "));
        return TYPE_UNDECLARED;
    }
    if (survey->spelled[SPELLED_ARRAY] == survey->values) {
        field->items = survey->items ? guess_field(arena, survey->items) : &NEW(arena, Guess)->reading.field;
        return TYPE_ARRAY;
    }
    if (survey->spelled[SPELLED_OBJECT] != survey->values)
        return survey->spelled[SPELLED_BOOLEAN] == survey->values ? TYPE_BOOLEAN : guess_text(guess, arena, survey);
    if (is_map(arena, survey))
        guess->remark = remark_on_map(arena, survey);
    for (size_t index = 0; !guess->remark && index < survey->fields.count; index++)
        LIST_PUSH(arena, &field->fields, guess_field(arena, survey->fields.items[index]));
    return TYPE_OBJECT;
}

Field *guess_field(Arena *arena, const Survey *survey) {
    Guess *guess = NEW(arena, Guess);
    guess->reading.field.name = survey->name;
    guess->reading.field.kind = guess_kind(guess, arena, survey);
    return &guess->reading.field;
}
