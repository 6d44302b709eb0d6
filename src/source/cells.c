#include "source/cells.h"

#include <strings.h>

Cells cells_new(Arena *arena, size_t count) {
    return (Cells){
        .count = count,
        .texts = NEW_ARRAY(arena, const char *, count),
        .lengths = NEW_ARRAY(arena, uint32_t, count),
        .spellings = NEW_ARRAY(arena, uint8_t, count),
    };
}

void cells_fill(Cells *cells, Spelling spelling, const char *padded_text) {
    static const char no_text[CELL_PADDING];
    const Slice slice = slice_of(padded_text ? padded_text : no_text);
    const Cells local = *cells;
    memset(local.spellings, (int)spelling, local.count);
    for (size_t index = 0; index < local.count; index++) {
        local.texts[index] = slice.text;
        local.lengths[index] = (uint32_t)slice.length;
    }
}

char *padded_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + CELL_PADDING), text, length);
}

bool slice_among(Slice slice, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == slice.length && strncasecmp(slice.text, *words, slice.length) == 0)
            return true;
    return false;
}
