#include "gate/mended.h"

#include "gate/records.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct Restoring {
    const Layout *layout;
    Sink *sink;
    bool *is_own; /* By CSV cell: it is the data's, and not the gate's. */
    size_t own_cells;
    int32_t raw_cell, reasons_cell;
    const char *line_end;
} Restoring;

static bool restore_header(Restoring *restoring, Arena *arena, Error *error) {
    const Layout *layout = restoring->layout;
    const char *written;
    if (!layout_written_header(&written, arena, layout, error))
        return false;
    restoring->is_own = NEW_ARRAY(arena, bool, layout->header.count);
    restoring->raw_cell = restoring->reasons_cell = NOT_IN_FILE;
    restoring->line_end = text_ends_with(written, "\r\n") ? "\r\n" : "\n";
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        const char *name = layout->header.items[cell] ? layout->header.items[cell] : "";
        restoring->is_own[cell] = name_before_rejection(arena, name) != NULL;
        restoring->own_cells += restoring->is_own[cell];
        restoring->raw_cell = text_equal(name, RAW_COLUMN) ? (int32_t)cell : restoring->raw_cell;
        restoring->reasons_cell = text_equal(name, REASONS_COLUMN) ? (int32_t)cell : restoring->reasons_cell;
    }
    sink_csv_header(restoring->sink, arena, layout, written, name_before_rejection);
    sink_text(restoring->sink, restoring->line_end);
    return true;
}

static Slice cell_text(const Batch *batch, size_t row, int32_t cell) {
    return cell == NOT_IN_FILE ? slice_of("")
                               : csv_unquote(batch->workspace.arena, record_written_cell(batch, row, (size_t)cell));
}

static bool has_own_values(const Restoring *restoring, const Batch *batch, size_t row) {
    for (size_t cell = 0; cell < restoring->layout->header.count; cell++)
        if (restoring->is_own[cell] && cell_text(batch, row, (int32_t)cell).length)
            return true;
    return false;
}

static void restore_own_cells(const Restoring *restoring, const Batch *batch, size_t row) {
    for (size_t cell = 0, count = 0; cell < restoring->layout->header.count; cell++) {
        if (!restoring->is_own[cell])
            continue;
        Slice written = record_written_cell(batch, row, cell);
        sink_bytes(restoring->sink, &restoring->layout->notation.delimiter, count++ > 0);
        sink_bytes(restoring->sink, written.text, written.length);
    }
}

static void restore_without_values(const Restoring *restoring, const Batch *batch, size_t row) {
    Slice raw = cell_text(batch, row, restoring->raw_cell), reasons = cell_text(batch, row, restoring->reasons_cell);
    bool was_json = memmem(reasons.text, reasons.length, "JSON", strlen("JSON")) != NULL;
    /* Empty cells alone would be taken for a blank line, and the row would be in neither file. */
    if (!raw.length)
        sink_text(restoring->sink, restoring->own_cells == 1 ? "\"\"" : "(no values)");
    /* JSON must not be cut at its commas and line ends and, by chance, pass for rows. */
    else if (was_json)
        sink_csv_cell(restoring->sink, raw, restoring->layout->notation.delimiter);
    else
        sink_bytes(restoring->sink, raw.text, raw.length);
}

static void restore_csv(const Restoring *restoring, const Batch *batch, size_t row) {
    Slice line = batch_raw(batch, row);
    if (batch->records[row].state != CELL_PRESENT)
        sink_bytes(restoring->sink, line.text, line.length);
    else if (has_own_values(restoring, batch, row))
        restore_own_cells(restoring, batch, row);
    else
        restore_without_values(restoring, batch, row);
    sink_text(restoring->sink, restoring->line_end);
}

static bool is_own_member(const Batch *batch, const JsonMember *member) {
    Arena *arena = batch->workspace.arena;
    return name_before_rejection(arena, text_slice(arena, member->key, member->key_length)) != NULL;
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

static void restore_json(const Restoring *restoring, const Batch *batch, size_t row) {
    JsonMembers members;
    bool sound = workspace_parse(&members, &batch->workspace, JSON_OBJECT, batch_raw(batch, row)) == JSON_SOUND;
    const JsonMember *raw = sound ? raw_json_line(batch, members) : NULL;
    if (sound && !raw)
        sink_json_members(restoring->sink, batch->workspace.arena, members, name_before_rejection);
    else
        sink_json_on_one_line(restoring->sink, raw ? (Slice){raw->text, raw->length} : batch_raw(batch, row));
    sink_text(restoring->sink, sound && !raw ? "}\n" : "\n");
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
    if ((layout->notation.syntax == SYNTAX_CSV && !restore_header(&restoring, arena, error)) ||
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
