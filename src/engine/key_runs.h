/* How a key set holds its keys; shared by the file that stores them and the file that counts them. */
#pragma once

#include "engine/key_set.h"
#include "source/source.h"

#include <pthread.h>
#include <stdatomic.h>

enum { PARTITION_BITS = 9, PARTITIONS = 1 << PARTITION_BITS, LONGEST_RUN = 64 * 1024 };

/* `low` is, from the top: 18 more bits of hash, two flags that counting uses, and the position. */
typedef struct KeyEntry {
    uint64_t high, low;
} KeyEntry;

#define ENTRY_POSITION ((UINT64_C(1) << POSITION_BITS) - 1)
#define ENTRY_REPEATED (UINT64_C(1) << POSITION_BITS)
#define ENTRY_FIRST_MET (ENTRY_REPEATED << 1)
#define ENTRY_HASH (~(ENTRY_POSITION | ENTRY_REPEATED | ENTRY_FIRST_MET))

/* One buffer of keys, in order of partition. */
typedef struct KeyRun {
    struct KeyRun *next;
    KeyEntry *entries; /* NULL if they are on disk. */
    uint64_t file_offset;
    uint32_t starts[PARTITIONS + 1];
} KeyRun;

struct KeyStore {
    pthread_mutex_t lock; /* Guards the sets' lists and everything below that changes. */
    unsigned threads;
    size_t run_length;
    uint64_t room_for_runs, room_for_counting;
    struct Slab *slabs;
    const char *path;
    int file; /* Negative until something spills. */
    uint64_t file_size;
    atomic_int failure; /* An errno value. */
};

struct KeySet {
    KeyStore *store;
    struct KeyBuffer *idle_buffers;
    KeyRun *runs;
};

/* Keeps the first errno value given. Always false. */
bool key_store_fail(KeyStore *store, int reason);
/* Turns what is left in the buffers into runs. */
bool key_set_flush(KeySet *set);
/* The run's entries in one partition; read into `space`, which holds a whole run, if need be. NULL on failure. */
const KeyEntry *key_run_entries(KeyStore *store, const KeyRun *run, size_t partition, KeyEntry *space);
