#include "source/internal.h"
#include "source/reading.h"
#include "source/scan.h"

#include <inttypes.h>

/* A block and its lists should stay in the core's own cache from the read to the last column. */
enum { USUAL_BLOCK_SIZE = 448 * 1024, SURVEYED_ROWS = 2000, SURVEYED_BLOCKS = 8 };

static void release_source(void *resource) {
    Source *source = resource;
    for (size_t index = 0; index < source->new_key_count; index++)
        free(source->new_keys[index]);
    free(source->blocks.items);
    pthread_mutex_destroy(&source->lock);
}

static bool starts_with(Slice text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.text, prefix, strlen(prefix)) == 0;
}

bool layout_read_opening(Slice *out, bool *whole_file, Layout *layout, Arena *arena, size_t size, Error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (!read_file_start(out, arena, layout, size, error))
        return false;
    *whole_file = out->length < size;
    bool marked = starts_with(*out, "\xFF\xFE") || starts_with(*out, "\xFE\xFF");
    if (marked || (out->length > 3 && ((!out->text[0] && !out->text[2]) || (!out->text[1] && !out->text[3])))) {
        error_set(error, TROTH_BAD_DATA, "%s",
                  marked ? "the file starts with a UTF-16 byte order mark; read it with --encoding utf-16"
                         : "the file starts with zero bytes, so it is not UTF-8 text; if it is UTF-16, read it with "
                           "--encoding utf-16le or utf-16be");
        return fail_in_file(error, layout, 1);
    }
    layout->data_line = 1;
    for (layout->data_offset = 0; starts_with(*out, byte_order_mark); layout->data_offset += strlen(byte_order_mark))
        *out = (Slice){out->text + strlen(byte_order_mark), out->length - strlen(byte_order_mark)};
    return true;
}

static bool find_layouts(Source *source, const DataFiles *files, FieldList fields, Error *error) {
    Arena *arena = source->arena;
    const TextOptions *options = &source->options;
    NameIndex fields_by_loose_name = {0};
    LIST_EACH (field, fields)
        name_index_add(arena, &fields_by_loose_name, name_loosened(arena, (*field)->name), *field);
    LIST_EACH (file, files->list) {
        Layout *layout = NEW(arena, Layout);
        *layout = (Layout){.file = file, .encoding = options->encoding, .notation.portable = options->portable};
        Arena *scratch = arena_child(arena);
        bool found = source->format == DATA_JSON
                         ? json_layout_find(layout, scratch, error)
                         : csv_layout_find(layout, arena, scratch, options, &fields_by_loose_name, error);
        arena_free(scratch);
        if (!found)
            return false;
        LIST_PUSH(arena, &source->layouts, layout);
        source->total_size += file->size;
    }
    return true;
}

/* The keys of the first batch of records, in the order met. */
static bool find_opening_keys(StringList *keys, Source *source, Arena *scratch, Error *error) {
    Cursor *cursor = cursor_new(scratch, scan_new(scratch, source, NULL), NULL);
    const Batch *batch;
    bool read = cursor_next(&batch, cursor, error);
    NameIndex met = {0};
    for (size_t row = 0; row < batch->count; row++) {
        JsonMembers members;
        workspace_parse(&members, &batch->workspace, JSON_OBJECT, batch_raw(batch, row));
        for (size_t index = 0; index < members.count; index++) {
            char *key = text_slice(scratch, members.items[index].key, members.items[index].key_length);
            if (name_index_add(scratch, &met, key, key) == key)
                LIST_PUSH(scratch, keys, key);
        }
    }
    return read;
}

static void survey_field(const Workspace *workspace, const Field *field, const Cells *cells) {
    Arena *arena = workspace->arena;
    if (field->kind == TYPE_UNDECLARED) {
        survey_cells(arena, field, cells);
    } else if (type_is_numeric(field->kind)) {
        Readout reading = {.states = arena_alloc(arena, cells->count),
                           .values = arena_alloc_array(arena, cells->count, WIDEST_VALUE)};
        read_cells(&reading, arena, field, cells);
    } else if (type_is_nested(field->kind)) {
        Nested nested = nested_split(workspace, field, cells);
        for (size_t index = 0; field_nested(field, index); index++)
            survey_field(workspace, field_nested(field, index), &nested.children[index]);
    }
}

/* Chooses each field's storage from the first rows, so that few scans have to run again. */
static bool survey_opening_rows(Source *source, Arena *scratch, Error *error) {
    size_t count = source->columns.count;
    bool *wanted = memset(NEW_ARRAY(scratch, bool, count), true, count);
    Cursor *cursor = cursor_new(scratch, scan_new(scratch, source, NULL), wanted);
    const Batch *batch;
    size_t rows = 0;
    do {
        if (!cursor_next(&batch, cursor, error))
            return false;
        for (size_t column = 0; batch->count && column < count; column++)
            survey_field(&batch->workspace, source->columns.items[column].field, cursor_cells(cursor, column));
        rows += batch->count;
    } while (batch->count && rows < SURVEYED_ROWS && batch->first_position >> RECORD_INDEX_BITS < SURVEYED_BLOCKS);
    return true;
}

static bool read_opening_rows(Source *source, FieldList fields, Error *error) {
    Arena *scratch = arena_child(source->arena);
    StringList keys = {0};
    bool read = (source->format != DATA_JSON || find_opening_keys(&keys, source, scratch, error)) &&
                columns_build(source, fields, keys, error) && survey_opening_rows(source, scratch, error);
    arena_free(scratch);
    return read;
}

static bool check_options(const TextOptions *options, Error *error) {
    if (options->delimiter && ((unsigned char)options->delimiter > '~' || strchr("\"\r\n", options->delimiter)))
        return FAIL(error, TROTH_BAD_USAGE, "--delimiter must be an ASCII character other than a quote or a line end");
    if (options->decimal_mark && !strchr(".,", options->decimal_mark))
        return FAIL(error, TROTH_BAD_USAGE, "--decimal must be '.' or ','");
    if (options->thousands_mark && !strchr(".,' _", options->thousands_mark))
        return FAIL(error, TROTH_BAD_USAGE, "--thousands must be '.', ',', '_', an apostrophe or a space");
    if (options->thousands_mark && options->thousands_mark == options->decimal_mark)
        return FAIL(error, TROTH_BAD_USAGE, "--decimal and --thousands must differ");
    return true;
}

bool source_open(Source **out, Arena *arena, const DataFiles *files, const TextOptions *options, FieldList fields,
                 Error *error) {
    *out = NULL;
    Source *source = NEW(arena, Source);
    source->arena = arena;
    source->format = files->format;
    source->options = *options;
    bool chosen = options->block_size && options->block_size <= LARGEST_BLOCK_SIZE;
    source->block_size = chosen ? options->block_size : USUAL_BLOCK_SIZE;
    pthread_mutex_init(&source->lock, NULL);
    arena_defer(arena, release_source, source);
    if (!check_options(options, error) || !find_layouts(source, files, fields, error) ||
        !read_opening_rows(source, fields, error))
        return false;
    source_settle(source);
    *out = source;
    return true;
}

SourceColumnList source_columns(const Source *source) {
    return source->columns;
}

bool source_settle(Source *source) {
    bool changed = false;
    LIST_EACH (column, source->columns)
        changed |= shape_settle(column->field);
    columns_settle_keys(source);
    source->version += changed;
    return changed;
}

uint64_t source_version(const Source *source) {
    return source->version;
}

uint64_t source_estimated_rows(const Source *source) {
    enum { USUAL_CELL_SIZE = 10 };
    return source->total_size / ((source->columns.count + 1) * USUAL_CELL_SIZE) + 1;
}

double source_fraction_read(const Source *source) {
    uint64_t bytes_read = atomic_load_explicit(&source->bytes_read, memory_order_relaxed);
    return bytes_read < source->total_size ? (double)bytes_read / (double)source->total_size : 1;
}
