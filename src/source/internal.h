/* The inside of a Source, for the files of this folder. */
#pragma once

#include "base/name_index.h"
#include "source/records.h"
#include "source/source.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_UNDECLARED_KEYS = 1000, LONGEST_UNDECLARED_KEY = 1000 };

/* A block's number is its place in the table, and the high part of its rows' positions. */
typedef struct BlockEntry {
    BlockPlace place;
    bool read; /* Some scan has been through all its rows, so `rows` is known. */
    uint32_t rows;
    uint64_t rows_before; /* In its file. Known once the source is scanned. */
} BlockEntry;

/* A column as JSON records name it. */
typedef struct ColumnKey {
    Slice name;
    size_t column;
    atomic_bool met;
} ColumnKey;

struct Source {
    /* Changed only between scans. */
    Arena *arena;
    DataFormat format;
    TextOptions options;
    LIST(Layout *) layouts;
    uint64_t total_size;
    size_t block_size;
    SourceColumnList columns;
    LIST(ColumnKey *) keys; /* By column. */
    NameIndex keys_by_name;
    size_t undeclared_keys;
    uint64_t version; /* Of the columns and their storage. */

    _Atomic uint64_t bytes_read;

    pthread_mutex_t lock; /* Guards the rest. */
    Space blocks;         /* Of BlockEntry. It does not change once `scanned`. */
    size_t block_count, blocks_read;
    bool all_blocks_known, scanned;
    uint64_t rows, blank_lines;
    char *new_keys[MOST_UNDECLARED_KEYS]; /* Met in JSON records, and not yet columns. From malloc. */
    size_t new_key_count;
    bool keys_dropped;
    bool failed;
    uint64_t failed_block;
    Error failure;
};

/* block_table.c. Any thread may call these. */
/* Fails if an earlier scan found another block there. */
bool block_table_add(Source *source, size_t number, const BlockPlace *place, Error *error);
void block_table_note_read(Source *source, size_t number, const Records *records);
/* NULL until the source is scanned. */
const BlockEntry *block_table_complete(Source *source);
/* Of several failures, the one in the earliest block is kept, so that it does not depend on the threads' timing. */
void source_note_failure(Source *source, uint64_t block_number, const Error *error);

/* columns.c. */
/* Makes the columns from the layouts' headers and partitions, from the first JSON records' `keys`, and from `fields`.
 */
bool columns_build(Source *source, FieldList fields, StringList keys, Error *error);
/* False if there is no room for more, so that the caller need not bring others. Any thread may call it. */
bool columns_note_key(Source *source, const char *key);
void columns_settle_keys(Source *source);

/* csv_layout.c and json_layout.c. `scratch` holds what is not needed afterwards. */
bool csv_layout_find(Layout *layout, Arena *arena, Arena *scratch, const TextOptions *options,
                     const NameIndex *fields_by_loose_name, Error *error);
bool json_layout_find(Layout *layout, Arena *scratch, Error *error);
/* The file's opening text, after any byte order mark, which `data_offset` is set to pass. */
bool layout_read_opening(Slice *out, bool *whole_file, Layout *layout, Arena *arena, size_t size, Error *error);

/* names.c. */
/* Without the spaces around it, be they no-break or of no width. */
char *name_trimmed(Arena *arena, Slice name);
/* The same for names that differ only in case and in stray spaces. */
char *name_loosened(Arena *arena, const char *name);
