#include "gate/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves room in a name of 255 bytes for what the partial file adds. */
enum { LONGEST_NAME = 230 };

bool output_fail(const Output *output, const char *reason, Error *error) {
    return FAIL(error, TROTH_SYSTEM, "cannot write %s: %s", output->label, reason);
}

static bool find_format(Output *output, Arena *arena, Error *error) {
    static const struct {
        const char *ending;
        OutputFormat format;
    } formats[] = {{".csv", OUTPUT_CSV},         {".tsv", OUTPUT_TSV},           {".jsonl", OUTPUT_JSON_LINES},
                   {".json", OUTPUT_JSON_LINES}, {".ndjson", OUTPUT_JSON_LINES}, {".parquet", OUTPUT_PARQUET}};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        output->format = formats[index].format;
        if (text_ends_with(text_lower(arena, output->label), formats[index].ending))
            return true;
    }
    return FAIL(error, TROTH_BAD_USAGE, "%s %s must end in .csv, .tsv, .jsonl or .parquet, which says its format",
                output->flag, output->label);
}

static const char *resolved(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    int reason = errno;
    arena_defer(arena, free, real);
    errno = reason;
    return real;
}

const char *output_resolve(Arena *arena, const char *path) {
    const char *real = resolved(arena, path), *slash = strrchr(path, '/');
    if (real)
        return real;
    const char *folder = resolved(arena, slash ? text_slice(arena, path, (size_t)(slash - path) + 1) : ".");
    return folder ? text_format(arena, "%s/%s", text_equal(folder, "/") ? "" : folder, slash ? slash + 1 : path) : NULL;
}

bool output_name(Output **out, Arena *arena, const char *flag, const char *label, Error *error) {
    Output *output = *out = NEW(arena, Output);
    *output = (Output){.flag = flag, .label = label, .descriptor = -1};
    if (!label)
        return FAIL(error, TROTH_BAD_USAGE, "a gate needs %s FILE", flag);
    if (!find_format(output, arena, error))
        return false;
    output->path = output_resolve(arena, label);
    if (!output->path)
        return output_fail(output, errno == ENOENT ? "its folder does not exist" : strerror(errno), error);
    struct stat status;
    if (stat(output->path, &status) == 0 && !S_ISREG(status.st_mode))
        return output_fail(output, "it is there already, and is not a plain file", error);
    const char *name = strrchr(output->path, '/') + 1;
    if (strlen(name) > LONGEST_NAME)
        return output_fail(output, strerror(ENAMETOOLONG), error);
    output->partial_path = text_format(arena, "%.*s.%s.troth-partial", (int)(name - output->path), output->path, name);
    return true;
}

static bool is_same(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

bool output_would_replace(const Output *output, const char *path) {
    struct stat own, other;
    return stat(path, &other) == 0 && ((stat(output->path, &own) == 0 && is_same(&own, &other)) ||
                                       (stat(output->partial_path, &own) == 0 && is_same(&own, &other)));
}

static void discard(void *resource) {
    const Output *output = resource;
    if (output->descriptor < 0)
        return;
    unlink(output->partial_path);
    close(output->descriptor);
}

bool output_open(Output *output, Arena *arena, Error *error) {
    arena_defer(arena, discard, output);
    int descriptor = open(output->partial_path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return output_fail(output, strerror(errno), error);
    /* Another run may have published the file between our opening and locking it. */
    struct stat opened, named, replaced;
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat(descriptor, &opened) != 0 ||
        lstat(output->partial_path, &named) != 0 || !is_same(&opened, &named)) {
        close(descriptor);
        return output_fail(output, "another gate is writing it", error);
    }
    output->descriptor = descriptor;
    /* A file that was kept private stays so. */
    if (stat(output->path, &replaced) == 0)
        fchmod(descriptor, (replaced.st_mode & ACCESSPERMS) | S_IWUSR);
    return ftruncate(descriptor, 0) == 0 || output_fail(output, strerror(errno), error);
}

bool output_flush(const Output *output, Error *error) {
    return fsync(output->descriptor) == 0 || output_fail(output, strerror(errno), error);
}

bool output_publish(Output *output, Arena *arena, Error *error) {
    const char *folder_path = text_slice(arena, output->path, (size_t)(strrchr(output->path, '/') - output->path) + 1);
    if (rename(output->partial_path, output->path) != 0)
        return output_fail(output, strerror(errno), error);
    close(output->descriptor);
    output->descriptor = -1;
    /* The file is whole either way; this only keeps its name from being lost with the power. */
    int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}
