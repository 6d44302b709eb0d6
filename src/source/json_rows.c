#include "source/json_rows.h"

#include "source/internal.h"
#include "source/number.h"

/* What one thread keeps for a column. */
typedef struct Slot {
    Slice name; /* Padded. */
    Cells cells;
    bool wanted, met;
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
    }
    return rows;
}

static Slot *look_up(JsonRows *rows, Arena *batch_arena, Slice key) {
    char usual[128];
    char *name = key.length < sizeof usual ? usual : arena_alloc(batch_arena, key.length + 1);
    memcpy(name, key.text, key.length);
    name[key.length] = '\0';
    ColumnKey *found = name_index_find(&rows->source->keys_by_name, name);
    if (!found && !rows->source_is_full && !name_index_find(&rows->reported, name)) {
        rows->source_is_full = !columns_note_key(rows->source, name);
        if (key.length <= LONGEST_UNDECLARED_KEY)
            name_index_add(rows->arena, &rows->reported, text_copy(rows->arena, name), rows);
    }
    if (!found || found->name.length != key.length)
        return NULL;
    Slot *slot = &rows->slots[found->column];
    if (!slot->met)
        atomic_store(&found->met, true);
    slot->met = true;
    return slot;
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
            slot = look_up(rows, batch_arena, key);
            if (!slot)
                continue;
            previous->follower = slot;
        }
        if (slot->wanted)
            cells_set_member(&slot->cells, row, batch_arena, member);
        previous = slot;
    }
}

void json_rows_read(JsonRows *rows, const Batch *batch, Record *records) {
    const Layout *layout = batch->block->place.layout;
    for (size_t column = 0; column < rows->count; column++) {
        const char *partition = layout_placement(layout, column).partition;
        rows->slots[column].cells.count = rows->slots[column].wanted ? batch->count : 0;
        cells_fill(&rows->slots[column].cells, partition ? SPELLED_TEXT : SPELLED_NULL, partition);
    }
    for (size_t row = 0; row < batch->count; row++) {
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
