#include "engine/row_set.h"

#include <stdlib.h>

enum { PAGE_BITS = 12, PAGE_WORDS = (1 << PAGE_BITS) / 64 };

typedef struct PageSlot {
    uint64_t number;
    uint64_t *words; /* NULL in a free slot. */
} PageSlot;

struct RowSet {
    PageSlot *slots;
    size_t pages, capacity;
    uint64_t count;
};

static void release_set(void *resource) {
    RowSet *set = resource;
    for (size_t index = 0; index < set->capacity; index++)
        free(set->slots[index].words);
    free(set->slots);
}

RowSet *row_set_new(Arena *arena) {
    RowSet *set = NEW(arena, RowSet);
    arena_defer(arena, release_set, set);
    return set;
}

static inline PageSlot *slot_for(const RowSet *set, uint64_t number) {
    for (size_t at = number * UINT64_C(0x9E3779B97F4A7C15) >> 32;; at++) {
        PageSlot *slot = &set->slots[at & (set->capacity - 1)];
        if (!slot->words || slot->number == number)
            return slot;
    }
}

static bool grow(RowSet *set) {
    RowSet grown = *set;
    grown.capacity = set->capacity ? set->capacity * 2 : 16;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t index = 0; index < set->capacity; index++)
        if (set->slots[index].words)
            *slot_for(&grown, set->slots[index].number) = set->slots[index];
    free(set->slots);
    *set = grown;
    return true;
}

static bool add_word(RowSet *set, uint64_t page, size_t word, uint64_t bits) {
    if (set->pages * 2 >= set->capacity && !grow(set))
        return false;
    PageSlot *slot = slot_for(set, page);
    if (!slot->words) {
        *slot = (PageSlot){page, calloc(PAGE_WORDS, sizeof(uint64_t))};
        if (!slot->words)
            return false;
        set->pages++;
    }
    set->count += (uint64_t)__builtin_popcountll(bits & ~slot->words[word]);
    slot->words[word] |= bits;
    return true;
}

bool row_set_add(RowSet *set, uint64_t position) {
    return add_word(set, position >> PAGE_BITS, position / 64 % PAGE_WORDS, UINT64_C(1) << position % 64);
}

bool row_set_add_all(RowSet *set, const RowSet *others) {
    for (size_t index = 0; index < others->capacity; index++) {
        const PageSlot *slot = &others->slots[index];
        for (size_t word = 0; slot->words && word < PAGE_WORDS; word++)
            if (slot->words[word] && !add_word(set, slot->number, word, slot->words[word]))
                return false;
    }
    return true;
}

bool row_set_has(const RowSet *set, uint64_t position) {
    const uint64_t *words = set->pages ? slot_for(set, position >> PAGE_BITS)->words : NULL;
    return words && (words[position / 64 % PAGE_WORDS] >> position % 64 & 1);
}

uint64_t row_set_count(const RowSet *set) {
    return set->count;
}
