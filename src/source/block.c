#include "source/block.h"

#include "source/json_parser.h"

#include <inttypes.h>

/* White space at the end of what was read waits for the next block, up to this much. So a CRLF is never parted, and
 * the blank lines that end a file are in its last block. */
enum { MOST_HELD_BACK = 4096 };

bool fail_in_file(Error *error, const Layout *layout, uint64_t line) {
    if (!error || error->status == TROTH_BAD_USAGE)
        return false;
    if (!line)
        return FAIL(error, error->status, "%s: %s", layout->file->label, error->message);
    return FAIL(error, error->status, "%s, line %" PRIu64 ": %s", layout->file->label, line, error->message);
}

bool fail_in_block(Error *error, const Block *block, size_t offset) {
    return fail_in_file(error, block->place.layout, block->place.line + count_line_ends(block->bytes, offset));
}

bool check_encoding(Slice text, const Layout *layout, uint64_t line, Error *error) {
    if (utf8_is_valid(text.text, text.length))
        return true;
    for (size_t start = 0, end; start < text.length; start = end + 1) {
        for (end = start; end < text.length && text.text[end] != '\n' && text.text[end] != '\r';)
            end++;
        if (!utf8_is_valid(text.text + start, end - start)) {
            line += count_line_ends(text.text, start);
            break;
        }
    }
    error_set(error, TROTH_BAD_DATA, "the text is not UTF-8; name its encoding, as in --encoding windows-1252");
    return fail_in_file(error, layout, line);
}

bool read_file_start(Slice *out, Arena *arena, const Layout *layout, size_t size, Error *error) {
    char *bytes = arena_alloc(arena, size + MARK_PADDING);
    *out = (Slice){bytes, 0};
    Stream *stream;
    if (!stream_open(&stream, layout->file->path, layout->encoding, error))
        return fail_in_file(error, layout, 0);
    bool read = stream_read(&out->length, stream, bytes, size, error);
    stream_close(stream);
    return read || fail_in_file(error, layout, 1 + count_line_ends(bytes, out->length));
}

bool block_reader_open(BlockReader *reader, const Layout *layout, Error *error) {
    stream_close(reader->stream);
    *reader = (BlockReader){layout, NULL, layout->data_offset, layout->data_line, reader->carried, 0};
    return (stream_open(&reader->stream, layout->file->path, layout->encoding, error) &&
            stream_skip(reader->stream, layout->data_offset, error)) ||
           fail_in_file(error, layout, 0);
}

static bool reserve(Block *block, size_t length, Error *error) {
    if (!space_reserve(&block->space, length + MARK_PADDING))
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    block->bytes = block->space.items;
    return true;
}

static bool read_more(Block *block, BlockReader *reader, size_t size, Error *error) {
    BlockPlace *place = &block->place;
    size_t count;
    if (!reserve(block, place->length + size, error))
        return false;
    bool read = stream_read(&count, reader->stream, block->bytes + place->length, size, error);
    place->length += count;
    if (!read)
        return fail_in_block(error, block, place->length);
    place->last = count < size;
    memset(block->bytes + place->length, 0, MARK_PADDING);
    return marks_extend(&block->marks, &place->layout->notation, block->bytes, place->length) ||
           FAIL(error, TROTH_NO_MEMORY, "out of memory");
}

/* Where the text from `offset` on has its first character that is not white space. */
static size_t first_content(const Block *block, size_t offset) {
    while (offset < block->place.length && is_white_space(block->bytes[offset]))
        offset++;
    return offset;
}

static bool check_array_end(const Block *block, Error *error) {
    size_t array_end = block->marks.state.array_end;
    if (!array_end || first_content(block, array_end) == block->place.length)
        return true;
    error_set(error, TROTH_BAD_DATA, "there is more text after the end of the JSON array");
    return fail_in_block(error, block, first_content(block, array_end));
}

static bool fail_too_long(const Block *block, Error *error) {
    if (block->place.layout->notation.syntax == SYNTAX_CSV && block->marks.state.inside) {
        error_set(error, TROTH_BAD_DATA, "unclosed quote: it opens here and is still open after %d MB",
                  LONGEST_RECORD_MEGABYTES);
        return fail_in_block(error, block, block->marks.state.opening_quote);
    }
    error_set(error, TROTH_BAD_DATA, "the record that starts here is longer than the limit of %d MB",
              LONGEST_RECORD_MEGABYTES);
    return fail_in_block(error, block, first_content(block, 0));
}

static bool end_last_block(Block *block, Error *error) {
    const MarkState *state = &block->marks.state;
    Syntax syntax = block->place.layout->notation.syntax;
    size_t length = block->place.length, last_end = marks_last_record_end(&block->marks, 0, length);
    if (syntax == SYNTAX_CSV && state->inside) {
        error_set(error, TROTH_BAD_DATA, "unclosed quote: it opens here and the file ends before it is closed");
        return fail_in_block(error, block, state->opening_quote);
    }
    if (syntax == SYNTAX_JSON_ARRAY ? !state->array_end : state->depth > 0) {
        error_set(error, TROTH_BAD_DATA,
                  "the JSON %s is not closed: the file is truncated, or a bracket or quote is missing from here on",
                  syntax == SYNTAX_JSON_ARRAY ? "array" : "record");
        return fail_in_block(error, block, first_content(block, last_end));
    }
    block->marked = length;
    if (last_end < length) {
        block->marked = state->array_end ? state->array_end : length + 1;
        marks_add_record_end(&block->marks, block->marked - 1);
    }
    return true;
}

/* Where the block can end, given that it could not before `from`; 0 if nowhere. */
static size_t find_cut(const Block *block, size_t from) {
    size_t length = block->place.length, limit = length;
    while (limit && length - limit < MOST_HELD_BACK && is_white_space(block->bytes[limit - 1]))
        limit--;
    size_t cut = marks_last_record_end(&block->marks, from > MOST_HELD_BACK ? from - MOST_HELD_BACK : 0, limit);
    return cut + (cut && block->bytes[cut - 1] == '\r' && block->bytes[cut] == '\n');
}

static bool carry_over(Block *block, BlockReader *reader, size_t cut, Error *error) {
    reader->carried_length = block->place.length - cut;
    if (!space_reserve(&reader->carried, reader->carried_length))
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    memcpy(reader->carried.items, block->bytes + cut, reader->carried_length);
    reader->offset += cut;
    reader->line += block->marks.state.line_ends - count_line_ends(block->bytes + cut, reader->carried_length);
    block->marked = block->place.length = cut;
    return true;
}

bool block_read_next(Block *block, BlockReader *reader, size_t block_size, Error *error) {
    block->place = (BlockPlace){reader->layout, reader->offset, reader->line, reader->carried_length, false};
    marks_restart(&block->marks);
    if (!reserve(block, reader->carried_length + block_size, error))
        return false;
    if (reader->carried_length)
        memcpy(block->bytes, reader->carried.items, reader->carried_length);
    for (size_t searched = 0;; searched = block->place.length) {
        if (!read_more(block, reader, block_size, error) || !check_array_end(block, error))
            return false;
        if (block->place.last)
            return end_last_block(block, error);
        size_t cut = find_cut(block, searched);
        if (cut)
            return carry_over(block, reader, cut, error);
        if (block->place.length > (size_t)LONGEST_RECORD_MEGABYTES << 20)
            return fail_too_long(block, error);
    }
}

bool block_read_again(Block *block, BlockReader *reader, const BlockPlace *place, Error *error) {
    bool behind = reader->layout != place->layout || reader->offset > place->offset;
    if (behind && !block_reader_open(reader, place->layout, error))
        return false;
    if (!stream_skip(reader->stream, place->offset - reader->offset, error))
        return fail_in_file(error, place->layout, 0);
    block->place = (BlockPlace){place->layout, place->offset, place->line, 0, false};
    marks_restart(&block->marks);
    if (!read_more(block, reader, place->length, error))
        return false;
    block->marked = block->place.length;
    block->place.last = place->last;
    reader->offset = place->offset + block->place.length;
    return !place->last || end_last_block(block, error);
}

void block_reader_release(BlockReader *reader) {
    stream_close(reader->stream);
    free(reader->carried.items);
}

void block_release(Block *block) {
    free(block->space.items);
    free(block->marks.words.items);
}
