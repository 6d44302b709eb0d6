/* A file cut into blocks of whole records. This is the only part of a scan that cannot run in parallel. */
#pragma once

#include "source/layout.h"
#include "source/stream.h"

enum {
    LARGEST_BLOCK_SIZE = 768 * 1024, /* A block is longer only by its first record and some white space. */
    RECORD_INDEX_BITS = 20,          /* So this many bits can number its records. */
    LONGEST_RECORD_MEGABYTES = 64
};

/* Enough to read a block again without those before it. */
typedef struct BlockPlace {
    const Layout *layout;
    uint64_t offset, line;
    size_t length;
    bool last; /* Of its file. */
} BlockPlace;

/* A zeroed block is ready to be read into, again and again. */
typedef struct Block {
    BlockPlace place;
    Space space;
    char *bytes; /* At least CELL_PADDING more can be read. */
    Marks marks;
    size_t marked; /* Marks before this offset are the block's. It takes in the end of a last, unended line. */
} Block;

/* A zeroed reader has no file open. It uses no arena, so it may run under a lock. */
typedef struct BlockReader {
    const Layout *layout;
    Stream *stream;
    uint64_t offset, line; /* Of the next block. */
    Space carried;         /* What was read of the next block along with the last. */
    size_t carried_length;
} BlockReader;

/* Starts at the file's first record. */
bool block_reader_open(BlockReader *reader, const Layout *layout, Error *error);
/* Every file gives at least one block, which may be empty. Call no more after the last. */
bool block_read_next(Block *block, BlockReader *reader, size_t block_size, Error *error);
/* Opens the file if need be. Not to be mixed with block_read_next on one reader. */
bool block_read_again(Block *block, BlockReader *reader, const BlockPlace *place, Error *error);
void block_reader_release(BlockReader *reader);
void block_release(Block *block);

/* A file's first `size` bytes or fewer, with MARK_PADDING zeros after them. */
bool read_file_start(Slice *out, Arena *arena, const Layout *layout, size_t size, Error *error);
/* Puts the file, and the line unless it is 0, before the error's cause. Always false. */
bool fail_in_file(Error *error, const Layout *layout, uint64_t line);
/* The same, for the line that holds the block's byte at `offset`. */
bool fail_in_block(Error *error, const Block *block, size_t offset);
/* Fails, naming the line, unless the text, which starts on `line`, is UTF-8. */
bool check_encoding(Slice text, const Layout *layout, uint64_t line, Error *error);
