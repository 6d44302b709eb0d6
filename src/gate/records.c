#include "gate/records.h"

#include <string.h>

bool visit_batches(Arena *arena, Source *source, const bool *wanted, const Progress *progress, BatchVisitor visit,
                   void *context, Error *error) {
    Cursor *cursor = cursor_new(arena, scan_new(arena, source, NULL), wanted);
    for (const Batch *batch;;) {
        if (!cursor_next(&batch, cursor, error))
            return false;
        if (!batch->count)
            return true;
        if (!visit(context, batch, cursor, error) ||
            !progress_report(progress, "writing", source_fraction_read(source), error))
            return false;
    }
}

Slice record_line_end(const Batch *batch, size_t row) {
    size_t end = batch->records[row].end, left = batch->block->place.length - end;
    const char *at = batch->block->bytes + end;
    return (Slice){at, left >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : left > 0};
}

Slice record_written_cell(const Batch *batch, size_t row, size_t cell) {
    return csv_written_cell(batch->block->bytes, batch->cell_offsets, batch->records[row].first_cell + cell);
}

void sink_json_on_one_line(Sink *sink, Slice json) {
    size_t done = 0;
    for (size_t at = 0; at < json.length; at++) {
        if (json.text[at] != '\n' && json.text[at] != '\r')
            continue;
        sink_bytes(sink, json.text + done, at - done);
        sink_text(sink, " ");
        while (at + 1 < json.length && is_white_space(json.text[at + 1]))
            at++;
        done = at + 1;
    }
    sink_bytes(sink, json.text + done, json.length - done);
}

bool sink_json_members(Sink *sink, Arena *arena, JsonMembers members, Renaming rename) {
    bool has_members = false;
    sink_text(sink, "{");
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        const char *key = text_slice(arena, member->key, member->key_length), *name = rename(arena, key);
        if (!name)
            continue;
        sink_text(sink, has_members ? "," : "");
        sink_json_string(sink, (Slice){name, name == key ? member->key_length : strlen(name)});
        sink_text(sink, ":");
        if (member->kind == JSON_STRING)
            sink_json_string(sink, (Slice){member->text, member->length});
        else
            sink_json_on_one_line(sink,
                                  member->kind == JSON_NULL ? slice_of("null") : (Slice){member->text, member->length});
        has_members = true;
    }
    return has_members;
}

void sink_csv_header(Sink *sink, Arena *arena, const Layout *layout, const char *written, Renaming rename) {
    /* A spreadsheet needs the mark to read the file as UTF-8. */
    sink_text(sink, text_starts_with(written, "\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "");
    size_t count = 0;
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        const char *name = layout->header.items[cell];
        /* The source makes up a name for a column that has none. */
        bool is_nameless = !name || (text_starts_with(name, "column_") && !strstr(written, name));
        name = is_nameless ? "" : rename(arena, name);
        if (!name)
            continue;
        sink_bytes(sink, &layout->notation.delimiter, count++ > 0);
        sink_csv_cell(sink, slice_of(name), layout->notation.delimiter);
    }
}
