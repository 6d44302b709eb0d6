/* Growable arrays in an arena. A zeroed list is empty. Growing moves the items, so keep pointers only to what a list
 * points at, not into the list. */
#pragma once

#include "base/arena.h"

#define LIST(Type)                                                                                                     \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

#define LIST_PUSH(arena, list, ...)                                                                                    \
    do {                                                                                                               \
        __typeof__(*(list)->items) pushed_ = (__VA_ARGS__);                                                            \
        (list)->items = list_grow((arena), (list)->items, (list)->count, &(list)->capacity, sizeof pushed_);           \
        (list)->items[(list)->count++] = pushed_;                                                                      \
    } while (0)

/* `item` points at each element in turn. The list must not grow meanwhile. */
#define LIST_EACH(item, list)                                                                                          \
    for (__typeof__(*(list).items) *item = (list).items; item && item < (list).items + (list).count; item++)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef LIST(const char *) StringList;

/* Returns `items`, moved if need be, with room for one more. */
__attribute__((returns_nonnull)) void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity,
                                                 size_t item_size);
