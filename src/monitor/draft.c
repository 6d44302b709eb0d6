#include "monitor/draft.h"

#include "base/calendar.h"
#include "monitor/infer.h"
#include "monitor/odcs_draft.h"
#include "source/walk.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum { FEW_ROWS = 30 };

/* The leading folders of a path or pattern are made real, so that `..` leads where it seems to. */
static const char *absolute_location(Arena *arena, const char *location) {
    char real[PATH_MAX];
    for (size_t end = strlen(location); end--;)
        if (location[end] == '/' && location[end + 1] && realpath(text_slice(arena, location, end + 1), real))
            return path_join(arena, real, location + end + 1);
    return realpath(".", real) ? path_join(arena, real, location) : location;
}

static bool path_from(const char **out, Arena *arena, const char *folder, const char *location, Error *error) {
    char real[PATH_MAX];
    if (!realpath(folder, real))
        return FAIL(error, TROTH_SYSTEM, "cannot open the folder %s: %s", folder, strerror(errno));
    const char *from = path_join(arena, real, ""), *to = absolute_location(arena, location);
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++)
        shared = from[at] == '/' ? at + 1 : shared;
    Buffer path = {.arena = arena};
    for (const char *at = from + shared; *at; at++)
        buffer_add(&path, *at == '/' ? "../" : "");
    buffer_add(&path, to[shared] ? to + shared : ".");
    *out = buffer_text(&path);
    return true;
}

static bool find_server_path(const char **out, Arena *arena, const DraftRequest *request, Error *error) {
    const DataFile *file = &request->dataset->files->list.items[0];
    const char *location = request->dataset->location;
    struct stat status;
    bool is_stream = text_equal(file->label, "standard input") ||
                     (stat(location, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
    location += text_starts_with(location, "file://") ? strlen("file://") : 0;
    /* A server's folder stands for only the file in it that is named after the dataset, if there is one. */
    if (data_files_named(arena, location, request->dataset->name))
        location = path_join(arena, location, "**/*");
    *out = is_stream ? NULL : location;
    return is_stream || !request->folder || path_from(out, arena, request->folder, location, error);
}

static const char *format_of(const DataFiles *files) {
    static const char *const names[] = {
        [DATA_CSV] = "csv", [DATA_JSON] = "json", [DATA_PARQUET] = "parquet", [DATA_DUCKDB] = "duckdb"};
    return files->list.items[0].tab_separated ? "tsv" : names[files->format];
}

static void add_flag(Buffer *flags, const char *name, const char *value) {
    if (value)
        buffer_format(flags, " --%s '%s'", name, text_replace(flags->arena, value, "'", "'\\''"));
}

static void add_mark_flag(Buffer *flags, const char *name, char mark) {
    add_flag(flags, name, !mark ? NULL : mark == '\t' ? "tab" : (const char[]){mark, '\0'});
}

/* A local server of ODCS 3.1 has no key for any of these. */
static void note_reading_options(StringList *notes, Arena *arena, const TextOptions *text) {
    Buffer flags = {.arena = arena};
    add_flag(&flags, "encoding", text->encoding);
    add_mark_flag(&flags, "delimiter", text->delimiter);
    add_mark_flag(&flags, "decimal", text->decimal_mark);
    add_mark_flag(&flags, "thousands", text->thousands_mark);
    LIST_EACH (word, text->nulls)
        add_flag(&flags, "null", *word);
    if (flags.length)
        LIST_PUSH(arena, notes, text_format(arena, "Verify with the options that read it:%s", buffer_text(&flags)));
}

static StringList opening_notes(Arena *arena, const Profile *profile, StringList of_columns) {
    StringList notes = {0};
    LIST_PUSH(arena, &notes,
              text_format(arena, "Drafted by troth from %s. Each comment gives the evidence for a rule:",
                          text_counted(arena, profile->rows, "row")));
    LIST_PUSH(arena, &notes, "keep what the producer means to promise, and delete what is only true today.");
    if (profile->rows < FEW_ROWS)
        LIST_PUSH(arena, &notes, "That is too few rows to show much. Draft from more data for more rules.");
    if (profile->broken_rows)
        LIST_PUSH(arena, &notes,
                  text_format(arena, "Left out: %s. No contract allows those, so verify will report them.",
                              text_counted(arena, profile->broken_rows, "broken row")));
    if (!profile->table->source)
        return notes;
    note_reading_options(&notes, arena, &profile->table->request->text);
    const StringList remarks[] = {source_summary(arena, profile->table->source).notes, of_columns};
    for (size_t index = 0; index < COUNT_OF(remarks); index++)
        LIST_EACH (remark, remarks[index])
            LIST_PUSH(arena, &notes, text_format(arena, "Note: %s.", *remark));
    return notes;
}

static bool open_table(Table **out, StringList *notes, Engine *engine, const FoundDataset *dataset,
                       const RunOptions *options, Error *error) {
    Arena *arena = engine->sql.arena;
    Inference inference = {0};
    bool is_text = dataset->files->format == DATA_CSV || dataset->files->format == DATA_JSON;
    if (is_text && !infer_fields(&inference, arena, dataset->files, &options->text, &options->progress, error))
        return false;
    *notes = inference.notes;
    TableRequest *request = NEW(arena, TableRequest);
    *request = (TableRequest){.name = dataset->name,
                              .schema = dataset->schema,
                              .files = dataset->files,
                              .text = options->text,
                              .fields = inference.fields};
    engine->activity = text_format(arena, "profiling %s", dataset->label);
    return engine->ops->attach(out, engine, request, error) && engine->ops->seal(engine, error);
}

/* A date over dates, or a phone number over phone numbers. A date over numbers is the heading of a pivot table. */
static bool is_named_like_its_values(const Profile *profile, const ColumnProfile *column) {
    const char *name = column->name;
    TypeKind kind = column->cell.type->kind;
    Moment moment;
    if (kind == TYPE_DATE || kind == TYPE_TIMESTAMP)
        return calendar_parse(&moment, name, strlen(name));
    for (TextShape shape = 0; shape < SHAPE_COUNT; shape++)
        if ((text_shape_facts(shape)->personal || shape == SHAPE_UUID) && column->shaped[shape] &&
            text_shape_occurs(profile->matcher, shape, (StringList){&name, 1, 1}))
            return true;
    return false;
}

/* Otherwise the first row's values would be written out as the names of columns. */
static bool check_header(const Profile *profile, Error *error) {
    const DataFiles *files = profile->table->request->files;
    LIST_EACH (column, profile->columns)
        if (files->format == DATA_CSV && is_named_like_its_values(profile, *column))
            return FAIL(error, TROTH_BAD_DATA, "%s starts with a row of data; add a header line that names the columns",
                        files->list.items[0].label);
    return true;
}

bool draft_dataset(const char **out, Arena *arena, const Finder *finder, const DraftRequest *request, Error *error) {
    const FoundDataset *dataset = request->dataset;
    DraftHeading heading = {.id = request->id,
                            .dataset = dataset->name,
                            .format = format_of(dataset->files),
                            .schema = dataset->schema,
                            .warn_only = request->warn_only};
    Engine *engine;
    Table *table;
    StringList notes;
    Profile profile;
    DatasetProposal proposal;
    if (!find_server_path(&heading.path, arena, request, error) ||
        !datasets_open_engine(&engine, arena, finder, error) ||
        !open_table(&table, &notes, engine, dataset, finder->options, error) ||
        !profile_table(&profile, engine, table, error) || !check_header(&profile, error) ||
        !propose_rules(&proposal, &profile, finder->options->now, error))
        return false;
    heading.notes = opening_notes(arena, &profile, notes);
    *out = odcs_draft_write(arena, &heading, &proposal);
    return true;
}
