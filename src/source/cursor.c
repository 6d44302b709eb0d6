/* One thread's part of a scan: everything that happens outside the lock. */
#include "source/internal.h"
#include "source/json_rows.h"

struct Cursor {
    Arena *arena;
    SourceScan *scan;
    Source *source;
    bool parses;    /* It takes records apart, so the rows that it passes count as read. */
    JsonRows *json; /* NULL for CSV. */
    Cells cells;    /* CSV's are gathered when asked for, so one column's room is enough. */

    Block block;
    Records records;
    Claim claim;
    bool has_block;
    size_t next_record;
    Batch batch;
    size_t stride;
    size_t counted_offset; /* Lines have been counted up to here, */
    uint64_t counted_line; /* which is on this line. */
};

static const char *const json_problems[] = {
    [JSON_INVALID] = "is not valid JSON",
    [JSON_BAD_STRING] = "is not valid JSON: a string is not closed, or has a control character or a bad escape",
    [JSON_BAD_WORD] = "is not valid JSON: a value without quotes is not a number, true, false or null",
    [JSON_TRAILING_TEXT] = "is not valid JSON: there is more text after the record",
    [JSON_TOO_DEEP] = "is nested deeper than the limit of 256 levels",
    [JSON_OTHER_KIND] = "is not a JSON object",
    [JSON_EMPTY] = "is not valid JSON: a comma has no record beside it",
};
_Static_assert(JSON_DEEPEST == 256, "the message above states the limit");

static void release_cursor(void *resource) {
    Cursor *cursor = resource;
    block_release(&cursor->block);
    records_release(&cursor->records);
    json_parser_free(cursor->batch.workspace.parser);
}

Cursor *cursor_new(Arena *arena, SourceScan *scan, const bool *wanted) {
    Cursor *cursor = NEW(arena, Cursor);
    *cursor = (Cursor){.arena = arena, .scan = scan, .source = scan_source(scan), .parses = wanted != NULL};
    arena_defer(arena, release_cursor, cursor);
    cursor->batch = (Batch){.block = &cursor->block, .workspace.parser = json_parser_new()};
    if (!cursor->batch.workspace.parser)
        arena_exhausted(arena);
    if (!wanted)
        return cursor;
    if (cursor->source->format == DATA_JSON)
        cursor->json = json_rows_new(arena, cursor->source, wanted);
    else
        cursor->cells = cells_new(arena, BATCH_ROWS);
    return cursor;
}

static void keep_chosen_records(Records *records, Positions only) {
    size_t kept = 0;
    for (; kept < only.count && position_in_block(only.items[kept]) < records->count; kept++)
        records->items[kept] = records->items[position_in_block(only.items[kept])];
    records->count = kept;
}

static bool take_block(Cursor *cursor, Error *error) {
    Claim *claim = &cursor->claim;
    if (cursor->has_block && cursor->parses && !claim->only.items)
        block_table_note_read(cursor->source, claim->number, &cursor->records);
    cursor->has_block = false;
    cursor->records.count = cursor->next_record = 0;
    if (!scan_claim(claim, &cursor->block, cursor->scan, error))
        return false;
    if (claim->ended || (claim->only.items && !claim->only.count))
        return true;
    if (!records_split(&cursor->records, &cursor->block, error))
        return false;
    if (claim->only.items)
        keep_chosen_records(&cursor->records, claim->only);
    cursor->has_block = true;
    cursor->counted_offset = 0;
    cursor->counted_line = cursor->block.place.line;
    return true;
}

static void take_batch(Cursor *cursor) {
    const Claim *claim = &cursor->claim;
    Batch *batch = &cursor->batch;
    size_t first = cursor->next_record, left = cursor->records.count - first;
    Record *records = cursor->records.items + first;
    batch->count = left < BATCH_ROWS ? left : BATCH_ROWS;
    batch->records = records;
    batch->cell_offsets = cursor->records.list.offsets;
    batch->first_position = (uint64_t)claim->number << RECORD_INDEX_BITS | first;
    batch->positions = claim->only.items ? claim->only.items + first : NULL;
    batch->rows_known = claim->entry != NULL;
    batch->rows_before = claim->entry ? claim->entry->rows_before : 0;
    cursor->next_record += batch->count;
    if (cursor->json)
        json_rows_read(cursor->json, batch, records);
    else
        cursor->stride = csv_even_stride(records, batch->count);
}

bool cursor_next(const Batch **out, Cursor *cursor, Error *error) {
    Batch *batch = &cursor->batch;
    *out = batch;
    batch->count = 0;
    arena_free(batch->workspace.arena);
    batch->workspace.arena = NULL; /* In case the next line leaves for the guard. */
    batch->workspace.arena = arena_child(cursor->arena);
    while (cursor->next_record == cursor->records.count && !cursor->claim.ended) {
        Error failure;
        if (!take_block(cursor, &failure)) {
            source_note_failure(cursor->source, cursor->claim.number, &failure);
            return !source_failed(cursor->source, error);
        }
    }
    if (!cursor->claim.ended)
        take_batch(cursor);
    return true;
}

static void apply_null_words(Cells *cells, StringList words) {
    LIST_EACH (word, words) {
        Slice null_word = slice_of(*word);
        for (size_t row = 0; row < cells->count; row++)
            if (cells->spellings[row] == SPELLED_TEXT && (slice_equal(cells_slice(cells, row), null_word) ||
                                                          slice_equal(slice_trim(cells_slice(cells, row)), null_word)))
                cells->spellings[row] = SPELLED_NULL;
    }
}

static void fill_from_path(Cells *cells, const Batch *batch, Placement placement) {
    Spelling without_value = placement.from_path ? SPELLED_NULL : SPELLED_UNREAD;
    cells_fill(cells, placement.partition ? SPELLED_TEXT : without_value, placement.partition);
    for (size_t row = 0; row < cells->count; row++)
        if (batch->records[row].state == CELL_UNREAD)
            cells->spellings[row] = SPELLED_UNREAD;
}

const Cells *cursor_cells(Cursor *cursor, size_t column) {
    if (cursor->json)
        return json_rows_cells(cursor->json, column);
    const Batch *batch = &cursor->batch;
    const Layout *layout = cursor->block.place.layout;
    Placement placement = layout_placement(layout, column);
    Cells *cells = &cursor->cells;
    cells->count = batch->count;
    cells->numbers = placement.cell == NOT_IN_FILE ? (NumberStyle){0} : layout->numbers;
    if (placement.cell == NOT_IN_FILE)
        fill_from_path(cells, batch, placement);
    else
        csv_gather(cells, batch->workspace.arena, batch->block, &cursor->records.list, batch->records, cursor->stride,
                   (size_t)placement.cell);
    apply_null_words(cells, cursor->source->options.nulls);
    return cells;
}

uint64_t cursor_line(Cursor *cursor, size_t row) {
    size_t start = cursor->batch.records[row].start;
    cursor->counted_line +=
        count_line_ends(cursor->block.bytes + cursor->counted_offset, start - cursor->counted_offset);
    cursor->counted_offset = start;
    return cursor->counted_line;
}

const char *batch_problem(const Batch *batch, size_t row) {
    const Layout *layout = batch->block->place.layout;
    Arena *arena = batch->workspace.arena;
    size_t detail = batch->records[row].detail, width = layout->header.count;
    if (layout->notation.syntax != SYNTAX_CSV)
        return json_problems[detail];
    /* A row with the header's number of cells is broken only where the last is just its trailing separator. */
    size_t fields = detail - (detail == width);
    return text_format(arena, "has %s where the header has %zu", text_counted(arena, fields, "field"), width);
}
