#include "source/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum { WINDOW_SIZE = 64 * 1024, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

/* Bytes that one stage has made and the next has not yet taken. */
typedef struct Window {
    size_t at, end;
    char bytes[WINDOW_SIZE];
} Window;

/* Gives at least one byte unless the text has ended. */
typedef bool Stage(size_t *count, Stream *stream, char *bytes, size_t size, Error *error);

struct Stream {
    int descriptor;
    uint64_t file_offset;
    Stage *unpack, *decode;
    bool within_frame; /* Compressed data may not end here. */
    z_stream gzip;
    ZSTD_DCtx *zstd;
    iconv_t converter;
    const char *encoding;
    Window *packed, *encoded, *decoded;
};

static bool read_file(size_t *count, Stream *stream, char *bytes, size_t size, Error *error) {
    ssize_t got = TEMP_FAILURE_RETRY(pread(stream->descriptor, bytes, size, (off_t)stream->file_offset));
    if (got < 0)
        return FAIL(error, TROTH_BAD_DATA, "cannot be read: %s", strerror(errno));
    *count = (size_t)got;
    stream->file_offset += *count;
    return true;
}

/* Moves what is left to the front, and adds to it. */
static bool refill(size_t *added, Window *window, Stage *stage, Stream *stream, Error *error) {
    window->end -= window->at;
    memmove(window->bytes, window->bytes + window->at, window->end);
    window->at = *added = 0;
    bool filled = stage(added, stream, window->bytes + window->end, WINDOW_SIZE - window->end, error);
    window->end += *added;
    return filled;
}

/* One call of a decompressor. Returns NULL, or what is wrong with the data. */
typedef const char *Step(size_t *count, Stream *stream, char *bytes, size_t size);

static const char *gzip_step(size_t *count, Stream *stream, char *bytes, size_t size) {
    Window *packed = stream->packed;
    z_stream *gzip = &stream->gzip;
    if (!stream->within_frame && packed->bytes[packed->at] == '\0') {
        packed->at++; /* Block devices and some archivers pad the last member with zeros. */
        return NULL;
    }
    gzip->next_in = (Bytef *)packed->bytes + packed->at;
    gzip->avail_in = (uInt)(packed->end - packed->at);
    gzip->next_out = (Bytef *)bytes;
    gzip->avail_out = (uInt)size;
    int status = inflate(gzip, Z_NO_FLUSH);
    packed->at = packed->end - gzip->avail_in;
    *count = size - gzip->avail_out;
    stream->within_frame = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        status = inflateReset(gzip);
    return status == Z_OK || status == Z_BUF_ERROR ? NULL : gzip->msg ? gzip->msg : zError(status);
}

static const char *zstd_step(size_t *count, Stream *stream, char *bytes, size_t size) {
    ZSTD_inBuffer input = {stream->packed->bytes, stream->packed->end, stream->packed->at};
    ZSTD_outBuffer output = {bytes, size, 0};
    size_t status = ZSTD_decompressStream(stream->zstd, &output, &input);
    stream->packed->at = input.pos;
    *count = output.pos;
    stream->within_frame = status != 0;
    return ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL;
}

static bool decompress(size_t *count, Stream *stream, char *bytes, size_t size, Error *error) {
    Step *step = stream->zstd ? zstd_step : gzip_step;
    const char *name = stream->zstd ? "zstd" : "gzip";
    for (*count = 0; !*count;) {
        size_t added = 1;
        if (stream->packed->at == stream->packed->end && !refill(&added, stream->packed, read_file, stream, error))
            return false;
        if (!added && !stream->within_frame)
            return true;
        const char *damage = step(count, stream, bytes, size);
        if (damage)
            return FAIL(error, TROTH_BAD_DATA, "the %s data is damaged: %s", name, damage);
        if (!added && !*count && stream->within_frame)
            return FAIL(error, TROTH_BAD_DATA, "the %s data is truncated", name);
    }
    return true;
}

static bool convert(size_t *count, Stream *stream, char *bytes, size_t size, Error *error) {
    Window *encoded = stream->encoded;
    for (;;) {
        char *input = encoded->bytes + encoded->at, *output = bytes;
        size_t input_left = encoded->end - encoded->at, output_left = size, added;
        bool invalid =
            iconv(stream->converter, &input, &input_left, &output, &output_left) == (size_t)-1 && errno == EILSEQ;
        encoded->at = encoded->end - input_left;
        *count = size - output_left;
        if (*count)
            return true;
        if (invalid)
            break;
        if (!refill(&added, encoded, stream->unpack, stream, error))
            return false;
        if (!added && !input_left)
            return true;
        if (!added)
            break;
    }
    return FAIL(error, TROTH_BAD_DATA, "the text is not valid %s; name its real encoding with --encoding",
                stream->encoding);
}

/* Goes through a window because iconv writes whole characters, and a read may end within one. */
static bool read_converted(size_t *count, Stream *stream, char *bytes, size_t size, Error *error) {
    Window *decoded = stream->decoded;
    if (decoded->at == decoded->end && !refill(count, decoded, convert, stream, error))
        return false;
    *count = decoded->end - decoded->at < size ? decoded->end - decoded->at : size;
    memcpy(bytes, decoded->bytes + decoded->at, *count);
    decoded->at += *count;
    return true;
}

static bool start_unpacking(Stream *stream, Error *error) {
    unsigned char magic[4] = {0};
    if (pread(stream->descriptor, magic, sizeof magic, 0) < 0)
        return FAIL(error, TROTH_BAD_DATA, "cannot be read: %s", strerror(errno));
    bool gzip = memcmp(magic, "\x1F\x8B", 2) == 0;
    bool skippable_frame = (magic[0] & 0xF0) == 0x50 && memcmp(magic + 1, "\x2A\x4D\x18", 3) == 0;
    bool zstd = skippable_frame || memcmp(magic, "\x28\xB5\x2F\xFD", 4) == 0;
    stream->unpack = stream->decode = gzip || zstd ? decompress : read_file;
    if (!gzip && !zstd)
        return true;
    stream->packed = calloc(1, sizeof(Window));
    stream->zstd = zstd ? ZSTD_createDCtx() : NULL;
    bool started = zstd ? stream->zstd != NULL : inflateInit2(&stream->gzip, GZIP_WINDOW_BITS) == Z_OK;
    return (started && stream->packed) || FAIL(error, TROTH_NO_MEMORY, "out of memory");
}

static bool start_converting(Stream *stream, const char *encoding, Error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return FAIL(error, TROTH_BAD_USAGE,
                    "--encoding \"%s\" is not known; `iconv -l` lists the names, such as windows-1252 and utf-16",
                    encoding);
    stream->converter = converter;
    stream->encoding = encoding;
    stream->decode = read_converted;
    stream->encoded = calloc(1, sizeof(Window));
    stream->decoded = calloc(1, sizeof(Window));
    return (stream->encoded && stream->decoded) || FAIL(error, TROTH_NO_MEMORY, "out of memory");
}

bool stream_open(Stream **out, const char *path, const char *encoding, Error *error) {
    *out = NULL;
    Stream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    stream->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (stream->descriptor < 0)
        error_set(error, TROTH_BAD_DATA, "cannot be opened: %s", strerror(errno));
    else if (start_unpacking(stream, error) && (!encoding || start_converting(stream, encoding, error)))
        *out = stream;
    if (!*out)
        stream_close(stream);
    return *out != NULL;
}

void stream_close(Stream *stream) {
    if (!stream)
        return;
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    if (stream->encoding)
        iconv_close(stream->converter);
    inflateEnd(&stream->gzip);
    ZSTD_freeDCtx(stream->zstd);
    free(stream->packed);
    free(stream->encoded);
    free(stream->decoded);
    free(stream);
}

bool stream_read(size_t *count, Stream *stream, char *bytes, size_t size, Error *error) {
    *count = 0;
    for (size_t got = 1; got && *count < size; *count += got)
        if (!stream->decode(&got, stream, bytes + *count, size - *count, error))
            return false;
    return true;
}

bool stream_skip(Stream *stream, uint64_t size, Error *error) {
    if (stream->decode == read_file) {
        stream->file_offset += size;
        return true;
    }
    char passed[WINDOW_SIZE];
    for (size_t got = 1; got && size; size -= got)
        if (!stream_read(&got, stream, passed, size < sizeof passed ? size : sizeof passed, error))
            return false;
    return true;
}

uint64_t stream_file_offset(const Stream *stream) {
    return stream->file_offset;
}
