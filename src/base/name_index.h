/* A hash table from names to pointers, in an arena. A zeroed index is empty. It borrows its names. */
#pragma once

#include "base/arena.h"

typedef struct NameIndex {
    struct NameSlot *slots;
    size_t count, capacity;
} NameIndex;

void *name_index_find(const NameIndex *index, const char *name); /* NULL when absent. */
/* Keeps the first value given for a name, and returns the one that is kept. `value` is not NULL. */
void *name_index_add(Arena *arena, NameIndex *index, const char *name, void *value);
