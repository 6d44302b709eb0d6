/* Counting the repeats in a key set, one partition at a time on each thread. */
#include "engine/key_runs.h"

#include "source/space.h"

#include <errno.h>
#include <string.h>

enum { SMALLEST_TABLE = 16, SMALLEST_TABLE_LIMIT = 1024, KEYS_FOR_EACH_THREAD = 100 * 1000 };

typedef struct Job {
    KeySet *set;
    size_t wanted, table_limit;
    bool all_sharers;
    atomic_size_t next_partition, next_portion;
    atomic_bool stop;
} Job;

/* The keys of one partition whose hashes start with `bits` given bits. A partition is one portion unless its distinct
 * keys overflow the table. */
typedef struct Portion {
    size_t partition;
    unsigned bits;
    uint64_t prefix;
} Portion;

typedef struct Counter {
    Job *job;
    pthread_t thread;
    bool started;
    KeyEntry *table, *space;
    size_t mask;
    uint64_t surplus_rows, repeated_keys;
    Repeat *earliest; /* In order. */
    size_t earliest_count;
    Space sharers;
    size_t sharer_count;
} Counter;

static inline bool is_free(const KeyEntry *slot) {
    return slot->high == 0;
}

/* Its lowest bit is set, so that no key looks like a free slot. */
static inline uint64_t high_of(const KeyEntry *entry) {
    return entry->high | 1;
}

static inline KeyEntry *slot_for(const Counter *counter, const KeyEntry *entry) {
    for (size_t at = entry->high >> 1;; at++) {
        KeyEntry *slot = &counter->table[at & counter->mask];
        if (is_free(slot) || (slot->high == high_of(entry) && !((slot->low ^ entry->low) & ENTRY_HASH)))
            return slot;
    }
}

static inline bool in_portion(const KeyEntry *entry, Portion portion) {
    return !portion.bits || entry->high >> (64 - portion.bits) == portion.prefix;
}

static size_t entries_in(const KeyRun *run, size_t partition) {
    return run->starts[partition + 1] - run->starts[partition];
}

typedef struct SliceCounts {
    uint64_t distinct, surplus_rows, repeated_keys;
} SliceCounts;

/* Leaves each key's first position in the table. False if the table gets too full. */
static bool insert_all(const Counter *counter, const KeyEntry *entries, size_t count, Portion portion,
                       SliceCounts *counts) {
    for (const KeyEntry *entry = entries; entry < entries + count; entry++) {
        if (!in_portion(entry, portion))
            continue;
        KeyEntry *slot = slot_for(counter, entry);
        if (is_free(slot)) {
            *slot = (KeyEntry){high_of(entry), entry->low};
            if (++counts->distinct > counter->mask / 4 * 3)
                return false;
            continue;
        }
        counts->surplus_rows++;
        counts->repeated_keys += !(slot->low & ENTRY_REPEATED);
        bool earlier = (entry->low & ENTRY_POSITION) < (slot->low & ENTRY_POSITION);
        slot->low = (earlier ? entry->low : slot->low) | ENTRY_REPEATED;
    }
    return true;
}

static void keep_if_early(Counter *counter, Repeat repeat) {
    size_t wanted = counter->job->wanted, at = counter->earliest_count;
    if (at == wanted && repeat.position >= counter->earliest[at - 1].position)
        return;
    if (at < wanted)
        counter->earliest_count++;
    for (at = counter->earliest_count - 1; at && counter->earliest[at - 1].position > repeat.position; at--)
        counter->earliest[at] = counter->earliest[at - 1];
    counter->earliest[at] = repeat;
}

/* Every entry but a key's first is a repeat. Items of one array share a position, so the first is marked when met. */
static void note_repeats(Counter *counter, const KeyEntry *entries, size_t count, Portion portion) {
    for (const KeyEntry *entry = entries; entry < entries + count; entry++) {
        uint64_t position = entry->low & ENTRY_POSITION;
        bool too_late = counter->earliest_count == counter->job->wanted &&
                        position >= counter->earliest[counter->earliest_count - 1].position;
        if (too_late || !in_portion(entry, portion))
            continue;
        KeyEntry *slot = slot_for(counter, entry);
        uint64_t first_position = slot->low & ENTRY_POSITION;
        if (position != first_position || (slot->low & ENTRY_FIRST_MET))
            keep_if_early(counter, (Repeat){position, first_position});
        else
            slot->low |= ENTRY_FIRST_MET;
    }
}

static bool note_sharers(Counter *counter, const KeyEntry *entries, size_t count, Portion portion,
                         uint64_t portion_number) {
    if (!space_reserve(&counter->sharers, (counter->sharer_count + count) * sizeof(Sharer)))
        return key_store_fail(counter->job->set->store, ENOMEM);
    Sharer *sharers = counter->sharers.items;
    for (const KeyEntry *entry = entries; entry < entries + count; entry++) {
        const KeyEntry *slot = in_portion(entry, portion) ? slot_for(counter, entry) : NULL;
        if (slot && (slot->low & ENTRY_REPEATED))
            sharers[counter->sharer_count++] =
                (Sharer){entry->low & ENTRY_POSITION, portion_number << 32 | (uint64_t)(slot - counter->table)};
    }
    return true;
}

/* A second look at the keys, now that the table knows which of them repeat. */
static bool name_repeats(Counter *counter, Portion portion) {
    Job *job = counter->job;
    uint64_t portion_number = job->next_portion++;
    for (const KeyRun *run = job->set->runs; run && (job->wanted || job->all_sharers); run = run->next) {
        const KeyEntry *entries = key_run_entries(job->set->store, run, portion.partition, counter->space);
        size_t count = entries_in(run, portion.partition);
        if (!entries || (job->all_sharers && !note_sharers(counter, entries, count, portion, portion_number)))
            return false;
        if (job->wanted)
            note_repeats(counter, entries, count, portion);
    }
    return true;
}

static void clear_table(Counter *counter, size_t partition) {
    size_t keys = 0, size = SMALLEST_TABLE;
    for (const KeyRun *run = counter->job->set->runs; run; run = run->next)
        keys += entries_in(run, partition);
    while (size < keys * 2 && size < counter->job->table_limit)
        size *= 2;
    counter->mask = size - 1;
    memset(counter->table, 0, size * sizeof(KeyEntry));
}

static bool count_portion(Counter *counter, Portion portion) {
    const KeySet *set = counter->job->set;
    SliceCounts counts = {0};
    clear_table(counter, portion.partition);
    for (const KeyRun *run = set->runs; run; run = run->next) {
        const KeyEntry *entries = key_run_entries(set->store, run, portion.partition, counter->space);
        if (!entries)
            return false;
        if (!insert_all(counter, entries, entries_in(run, portion.partition), portion, &counts))
            return count_portion(counter, (Portion){portion.partition, portion.bits + 1, portion.prefix * 2}) &&
                   count_portion(counter, (Portion){portion.partition, portion.bits + 1, portion.prefix * 2 + 1});
    }
    counter->surplus_rows += counts.surplus_rows;
    counter->repeated_keys += counts.repeated_keys;
    return !counts.surplus_rows || name_repeats(counter, portion);
}

/* False when no partition is left, or the work has been stopped. */
static bool count_next(Counter *counter) {
    Job *job = counter->job;
    size_t partition = job->next_partition++;
    return partition < PARTITIONS && !job->stop && count_portion(counter, (Portion){.partition = partition});
}

static void *count_rest(void *counter) {
    while (count_next(counter))
        continue;
    return NULL;
}

static Counter *new_counters(Arena *arena, Job *job, size_t *count) {
    const KeyStore *store = job->set->store;
    uint64_t keys = 0;
    for (const KeyRun *run = job->set->runs; run; run = run->next)
        keys += run->starts[PARTITIONS];
    *count = keys / KEYS_FOR_EACH_THREAD + 1 < store->threads ? keys / KEYS_FOR_EACH_THREAD + 1 : store->threads;
    job->table_limit = SMALLEST_TABLE_LIMIT;
    while (job->table_limit < keys / PARTITIONS * 3 &&
           job->table_limit * 2 * sizeof(KeyEntry) * *count <= store->room_for_counting)
        job->table_limit *= 2;
    Counter *counters = NEW_ARRAY(arena, Counter, *count);
    for (size_t index = 0; index < *count; index++)
        counters[index] = (Counter){.job = job,
                                    .table = NEW_ARRAY(arena, KeyEntry, job->table_limit),
                                    .space = NEW_ARRAY(arena, KeyEntry, store->file < 0 ? 0 : store->run_length),
                                    .earliest = NEW_ARRAY(arena, Repeat, job->wanted)};
    return counters;
}

static bool run_counters(Counter *counters, size_t count, const Progress *progress, Error *error) {
    Job *job = counters[0].job;
    /* A thread that does not start only leaves its share to the others. */
    for (size_t index = 1; index < count; index++)
        counters[index].started = pthread_create(&counters[index].thread, NULL, count_rest, &counters[index]) == 0;
    for (size_t done = 0; count_next(&counters[0]); done++)
        if (done % 16 == 15)
            job->stop = !progress_report(progress, "counting repeats", (double)job->next_partition / PARTITIONS, error);
    for (size_t index = 1; index < count; index++)
        if (counters[index].started)
            pthread_join(counters[index].thread, NULL);
    return !job->stop && !key_store_failed(job->set->store, error);
}

static void release_sharers(void *counter) {
    free(((Counter *)counter)->sharers.items);
}

static SharerList gather_sharers(Arena *arena, const Counter *counters, size_t count) {
    SharerList all = {0};
    for (size_t index = 0; index < count; index++)
        all.capacity += counters[index].sharer_count;
    all.items = NEW_ARRAY(arena, Sharer, all.capacity);
    for (const Counter *counter = counters; counter < counters + count; all.count += counter++->sharer_count)
        if (counter->sharer_count)
            memcpy(all.items + all.count, counter->sharers.items, counter->sharer_count * sizeof(Sharer));
    return all;
}

bool key_set_count(Repeats *out, Arena *arena, KeySet *set, size_t wanted, bool all_sharers, const Progress *progress,
                   Error *error) {
    *out = (Repeats){0};
    if (!key_set_flush(set))
        return !key_store_failed(set->store, error);
    Arena *own = arena_child(arena);
    Job job = {.set = set, .wanted = wanted, .all_sharers = all_sharers};
    size_t count;
    Counter *counters = new_counters(own, &job, &count);
    for (size_t index = 0; index < count; index++)
        arena_defer(own, release_sharers, &counters[index]);
    bool counted = run_counters(counters, count, progress, error);
    out->sharers = gather_sharers(arena, counters, count);
    for (const Counter *counter = counters; counter < counters + count; counter++) {
        out->surplus_rows += counter->surplus_rows;
        out->repeated_keys += counter->repeated_keys;
        for (size_t index = 0; counter != counters && index < counter->earliest_count; index++)
            keep_if_early(counters, counter->earliest[index]);
    }
    for (size_t index = 0; index < counters[0].earliest_count; index++)
        LIST_PUSH(arena, &out->earliest, counters[0].earliest[index]);
    arena_free(own);
    return counted;
}
