#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    size_t wanted = count ? count * 2 : 4;
    void *grown = arena_alloc_array(arena, wanted, item_size);
    if (count)
        memcpy(grown, items, count * item_size);
    *capacity = wanted;
    return grown;
}
