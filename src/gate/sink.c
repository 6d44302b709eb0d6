#include "gate/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 256 * 1024, LARGE_PIECE = 32 * 1024, WRITE_BACK_EVERY = 32 * 1024 * 1024 };

struct Sink {
    int descriptor, failure;
    bool converts;
    iconv_t converter;
    size_t length, unsynced;
    char buffer[BUFFER_SIZE];
};

static void release_converter(void *sink) {
    iconv_close(((Sink *)sink)->converter);
}

Sink *sink_new(Arena *arena, int descriptor, const char *encoding) {
    Sink *sink = NEW(arena, Sink);
    sink->descriptor = descriptor;
    if (!encoding)
        return sink;
    /* The data came from this encoding, but the wording of a reason may have no place in it. */
    sink->converter = iconv_open(text_format(arena, "%s//TRANSLIT", encoding), "UTF-8");
    sink->converts = (intptr_t)sink->converter != -1;
    sink->failure = sink->converts ? 0 : errno;
    if (sink->converts)
        arena_defer(arena, release_converter, sink);
    return sink;
}

static void write_all(Sink *sink, const char *bytes, size_t length) {
    sink->unsynced += length;
    while (length && !sink->failure) {
        ssize_t written = write(sink->descriptor, bytes, length);
        if (written < 0) {
            sink->failure = errno == EINTR ? 0 : errno;
            continue;
        }
        bytes += written;
        length -= (size_t)written;
    }
    /* The disk then works while we do, and the closing fsync has little left to wait for. */
    if (sink->unsynced >= WRITE_BACK_EVERY) {
        sync_file_range(sink->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
        sink->unsynced = 0;
    }
}

static void drain(Sink *sink) {
    write_all(sink, sink->buffer, sink->length);
    sink->length = 0;
}

static void convert(Sink *sink, const char *bytes, size_t length) {
    while (length && !sink->failure) {
        char *out = sink->buffer + sink->length;
        size_t room = BUFFER_SIZE - sink->length;
        bool stopped = iconv(sink->converter, (char **)&bytes, &length, &out, &room) == (size_t)-1;
        sink->length = BUFFER_SIZE - room;
        if (stopped && errno != E2BIG)
            sink->failure = errno;
        else if (stopped)
            drain(sink);
    }
}

void sink_bytes(Sink *sink, const char *bytes, size_t length) {
    if (sink->converts) {
        convert(sink, bytes, length);
        return;
    }
    if (length >= LARGE_PIECE || sink->length + length > BUFFER_SIZE)
        drain(sink);
    if (length >= LARGE_PIECE) {
        write_all(sink, bytes, length);
    } else if (length) {
        memcpy(sink->buffer + sink->length, bytes, length);
        sink->length += length;
    }
}

void sink_text(Sink *sink, const char *text) {
    sink_bytes(sink, text, strlen(text));
}

void sink_csv_cell(Sink *sink, Slice text, char delimiter) {
    bool plain = true;
    for (size_t at = 0; at < text.length && plain; at++)
        plain = text.text[at] != delimiter && text.text[at] != '"' && text.text[at] != '\n' && text.text[at] != '\r';
    sink_text(sink, plain ? "" : "\"");
    for (const char *quote; text.length && (quote = memchr(text.text, '"', text.length));) {
        size_t through = (size_t)(quote - text.text) + 1;
        sink_bytes(sink, text.text, through);
        sink_text(sink, "\"");
        text = (Slice){text.text + through, text.length - through};
    }
    sink_bytes(sink, text.text, text.length);
    sink_text(sink, plain ? "" : "\"");
}

void sink_json_string(Sink *sink, Slice text) {
    size_t done = 0;
    sink_text(sink, "\"");
    for (size_t at = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.text[at];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        char escape[sizeof "\\u0000"];
        int letter = byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte == '\t' ? 't' : byte;
        snprintf(escape, sizeof escape, letter < ' ' ? "\\u%04x" : "\\%c", letter);
        sink_bytes(sink, text.text + done, at - done);
        sink_text(sink, escape);
        done = at + 1;
    }
    sink_bytes(sink, text.text + done, text.length - done);
    sink_text(sink, "\"");
}

int sink_failure(const Sink *sink) {
    return sink->failure;
}

int sink_finish(Sink *sink) {
    drain(sink);
    return sink->failure;
}
