#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

/* Under AddressSanitizer each allocation has its own block, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 32 * 1024 };
#endif

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) char bytes[];
} Block;

typedef struct Cleanup {
    struct Cleanup *next;
    void (*release)(void *resource);
    void *resource;
} Cleanup;

struct Arena {
    Arena *root;
    Arena *parent, *first_child, *next_sibling;
    Block *blocks;
    char *free_space;
    size_t free_size;
    Cleanup *cleanups;
    jmp_buf *guard;             /* On the root only. */
    size_t allocations_to_fail; /* On the root only; 0 is never. */
};

Arena *arena_new(void) {
    Arena *arena = calloc(1, sizeof *arena);
    if (arena)
        arena->root = arena;
    return arena;
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_new();
    if (!child)
        arena_exhausted(parent);
    child->root = parent->root;
    child->parent = parent;
    child->next_sibling = parent->first_child;
    parent->first_child = child;
    return child;
}

static void release_all(Arena *arena) {
    for (Arena *child = arena->first_child, *next; child; child = next) {
        next = child->next_sibling;
        release_all(child);
    }
    for (Cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->release(cleanup->resource);
    for (Block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    if (arena->parent) {
        Arena **link = &arena->parent->first_child;
        while (*link != arena)
            link = &(*link)->next_sibling;
        *link = arena->next_sibling;
    }
    release_all(arena);
}

bool arena_guard(Arena *arena, void (*work)(void *context), void *context) {
    Arena *const root = arena->root;
    jmp_buf *const outer = root->guard;
    jmp_buf here;
    if (setjmp(here)) {
        root->guard = outer;
        return false;
    }
    root->guard = &here;
    work(context);
    root->guard = outer;
    return true;
}

void arena_exhausted(Arena *arena) {
    if (!arena->root->guard)
        abort(); /* Every public function sets a guard, so this is a fault in the caller. */
    longjmp(*arena->root->guard, 1);
}

void arena_fail_after(Arena *arena, size_t count) {
    arena->root->allocations_to_fail = count;
}

static char *add_block(Arena *arena, size_t size) {
    Block *block = calloc(1, sizeof(Block) + size);
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

static void *try_alloc(Arena *arena, size_t size) {
    size_t *countdown = &arena->root->allocations_to_fail;
    if (size > SIZE_MAX / 2 || (*countdown && --*countdown == 0))
        return NULL;
    if (size >= BLOCK_SIZE / 4 + (size_t)1 || BLOCK_SIZE == 0)
        return add_block(arena, size);
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->free_size || !arena->free_space) {
        char *bytes = add_block(arena, BLOCK_SIZE);
        if (!bytes)
            return NULL;
        arena->free_space = bytes;
        arena->free_size = BLOCK_SIZE;
    }
    void *memory = arena->free_space;
    arena->free_space += size;
    arena->free_size -= size;
    return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    void *memory = try_alloc(arena, size);
    if (!memory)
        arena_exhausted(arena);
    return memory;
}

void *arena_alloc_array(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        arena_exhausted(arena);
    return arena_alloc(arena, total);
}

void arena_defer(Arena *arena, void (*release)(void *resource), void *resource) {
    Cleanup *cleanup = try_alloc(arena, sizeof *cleanup);
    if (!cleanup) {
        release(resource);
        arena_exhausted(arena);
    }
    *cleanup = (Cleanup){arena->cleanups, release, resource};
    arena->cleanups = cleanup;
}
