#include "gate/copy.h"

#include "base/decimal.h"
#include "gate/records.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Copying {
    Copy *copy;
    const Layout *first; /* For CSV it stands for all. */
    bool is_csv, several_files;
    bool has_gate_names; /* Some column of the data is named like one of the gate's. */
    Sink *accepted, *rejected;
    const char *line_end;
    bool line_is_open; /* What was last accepted ended its file, and had no line end. */
    char *reasons;
} Copying;

static bool written_alike(const Layout *left, const Layout *right) {
    bool alike = left->notation.delimiter == right->notation.delimiter && left->header.count == right->header.count &&
                 left->most_cells == right->most_cells && left->always_padded == right->always_padded &&
                 (!left->numbers.decimal_mark || !right->numbers.decimal_mark ||
                  left->numbers.decimal_mark == right->numbers.decimal_mark);
    for (size_t index = 0; alike && index < left->header.count; index++)
        alike = text_equal(left->header.items[index], right->header.items[index]);
    return alike;
}

bool can_copy_bytes(const Source *source, const DataFiles *files, OutputFormat format) {
    if (files->format != DATA_CSV)
        return files->format == DATA_JSON && format == OUTPUT_JSON_LINES;
    const Layout *first = source_layout(source, 0), *layout;
    bool has_tabs = first->notation.delimiter == '\t';
    bool can = format == OUTPUT_TSV ? has_tabs : format == OUTPUT_CSV && !(has_tabs && first->file->tab_separated);
    for (size_t file = 0; can && (layout = source_layout(source, file)); file++) {
        can = written_alike(first, layout);
        LIST_EACH (placement, layout->placements)
            can &= !placement->from_path;
    }
    return can;
}

static void put_csv_cell(const Copying *copying, Slice text) {
    sink_bytes(copying->rejected, &copying->first->notation.delimiter, 1);
    sink_csv_cell(copying->rejected, text, copying->first->notation.delimiter);
}

static bool start_csv(Copying *copying, Arena *arena, Error *error) {
    const Layout *layout = copying->first;
    const char *header;
    if (!layout_written_header(&header, arena, layout, error))
        return false;
    copying->line_end = text_ends_with(header, "\r\n") ? "\r\n" : "\n";
    copying->line_is_open = !text_ends_with(header, "\n") && !text_ends_with(header, "\r");
    if (copying->accepted)
        sink_text(copying->accepted, header);
    if (!copying->rejected)
        return true;
    sink_csv_header(copying->rejected, arena, layout, header, name_among_rejected);
    const char *const added[] = {ROW_COLUMN, REASONS_COLUMN, copying->several_files ? FILE_COLUMN : NULL,
                                 copying->copy->verdicts->any_broken ? RAW_COLUMN : NULL};
    for (size_t index = 0; index < COUNT_OF(added); index++)
        if (added[index])
            put_csv_cell(copying, slice_of(added[index]));
    sink_text(copying->rejected, copying->line_end);
    return true;
}

/* What is said of a rejected row. */
typedef struct Remarks {
    char row[sizeof "18446744073709551615"];
    Slice reasons, file, raw;
    bool broken;
} Remarks;

static Remarks remarks_on(const Copying *copying, const Batch *batch, size_t row) {
    size_t length = verdicts_write_reasons(copying->reasons, copying->copy->verdicts, batch_position(batch, row));
    Remarks remarks = {.reasons = {copying->reasons, length},
                       .file = slice_of(batch->block->place.layout->file->label),
                       .raw = {"", 0},
                       .broken = batch->records[row].state == CELL_UNREAD};
    JsonMembers members;
    if (!copying->is_csv && copying->copy->verdicts->any_broken)
        remarks.broken = workspace_parse(&members, &batch->workspace, JSON_OBJECT, batch_raw(batch, row)) != JSON_SOUND;
    if (remarks.broken)
        remarks.raw = batch_raw(batch, row);
    snprintf(remarks.row, sizeof remarks.row, "%" PRIu64, batch_row(batch, row));
    return remarks;
}

static void reject_csv(const Copying *copying, const Batch *batch, size_t row) {
    Remarks remarks = remarks_on(copying, batch, row);
    size_t width = copying->first->header.count;
    Slice cells = batch_raw(batch, row);
    if (remarks.broken) {
        for (size_t cell = 1; cell < width; cell++)
            sink_bytes(copying->rejected, &copying->first->notation.delimiter, 1);
    } else if (batch->records[row].state == CELL_PRESENT) {
        /* Up to any trailing separator, which would shift what follows. */
        Slice last = record_written_cell(batch, row, width - 1);
        sink_bytes(copying->rejected, cells.text, (size_t)(last.text + last.length - cells.text));
    }
    put_csv_cell(copying, slice_of(remarks.row));
    put_csv_cell(copying, remarks.reasons);
    if (copying->several_files)
        put_csv_cell(copying, remarks.file);
    if (copying->copy->verdicts->any_broken)
        put_csv_cell(copying, remarks.raw);
    sink_text(copying->rejected, copying->line_end);
}

static void put_key(Sink *sink, bool *has_members, const char *key) {
    sink_text(sink, *has_members ? "," : "");
    sink_json_string(sink, slice_of(key));
    sink_text(sink, ":");
    *has_members = true;
}

static bool has_partitions(const Layout *layout) {
    LIST_EACH (placement, layout->placements)
        if (placement->from_path)
            return true;
    return false;
}

static bool has_member(JsonMembers members, const char *name) {
    for (const JsonMember *member = members.items; member < members.items + members.count; member++)
        if (slice_equal((Slice){member->key, member->key_length}, slice_of(name)))
            return true;
    return false;
}

static void put_partition(Sink *sink, Arena *arena, TypeKind kind, const char *value) {
    const char *number_end = type_is_numeric(kind) ? json_number_end(value) : NULL;
    bool is_boolean = kind == TYPE_BOOLEAN && (text_equal(value, "true") || text_equal(value, "false"));
    if (is_boolean || (number_end && !*number_end))
        sink_text(sink, value);
    else if (type_is_numeric(kind) && decimal_is_valid(value))
        sink_text(sink, decimal_plain(arena, value));
    else
        sink_json_string(sink, slice_of(value));
}

/* Writes the record up to its closing brace, with the columns that its folders gave it. Returns whether it has members.
 */
static bool open_json(const Copying *copying, Sink *sink, const Batch *batch, size_t row) {
    const Layout *layout = batch->block->place.layout;
    Arena *arena = batch->workspace.arena;
    Slice record = slice_trim(batch_raw(batch, row));
    bool renames = sink == copying->rejected && copying->has_gate_names;
    JsonMembers members = {0};
    if (renames || has_partitions(layout))
        workspace_parse(&members, &batch->workspace, JSON_OBJECT, record);
    record = slice_trim((Slice){record.text, record.length - 1});
    bool has_members = record.length > 1;
    if (renames)
        sink_json_members(sink, arena, members, name_among_rejected);
    else
        sink_json_on_one_line(sink, record);
    SourceColumnList columns = source_columns(copying->copy->source);
    for (size_t index = 0; index < layout->placements.count; index++) {
        const Placement *placement = &layout->placements.items[index];
        if (!placement->from_path || !placement->partition || has_member(members, columns.items[index].name))
            continue;
        put_key(sink, &has_members, columns.items[index].name);
        put_partition(sink, arena, columns.items[index].field->kind, placement->partition);
    }
    return has_members;
}

static void reject_json(const Copying *copying, const Batch *batch, size_t row) {
    Sink *sink = copying->rejected;
    Remarks remarks = remarks_on(copying, batch, row);
    sink_text(sink, remarks.broken ? "{" : "");
    bool has_members = !remarks.broken && open_json(copying, sink, batch, row);
    put_key(sink, &has_members, ROW_COLUMN);
    sink_text(sink, remarks.row);
    put_key(sink, &has_members, REASONS_COLUMN);
    sink_json_string(sink, remarks.reasons);
    if (copying->several_files) {
        put_key(sink, &has_members, FILE_COLUMN);
        sink_json_string(sink, remarks.file);
    }
    if (remarks.broken) {
        put_key(sink, &has_members, RAW_COLUMN);
        sink_json_string(sink, remarks.raw);
    }
    sink_text(sink, "}\n");
}

static void accept_bytes(Copying *copying, const char *bytes, size_t length) {
    if (!length)
        return;
    sink_text(copying->accepted, copying->line_is_open ? copying->line_end : "");
    sink_bytes(copying->accepted, bytes, length);
    copying->line_is_open = bytes[length - 1] != '\n' && bytes[length - 1] != '\r';
}

/* A record of an array, or of a partition, is not yet a whole line of JSON. */
static void accept_as_json_line(Copying *copying, const Batch *batch, size_t row) {
    Slice record = batch_raw(batch, row);
    JsonMembers members;
    sink_text(copying->accepted, copying->line_is_open ? "\n" : "");
    copying->line_is_open = false;
    if (has_partitions(batch->block->place.layout) &&
        workspace_parse(&members, &batch->workspace, JSON_OBJECT, record) == JSON_SOUND) {
        open_json(copying, copying->accepted, batch, row);
        sink_text(copying->accepted, "}");
    } else {
        sink_json_on_one_line(copying->accepted, record);
    }
    sink_text(copying->accepted, "\n");
}

static bool copy_batch(void *context, const Batch *batch, Cursor *cursor, Error *error) {
    (void)cursor;
    Copying *copying = context;
    Copy *copy = copying->copy;
    const Layout *layout = batch->block->place.layout;
    bool are_lines = copying->is_csv || (layout->notation.syntax == SYNTAX_JSON_LINES && !has_partitions(layout));
    /* Neighbouring good rows are written as one piece. */
    size_t start = 0, end = 0;
    for (size_t row = 0; row < batch->count; row++) {
        bool is_rejected = row_set_has(copy->verdicts->rejected, batch_position(batch, row));
        if (!(is_rejected ? copying->rejected : copying->accepted))
            continue;
        ++*(is_rejected ? &copy->rejected_rows : &copy->accepted_rows);
        if (is_rejected) {
            (copying->is_csv ? reject_csv : reject_json)(copying, batch, row);
        } else if (!are_lines) {
            accept_as_json_line(copying, batch, row);
        } else {
            if (batch->records[row].start != end) {
                accept_bytes(copying, batch->block->bytes + start, end - start);
                start = batch->records[row].start;
            }
            end = batch->records[row].end + record_line_end(batch, row).length;
        }
    }
    accept_bytes(copying, batch->block->bytes + start, end - start);
    int failure = copying->accepted ? sink_failure(copying->accepted) : 0;
    return !failure || output_fail(copy->accepted, strerror(failure), error);
}

static bool finish(Sink *sink, const Output *output, Error *error) {
    int failure = sink ? sink_finish(sink) : 0;
    return !failure || output_fail(output, strerror(failure), error);
}

bool copy_rows(Copy *copy, Arena *arena, Error *error) {
    const Layout *first = source_layout(copy->source, 0);
    Copying copying = {
        .copy = copy,
        .first = first,
        .is_csv = first->notation.syntax == SYNTAX_CSV,
        .several_files = source_layout(copy->source, 1) != NULL,
        .accepted = copy->accepted ? sink_new(arena, copy->accepted->descriptor, first->encoding) : NULL,
        .rejected = copy->rejected ? sink_new(arena, copy->rejected->descriptor, first->encoding) : NULL,
        .line_end = "\n",
        .reasons = arena_alloc(arena, copy->verdicts->longest),
    };
    SourceColumnList columns = source_columns(copy->source);
    LIST_EACH (column, columns)
        copying.has_gate_names |= name_among_rejected(arena, column->name) != column->name;
    return (!copying.is_csv || start_csv(&copying, arena, error)) &&
           visit_batches(arena, copy->source, NULL, copy->progress, copy_batch, &copying, error) &&
           finish(copying.accepted, copy->accepted, error) && finish(copying.rejected, copy->rejected, error);
}
