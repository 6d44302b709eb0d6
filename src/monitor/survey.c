#include "monitor/survey.h"

#include "source/reading.h"

#include <ctype.h>

enum { MOST_FIELDS = 200, DEEPEST = 8, MISFITS_ALWAYS_COUNTED = 100 };

typedef struct Surveying {
    Arena *arena;
    DateFormatList date_formats;
    const Workspace *workspace;
} Surveying;

static const struct {
    TypeKind kind;
    bool takes_previous;
} trial_kinds[TRIAL_COUNT] = {
    [TRIAL_INTEGER] = {TYPE_INTEGER, false},    [TRIAL_NUMBER] = {TYPE_NUMBER, true},
    [TRIAL_FLOAT] = {TYPE_FLOAT, true},         [TRIAL_DATE] = {TYPE_DATE, false},
    [TRIAL_TIMESTAMP] = {TYPE_TIMESTAMP, true}, [TRIAL_TIME] = {TYPE_TIME, false},
    [TRIAL_BOOLEAN] = {TYPE_BOOLEAN, false},
};

DateFormatList survey_date_formats(Arena *arena) {
    /* Padded spellings come first, since the others take them too. */
    static const struct {
        const char *text;
        DateOrder order;
    } dates[] = {
        {"dd/MM/yyyy", ORDER_DAY_FIRST}, {"MM/dd/yyyy", ORDER_MONTH_FIRST}, {"d/M/yyyy", ORDER_DAY_FIRST},
        {"M/d/yyyy", ORDER_MONTH_FIRST}, {"dd.MM.yyyy", ORDER_DAY_FIRST},   {"d.M.yyyy", ORDER_DAY_FIRST},
        {"M.d.yyyy", ORDER_MONTH_FIRST}, {"dd-MM-yyyy", ORDER_DAY_FIRST},   {"MM-dd-yyyy", ORDER_MONTH_FIRST},
        {"yyyy/MM/dd", ORDER_PLAIN},     {"yyyy/M/d", ORDER_PLAIN},         {"d MMM yyyy", ORDER_PLAIN},
        {"d-MMM-yyyy", ORDER_PLAIN},     {"MMM d, yyyy", ORDER_PLAIN},      {"d MMMM yyyy", ORDER_PLAIN},
        {"MMMM d, yyyy", ORDER_PLAIN},
    };
    static const char *const times[] = {"", " HH:mm", " H:mm", " HH:mm:ss", " H:mm:ss", " h:mm a", " h:mm:ss a"};
    DateFormatList formats = {0};
    for (size_t date = 0; date < COUNT_OF(dates); date++) {
        for (size_t time = 0; time < COUNT_OF(times); time++) {
            const char *text = text_format(arena, "%s%s", dates[date].text, times[time]);
            TimePattern *pattern;
            if (time_pattern_compile(&pattern, arena, text, NULL))
                LIST_PUSH(arena, &formats, (DateFormat){text, pattern, dates[date].order});
        }
    }
    return formats;
}

Survey *survey_new(Arena *arena, const char *name, DateFormatList date_formats) {
    Survey *survey = NEW(arena, Survey);
    survey->name = name;
    survey->date_formats = date_formats;
    for (TrialKind kind = 0; kind < TRIAL_COUNT; kind++) {
        survey->trials[kind].field.kind = trial_kinds[kind].kind;
        shape_attach(arena, &survey->trials[kind].field);
    }
    return survey;
}

static bool has_value(const Cells *cells, size_t row) {
    return (cells->spellings[row] & SPELLING_STATE_BITS) == CELL_PRESENT;
}

static void note_misfit(Trial *trial, Slice text) {
    static const char *const null_words[] = {"NA",   "N/A", "n/a", "#N/A", "NULL", "null", "None",
                                             "none", "nil", "\\N", "-",    "?",    "."};
    if (trial->misfits++) {
        if (trial->null_word && !slice_equal(text, slice_of(trial->null_word)))
            trial->null_word = NULL;
        return;
    }
    for (size_t index = 0; index < COUNT_OF(null_words); index++)
        if (slice_equal(text, slice_of(null_words[index])))
            trial->null_word = null_words[index];
}

/* True if every cell fits. */
static bool run_trial(Trial *trial, uint64_t values, Readout *readout, Arena *arena, const Cells *cells) {
    uint64_t earlier = trial->misfits;
    read_cells(readout, arena, &trial->field, cells);
    for (size_t row = 0; row < cells->count; row++)
        if (readout->states[row] == CELL_MISFIT)
            note_misfit(trial, cells_slice(cells, row));
    trial->abandoned = !trial->null_word && trial->misfits > MISFITS_ALWAYS_COUNTED && trial->misfits > values / 4;
    return trial->misfits == earlier;
}

static void run_trials(Survey *survey, Arena *arena, const Cells *cells) {
    Readout readout = {0};
    bool all_fit = false;
    for (TrialKind kind = 0; kind < TRIAL_COUNT; kind++) {
        all_fit &= trial_kinds[kind].takes_previous;
        if (all_fit || survey->trials[kind].abandoned)
            continue;
        if (!readout.states)
            readout = (Readout){.states = NEW_ARRAY(arena, uint8_t, cells->count),
                                .values = arena_alloc_array(arena, cells->count, WIDEST_VALUE)};
        all_fit = run_trial(&survey->trials[kind], survey->values, &readout, arena, cells);
    }
}

static void note_writing(Survey *survey, Slice text, char thousands_mark) {
    if (!text.length)
        return;
    size_t sign = *text.text == '-';
    survey->has_code |= *text.text == '+' || (text.length > sign + 1 && text.text[sign] == '0' &&
                                              isdigit((unsigned char)text.text[sign + 1]));
    survey->longest = text.length > survey->longest ? text.length : survey->longest;
    survey->has_true |= (*text.text | ' ') == 't' || (*text.text | ' ') == 'y';
    survey->has_false |= (*text.text | ' ') == 'f' || (*text.text | ' ') == 'n';
    for (size_t at = 0; !survey->has_fraction && at < text.length; at++)
        survey->has_fraction = (text.text[at] == '.' || text.text[at] == ',') && text.text[at] != thousands_mark;
}

static bool is_date(const DateFormat *format, Slice text) {
    Moment moment;
    return time_pattern_parse(&moment, format->pattern, text.text, text.length);
}

/* The list starts out shared, so a shorter one is a new one. */
static void narrow_date_formats(Survey *survey, Arena *arena, Slice text) {
    DateFormatList formats = survey->date_formats;
    size_t fitting = 0;
    while (fitting < formats.count && is_date(&formats.items[fitting], text))
        fitting++;
    if (fitting == formats.count)
        return;
    survey->date_formats = (DateFormatList){0};
    LIST_EACH (format, formats)
        if (is_date(format, text))
            LIST_PUSH(arena, &survey->date_formats, *format);
}

static void survey_scalars(Survey *survey, const Surveying *surveying, const Cells *cells) {
    bool writing_matters = !survey->trials[TRIAL_FLOAT].abandoned || survey_fits(survey, TRIAL_BOOLEAN);
    for (size_t row = 0; row < cells->count; row++) {
        if (!has_value(cells, row))
            continue;
        Spelling spelling = cells->spellings[row];
        survey->values++;
        survey->spelled[spelling]++;
        if (!writing_matters && !survey->date_formats.count)
            continue;
        Slice text = spelling == SPELLED_TEXT ? slice_trim(cells_slice(cells, row)) : cells_slice(cells, row);
        note_writing(survey, text, spelling == SPELLED_TEXT ? cells->numbers.thousands_mark : 0);
        narrow_date_formats(survey, surveying->arena, text);
    }
    run_trials(survey, surveying->workspace->arena, cells);
}

static Survey *child_new(const Survey *parent, const Surveying *surveying, const char *name) {
    Survey *child = survey_new(surveying->arena, name, surveying->date_formats);
    child->depth = parent->depth + 1;
    return child;
}

/* NULL for a key that is not to be listed. Keys mostly come in the same order, so `place` is tried first. */
static Survey *field_for(Survey *survey, const Surveying *surveying, Slice key, size_t place) {
    if (place < survey->fields.count && slice_equal(key, slice_of(survey->fields.items[place]->name)))
        return survey->fields.items[place];
    const char *name = text_slice(surveying->workspace->arena, key.text, key.length);
    bool usable = key.length && strlen(name) == key.length;
    Survey *field = usable ? name_index_find(&survey->fields_by_name, name) : NULL;
    if (!field && usable && survey->fields.count < MOST_FIELDS) {
        field = child_new(survey, surveying, text_copy(surveying->arena, name));
        name_index_add(surveying->arena, &survey->fields_by_name, field->name, field);
        LIST_PUSH(surveying->arena, &survey->fields, field);
    }
    survey->has_more_fields |= !field && usable;
    return field;
}

static void add_waiting(Survey *survey, Arena *arena, const JsonMember *member) {
    Cells *waiting = &survey->waiting;
    if (waiting->count == survey->room) {
        survey->room = survey->room * 4 + 16;
        Cells grown = cells_new(arena, survey->room);
        for (grown.count = 0; grown.count < waiting->count; grown.count++)
            cells_set(&grown, grown.count, waiting->spellings[grown.count], cells_slice(waiting, grown.count));
        *waiting = grown;
    }
    cells_set_member(waiting, waiting->count++, arena, member);
}

static void share_out_members(Survey *survey, const Surveying *surveying, Spelling spelling, Slice text) {
    JsonMembers members;
    if (workspace_parse(&members, surveying->workspace, spelling == SPELLED_ARRAY ? JSON_ARRAY : JSON_OBJECT, text))
        return;
    if (spelling == SPELLED_ARRAY && !survey->items)
        survey->items = child_new(survey, surveying, NULL);
    for (size_t index = 0; index < members.count; index++) {
        const JsonMember *member = &members.items[index];
        Survey *child = spelling == SPELLED_ARRAY
                            ? survey->items
                            : field_for(survey, surveying, (Slice){member->key, member->key_length}, index);
        if (child)
            add_waiting(child, surveying->workspace->arena, member);
    }
}

static void survey_all(Survey *survey, const Surveying *surveying, const Cells *cells);

static void survey_waiting(Survey *survey, const Surveying *surveying) {
    if (!survey || !survey->waiting.count)
        return;
    survey_all(survey, surveying, &survey->waiting);
    survey->waiting = (Cells){0};
    survey->room = 0;
}

static void survey_all(Survey *survey, const Surveying *surveying, const Cells *cells) {
    survey_scalars(survey, surveying, cells);
    if (survey->depth == DEEPEST || !(survey->spelled[SPELLED_OBJECT] + survey->spelled[SPELLED_ARRAY]))
        return;
    for (size_t row = 0; row < cells->count; row++)
        if (cells->spellings[row] >= SPELLED_OBJECT)
            share_out_members(survey, surveying, cells->spellings[row], cells_slice(cells, row));
    LIST_EACH (field, survey->fields)
        survey_waiting(*field, surveying);
    survey_waiting(survey->items, surveying);
}

void survey_add(Survey *survey, Arena *arena, DateFormatList date_formats, const Workspace *workspace,
                const Cells *cells) {
    survey_all(survey, &(Surveying){arena, date_formats, workspace}, cells);
}
