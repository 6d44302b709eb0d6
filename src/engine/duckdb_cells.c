#include "engine/duckdb_cells.h"

#include "source/number.h"
#include "source/reading.h"

enum { INLINE_LENGTH = 12 };

static uint64_t *writable_validity(duckdb_vector vector) {
    duckdb_vector_ensure_validity_writable(vector);
    return duckdb_vector_get_validity(vector);
}

void write_all_null(duckdb_vector vector, size_t count) {
    if (vector && count)
        memset(writable_validity(vector), 0, (count + 63) / 64 * sizeof(uint64_t));
}

/* Makes NULL each row whose state or spelling is not that of a present cell. Most vectors have none, and no mask. */
static void mask_absent(duckdb_vector vector, const uint8_t *states, size_t count) {
    const uint64_t low_bits = 0x0101010101010101, gather = 0x0102040810204080;
    uint64_t *validity = NULL;
    for (size_t first = 0; vector && first < count; first += 64) {
        uint64_t absent = 0;
        size_t row = first, end = first + 64 < count ? first + 64 : count;
        for (; row + 8 <= end; row += 8) {
            uint64_t word = load_word((const char *)states + row);
            absent |= (((word | word >> 1) & low_bits) * gather >> 56) << (row - first);
        }
        for (; row < end; row++)
            absent |= (uint64_t)((states[row] & SPELLING_STATE_BITS) != CELL_PRESENT) << (row - first);
        if (!absent)
            continue;
        validity = validity ? validity : writable_validity(vector);
        validity[first / 64] &= ~absent;
    }
}

/* DuckDB compares short strings as whole words, so what follows their end must be zeros. */
static void write_strings(duckdb_string_t *strings, const Cells *shared_cells) {
    typedef unsigned char Bytes __attribute__((vector_size(sizeof(duckdb_string_t))));
    static const unsigned char window[INLINE_LENGTH + sizeof(Bytes)] = {255, 255, 255, 255, 255, 255,
                                                                        255, 255, 255, 255, 255, 255};
    const Cells cells = *shared_cells;
    for (size_t row = 0; row < cells.count; row++) {
        const char *text = cells.texts[row];
        uint32_t length = cells.lengths[row];
        duckdb_string_t *string = &strings[row];
        string->value.pointer.length = length;
        if (length > INLINE_LENGTH) {
            memcpy(string->value.pointer.prefix, text, sizeof string->value.pointer.prefix);
            string->value.pointer.ptr = (char *)text;
            continue;
        }
        Bytes bytes, mask;
        memcpy(&bytes, text, sizeof bytes);
        memcpy(&mask, window + INLINE_LENGTH - length, sizeof mask);
        bytes &= mask;
        memcpy(string->value.inlined.inlined, &bytes, INLINE_LENGTH);
    }
}

void write_texts(duckdb_vector vector, const Cells *cells) {
    if (!vector)
        return;
    write_strings(duckdb_vector_get_data(vector), cells);
    mask_absent(vector, cells->spellings, cells->count);
}

static void *data_or_scratch(duckdb_vector vector, Arena *arena, size_t count, size_t size) {
    return vector ? duckdb_vector_get_data(vector) : arena_alloc_array(arena, count, size);
}

static void write_scalars(const PartVectors *vectors, Arena *arena, const Field *field, const Cells *cells) {
    duckdb_vector value = vectors->of[PART_VALUE], exact = vectors->of[PART_EXACT], zoned = vectors->of[PART_ZONED];
    size_t count = cells->count, value_size = field->width == LONG_DIGITS ? WIDEST_VALUE : sizeof(int64_t);
    bool text = field->storage == STORAGE_TEXT;
    Cells exact_cells = exact ? cells_new(arena, count) : (Cells){0};
    Readout reading = {
        .states = data_or_scratch(vectors->of[PART_STATE], arena, count, 1),
        .values = text ? NULL : data_or_scratch(value, arena, count, value_size),
        .zoned = zoned ? duckdb_vector_get_data(zoned) : NULL,
        .exact = exact ? &exact_cells : NULL,
    };
    read_cells(&reading, arena, field, cells);
    if (text && value)
        write_strings(duckdb_vector_get_data(value), cells);
    write_texts(exact, &exact_cells);
    mask_absent(value, reading.states, count);
    mask_absent(zoned, reading.states, count);
    if (reading.overflowed) {
        write_all_null(value, count);
        write_all_null(zoned, count);
    }
}

/* `parent_states` is NULL for the items of lists, which exist only within a present parent. */
static void write_nested_cells(duckdb_vector vector, const Workspace *workspace, const Field *field, const Cells *cells,
                               const uint8_t *parent_states) {
    PartVectors vectors = {0};
    idx_t child = 0;
    for (CellPart part = 0; part < PART_COUNT; part++)
        if (cell_has_part(field, part))
            vectors.of[part] = duckdb_struct_vector_get_child(vector, child++);
    write_cells(&vectors, workspace, field, cells);
    if (parent_states) {
        mask_absent(vector, parent_states, cells->count);
        mask_absent(vectors.of[PART_STATE], parent_states, cells->count);
    }
}

static void write_members(duckdb_vector vector, const Workspace *workspace, const Field *field, const Nested *nested,
                          const uint8_t *parent_states) {
    for (size_t index = 0; field_nested(field, index); index++)
        write_nested_cells(duckdb_struct_vector_get_child(vector, index), workspace, field_nested(field, index),
                           &nested->children[index], parent_states);
}

static void write_list(duckdb_vector vector, const Workspace *workspace, const Field *field, const Nested *nested,
                       size_t count) {
    duckdb_list_entry *entries = duckdb_vector_get_data(vector);
    uint64_t total = 0;
    for (size_t row = 0; row < count; total += nested->sizes[row++])
        entries[row] = (duckdb_list_entry){total, nested->sizes[row]};
    if (duckdb_list_vector_reserve(vector, total) != DuckDBSuccess ||
        duckdb_list_vector_set_size(vector, total) != DuckDBSuccess)
        arena_exhausted(workspace->arena);
    if (field->storage == STORAGE_MAP)
        write_members(duckdb_list_vector_get_child(vector), workspace, field, nested, NULL);
    else
        write_nested_cells(duckdb_list_vector_get_child(vector), workspace, field->items, nested->children, NULL);
}

static void write_containers(const PartVectors *vectors, const Workspace *workspace, const Field *field,
                             const Cells *cells) {
    duckdb_vector state = vectors->of[PART_STATE], value = vectors->of[PART_VALUE], size = vectors->of[PART_SIZE];
    Nested nested = nested_split(workspace, field, cells);
    if (state)
        memcpy(duckdb_vector_get_data(state), nested.states, cells->count);
    int64_t *sizes = size ? duckdb_vector_get_data(size) : NULL;
    for (size_t row = 0; sizes && row < cells->count; row++)
        sizes[row] = nested.sizes[row];
    if (value && field->storage != STORAGE_OBJECT)
        write_list(value, workspace, field, &nested, cells->count);
    else if (value && field->fields.count)
        write_members(value, workspace, field, &nested, nested.states);
    else if (value)
        memset(duckdb_vector_get_data(value), true, cells->count);
    mask_absent(size, nested.states, cells->count);
    mask_absent(value, nested.states, cells->count);
}

void write_cells(const PartVectors *vectors, const Workspace *workspace, const Field *field, const Cells *cells) {
    bool needs_reading = false;
    for (CellPart part = 0; part < PART_COUNT; part++)
        needs_reading |= part != PART_TEXT && vectors->of[part];
    write_texts(vectors->of[PART_TEXT], cells);
    if (needs_reading && type_is_nested(field->kind))
        write_containers(vectors, workspace, field, cells);
    else if (needs_reading)
        write_scalars(vectors, workspace->arena, field, cells);
}
