#include "source/json_rows.h"

#include "source/internal.h"
#include "source/json_flat.h"
#include "source/number.h"

enum { USUAL_KEY_SIZE = 128 };

/* What one thread keeps for a column. */
typedef struct Slot {
    Slice name; /* Padded. */
    Cells cells;
    bool wanted;
    bool met;              /* In a sound record. */
    bool plain;            /* Its name needs no escapes. */
    struct Slot *follower; /* The key that came after this one last time, and most likely will again. */
} Slot;

struct JsonRows {
    Arena *arena;
    Source *source;
    Slot *slots; /* By column. */
    size_t count;
    Slot start;          /* Its follower is a record's first key. */
    NameIndex reported;  /* Keys that are no column yet. */
    bool source_is_full; /* It takes no more keys. */
};

JsonRows *json_rows_new(Arena *arena, Source *source, const bool *wanted) {
    JsonRows *rows = NEW(arena, JsonRows);
    size_t count = source->columns.count;
    *rows = (JsonRows){.arena = arena, .source = source, .slots = NEW_ARRAY(arena, Slot, count), .count = count};
    for (size_t column = 0; column < count; column++) {
        Slice name = source->keys.items[column]->name;
        rows->slots[column] = (Slot){.name = {padded_copy(arena, name.text, name.length), name.length},
                                     .cells = cells_new(arena, wanted[column] ? BATCH_ROWS : 0),
                                     .wanted = wanted[column]};
        rows->slots[column].plain =
            flat_string_end(rows->slots[column].name.text) == rows->slots[column].name.text + name.length;
    }
    return rows;
}

/* Keys are looked up as C strings. */
static const char *terminated(char *usual, Arena *batch_arena, Slice key) {
    char *name = key.length < USUAL_KEY_SIZE ? usual : arena_alloc(batch_arena, key.length + 1);
    name[key.length] = '\0';
    return memcpy(name, key.text, key.length);
}

static Slot *look_up(const JsonRows *rows, Arena *batch_arena, Slice key) {
    char usual[USUAL_KEY_SIZE];
    const ColumnKey *found = name_index_find(&rows->source->keys_by_name, terminated(usual, batch_arena, key));
    return found && found->name.length == key.length ? &rows->slots[found->column] : NULL;
}

/* Tells the source, once, that some record has this key. */
static Slot *meet(JsonRows *rows, Arena *batch_arena, Slice key) {
    Slot *slot = look_up(rows, batch_arena, key);
    if (slot && !slot->met) {
        atomic_store(&rows->source->keys.items[slot - rows->slots]->met, true);
        slot->met = true;
    }
    if (slot || rows->source_is_full)
        return slot;
    char usual[USUAL_KEY_SIZE];
    const char *name = terminated(usual, batch_arena, key);
    if (!name_index_find(&rows->source->keys_by_name, name) && !name_index_find(&rows->reported, name)) {
        rows->source_is_full = !columns_note_key(rows->source, name);
        if (key.length <= LONGEST_UNDECLARED_KEY)
            name_index_add(rows->arena, &rows->reported, text_copy(rows->arena, name), rows);
    }
    return NULL;
}

/* Both are padded. Keys are short, and a call to memcmp would cost more than the comparison. */
static inline bool same_key(Slice left, Slice right) {
    if (left.length != right.length)
        return false;
    size_t at = 0;
    for (; at + 8 <= left.length; at += 8)
        if (load_word(left.text + at) != load_word(right.text + at))
            return false;
    return !((load_word(left.text + at) ^ load_word(right.text + at)) & ((UINT64_C(1) << (left.length - at) * 8) - 1));
}

static void place_record(JsonRows *rows, Arena *batch_arena, JsonMembers members, size_t row) {
    Slot *previous = &rows->start;
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        Slice key = {member->key, member->key_length};
        Slot *slot = previous->follower;
        if (!slot || !same_key(slot->name, key)) {
            slot = meet(rows, batch_arena, key);
            if (!slot)
                continue;
            previous->follower = slot;
        }
        if (slot->wanted)
            cells_set_member(&slot->cells, row, batch_arena, member);
        previous = slot;
    }
}

/* The slot of the key whose text starts at *at, if that has been met before. Moves *at past the closing quote. */
static inline Slot *take_known_key(const JsonRows *rows, Arena *batch_arena, Slot *previous, const char **at,
                                   const char *end) {
    Slot *slot = previous->follower;
    if (!slot || !slot->plain || *at + slot->name.length >= end || (*at)[slot->name.length] != '"' ||
        !same_key(slot->name, (Slice){*at, slot->name.length})) {
        const char *key_end = flat_string_end(*at);
        slot = *key_end == '"' ? look_up(rows, batch_arena, (Slice){*at, (size_t)(key_end - *at)}) : NULL;
        if (!slot || !slot->met)
            return NULL;
        previous->follower = slot;
    }
    *at += slot->name.length + 1;
    return slot;
}

/* Most records are flat, free of escapes, and have known keys, and are read here in a third of the time. False leaves
 * the record to simdjson, which writes again whatever cells were written. */
static bool place_flat_record(JsonRows *rows, Arena *batch_arena, Slice record, size_t row) {
    const char *at = record.text, *end = at + record.length;
    Slot *slot = &rows->start;
    if (!flat_take(&at, '{'))
        return false;
    do {
        if (!flat_take(&at, '"') || !(slot = take_known_key(rows, batch_arena, slot, &at, end)) || !flat_take(&at, ':'))
            return false;
        Slice text;
        Spelling spelling = flat_take_value(&text, &at);
        if (spelling == SPELLED_UNREAD || at >= end)
            return false;
        if (slot->wanted)
            cells_set(&slot->cells, row, spelling, text);
    } while (flat_take(&at, ','));
    return flat_take(&at, '}') && at <= end && !slice_trim((Slice){at, (size_t)(end - at)}).length;
}

void json_rows_read(JsonRows *rows, const Batch *batch, Record *records) {
    const Layout *layout = batch->block->place.layout;
    for (size_t column = 0; column < rows->count; column++) {
        const char *partition = layout_placement(layout, column).partition;
        rows->slots[column].cells.count = rows->slots[column].wanted ? batch->count : 0;
        cells_fill(&rows->slots[column].cells, partition ? SPELLED_TEXT : SPELLED_NULL, partition);
    }
    for (size_t row = 0; row < batch->count; row++) {
        if (!layout->notation.portable && place_flat_record(rows, batch->workspace.arena, batch_raw(batch, row), row))
            continue;
        JsonMembers members;
        JsonFault fault = workspace_parse(&members, &batch->workspace, JSON_OBJECT, batch_raw(batch, row));
        if (!fault) {
            place_record(rows, batch->workspace.arena, members, row);
            continue;
        }
        records[row].state = CELL_UNREAD;
        records[row].detail = fault;
        for (Slot *slot = rows->slots; slot < rows->slots + rows->count; slot++)
            if (slot->wanted)
                slot->cells.spellings[row] = SPELLED_UNREAD;
    }
}

const Cells *json_rows_cells(const JsonRows *rows, size_t column) {
    return &rows->slots[column].cells;
}
