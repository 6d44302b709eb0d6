/* Memory from malloc that grows and is used again, for the large buffers of a scan. A zeroed Space is empty. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

typedef struct Space {
    void *items;
    size_t size;
} Space;

/* Keeps what it holds. False when out of memory. */
static inline bool space_reserve(Space *space, size_t size) {
    if (space->items && size <= space->size)
        return true;
    size += size / 2 + 1;
    void *grown = realloc(space->items, size);
    if (grown)
        *space = (Space){grown, size};
    return grown != NULL;
}
