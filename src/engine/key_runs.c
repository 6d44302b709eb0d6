#include "engine/key_runs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Runs are cut from slabs the size of a huge page, since taking that memory 4 kB at a time costs more than hashing. */
enum { SLAB_SIZE = 2 * 1024 * 1024, SLAB_ENTRIES = SLAB_SIZE / sizeof(KeyEntry), SHORTEST_RUN = 2048 };

typedef struct Slab {
    struct Slab *next;
    KeyEntry *entries;
    size_t used;
} Slab;

typedef struct KeyBuffer {
    struct KeyBuffer *next;
    size_t count;
    uint16_t *partitions;
    KeyEntry entries[];
} KeyBuffer;

static void release_store(void *resource) {
    KeyStore *store = resource;
    for (Slab *slab = store->slabs, *next; slab; slab = next) {
        next = slab->next;
        free(slab->entries);
        free(slab);
    }
    if (store->file >= 0)
        close(store->file);
    pthread_mutex_destroy(&store->lock);
}

bool key_store_new(KeyStore **out, Arena *arena, uint64_t memory_limit, size_t set_count, unsigned threads,
                   Scratch *scratch, Error *error) {
    KeyStore *store = *out = NEW(arena, KeyStore);
    /* A quarter of the budget is for buffers, which counting takes over once they are gone. */
    store->room_for_counting = memory_limit / 4;
    store->room_for_runs = memory_limit - store->room_for_counting;
    store->run_length = LONGEST_RUN;
    while (store->run_length > SHORTEST_RUN &&
           store->run_length * 2 * sizeof(KeyEntry) * set_count * threads > store->room_for_counting)
        store->run_length /= 2;
    store->threads = threads;
    store->file = -1;
    pthread_mutex_init(&store->lock, NULL);
    arena_defer(arena, release_store, store);
    return scratch_path(&store->path, scratch, ".keys", error);
}

bool key_store_failed(const KeyStore *store, Error *error) {
    int failure = store->failure;
    if (failure == ENOMEM)
        error_set(error, TROTH_NO_MEMORY, "out of memory for the keys of a uniqueness rule; lower --memory-limit");
    else if (failure)
        error_set(error, TROTH_SYSTEM,
                  "cannot keep the keys of a uniqueness rule in %s: %s; set TMPDIR to another place, or raise "
                  "--memory-limit",
                  store->path, strerror(failure));
    return failure != 0;
}

bool key_store_fail(KeyStore *store, int reason) {
    int none = 0;
    atomic_compare_exchange_strong(&store->failure, &none, reason);
    return false;
}

static void release_set(void *resource) {
    KeySet *set = resource;
    for (KeyBuffer *buffer = set->idle_buffers, *next; buffer; buffer = next) {
        next = buffer->next;
        free(buffer);
    }
    for (KeyRun *run = set->runs, *next; run; run = next) {
        next = run->next;
        free(run);
    }
}

KeySet *key_set_new(Arena *arena, KeyStore *store) {
    KeySet *set = NEW(arena, KeySet);
    set->store = store;
    arena_defer(arena, release_set, set);
    return set;
}

/* Called with the lock held. NULL once the budget, or the system's memory, is used up. */
static KeyEntry *take_memory(KeyStore *store, size_t count) {
    if (!store->slabs || store->slabs->used + count > SLAB_ENTRIES) {
        Slab *slab = store->room_for_runs >= SLAB_SIZE ? malloc(sizeof *slab) : NULL;
        KeyEntry *entries = slab ? aligned_alloc(SLAB_SIZE, SLAB_SIZE) : NULL;
        if (!entries) {
            free(slab);
            return NULL;
        }
        madvise(entries, SLAB_SIZE, MADV_HUGEPAGE);
        *slab = (Slab){.next = store->slabs, .entries = entries};
        store->slabs = slab;
        store->room_for_runs -= SLAB_SIZE;
    }
    store->slabs->used += count;
    return store->slabs->entries + store->slabs->used - count;
}

/* Called with the lock held. The file has no name once open, so nothing is left behind after a kill. */
static bool take_disk(KeyStore *store, KeyRun *run, size_t count) {
    if (store->file < 0) {
        store->file = open(store->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (store->file < 0)
            return key_store_fail(store, errno);
        unlink(store->path);
    }
    run->file_offset = store->file_size;
    store->file_size += count * sizeof(KeyEntry);
    return true;
}

static void sort_into(KeyEntry *sorted, KeyRun *run, const KeyBuffer *buffer) {
    uint32_t next[PARTITIONS];
    for (size_t index = 0; index < buffer->count; index++)
        run->starts[buffer->partitions[index] + 1]++;
    for (size_t partition = 0; partition < PARTITIONS; partition++) {
        next[partition] = run->starts[partition];
        run->starts[partition + 1] += run->starts[partition];
    }
    for (size_t index = 0; index < buffer->count; index++)
        sorted[next[buffer->partitions[index]]++] = buffer->entries[index];
}

static bool spill(KeyStore *store, KeyRun *run, const KeyBuffer *buffer) {
    size_t size = buffer->count * sizeof(KeyEntry);
    KeyEntry *sorted = malloc(size);
    if (!sorted)
        return key_store_fail(store, ENOMEM);
    sort_into(sorted, run, buffer);
    ssize_t written = pwrite(store->file, sorted, size, (off_t)run->file_offset);
    bool whole = written == (ssize_t)size || key_store_fail(store, written < 0 ? errno : ENOSPC);
    free(sorted);
    return whole;
}

static bool empty_buffer(KeySet *set, KeyBuffer *buffer) {
    KeyStore *store = set->store;
    KeyRun *run = calloc(1, sizeof *run);
    if (!run)
        return key_store_fail(store, ENOMEM);
    pthread_mutex_lock(&store->lock);
    run->next = set->runs;
    set->runs = run;
    run->entries = take_memory(store, buffer->count);
    bool stored = run->entries || take_disk(store, run, buffer->count);
    pthread_mutex_unlock(&store->lock);
    if (run->entries)
        sort_into(run->entries, run, buffer);
    else
        stored = stored && spill(store, run, buffer);
    buffer->count = 0;
    return stored;
}

static KeyBuffer *borrow_buffer(KeySet *set) {
    size_t length = set->store->run_length;
    pthread_mutex_lock(&set->store->lock);
    KeyBuffer *buffer = set->idle_buffers;
    if (buffer)
        set->idle_buffers = buffer->next;
    pthread_mutex_unlock(&set->store->lock);
    if (!buffer && (buffer = malloc(sizeof *buffer + length * (sizeof(KeyEntry) + sizeof(uint16_t)))))
        *buffer = (KeyBuffer){.partitions = (uint16_t *)(buffer->entries + length)};
    return buffer;
}

bool key_set_add(KeySet *set, const KeyHash *hashes, const uint64_t *positions, size_t count) {
    KeyBuffer *buffer = borrow_buffer(set);
    if (!buffer)
        return key_store_fail(set->store, ENOMEM);
    bool stored = true;
    for (size_t index = 0, length = set->store->run_length; index < count && stored; index++) {
        size_t at = buffer->count++;
        buffer->partitions[at] = (uint16_t)(hashes[index].low % PARTITIONS);
        buffer->entries[at] = (KeyEntry){hashes[index].high, (hashes[index].low & ENTRY_HASH) | positions[index]};
        if (at + 1 == length)
            stored = empty_buffer(set, buffer);
    }
    pthread_mutex_lock(&set->store->lock);
    buffer->next = set->idle_buffers;
    set->idle_buffers = buffer;
    pthread_mutex_unlock(&set->store->lock);
    return stored && !set->store->failure;
}

bool key_set_flush(KeySet *set) {
    while (set->idle_buffers) {
        KeyBuffer *buffer = set->idle_buffers;
        if (buffer->count && !empty_buffer(set, buffer))
            return false;
        set->idle_buffers = buffer->next;
        free(buffer);
    }
    return true;
}

const KeyEntry *key_run_entries(KeyStore *store, const KeyRun *run, size_t partition, KeyEntry *space) {
    if (run->entries)
        return run->entries + run->starts[partition];
    size_t size = (run->starts[partition + 1] - run->starts[partition]) * sizeof(KeyEntry);
    ssize_t got =
        pread(store->file, space, size, (off_t)(run->file_offset + run->starts[partition] * sizeof(KeyEntry)));
    return got == (ssize_t)size || key_store_fail(store, got < 0 ? errno : EIO) ? space : NULL;
}
