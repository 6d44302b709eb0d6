#include "source/scan.h"

#include "source/internal.h"

struct SourceScan {
    Source *source;
    const BlockEntry *entries; /* NULL unless the source had been scanned. */
    bool selective;

    pthread_mutex_t lock; /* Guards the rest. */
    BlockReader reader;
    Positions only; /* Those not yet claimed. */
    size_t next_block, next_layout;
    uint64_t bytes_of_earlier_files;
    bool in_file, stopped;
};

static void release_scan(void *resource) {
    SourceScan *scan = resource;
    block_reader_release(&scan->reader);
    pthread_mutex_destroy(&scan->lock);
}

SourceScan *scan_new(Arena *arena, Source *source, const Positions *only) {
    SourceScan *scan = NEW(arena, SourceScan);
    *scan = (SourceScan){.source = source, .entries = block_table_complete(source), .selective = only != NULL};
    if (only)
        scan->only = *only;
    pthread_mutex_init(&scan->lock, NULL);
    arena_defer(arena, release_scan, scan);
    atomic_store(&source->bytes_read, 0);
    return scan;
}

Source *scan_source(const SourceScan *scan) {
    return scan->source;
}

size_t scan_useful_threads(const SourceScan *scan) {
    /* A compressed file holds more blocks than its size shows. */
    enum { USUAL_COMPRESSION = 4 };
    const Source *source = scan->source;
    size_t blocks = source->total_size * USUAL_COMPRESSION / source->block_size + source->layouts.count;
    return scan->selective ? 1 : blocks;
}

static bool read_in_turn(Block *block, SourceScan *scan, Error *error) {
    Source *source = scan->source;
    if (!scan->in_file && !block_reader_open(&scan->reader, source->layouts.items[scan->next_layout++], error))
        return false;
    if (!block_read_next(block, &scan->reader, source->block_size, error) ||
        !block_table_add(source, scan->next_block, &block->place, error))
        return false;
    uint64_t bytes_read = scan->bytes_of_earlier_files + stream_file_offset(scan->reader.stream);
    atomic_store_explicit(&source->bytes_read, bytes_read, memory_order_relaxed);
    scan->in_file = !block->place.last;
    if (block->place.last)
        scan->bytes_of_earlier_files = bytes_read;
    return true;
}

static bool read_by_table(Block *block, SourceScan *scan, Error *error) {
    return block_read_again(block, &scan->reader, &scan->entries[scan->next_block].place, error) &&
           block_table_add(scan->source, scan->next_block, &block->place, error);
}

static Positions take_positions(SourceScan *scan, size_t block_number) {
    Positions taken = {scan->only.items, 0};
    while (taken.count < scan->only.count && taken.items[taken.count] >> RECORD_INDEX_BITS == block_number)
        taken.count++;
    scan->only = (Positions){taken.items + taken.count, scan->only.count - taken.count};
    return taken;
}

static bool claim_next(Claim *claim, Block *block, SourceScan *scan, Error *error) {
    bool seeking = scan->selective && scan->entries;
    *claim = (Claim){.ended = scan->stopped || (scan->selective && !scan->only.count)};
    if (!claim->ended && seeking)
        scan->next_block = *scan->only.items >> RECORD_INDEX_BITS;
    claim->ended |= seeking ? scan->next_block >= scan->source->block_count
                            : !scan->in_file && scan->next_layout == scan->source->layouts.count;
    if (claim->ended)
        return true;
    claim->number = scan->next_block;
    if (!(seeking ? read_by_table : read_in_turn)(block, scan, error))
        return false;
    scan->next_block++;
    claim->entry = scan->entries ? &scan->entries[claim->number] : NULL;
    if (scan->selective)
        claim->only = take_positions(scan, claim->number);
    return true;
}

bool scan_claim(Claim *claim, Block *block, SourceScan *scan, Error *error) {
    pthread_mutex_lock(&scan->lock);
    bool claimed = claim_next(claim, block, scan, error);
    scan->stopped |= !claimed;
    pthread_mutex_unlock(&scan->lock);
    return claimed;
}
