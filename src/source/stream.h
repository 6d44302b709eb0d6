/* A file's text as UTF-8 bytes, through gzip or zstd if its first bytes say so, and through iconv if asked. */
#pragma once

#include "base/error.h"

typedef struct Stream Stream;

/* Errors here and in stream_read give the cause alone: the caller knows the place. `encoding` may be NULL. */
bool stream_open(Stream **out, const char *path, const char *encoding, Error *error);
void stream_close(Stream *stream); /* Accepts NULL. */

/* Reads fewer than `size` bytes only at the end, or on failure, when *count still says how many were good. */
bool stream_read(size_t *count, Stream *stream, char *bytes, size_t size, Error *error);
/* Passes over `size` bytes of text, without reading them where the file allows. */
bool stream_skip(Stream *stream, uint64_t size, Error *error);

uint64_t stream_file_offset(const Stream *stream); /* How much of the file itself has been read. */
