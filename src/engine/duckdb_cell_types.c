/* The DuckDB type of each part of a cell. */
#include "engine/duckdb_cells.h"

#define STORAGE_BIT(storage) (1U << (storage))

static const struct {
    const char *name;
    duckdb_type type;
    unsigned only_in; /* A bit for each storage that has the part; 0 for all. */
} parts[PART_COUNT] = {
    [PART_STATE] = {"state", DUCKDB_TYPE_TINYINT, 0},
    [PART_TEXT] = {"text", DUCKDB_TYPE_VARCHAR, 0},
    [PART_VALUE] = {"value", DUCKDB_TYPE_INVALID, 0},
    [PART_EXACT] = {"exact", DUCKDB_TYPE_VARCHAR, STORAGE_BIT(STORAGE_WIDE)},
    [PART_ZONED] = {"zoned", DUCKDB_TYPE_BOOLEAN, STORAGE_BIT(STORAGE_TIMESTAMP)},
    [PART_SIZE] = {"size", DUCKDB_TYPE_BIGINT,
                   STORAGE_BIT(STORAGE_OBJECT) | STORAGE_BIT(STORAGE_ARRAY) | STORAGE_BIT(STORAGE_MAP)},
};

static const duckdb_type simple_value_types[] = {
    [STORAGE_TEXT] = DUCKDB_TYPE_VARCHAR,        [STORAGE_INT64] = DUCKDB_TYPE_BIGINT,
    [STORAGE_WIDE] = DUCKDB_TYPE_DOUBLE,         [STORAGE_BOOLEAN] = DUCKDB_TYPE_BOOLEAN,
    [STORAGE_DATE] = DUCKDB_TYPE_DATE,           [STORAGE_TIME] = DUCKDB_TYPE_TIME,
    [STORAGE_TIMESTAMP] = DUCKDB_TYPE_TIMESTAMP, [STORAGE_OBJECT] = DUCKDB_TYPE_BOOLEAN,
};

const char *cell_part_name(CellPart part) {
    return parts[part].name;
}

bool cell_has_part(const Field *field, CellPart part) {
    return !parts[part].only_in || parts[part].only_in & STORAGE_BIT(field->storage);
}

static void destroy_type(void *resource) {
    duckdb_logical_type type = resource;
    duckdb_destroy_logical_type(&type);
}

static duckdb_logical_type owned(Arena *arena, duckdb_logical_type type) {
    if (!type)
        arena_exhausted(arena);
    arena_defer(arena, destroy_type, type);
    return type;
}

duckdb_logical_type arena_simple_type(Arena *arena, duckdb_type type) {
    return owned(arena, duckdb_create_logical_type(type));
}

static duckdb_logical_type cell_type(Arena *arena, const Field *field) {
    duckdb_logical_type types[PART_COUNT];
    const char *names[PART_COUNT];
    idx_t count = 0;
    for (CellPart part = 0; part < PART_COUNT; part++) {
        if (cell_has_part(field, part)) {
            names[count] = parts[part].name;
            types[count++] = cell_part_type(arena, field, part);
        }
    }
    return owned(arena, duckdb_create_struct_type(types, names, count));
}

/* A struct of the cells of an object's fields, or of a map's key and value. */
static duckdb_logical_type members_type(Arena *arena, const Field *field) {
    bool map = field->storage == STORAGE_MAP;
    size_t count = map ? 2 : field->fields.count;
    duckdb_logical_type *types = NEW_ARRAY(arena, duckdb_logical_type, count);
    const char **names = NEW_ARRAY(arena, const char *, count);
    for (size_t index = 0; index < count; index++) {
        types[index] = cell_type(arena, field_nested(field, index));
        names[index] = !map ? text_format(arena, "f%zu", index) : index ? "value" : "key";
    }
    return owned(arena, duckdb_create_struct_type(types, names, count));
}

duckdb_logical_type cell_part_type(Arena *arena, const Field *field, CellPart part) {
    if (part != PART_VALUE)
        return arena_simple_type(arena, parts[part].type);
    if (field->storage == STORAGE_DECIMAL)
        return owned(arena, duckdb_create_decimal_type(field->width, field->scale));
    if (field->storage == STORAGE_ARRAY)
        return owned(arena, duckdb_create_list_type(cell_type(arena, field->items)));
    if (field->storage == STORAGE_MAP)
        return owned(arena, duckdb_create_list_type(members_type(arena, field)));
    if (field->storage == STORAGE_OBJECT && field->fields.count)
        return members_type(arena, field);
    return arena_simple_type(arena, simple_value_types[field->storage]);
}
