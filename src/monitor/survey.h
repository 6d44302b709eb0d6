/* What the cells at one place in text data could be read as. It asks the reader that `verify` uses, so a type that
 * fits here fits there. */
#pragma once

#include "base/name_index.h"
#include "source/nested.h"

/* Each of the first three takes all that the one before it does, and a timestamp takes a date. */
typedef enum TrialKind {
    TRIAL_INTEGER,
    TRIAL_NUMBER,
    TRIAL_FLOAT,
    TRIAL_DATE,
    TRIAL_TIMESTAMP,
    TRIAL_TIME,
    TRIAL_BOOLEAN,
    TRIAL_COUNT
} TrialKind;

typedef struct Trial {
    Field field;
    uint64_t misfits;
    bool abandoned;        /* Too many cells did not fit, so they are no longer counted. */
    const char *null_word; /* Such as NA, if every misfit is that. */
} Trial;

typedef enum DateOrder { ORDER_PLAIN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST } DateOrder;

typedef struct DateFormat {
    const char *text;
    const TimePattern *pattern;
    DateOrder order;
} DateFormat;
typedef LIST(DateFormat) DateFormatList;

typedef struct Survey Survey;
struct Survey {
    const char *name; /* NULL for an array's items. */
    uint64_t values;  /* Cells that are not null. */
    uint64_t spelled[SPELLED_ARRAY + 1];
    Trial trials[TRIAL_COUNT];
    DateFormatList date_formats; /* Those that every value fits. */
    bool has_code;               /* A number would lose its first character, as 0870 and +47 would. */
    bool has_fraction;           /* One is written, if only as .0. */
    bool has_true, has_false;
    size_t longest;

    LIST(Survey *) fields; /* In order of first appearance. */
    bool has_more_fields;  /* Than are listed. */
    Survey *items;

    /* The survey's own. */
    NameIndex fields_by_name;
    Cells waiting;
    size_t room;
    unsigned depth;
};

/* The spellings of dates, other than ISO 8601, that are tried. */
DateFormatList survey_date_formats(Arena *arena);
Survey *survey_new(Arena *arena, const char *name, DateFormatList date_formats);
/* Takes in what is nested in the cells too. `arena` and `date_formats` are those that made the survey. */
void survey_add(Survey *survey, Arena *arena, DateFormatList date_formats, const Workspace *workspace,
                const Cells *cells);

/* guess.c: the field, and each that is nested in it, is the first member of a Guess. */
Field *guess_field(Arena *arena, const Survey *survey);

static inline bool survey_fits(const Survey *survey, TrialKind kind) {
    return !survey->trials[kind].misfits;
}
