#include "source/files.h"

#include "source/file_format.h"
#include "source/json_parser.h"
#include "source/walk.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *percent_decoded(Arena *arena, const char *text, size_t length) {
    char *decoded = arena_alloc(arena, length + 1), *write = decoded;
    for (size_t at = 0; at < length; at++) {
        bool escape = text[at] == '%' && at + 2 < length && isxdigit((unsigned char)text[at + 1]) &&
                      isxdigit((unsigned char)text[at + 2]);
        *write++ = (char)(escape ? strtol((const char[]){text[at + 1], text[at + 2], '\0'}, NULL, 16) : text[at]);
        at += escape ? 2 : 0;
    }
    /* What does not decode to text was not meant to be decoded. */
    return utf8_is_valid(decoded, strlen(decoded)) ? decoded : text_slice(arena, text, length);
}

/* Of the folders that the user wrote out, which end at `written`, only those next to the data count: a run=7 far up
 * the path is where the data is kept, not a part of it. */
static void find_partitions(DataFile *file, Arena *arena, size_t written) {
    const char *path = file->path;
    for (const char *part = path, *end; (end = strchr(part, '/')); part = end + 1) {
        const char *equals = memchr(part, '=', (size_t)(end - part));
        if (equals && equals > part && utf8_is_valid(part, (size_t)(end - part))) {
            Partition partition = {percent_decoded(arena, part, (size_t)(equals - part)),
                                   percent_decoded(arena, equals + 1, (size_t)(end - equals - 1))};
            if (text_equal(partition.value, "__HIVE_DEFAULT_PARTITION__"))
                partition.value = NULL;
            LIST_PUSH(arena, &file->partitions, partition);
        } else if (end > part && (size_t)(end - path) <= written) {
            file->partitions.count = 0;
        }
    }
}

/* A label reaches reports and DuckDB, which take only UTF-8. */
static const char *label_of(Arena *arena, const char *path) {
    if (utf8_is_valid(path, strlen(path)))
        return path;
    char *label = text_copy(arena, path);
    for (char *at = label; *at; at++)
        *at = (char)(*at & 0x80 ? '?' : *at);
    return label;
}

static bool add_file(DataFiles *files, Arena *arena, DataFile file, const char *format, Error *error) {
    struct stat status;
    if (stat(file.path, &status) != 0)
        return FAIL(error, TROTH_BAD_DATA, "cannot open %s: %s", file.label, strerror(errno));
    file.size = (uint64_t)status.st_size;
    DataFormat found = DATA_CSV;
    Arena *scratch = arena_child(arena);
    bool known = file_format_find(&found, &file, scratch, format, error);
    arena_free(scratch);
    if (!known)
        return false;
    if (files->list.count && found != files->format)
        return FAIL(error, TROTH_BAD_DATA, "the files are of mixed formats: %s is %s and %s is %s; choose with a glob",
                    files->list.items[0].label, data_format_name(files->format), file.label, data_format_name(found));
    files->format = found;
    LIST_PUSH(arena, &files->list, file);
    return true;
}

static bool write_all(int output, const char *bytes, size_t length) {
    for (ssize_t written; length; bytes += written, length -= (size_t)written)
        if ((written = TEMP_FAILURE_RETRY(write(output, bytes, length))) < 0)
            return false;
    return true;
}

/* It waits a little at a time, so that the caller can stop it while nothing comes. */
static bool copy_all(int output, int input, const char *label, const Progress *progress, Error *error) {
    enum { WAIT_MILLISECONDS = 100 };
    char bytes[64 * 1024];
    while (progress_report(progress, "reading the input", 0, error)) {
        if (poll(&(struct pollfd){input, POLLIN, 0}, 1, WAIT_MILLISECONDS) <= 0)
            continue;
        ssize_t count = read(input, bytes, sizeof bytes);
        if (!count)
            return true;
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return FAIL(error, TROTH_BAD_DATA, "cannot read %s: %s", label, strerror(errno));
        if (count > 0 && !write_all(output, bytes, (size_t)count))
            return FAIL(error, TROTH_SYSTEM, "cannot keep a copy of %s: %s; set TMPDIR to another place", label,
                        strerror(errno));
    }
    return false;
}

/* `pipe` is NULL for standard input. */
static bool copy_to_scratch(DataFile *file, const char *pipe, Scratch *scratch, const Progress *progress,
                            Error *error) {
    if (!scratch_path(&file->path, scratch, "", error))
        return false;
    int output = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (output < 0)
        return FAIL(error, TROTH_SYSTEM, "cannot make %s: %s", file->path, strerror(errno));
    int input = pipe ? open(pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : STDIN_FILENO;
    bool copied = input < 0 ? FAIL(error, TROTH_BAD_DATA, "cannot open %s: %s", file->label, strerror(errno))
                            : copy_all(output, input, file->label, progress, error);
    if (pipe && input >= 0)
        close(input);
    close(output);
    return copied;
}

static bool add_files(DataFiles *out, Arena *arena, StringList paths, size_t written, const char *format,
                      const Progress *progress, Error *error) {
    LIST_EACH (path, paths) {
        DataFile file = {.path = *path, .label = label_of(arena, *path)};
        find_partitions(&file, arena, written);
        if (!progress_report(progress, "finding files", 0, error) || !add_file(out, arena, file, format, error))
            return false;
    }
    return true;
}

bool data_files_find(DataFiles *out, Arena *arena, const char *location, const char *format, Scratch *scratch,
                     const Progress *progress, Error *error) {
    *out = (DataFiles){0};
    location = text_copy(arena, location + (text_starts_with(location, "file://") ? strlen("file://") : 0));
    bool standard_input = text_equal(location, "-") || text_equal(location, "/dev/stdin");
    struct stat status;
    int cause = standard_input || stat(location, &status) == 0 ? 0 : errno;
    const char *scheme_end = strstr(location, "://"), *wildcard = cause ? strpbrk(location, "*?[") : NULL;
    if (cause && scheme_end)
        return FAIL(error, TROTH_BAD_DATA,
                    "%.*s:// URLs are not yet supported; copy the data here, or pipe it to --data -",
                    (int)(scheme_end - location), location);
    if (cause && !wildcard)
        return FAIL(error, TROTH_BAD_DATA, "cannot open %s: %s", location, strerror(cause));
    if (standard_input || (!cause && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
        DataFile file = {.label = standard_input ? "standard input" : label_of(arena, location)};
        return copy_to_scratch(&file, standard_input ? NULL : location, scratch, progress, error) &&
               add_file(out, arena, file, format, error);
    }
    StringList paths = {0};
    if (!cause && S_ISREG(status.st_mode))
        LIST_PUSH(arena, &paths, location);
    else if (!walk_files(&paths, arena, location, wildcard != NULL, progress, error))
        return false;
    if (!paths.count)
        return FAIL(error, TROTH_BAD_DATA, "%s %s", wildcard ? "no file matches" : "there is no data file in",
                    location);
    size_t written = wildcard ? (size_t)(wildcard - location) : strlen(location);
    return add_files(out, arena, paths, written, format, progress, error);
}

/* NULL for a file that holds no data. */
static const char *stem_of_entry(Arena *arena, const char *path, const char *name) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return name;
    return file_name_is_data(arena, name) ? data_file_stem(arena, name) : NULL;
}

const char *data_files_named(Arena *arena, const char *folder, const char *dataset) {
    StringList names;
    const char *in_another_case = NULL;
    list_folder(&names, arena, folder);
    LIST_EACH (name, names) {
        const char *path = path_join(arena, folder, *name), *stem = stem_of_entry(arena, path, *name);
        if (text_equal(stem, dataset))
            return path;
        if (!in_another_case && text_equal_any_case(stem, dataset))
            in_another_case = path;
    }
    return in_another_case;
}

StringList data_files_named_alike(Arena *arena, const char *folder, const char *dataset) {
    StringList names, alike = {0};
    const char *named = data_files_named(arena, folder, dataset);
    size_t length = strlen(dataset);
    list_folder(&names, arena, folder);
    LIST_EACH (name, names) {
        if (!named || strncasecmp(*name, dataset, length) != 0)
            continue;
        const char *path = path_join(arena, folder, *name), *stem = stem_of_entry(arena, path, *name);
        if (!stem || strlen(stem) < length || text_equal(path, named))
            continue;
        const char *rest = stem + length;
        if (!*rest || isdigit((unsigned char)rest[strspn(rest, " ._-(")]))
            LIST_PUSH(arena, &alike, path);
    }
    return alike;
}
