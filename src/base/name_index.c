#include "base/name_index.h"

#include <string.h>
#include <xxhash.h>

typedef struct NameSlot {
    const char *name;
    void *value;
} NameSlot;

static NameSlot *slot_for(const NameIndex *index, const char *name) {
    size_t at = XXH3_64bits(name, strlen(name));
    for (;; at++) {
        NameSlot *slot = &index->slots[at & (index->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0)
            return slot;
    }
}

void *name_index_find(const NameIndex *index, const char *name) {
    return index->count ? slot_for(index, name)->value : NULL;
}

static void grow(Arena *arena, NameIndex *index) {
    NameIndex grown = {.count = index->count, .capacity = index->capacity ? index->capacity * 2 : 16};
    grown.slots = NEW_ARRAY(arena, NameSlot, grown.capacity);
    for (size_t at = 0; at < index->capacity; at++)
        if (index->slots[at].name)
            *slot_for(&grown, index->slots[at].name) = index->slots[at];
    *index = grown;
}

void *name_index_add(Arena *arena, NameIndex *index, const char *name, void *value) {
    if (index->count * 2 >= index->capacity)
        grow(arena, index);
    NameSlot *slot = slot_for(index, name);
    if (!slot->name) {
        *slot = (NameSlot){name, value};
        index->count++;
    }
    return slot->value;
}
