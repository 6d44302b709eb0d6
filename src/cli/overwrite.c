#include "cli/overwrite.h"

#include "format/load.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool same_file(const char *left, const char *right) {
    struct stat first, second;
    return left && stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The output's real path, then each folder that it lies in. */
static StringList lineage_of(Arena *arena, const char *output) {
    StringList lineage = {0};
    char *path = realpath(output, NULL);
    arena_defer(arena, free, path);
    for (char *slash; path && (slash = strrchr(path, '/')); *slash = '\0')
        LIST_PUSH(arena, &lineage, text_copy(arena, path));
    return lineage;
}

static bool is_any_of(const char *path, StringList files) {
    LIST_EACH (file, files)
        if (same_file(path, *file))
            return true;
    return false;
}

static bool location_reaches(const char *location, StringList files) {
    glob_t found;
    bool reaches = is_any_of(text_equal(location, "-") ? "/dev/stdin" : location, files);
    if (glob(location, GLOB_NOSORT | GLOB_BRACE, NULL, &found) != 0)
        return reaches;
    for (size_t index = 0; index < found.gl_pathc && !reaches; index++)
        reaches = is_any_of(found.gl_pathv[index], files);
    globfree(&found);
    return reaches;
}

static bool is_named(const Invocation *invocation) {
    Diagnostics ignored = {.arena = invocation->arena};
    StringList named = {0}, output = {0};
    LIST_PUSH(invocation->arena, &output, invocation->output);
    LIST_EACH (operand, invocation->operands)
        contract_paths_find(&named, invocation->arena, *operand, &ignored);
    LIST_EACH (data, invocation->data) {
        LIST_PUSH(invocation->arena, &named, *data);
        if (strchr(*data, '='))
            LIST_PUSH(invocation->arena, &named, strchr(*data, '=') + 1);
    }
    LIST_EACH (location, named)
        if (location_reaches(*location, output))
            return true;
    return false;
}

/* A dataset that is a folder takes in all that lies under it. */
static bool was_read(Arena *arena, const char *output, const Result *result) {
    StringList lineage = lineage_of(arena, output);
    LIST_EACH (contract, result->contracts)
        LIST_EACH (dataset, (*contract)->datasets)
            if (dataset->location && location_reaches(dataset->location, lineage))
                return true;
    return false;
}

bool overwrite_check(const Invocation *invocation, const Result *result, Error *error) {
    const char *output = invocation->output;
    struct stat status;
    if (!output || stat(output, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (result ? was_read(invocation->arena, output, result) : is_named(invocation))
        return FAIL(error, TROTH_BAD_USAGE, "--output %s would overwrite an input of this run", output);
    return true;
}
