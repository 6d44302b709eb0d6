#include "monitor/infer.h"

#include "monitor/survey.h"
#include "source/scan.h"

#include <ctype.h>

typedef struct Inferring {
    Arena *arena;
    const DataFiles *files;
    const TextOptions *options;
    const Progress *progress;
    Source *source;
    DateFormatList date_formats;
    LIST(Survey *) surveys; /* By column. */
} Inferring;

/* Surveys the columns that have not been yet. */
static bool survey_new_columns(Inferring *inferring, Arena *passing, Error *error) {
    SourceColumnList columns = source_columns(inferring->source);
    bool *wanted = NEW_ARRAY(passing, bool, columns.count + 1);
    size_t first = inferring->surveys.count;
    for (size_t index = first; index < columns.count; index++) {
        wanted[index] = true;
        LIST_PUSH(inferring->arena, &inferring->surveys,
                  survey_new(inferring->arena, columns.items[index].name, inferring->date_formats));
    }
    Cursor *cursor = cursor_new(passing, scan_new(passing, inferring->source, NULL), wanted);
    const Batch *batch;
    while (progress_report(inferring->progress, "finding types", source_fraction_read(inferring->source), error) &&
           cursor_next(&batch, cursor, error)) {
        if (!batch->count)
            return true;
        for (size_t index = first; index < columns.count; index++)
            survey_add(inferring->surveys.items[index], inferring->arena, inferring->date_formats, &batch->workspace,
                       cursor_cells(cursor, index));
    }
    return false;
}

/* A JSON key that first occurs late is a column only once a pass has met it, and then takes another. */
static bool survey_columns(Inferring *inferring, Error *error) {
    do {
        Arena *passing = arena_child(inferring->arena);
        bool surveyed = survey_new_columns(inferring, passing, error);
        arena_free(passing);
        if (!surveyed)
            return false;
        source_settle(inferring->source);
    } while (inferring->surveys.count < source_columns(inferring->source).count);
    return true;
}

/* The source has opened before, so it now refuses only a name that the header has twice. */
static bool header_has(const Inferring *inferring, const char *name) {
    Arena *passing = arena_child(inferring->arena);
    FieldList fields = {0};
    LIST_PUSH(passing, &fields, NEW(passing, Field));
    fields.items[0]->name = name;
    Source *source;
    Error ignored;
    bool found = !source_open(&source, passing, inferring->files, inferring->options, fields, &ignored);
    if (!found) {
        SourceColumnList columns = source_columns(source);
        LIST_EACH (column, columns)
            found |= column->requested && column->found;
    }
    arena_free(passing);
    return found;
}

/* Alike for names that the source takes for the same, whatever their case and spaces. It spares most a second look. */
static const char *outline_of(Arena *arena, const char *name) {
    char *outline = text_lower(arena, name), *end = outline;
    for (const char *at = outline; *at; at++)
        if (isalnum((unsigned char)*at))
            *end++ = *at;
    *end = '\0';
    return outline;
}

/* The source calls the second of two like names name_2, which no contract can ask for. This gives the header's own. */
static const char *name_in_header(const Inferring *inferring, const NameIndex *earlier, const char *name) {
    const char *mark = strrchr(name, '_');
    if (inferring->files->format != DATA_CSV || !mark || !isdigit((unsigned char)mark[1]))
        return name;
    const char *stem = text_slice(inferring->arena, name, (size_t)(mark - name));
    bool numbered = name_index_find(earlier, outline_of(inferring->arena, stem)) && !header_has(inferring, name);
    return numbered ? stem : name;
}

static void make_fields(Inference *out, const Inferring *inferring) {
    Arena *arena = inferring->arena;
    NameIndex outlines = {0}, first_named = {0}, repeated = {0};
    LIST_EACH (entry, inferring->surveys) {
        Survey *survey = *entry;
        survey->name = name_in_header(inferring, &outlines, survey->name);
        name_index_add(arena, &outlines, outline_of(arena, survey->name), survey);
        if (name_index_add(arena, &first_named, survey->name, survey) != survey &&
            name_index_add(arena, &repeated, survey->name, survey) == survey)
            LIST_PUSH(arena, &out->notes,
                      text_format(arena, "the header repeats \"%s\", so those columns are left out", survey->name));
    }
    LIST_EACH (survey, inferring->surveys) {
        if (!*(*survey)->name)
            LIST_PUSH(arena, &out->notes, "a key with an empty name is left out");
        else if (!name_index_find(&repeated, (*survey)->name))
            LIST_PUSH(arena, &out->fields, guess_field(arena, *survey));
    }
}

bool infer_fields(Inference *out, Arena *arena, const DataFiles *files, const TextOptions *options,
                  const Progress *progress, Error *error) {
    Inferring inferring = {arena, files, options, progress, .date_formats = survey_date_formats(arena)};
    *out = (Inference){0};
    if (!source_open(&inferring.source, arena, files, options, (FieldList){0}, error) ||
        !survey_columns(&inferring, error))
        return false;
    make_fields(out, &inferring);
    return true;
}
