/* Writing text to a file through a buffer. It remembers its first failure, so callers check once, at the end. */
#pragma once

#include "base/text.h"

typedef struct Sink Sink;

/* `encoding` is one that iconv knows, or NULL for UTF-8. The descriptor stays the caller's. */
Sink *sink_new(Arena *arena, int descriptor, const char *encoding);
/* Whole characters of UTF-8. */
void sink_bytes(Sink *sink, const char *bytes, size_t length);
void sink_text(Sink *sink, const char *text);
/* In quotes, if it would not otherwise be read back as it is. */
void sink_csv_cell(Sink *sink, Slice text, char delimiter);
void sink_json_string(Sink *sink, Slice text);

int sink_failure(const Sink *sink); /* An errno value, or 0. */
int sink_finish(Sink *sink);        /* Likewise. */
