/* Cells that hold JSON objects and arrays, taken apart into the cells of the fields nested in them. */
#pragma once

#include "source/cells.h"
#include "source/json_parser.h"

/* What one thread needs to read cells. */
typedef struct Workspace {
    Arena *arena; /* For what lasts as long as the cells do. */
    JsonParser *parser;
} Workspace;

typedef struct Nested {
    uint8_t *states; /* A CellState for each cell. */
    uint32_t *sizes; /* How many keys or items each has; 0 unless it is present. */
    /* Of an object, those of each field, SPELLED_UNREAD where the object is not present. Of an array, every cell's
     * items one after another. Of a map, its keys in that way and then its values. */
    Cells *children;
} Nested;

Nested nested_split(const Workspace *workspace, const Field *field, const Cells *cells);
/* json_parse, leaving for the arena's guard when out of memory. */
JsonFault workspace_parse(JsonMembers *out, const Workspace *workspace, JsonKind kind, Slice text);

static inline void cells_set_member(Cells *cells, size_t index, Arena *arena, const JsonMember *member) {
    static const Spelling spellings[] = {
        [JSON_NULL] = SPELLED_NULL,       [JSON_STRING] = SPELLED_STRING, [JSON_NUMBER] = SPELLED_NUMBER,
        [JSON_BOOLEAN] = SPELLED_BOOLEAN, [JSON_OBJECT] = SPELLED_OBJECT, [JSON_ARRAY] = SPELLED_ARRAY,
    };
    const char *text = member->rewritten ? padded_copy(arena, member->text, member->length) : member->text;
    cells_set(cells, index, spellings[member->kind], (Slice){text, member->length});
}
