/* Why a cell does not fit, found by trying the options and formats that would make it fit. */
#include "source/internal.h"
#include "source/number.h"
#include "source/reading.h"

#include <fnmatch.h>

typedef const char *Hinter(Arena *arena, const Source *source, const Field *field, const char *text);

static const char *const null_words[] = {"null", "n/a", "na", "\\N",    "none",   "nil", "nan",
                                         "#n/a", "-",   "--", "(null)", "<null>", "?",   NULL};

/* Those with two-digit days and months come first, since the first that fits is the one suggested. */
static const char *const date_spellings[][2] = {
    {"dd/MM/yyyy", "d/M/yyyy"},      {"MM/dd/yyyy", "M/d/yyyy"},    {"dd.MM.yyyy", "d.M.yyyy"},
    {"dd-MM-yyyy", "d-M-yyyy"},      {"MM-dd-yyyy", "M-d-yyyy"},    {"yyyy/MM/dd", "yyyy/M/d"},
    {"yyyy.MM.dd", "yyyy.M.d"},      {"yyyy-MM-dd", "yyyy-M-d"},    {"dd/MM/yy", "d/M/yy"},
    {"MM/dd/yy", "M/d/yy"},          {"dd.MM.yy", "d.M.yy"},        {"yyyyMMdd", NULL},
    {"dd MMM yyyy", "d MMM yyyy"},   {"dd-MMM-yyyy", "d-MMM-yyyy"}, {"dd-MMM-yy", "d-MMM-yy"},
    {"MMM d, yyyy", "MMMM d, yyyy"}, {"d MMMM yyyy", "MMM d yyyy"}, {"EEE, dd MMM yyyy", NULL},
};

static const char *const time_spellings[] = {
    "HH:mm:ss",        "HH:mm",  "H:mm:ss",   "H:mm",        "h:mm:ss a",  "h:mm a",   "HH:mm:ss.SSS",
    "HH:mm:ss.SSSSSS", "HHmmss", "HHmmssXXX", "HH:mm:ssXXX", "HH:mm:ss z", "HH.mm.ss", "HH.mm",
};

static bool pattern_reads(Arena *arena, const char *pattern, const char *text) {
    TimePattern *compiled;
    Moment moment;
    return time_pattern_compile(&compiled, arena, pattern, NULL) &&
           time_pattern_parse(&moment, compiled, text, strlen(text));
}

/* The pattern that starts with `date` (which may be empty) and reads the text, or NULL. */
static const char *complete_pattern(Arena *arena, const char *date, const char *text) {
    static const char *const joints[] = {" ", "'T'", ", ", ""};
    if (pattern_reads(arena, date, text))
        return date;
    for (size_t joint = *date ? 0 : COUNT_OF(joints) - 1; joint < COUNT_OF(joints); joint++) {
        for (size_t time = 0; time < COUNT_OF(time_spellings); time++) {
            const char *pattern = text_format(arena, "%s%s%s", date, joints[joint], time_spellings[time]);
            if (pattern_reads(arena, pattern, text))
                return pattern;
        }
    }
    return NULL;
}

static const char *suggest_patterns(Arena *arena, const Field *field, const char *text) {
    StringList found = {0};
    for (size_t index = 0; field->kind != TYPE_TIME && index < COUNT_OF(date_spellings); index++) {
        const char *pattern = complete_pattern(arena, date_spellings[index][0], text);
        if (!pattern && date_spellings[index][1])
            pattern = complete_pattern(arena, date_spellings[index][1], text);
        if (pattern)
            LIST_PUSH(arena, &found, pattern);
    }
    if (field->kind == TYPE_TIME)
        return complete_pattern(arena, "", text);
    return found.count ? text_join(arena, found, " or ") : NULL;
}

static const char *hint_on_time(Arena *arena, const Source *source, const Field *field, const char *text) {
    (void)source;
    Moment moment;
    if (!type_is_temporal(field->kind))
        return NULL;
    if (field->kind == TYPE_DATE && !field->time_pattern && calendar_parse(&moment, text, strlen(text)))
        return "it has a time of day: declare the column a timestamp, or give it a `format` that has the time";
    Arena *scratch = arena_child(arena);
    const char *patterns = text_copy(arena, suggest_patterns(scratch, field, text));
    arena_free(scratch);
    if (patterns)
        return text_format(arena, "it is not %s: if this spelling is right, set the column's `format` to %s",
                           field->time_pattern ? "in the column's format" : "ISO 8601", patterns);
    if (decimal_is_valid(text))
        return "it is a number, like a spreadsheet's serial day or Unix time; export dates and times as ISO 8601";
    if (field->time_pattern)
        return "it does not match the column's `format`, or there is no such day or time";
    return "it is not ISO 8601, or there is no such day or time; another spelling needs the column's `format`";
}

static const char *hint_on_null(Arena *arena, const Source *source, const Field *field, const char *text) {
    (void)arena, (void)field;
    if (source->format != DATA_CSV)
        return NULL;
    if (!*text)
        return "it is only spaces; if that stands for no value, pass --null ''";
    return slice_among(slice_of(text), null_words) ? "if this word stands for no value, name it with --null" : NULL;
}

static const char *hint_on_json_kind(Arena *arena, const Source *source, const Field *field, const char *text) {
    bool spelled_without_quotes = type_is_numeric(field->kind) || field->kind == TYPE_BOOLEAN;
    if (source->format != DATA_JSON)
        return NULL;
    if (field->kind == TYPE_STRING)
        return "in JSON, a string is written in quotes";
    if (!spelled_without_quotes || !cell_fits(arena, field, text, (NumberStyle){0}))
        return NULL;
    return field->kind == TYPE_BOOLEAN ? "in JSON, a boolean is true or false, without quotes"
                                       : "in JSON, a number is written without quotes";
}

static const char *hint_on_marks(Arena *arena, const Source *source, const Field *field, const char *text) {
    static const struct {
        NumberStyle style;
        const char *hint;
    } trials[] = {
        {{',', 0, false}, "it has a decimal comma: pass --decimal ','"},
        {{'.', ',', false}, "it has a thousands separator: pass --thousands ','"},
        {{',', '.', false}, "it has a thousands separator: pass --thousands '.'"},
        {{0, ' ', true}, "it has a thousands separator: pass --thousands ' '"},
        {{0, '\'', true}, "it has a thousands separator: pass --thousands \"'\""},
        {{'.', 0, false}, "it has a decimal point, where --decimal or --thousands says otherwise"},
    };
    if (source->format != DATA_CSV || !type_is_numeric(field->kind))
        return NULL;
    if (number_is_ambiguous(slice_of(text))) {
        char mark = strchr(text, ',') ? ',' : '.';
        return text_format(arena,
                           "its '%c' may separate thousands or decimals: pass --thousands '%c' or --decimal '%c'", mark,
                           mark, mark);
    }
    for (size_t index = 0; index < COUNT_OF(trials); index++)
        if (cell_fits(arena, field, text, trials[index].style))
            return trials[index].hint;
    return NULL;
}

/* What spreadsheets show in place of a plain number. */
static const char *hint_on_display(Arena *arena, const Source *source, const Field *field, const char *text) {
    static const struct {
        const char *shape; /* For fnmatch. */
        const char *cause;
    } displays[] = {
        {"#*[?!]", "it is a spreadsheet's error"},
        {"\xE2\x88\x92*", "its minus is U+2212, where a number has a hyphen"},
        {"([0-9]*)", "it is in brackets, where a negative number has a minus in front"},
        {"[0-9]*-", "its minus is at the end, where a number has it in front"},
        {"*[0-9]*%", "it has a percent sign"},
        {"*[0-9]*[!0-9.,]", "it has a unit or other text after the digits"},
        {"[!0-9.,+-]*[0-9]", "it has a currency sign or other text before the digits"},
    };
    (void)source;
    for (size_t index = 0; type_is_numeric(field->kind) && index < COUNT_OF(displays); index++)
        if (fnmatch(displays[index].shape, text, 0) == 0)
            return text_format(arena, "%s; export plain numbers", displays[index].cause);
    return NULL;
}

static const char *hint_on_delimiter(Arena *arena, const Source *source, const Field *field, const char *text) {
    (void)arena, (void)field;
    bool holds_delimiter = source->format == DATA_CSV && strpbrk(text, ";\t|");
    return holds_delimiter ? "it holds a separator; if the file uses that one, name it with --delimiter" : NULL;
}

static const char *hint_on_kind(Arena *arena, const Source *source, const Field *field, const char *text) {
    Number number;
    double special;
    if (source->format == DATA_CSV && field->kind == TYPE_BOOLEAN)
        return "a boolean is true or false, t or f, yes or no, y or n, 1 or 0";
    if (source->format == DATA_CSV && type_is_nested(field->kind))
        return text_format(arena, "in CSV, such a cell holds a JSON %s",
                           field->kind == TYPE_ARRAY ? "array" : "object");
    if (type_is_numeric(field->kind) && number_parse_special(&special, slice_of(text)))
        return "only a float or double column may hold NaN or an infinity";
    if (field->kind == TYPE_INTEGER && number_parse(&number, arena, slice_of(text), (NumberStyle){0}) &&
        number.has_exponent && !decimal_scale(&number.decimal))
        return "it has an exponent, as when a spreadsheet shortens a long number and loses its last digits";
    return NULL;
}

const char *source_misfit_hint(Arena *arena, const Source *source, const Field *field, const char *text) {
    static Hinter *const hinters[] = {hint_on_null,      hint_on_json_kind, hint_on_marks, hint_on_kind,
                                      hint_on_delimiter, hint_on_display,   hint_on_time};
    const char *hint = NULL, *trimmed = text ? text_trim(arena, text) : NULL;
    for (size_t index = 0; trimmed && !hint && index < COUNT_OF(hinters); index++)
        hint = hinters[index](arena, source, field, trimmed);
    return hint;
}
