#include "gate/records.h"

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
