#include "source/nested.h"

#include "source/shape.h"

_Static_assert((int)CELL_PADDING >= (int)JSON_PADDING, "a cell's text is parsed where it lies");

JsonFault workspace_parse(JsonMembers *out, const Workspace *workspace, JsonKind kind, Slice text) {
    JsonFault fault = json_parse(out, workspace->parser, kind, text.text, text.length);
    if (fault == JSON_NO_MEMORY)
        arena_exhausted(workspace->arena);
    return fault;
}

static CellState open_cell(JsonMembers *members, const Workspace *workspace, const Field *field, const Cells *cells,
                           size_t row) {
    Spelling spelling = cells->spellings[row];
    *members = (JsonMembers){0};
    if (spelling & SPELLING_STATE_BITS)
        return (CellState)spelling;
    if (spelling == SPELLED_STRING && !field->lenient)
        return CELL_MISFIT;
    JsonKind kind = field->kind == TYPE_ARRAY ? JSON_ARRAY : JSON_OBJECT;
    return workspace_parse(members, workspace, kind, cells_slice(cells, row)) ? CELL_MISFIT : CELL_PRESENT;
}

/* Written only once, so that the flag stays in every core's cache. */
static void raise_flag(atomic_bool *flag) {
    if (!atomic_load(flag))
        atomic_store(flag, true);
}

static void place_members(Cells *children, Arena *arena, const Field *field, JsonMembers members, size_t row) {
    size_t count = field->fields.count, expected = 0;
    for (size_t index = 0; index < count; index++)
        children[index].spellings[row] = SPELLED_NULL;
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        /* Keys mostly come in the order of the fields, so the search starts after the last that was found. */
        size_t tried = 0;
        for (; tried < count; tried++) {
            size_t index = (expected + tried) % count;
            if (slice_equal((Slice){member->key, member->key_length}, slice_of(field->fields.items[index]->name))) {
                cells_set_member(&children[index], row, arena, member);
                raise_flag(&field->fields.items[index]->shape->key_met);
                expected = index + 1;
                break;
            }
        }
        if (tried == count)
            raise_flag(&field->shape->has_other_keys);
    }
}

/* Makes room for `count` cells in each of `child_count` children, whose own `count` is their capacity meanwhile. */
static void make_room(Cells *children, size_t child_count, Arena *arena, size_t used, size_t count) {
    for (Cells *child = children; child < children + child_count && child->count < count; child++) {
        Cells grown = cells_new(arena, count * 2);
        memcpy(grown.texts, child->texts, used * sizeof *grown.texts);
        memcpy(grown.lengths, child->lengths, used * sizeof *grown.lengths);
        memcpy(grown.spellings, child->spellings, used);
        *child = grown;
    }
}

static void append_members(Cells *children, Arena *arena, bool map, JsonMembers members, size_t used) {
    make_room(children, map ? 2 : 1, arena, used, used + members.count);
    for (size_t index = 0; index < members.count; index++) {
        const JsonMember *member = &members.items[index];
        cells_set_member(&children[map], used + index, arena, member);
        if (map)
            cells_set(children, used + index, SPELLED_TEXT,
                      (Slice){padded_copy(arena, member->key, member->key_length), member->key_length});
    }
}

Nested nested_split(const Workspace *workspace, const Field *field, const Cells *cells) {
    Arena *arena = workspace->arena;
    bool object = field->kind == TYPE_OBJECT, map = field->kind == TYPE_MAP;
    size_t child_count = object ? field->fields.count : map ? 2 : 1, used = 0;
    Nested nested = {NEW_ARRAY(arena, uint8_t, cells->count), NEW_ARRAY(arena, uint32_t, cells->count),
                     NEW_ARRAY(arena, Cells, child_count)};
    for (size_t index = 0; index < child_count; index++) {
        nested.children[index] = cells_new(arena, cells->count);
        cells_fill(&nested.children[index], SPELLED_UNREAD, NULL);
    }
    for (size_t row = 0; row < cells->count; row++) {
        JsonMembers members;
        nested.states[row] = (uint8_t)open_cell(&members, workspace, field, cells, row);
        if (nested.states[row] != CELL_PRESENT)
            continue;
        nested.sizes[row] = (uint32_t)members.count;
        if (object)
            place_members(nested.children, arena, field, members, row);
        else
            append_members(nested.children, arena, map, members, used);
        used += members.count;
    }
    for (size_t index = 0; !object && index < child_count; index++)
        nested.children[index].count = used;
    return nested;
}
