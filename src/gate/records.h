/* Walking a text source's records in order, and writing one again. */
#pragma once

#include "gate/columns.h"
#include "gate/sink.h"
#include "source/layouts.h"
#include "source/scan.h"

typedef bool (*BatchVisitor)(void *context, const Batch *batch, Cursor *cursor, Error *error);

/* `wanted` is as for cursor_new. */
bool visit_batches(Arena *arena, Source *source, const bool *wanted, const Progress *progress, BatchVisitor visit,
                   void *context, Error *error);

/* What ends the record in its file: empty on a last line that has none. */
Slice record_line_end(const Batch *batch, size_t row);
/* A sound CSV record's cell, with its quotes. */
Slice record_written_cell(const Batch *batch, size_t row, size_t cell);
/* JSON that may have been spread over lines, on one. No string can hold a line end, so none is changed. */
void sink_json_on_one_line(Sink *sink, Slice json);
/* An object up to its closing brace. Returns whether it has members. */
bool sink_json_members(Sink *sink, Arena *arena, JsonMembers members, Renaming rename);
/* A CSV file's byte order mark and names, with no line end. `written` is from layout_written_header. */
void sink_csv_header(Sink *sink, Arena *arena, const Layout *layout, const char *written, Renaming rename);
