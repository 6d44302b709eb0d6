#include "source/records.h"

/* The offset of the quote that closes a cell which starts with one; its length if there is none. */
static size_t closing_quote(Slice written) {
    size_t at = 1;
    while (at < written.length && (written.text[at] != '"' || (at + 1 < written.length && written.text[at + 1] == '"')))
        at += written.text[at] == '"' ? 2 : 1;
    return at;
}

Slice csv_unquote(Arena *arena, Slice written) {
    if (!written.length || *written.text != '"')
        return written;
    if (memchr(written.text + 1, '"', written.length - 1) == written.text + written.length - 1)
        return (Slice){written.text + 1, written.length - 2};
    char *plain = arena_alloc(arena, written.length + CELL_PADDING);
    size_t length = 0, closing = closing_quote(written);
    for (size_t at = 1; at < written.length; at++) {
        if (at != closing)
            plain[length++] = written.text[at];
        at += at < closing && written.text[at] == '"';
    }
    return (Slice){plain, length};
}

/* For a block with no quotes and no broken or blank rows, whose records' cells are evenly spaced in the list. */
static void gather_evenly(Cells cells, const char *bytes, const uint32_t *offsets, size_t stride) {
#pragma GCC unroll 4
    for (size_t row = 0; row < cells.count; row++, offsets += stride) {
        Slice slice = csv_written_cell(bytes, offsets, 0);
        cells_set(&cells, row, slice.length ? SPELLED_TEXT : SPELLED_NULL, slice);
    }
}

size_t csv_even_stride(const Record *records, size_t count) {
    uint32_t stride = count > 1 ? records[1].first_cell - records[0].first_cell : 1, uneven = 0;
    for (uint32_t row = 0; row < count; row++)
        uneven |= records[row].state | (records[row].first_cell ^ (records[0].first_cell + row * stride));
    return uneven ? 0 : stride;
}

void csv_gather(Cells *cells, Arena *arena, const Block *block, const MarkList *list, const Record *records,
                size_t stride, size_t cell) {
    const MarkState *found = &block->marks.state;
    const char *bytes = block->bytes;
    const uint32_t *offsets = list->offsets + cell;
    const bool rewriting = found->doubled || found->overflowed, quoted = found->quoted;
    Cells local = *cells;
    if (stride && !quoted) {
        gather_evenly(local, bytes, offsets + records->first_cell, stride);
        return;
    }
    for (size_t row = 0; row < local.count; row++) {
        if (__builtin_expect(records[row].state != CELL_PRESENT, 0)) {
            cells_set(&local, row, (Spelling)records[row].state, (Slice){bytes, 0});
            continue;
        }
        Slice slice = csv_written_cell(bytes, offsets, records[row].first_cell);
        if (quoted && *slice.text == '"')
            slice = rewriting ? csv_unquote(arena, slice) : (Slice){slice.text + 1, slice.length - 2};
        cells_set(&local, row, slice.length ? SPELLED_TEXT : SPELLED_NULL, slice);
    }
}

/* A cell that runs over a line end, and whose quotes close in the middle of other text, began with a quote that was
 * never meant to close there. Readout on would swallow the rows between. */
static bool check_quotes(const Block *block, const MarkList *list, Error *error) {
    size_t cell_count = list->record_count ? list->record_ends[list->record_count - 1] : 0;
    for (size_t index = 0; index < cell_count; index++) {
        Slice written = csv_written_cell(block->bytes, list->offsets, index);
        if (*written.text != '"')
            continue;
        size_t closing = closing_quote(written);
        if (closing + 1 < slice_trim(written).length && count_line_ends(written.text, closing)) {
            error_set(error, TROTH_BAD_DATA,
                      "unclosed quote: it opens here, and the next quote is in the middle of a later line");
            return fail_in_block(error, block, (size_t)(written.text - block->bytes));
        }
    }
    return true;
}

static bool cells_are_empty(const Block *block, const MarkList *list, size_t from, size_t to) {
    for (size_t index = from; index < to; index++) {
        Slice written = slice_trim(csv_written_cell(block->bytes, list->offsets, index));
        if (written.length && !slice_equal(written, slice_of("\"\"")))
            return false;
    }
    return true;
}

static bool is_ragged(const Block *block, const MarkList *list, size_t first, size_t count) {
    const Layout *layout = block->place.layout;
    size_t width = layout->header.count;
    if (count == width)
        return layout->always_padded && cells_are_empty(block, list, first + width - 1, first + width);
    return count < width || count > layout->most_cells || !cells_are_empty(block, list, first + width, first + count);
}

static inline bool is_feed_after_return(const char *bytes, const Record *record) {
    return record->start == record->end && record->end && bytes[record->end] == '\n' && bytes[record->end - 1] == '\r';
}

/* In a one-column file a blank line is a null, but those at the very end are only how the file was saved. */
static void drop_final_blank_lines(Records *records, const Block *block) {
    for (; records->count; records->count--, records->blank_lines++) {
        const Record *last = &records->items[records->count - 1];
        if (slice_trim((Slice){block->bytes + last->start, last->end - last->start}).length)
            break;
    }
}

static void split_csv(Records *records, const Block *block) {
    const Layout *layout = block->place.layout;
    const MarkList list = records->list;
    const size_t width = layout->header.count, usual_count = layout->always_padded ? 0 : width;
    const char *bytes = block->bytes, delimiter = layout->notation.delimiter;
    Record *next = records->items;
    for (uint32_t index = 0, first = 0; index < list.record_count; first = list.record_ends[index++]) {
        uint32_t count = list.record_ends[index] - first;
        Record record = {list.offsets[first] + 1, list.offsets[first + count], first, CELL_PRESENT, count};
        unsigned char initial = (unsigned char)bytes[record.start];
        if (initial <= '"' || initial == (unsigned char)delimiter) {
            if (is_feed_after_return(bytes, &record))
                continue;
            record.state = cells_are_empty(block, &list, first, first + count) ? CELL_NULL : CELL_PRESENT;
        }
        if (record.state == CELL_NULL && width > 1) {
            records->blank_lines++;
            continue;
        }
        if (count != usual_count && record.state == CELL_PRESENT && is_ragged(block, &list, first, count))
            record.state = CELL_UNREAD;
        *next++ = record;
    }
    records->count = (size_t)(next - records->items);
    if (width == 1 && block->place.last)
        drop_final_blank_lines(records, block);
}

static void split_json(Records *records, const Block *block) {
    const Layout *layout = block->place.layout;
    const Syntax syntax = layout->notation.syntax;
    const uint32_t *offsets = records->list.offsets;
    for (size_t index = 0; index < records->list.record_count; index++) {
        Record record = {.start = offsets[index] + 1, .end = offsets[index + 1]};
        /* A sequence's records end at their own closing bracket, or else at a line end. */
        record.end += syntax == SYNTAX_JSON_SEQUENCE && record.end < block->place.length;
        Slice content = slice_trim((Slice){block->bytes + record.start, record.end - record.start});
        bool empty_array = block->place.offset + record.start == layout->data_offset && block->bytes[record.end] == ']';
        if (!content.length && (syntax != SYNTAX_JSON_ARRAY || empty_array)) {
            records->blank_lines += syntax == SYNTAX_JSON_LINES && !is_feed_after_return(block->bytes, &record);
            continue;
        }
        if (syntax != SYNTAX_JSON_LINES) {
            record.start = (uint32_t)(content.text - block->bytes);
            record.end = record.start + (uint32_t)content.length;
        }
        records->items[records->count++] = record;
    }
}

bool records_split(Records *records, const Block *block, Error *error) {
    const BlockPlace *place = &block->place;
    const Notation *notation = &place->layout->notation;
    records->count = records->blank_lines = 0;
    if (!check_encoding((Slice){block->bytes, place->length}, place->layout, place->line, error))
        return false;
    if (!marks_list(&records->list, &block->marks, notation, block->marked) ||
        !space_reserve(&records->space, records->list.record_count * sizeof(Record)))
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    records->items = records->space.items;
    if (block->marks.state.overflowed && !check_quotes(block, &records->list, error))
        return false;
    (notation->syntax == SYNTAX_CSV ? split_csv : split_json)(records, block);
    return true;
}

void records_release(Records *records) {
    mark_list_release(&records->list);
    free(records->space.items);
}
