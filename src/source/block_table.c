/* What scans have learnt about a source's blocks, and whether any has failed. */
#include "source/internal.h"

#include <inttypes.h>

#define MOST_BLOCKS (UINT64_C(1) << (POSITION_BITS - RECORD_INDEX_BITS))

static bool add_entry(Source *source, size_t number, const BlockPlace *place, Error *error) {
    if (number < source->block_count) {
        const BlockPlace *known = &((BlockEntry *)source->blocks.items)[number].place;
        return (known->layout == place->layout && known->length == place->length && known->last == place->last) ||
               FAIL(error, TROTH_BAD_DATA, "%s changed while it was being read", place->layout->file->label);
    }
    if (number == MOST_BLOCKS)
        return FAIL(error, TROTH_BAD_DATA, "the data is larger than the limit of %" PRIu64 " blocks", MOST_BLOCKS);
    if (!space_reserve(&source->blocks, (number + 1) * sizeof(BlockEntry)))
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    ((BlockEntry *)source->blocks.items)[source->block_count++] = (BlockEntry){.place = *place};
    source->all_blocks_known = place->last && place->layout == source->layouts.items[source->layouts.count - 1];
    return true;
}

bool block_table_add(Source *source, size_t number, const BlockPlace *place, Error *error) {
    pthread_mutex_lock(&source->lock);
    bool added = add_entry(source, number, place, error);
    pthread_mutex_unlock(&source->lock);
    return added;
}

static void number_rows(BlockEntry *entries, size_t count) {
    for (size_t number = 1; number < count; number++) {
        const BlockEntry *previous = &entries[number - 1];
        entries[number].rows_before = previous->place.last ? 0 : previous->rows_before + previous->rows;
    }
}

void block_table_note_read(Source *source, size_t number, const Records *records) {
    pthread_mutex_lock(&source->lock);
    BlockEntry *entry = (BlockEntry *)source->blocks.items + number;
    if (!entry->read) {
        entry->read = true;
        entry->rows = (uint32_t)records->count;
        source->rows += records->count;
        source->blank_lines += records->blank_lines;
        source->scanned = ++source->blocks_read == source->block_count && source->all_blocks_known;
        if (source->scanned)
            number_rows(source->blocks.items, source->block_count);
    }
    pthread_mutex_unlock(&source->lock);
}

const BlockEntry *block_table_complete(Source *source) {
    pthread_mutex_lock(&source->lock);
    const BlockEntry *entries = source->scanned ? source->blocks.items : NULL;
    pthread_mutex_unlock(&source->lock);
    return entries;
}

void source_note_failure(Source *source, uint64_t block_number, const Error *error) {
    pthread_mutex_lock(&source->lock);
    if (!source->failed || block_number < source->failed_block) {
        source->failed = true;
        source->failed_block = block_number;
        source->failure = *error;
    }
    pthread_mutex_unlock(&source->lock);
}

bool source_failed(const Source *source, Error *error) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&source->lock;
    pthread_mutex_lock(lock);
    bool failed = source->failed;
    if (failed && error)
        *error = source->failure;
    pthread_mutex_unlock(lock);
    return failed;
}
