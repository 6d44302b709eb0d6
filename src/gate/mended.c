#include "gate/mended.h"

#include "gate/records.h"
#include "gate/verdicts.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct Restoring {
    const Layout *layout;
    Sink *sink;
    bool *is_own; /* By CSV cell: it is the data's, and not the gate's. */
    int32_t raw_cell;
    const char *line_end;
} Restoring;

static void put_delimiter(const Restoring *restoring, bool *is_first) {
    sink_bytes(restoring->sink, &restoring->layout->dialect.delimiter, !*is_first);
    *is_first = false;
}

static bool restore_header(Restoring *restoring, Arena *arena, Error *error) {
    const Layout *layout = restoring->layout;
    const char *written;
    if (!layout_written_header(&written, arena, layout, error))
        return false;
    sink_text(restoring->sink, text_starts_with(written, "\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "");
    restoring->is_own = NEW_ARRAY(arena, bool, layout->header.count);
    restoring->raw_cell = NOT_IN_FILE;
    restoring->line_end = text_ends_with(written, "\r\n") ? "\r\n" : "\n";
    bool is_first = true;
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        const char *name = layout->header.items[cell] ? layout->header.items[cell] : "";
        restoring->is_own[cell] = !is_gate_column(name);
        restoring->raw_cell = text_equal(name, RAW_COLUMN) ? (int32_t)cell : restoring->raw_cell;
        if (!restoring->is_own[cell])
            continue;
        put_delimiter(restoring, &is_first);
        sink_csv_cell(restoring->sink, view_of(slice_of(name)), layout->dialect.delimiter);
    }
    sink_text(restoring->sink, restoring->line_end);
    return true;
}

/* The unparsable line, unless its cells have been filled in instead. */
static Slice raw_csv_line(const Restoring *restoring, const Batch *batch, size_t row) {
    Arena *arena = batch->workspace.arena;
    Slice raw = {"", 0};
    if (restoring->raw_cell != NOT_IN_FILE)
        raw = csv_unquote(arena, record_written_cell(batch, row, (size_t)restoring->raw_cell));
    for (size_t cell = 0; raw.length && cell < restoring->layout->header.count; cell++)
        if (restoring->is_own[cell] && csv_unquote(arena, record_written_cell(batch, row, cell)).length)
            raw.length = 0;
    return raw;
}

static void restore_csv(const Restoring *restoring, const Batch *batch, size_t row) {
    Sink *sink = restoring->sink;
    bool broken = batch->records[row].state != CELL_PRESENT, is_first = true;
    Slice raw = broken ? batch_raw(batch, row) : raw_csv_line(restoring, batch, row);
    /* A line of JSON must not be cut at its commas and, by chance, pass for a row. */
    if (raw.length && !broken && *slice_trim(raw).text == '{')
        sink_csv_cell(sink, view_of(raw), restoring->layout->dialect.delimiter);
    else
        sink_bytes(sink, raw.text, raw.length);
    for (size_t cell = 0; !raw.length && !broken && cell < restoring->layout->header.count; cell++) {
        if (!restoring->is_own[cell])
            continue;
        Slice written = record_written_cell(batch, row, cell);
        put_delimiter(restoring, &is_first);
        sink_bytes(sink, written.text, written.length);
    }
    sink_text(sink, restoring->line_end);
}

static bool is_own_member(const Batch *batch, const JsonMember *member) {
    return !is_gate_column(text_slice(batch->workspace.arena, member->key, member->key_length));
}

static const JsonMember *raw_json_line(const Batch *batch, JsonMembers members) {
    const JsonMember *raw = NULL;
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        if (is_own_member(batch, member) && member->kind != JSON_NULL)
            return NULL;
        if (member->kind == JSON_STRING && slice_equal((Slice){member->key, member->key_length}, slice_of(RAW_COLUMN)))
            raw = member;
    }
    return raw;
}

static void restore_members(Sink *sink, const Batch *batch, JsonMembers members) {
    const char *separator = "";
    sink_text(sink, "{");
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        if (!is_own_member(batch, member))
            continue;
        sink_text(sink, separator);
        sink_json_string(sink, (TextView){member->key, member->key_length});
        sink_text(sink, ":");
        if (member->kind == JSON_STRING)
            sink_json_string(sink, (TextView){member->text, member->length});
        else
            sink_json_on_one_line(sink,
                                  member->kind == JSON_NULL ? slice_of("null") : (Slice){member->text, member->length});
        separator = ",";
    }
    sink_text(sink, "}");
}

static void restore_json(const Restoring *restoring, const Batch *batch, size_t row) {
    JsonMembers members;
    bool sound = workspace_parse(&members, &batch->workspace, JSON_OBJECT, batch_raw(batch, row)) == JSON_SOUND;
    const JsonMember *raw = sound ? raw_json_line(batch, members) : NULL;
    if (sound && !raw)
        restore_members(restoring->sink, batch, members);
    else
        sink_json_on_one_line(restoring->sink, raw ? (Slice){raw->text, raw->length} : batch_raw(batch, row));
    sink_text(restoring->sink, "\n");
}

static bool restore_batch(void *context, const Batch *batch, Cursor *cursor, Error *error) {
    (void)cursor, (void)error;
    const Restoring *restoring = context;
    for (size_t row = 0; row < batch->count; row++)
        (restoring->is_own ? restore_csv : restore_json)(restoring, batch, row);
    return true;
}

static void close_file(void *descriptor) {
    close(*(int *)descriptor);
}

static bool restore(Source *source, const char *path, Arena *arena, const Progress *progress, Error *error) {
    int *descriptor = NEW(arena, int);
    *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (*descriptor < 0)
        return FAIL(error, TROTH_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    arena_defer(arena, close_file, descriptor);
    const Layout *layout = source_layout(source, 0);
    Restoring restoring = {.layout = layout, .sink = sink_new(arena, *descriptor, layout->encoding)};
    if ((layout->dialect.syntax == SYNTAX_CSV && !restore_header(&restoring, arena, error)) ||
        !visit_batches(arena, source, NULL, progress, restore_batch, &restoring, error))
        return false;
    int failure = sink_finish(restoring.sink);
    return !failure || FAIL(error, TROTH_SYSTEM, "cannot write %s: %s", path, strerror(failure));
}

/* NULL for any other file, or one that cannot be read; the run itself then says why. */
static Source *open_if_rejects(Arena *arena, const DataFiles *files, const DataFile *file, const TextOptions *options) {
    static const char *const names[] = {ROW_COLUMN, REASONS_COLUMN};
    FieldList fields = {0};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        LIST_PUSH(arena, &fields, NEW(arena, Field));
        fields.items[index]->name = names[index];
    }
    DataFiles *alone = NEW(arena, DataFiles);
    alone->format = files->format;
    LIST_PUSH(arena, &alone->list, *file);
    Source *source;
    Error ignored;
    if (!source_open(&source, arena, alone, options, fields, &ignored))
        return NULL;
    SourceColumnList columns = source_columns(source);
    LIST_EACH (column, columns)
        if (column->field == fields.items[1] && column->found)
            return source;
    return NULL;
}

bool mended_files_restore(size_t *count, DataFiles *files, Arena *arena, const TextOptions *options, Scratch *scratch,
                          const Progress *progress, Error *error) {
    *count = 0;
    if (files->format != DATA_CSV && files->format != DATA_JSON)
        return true;
    LIST_EACH (file, files->list) {
        Arena *own = arena_child(arena);
        Source *source = open_if_rejects(own, files, file, options);
        const char *path = file->path;
        if (source && (!scratch_path(&path, scratch, ".mended", error) || !restore(source, path, own, progress, error)))
            return false;
        file->path = path;
        *count += source != NULL;
        arena_free(own);
    }
    return true;
}
