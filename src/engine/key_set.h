/* Finds the repeats among very many keys, in bounded memory.
 *
 * Each key is known by 90 bits of its 128-bit hash and the position of its row. Threads fill buffers, which are sorted
 * into partitions and kept in memory while the budget lasts, and on disk after that. Each partition is then counted by
 * itself. A collision could only report a false repeat, and among a billion keys the odds of one are under 1 in 10^9.
 */
#pragma once

#include "base/progress.h"
#include "base/scratch.h"

typedef struct KeyHash {
    uint64_t high, low;
} KeyHash;

/* The memory budget and the spill file that the key sets of one scan share. Both live in an arena. */
typedef struct KeyStore KeyStore;
typedef struct KeySet KeySet;

bool key_store_new(KeyStore **out, Arena *arena, uint64_t memory_limit, size_t set_count, unsigned threads,
                   Scratch *scratch, Error *error);
KeySet *key_set_new(Arena *arena, KeyStore *store);
/* Any thread may call it. False once the store has failed, as on a full disk. */
bool key_set_add(KeySet *set, const KeyHash *hashes, const uint64_t *positions, size_t count);
bool key_store_failed(const KeyStore *store, Error *error);

typedef struct Repeat {
    uint64_t position, first_position;
} Repeat;

/* A row whose key another has too. `group` is equal for equal keys. */
typedef struct Sharer {
    uint64_t position, group;
} Sharer;
typedef LIST(Sharer) SharerList;

typedef struct Repeats {
    uint64_t surplus_rows, repeated_keys;
    LIST(Repeat) earliest; /* Of the surplus rows, in order. */
    SharerList sharers;    /* In no order; only if `all_sharers`. */
} Repeats;

/* Call once all keys are added. */
bool key_set_count(Repeats *out, Arena *arena, KeySet *set, size_t wanted, bool all_sharers, const Progress *progress,
                   Error *error);
