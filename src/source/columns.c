/* Joins the files' headers, folders and keys with the caller's fields into one list of columns. */
#include "source/internal.h"
#include "source/shape.h"

#include <inttypes.h>

typedef struct Builder {
    Source *source;
    Arena *arena;
    FieldList fields;
    ColumnKey **field_keys;   /* By field; NULL until some file has it. */
    NameIndex by_loose_name;  /* To the ColumnKey of a column that no field asked for, or of any in JSON. */
    NameIndex fields_by_name; /* To a place in `fields`, as is the next. */
    NameIndex fields_by_loose_name;
} Builder;

/* The cells of one header that have a name. */
typedef struct Namesakes {
    size_t first, second, count;
} Namesakes;

/* With a NULL field, the source makes one. */
static ColumnKey *add_column(Source *source, const char *name, Field *field, bool found) {
    Arena *arena = source->arena;
    SourceColumn column = {.name = name, .field = field, .requested = field != NULL, .found = found};
    if (!field) {
        column.field = NEW(arena, Field);
        column.field->name = name;
    }
    shape_attach(arena, column.field);
    ColumnKey *key = NEW(arena, ColumnKey);
    key->name = slice_of(name);
    key->column = source->columns.count;
    LIST_PUSH(arena, &source->columns, column);
    LIST_PUSH(arena, &source->keys, key);
    name_index_add(arena, &source->keys_by_name, name, key);
    return key;
}

static Placement *placement_of(Arena *arena, Layout *layout, size_t column) {
    while (layout->placements.count <= column)
        LIST_PUSH(arena, &layout->placements, (Placement){.cell = NOT_IN_FILE});
    return &layout->placements.items[column];
}

static ColumnKey *field_column(Builder *builder, Field **place, const char *name, bool found) {
    ColumnKey **key = &builder->field_keys[place - builder->fields.items];
    if (!*key)
        *key = add_column(builder->source, name, *place, found);
    return *key;
}

static ColumnKey *undeclared_column(Builder *builder, const char *name) {
    const char *loose = name_loosened(builder->arena, name);
    ColumnKey *key = name_index_find(&builder->by_loose_name, loose);
    if (key)
        return key;
    return name_index_add(builder->arena, &builder->by_loose_name, loose,
                          add_column(builder->source, text_copy(builder->arena, name), NULL, true));
}

static Namesakes *add_namesake(Arena *arena, NameIndex *index, const char *name, size_t cell) {
    Namesakes *namesakes = name_index_add(arena, index, name, NEW(arena, Namesakes));
    if (namesakes->count < 2)
        *(namesakes->count ? &namesakes->second : &namesakes->first) = cell;
    namesakes->count++;
    return namesakes;
}

/* Gives each field that has no cell yet the one that has its name, among those that no field has. */
static bool claim_cells(Field ***claims, bool *claimed, const Builder *builder, const Layout *layout, Arena *scratch,
                        bool loosely, Error *error) {
    NameIndex cells = {0};
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        const char *name = layout->header.items[cell];
        if (name && !claims[cell])
            add_namesake(scratch, &cells, loosely ? name_loosened(scratch, name) : name, cell);
    }
    for (size_t index = 0; cells.count && index < builder->fields.count; index++) {
        const char *name = builder->fields.items[index]->name;
        const Namesakes *found = name_index_find(&cells, loosely ? name_loosened(scratch, name) : name);
        if (claimed[index] || !found || claims[found->first])
            continue;
        if (found->count > 1) {
            error_set(error, TROTH_BAD_DATA, "the header has the column \"%s\" twice, in places %zu and %zu", name,
                      found->first + 1, found->second + 1);
            return fail_in_file(error, layout, layout->header_line);
        }
        claims[found->first] = &builder->fields.items[index];
        claimed[index] = true;
    }
    return true;
}

/* A name that the header repeats gets a number, so that its cells are a column too. The result is never a name that
 * another cell has `written`, which would then stand for the wrong column. */
static const char *unused_name(Arena *arena, NameIndex *used, const NameIndex *written, const char *name) {
    Namesakes *namesakes = add_namesake(arena, used, name_loosened(arena, name), 0);
    if (namesakes->count == 1)
        return name;
    for (;; namesakes->count++) {
        const char *numbered = text_format(arena, "%s_%zu", name, namesakes->count);
        if (!name_index_find(written, name_loosened(arena, numbered)))
            return numbered;
    }
}

static bool place_header(Builder *builder, Layout *layout, Arena *scratch, Error *error) {
    Field ***claims = NEW_ARRAY(scratch, Field **, layout->header.count);
    bool *claimed = NEW_ARRAY(scratch, bool, builder->fields.count);
    if (!claim_cells(claims, claimed, builder, layout, scratch, false, error) ||
        !claim_cells(claims, claimed, builder, layout, scratch, true, error))
        return false;
    NameIndex used = {0}, written = {0};
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        if (!layout->header.items[cell])
            continue;
        const char *loose = name_loosened(scratch, layout->header.items[cell]);
        add_namesake(scratch, &written, loose, cell);
        if (claims[cell])
            add_namesake(scratch, &used, loose, cell);
    }
    for (size_t cell = 0; cell < layout->header.count; cell++) {
        if (!layout->header.items[cell])
            continue;
        const char *name = name_trimmed(builder->arena, slice_of(layout->header.items[cell]));
        const ColumnKey *key = claims[cell] ? field_column(builder, claims[cell], name, true)
                                            : undeclared_column(builder, unused_name(scratch, &used, &written, name));
        placement_of(builder->arena, layout, key->column)->cell = (int32_t)cell;
    }
    if (builder->source->columns.count <= MOST_COLUMNS)
        return true;
    error_set(error, TROTH_BAD_DATA, "with this file there are more than %d columns, which is the limit", MOST_COLUMNS);
    return fail_in_file(error, layout, 0);
}

static void place_partition(Builder *builder, Layout *layout, const Partition *partition) {
    Source *source = builder->source;
    const ColumnKey *key = name_index_find(&source->keys_by_name, partition->key);
    Field **field = name_index_find(&builder->fields_by_name, partition->key);
    field =
        field ? field : name_index_find(&builder->fields_by_loose_name, name_loosened(builder->arena, partition->key));
    size_t known_columns = source->columns.count;
    if (!key && field)
        key = field_column(builder, field, source->format == DATA_JSON ? (*field)->name : partition->key, true);
    key = key ? key : undeclared_column(builder, partition->key);
    source->columns.items[key->column].from_path |= key->column >= known_columns;
    Placement *placement = placement_of(builder->arena, layout, key->column);
    placement->from_path = true;
    if (partition->value && *partition->value)
        placement->partition = padded_copy(builder->arena, partition->value, strlen(partition->value));
}

static void note_absences(Source *source, Layout *layout) {
    for (size_t column = 0; column < source->columns.count; column++) {
        const Placement *placement = placement_of(source->arena, layout, column);
        if (placement->cell == NOT_IN_FILE && !placement->from_path)
            LIST_PUSH(source->arena, &source->columns.items[column].absent_in, layout->file->label);
    }
}

static void add_undeclared_key(Source *source, const char *name) {
    if (source->undeclared_keys == MOST_UNDECLARED_KEYS || strlen(name) > LONGEST_UNDECLARED_KEY) {
        source->keys_dropped = true;
        return;
    }
    source->undeclared_keys++;
    add_column(source, text_copy(source->arena, name), NULL, true);
}

bool columns_build(Source *source, FieldList fields, StringList keys, Error *error) {
    Arena *arena = source->arena;
    Builder builder = {source, arena, fields, NEW_ARRAY(arena, ColumnKey *, fields.count), {0}, {0}, {0}};
    LIST_EACH (field, fields) {
        name_index_add(arena, &builder.fields_by_name, (*field)->name, field);
        name_index_add(arena, &builder.fields_by_loose_name, name_loosened(arena, (*field)->name), field);
    }
    LIST_EACH (key, keys) {
        Field **field = name_index_find(&builder.fields_by_name, *key);
        if (field)
            field_column(&builder, field, (*field)->name, true);
        else
            add_undeclared_key(source, *key);
    }
    LIST_EACH (layout, source->layouts) {
        Arena *scratch = arena_child(arena);
        bool placed = place_header(&builder, *layout, scratch, error);
        arena_free(scratch);
        if (!placed)
            return false;
    }
    LIST_EACH (layout, source->layouts)
        LIST_EACH (partition, (*layout)->file->partitions)
            place_partition(&builder, *layout, partition);
    LIST_EACH (field, fields)
        field_column(&builder, field, (*field)->name, false);
    for (size_t index = 0; source->format == DATA_CSV && index < source->layouts.count; index++)
        note_absences(source, source->layouts.items[index]);
    return true;
}

bool columns_note_key(Source *source, const char *key) {
    pthread_mutex_lock(&source->lock);
    size_t index = 0;
    while (index < source->new_key_count && strcmp(source->new_keys[index], key) != 0)
        index++;
    bool room = source->undeclared_keys + index < MOST_UNDECLARED_KEYS;
    if (index == source->new_key_count) {
        char *copy = room && strlen(key) <= LONGEST_UNDECLARED_KEY ? strdup(key) : NULL;
        source->keys_dropped |= !copy;
        if (copy)
            source->new_keys[source->new_key_count++] = copy;
    }
    pthread_mutex_unlock(&source->lock);
    return room;
}

static int compare_descending(const void *left, const void *right) {
    return strcmp(*(char *const *)right, *(char *const *)left);
}

void columns_settle_keys(Source *source) {
    for (size_t column = 0; column < source->columns.count; column++)
        source->columns.items[column].found |= atomic_load(&source->keys.items[column]->met);
    /* Threads meet keys in any order. */
    qsort(source->new_keys, source->new_key_count, sizeof *source->new_keys, compare_descending);
    while (source->new_key_count) {
        add_undeclared_key(source, source->new_keys[source->new_key_count - 1]);
        free(source->new_keys[--source->new_key_count]);
    }
}
