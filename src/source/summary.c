/* What a source tells the report about how it was read. */
#include "source/internal.h"

#include <inttypes.h>

/* Each gives a note on one file, or NULL. */
typedef const char *Remark(Arena *arena, const Source *source, const Layout *layout);

static const char *remark_on_delimiter(Arena *arena, const Source *source, const Layout *layout) {
    char delimiter = layout->notation.delimiter;
    bool expected = source->options.delimiter || delimiter == (layout->file->tab_separated ? '\t' : ',');
    bool commas = layout->numbers.either_mark && layout->numbers.decimal_mark == ',';
    if (layout->notation.syntax != SYNTAX_CSV || (expected && !commas))
        return NULL;
    return text_format(arena, "read with %s%s", delimiter == '\t' ? "tabs" : text_format(arena, "'%c'", delimiter),
                       commas ? " and decimal commas" : "");
}

static const char *remark_on_titles(Arena *arena, const Source *source, const Layout *layout) {
    (void)source;
    if (!layout->title_lines)
        return NULL;
    return text_format(arena, "header on line %" PRIu64 ", under %s", layout->header_line,
                       text_counted(arena, layout->title_lines, "title line"));
}

static bool misses_every_field(const Source *source) {
    bool asked = false, found = false;
    LIST_EACH (column, source->columns) {
        asked |= column->requested;
        found |= column->requested && column->found && !column->from_path;
    }
    return asked && !found;
}

static const char *remark_on_one_column(Arena *arena, const Source *source, const Layout *layout) {
    (void)arena;
    if (layout->header.count != 1 || !misses_every_field(source))
        return NULL;
    return "read as one column; if that is wrong, name the separator with --delimiter";
}

/* A remark that holds for every file is made once. Otherwise it names the first few that it holds for. */
static void add_remarks(StringList *notes, Arena *arena, const Source *source, Remark *remark) {
    enum { FILES_NAMED = 3 };
    const char *first = remark(arena, source, source->layouts.items[0]);
    StringList named = {0};
    size_t alike = 0, others = 0;
    LIST_EACH (layout, source->layouts) {
        const char *note = remark(arena, source, *layout);
        alike += text_equal(note, first);
        others += note && named.count == FILES_NAMED;
        if (note && named.count < FILES_NAMED)
            LIST_PUSH(arena, &named, text_format(arena, "%s: %s", (*layout)->file->label, note));
    }
    const char *all = alike == source->layouts.count ? first : text_join(arena, named, "; ");
    if (alike < source->layouts.count && others)
        all = text_format(arena, "%s; and the like in %s", all, text_counted(arena, others, "more file"));
    if (all)
        LIST_PUSH(arena, notes, all);
}

SourceSummary source_summary(Arena *arena, const Source *source) {
    static Remark *const remarks[] = {remark_on_delimiter, remark_on_titles, remark_on_one_column};
    pthread_mutex_t *lock = (pthread_mutex_t *)&source->lock;
    pthread_mutex_lock(lock);
    SourceSummary summary = {source->format, source->scanned, source->rows, source->blank_lines, {0}};
    bool keys_dropped = source->keys_dropped;
    pthread_mutex_unlock(lock);
    for (size_t index = 0; index < COUNT_OF(remarks); index++)
        add_remarks(&summary.notes, arena, source, remarks[index]);
    if (source->format == DATA_JSON && summary.scanned && summary.rows == 1 && misses_every_field(source))
        LIST_PUSH(arena, &summary.notes,
                  "read as one record; if the records are in an array inside it, take that out first, as jq does");
    if (keys_dropped)
        LIST_PUSH(arena, &summary.notes,
                  text_format(arena, "some undeclared keys are not columns: the limit is %d keys of %d bytes",
                              MOST_UNDECLARED_KEYS, LONGEST_UNDECLARED_KEY));
    return summary;
}
