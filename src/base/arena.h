/* Memory that is freed by lifetime rather than by object.
 *
 * Allocation never returns NULL: when memory runs out, control goes back to the nearest arena_guard. Anything that is
 * not memory must therefore be registered with arena_defer. An arena belongs to one thread, and code that another
 * library calls back (DuckDB's workers) uses malloc, or an arena and guard of its own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);            /* NULL when out of memory. */
Arena *arena_child(Arena *parent); /* Shares the parent's guard; freed with the parent unless freed earlier. */
void arena_free(Arena *arena);     /* Accepts NULL. */

/* Runs `work`, and returns false if it was cut short for lack of memory. */
bool arena_guard(Arena *arena, void (*work)(void *context), void *context);
/* Leaves for the guard; for callers whose own malloc, or a library's, has failed. */
_Noreturn void arena_exhausted(Arena *arena);
/* Makes the `count`th allocation from now fail, so that tests can reach every such path. */
void arena_fail_after(Arena *arena, size_t count);

__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size); /* Zeroed. */
__attribute__((returns_nonnull)) void *arena_alloc_array(Arena *arena, size_t count, size_t size);
#define NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc_array((arena), (count), sizeof(Type)))

/* Calls `release` when the arena is freed, last registered first; or at once, if registering fails. */
void arena_defer(Arena *arena, void (*release)(void *resource), void *resource);
