#include "source/walk.h"

#include "base/name_index.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Walk {
    Arena *arena;
    const Progress *progress;
    Error *error;
    StringList files;
    NameIndex plain_folders; /* Real paths known to be no table, nor in one. */
} Walk;

/* What writers and people leave beside data. */
static const char *const companions[] = {"*.crc", "*.md",    "*.yaml",   "*.yml",    "*$folder$",
                                         "*~",    "README*", "LICEN?E*", "Thumbs.db"};

const char *path_join(Arena *arena, const char *folder, const char *name) {
    return text_format(arena, "%s%s%s", folder, !*folder || text_ends_with(folder, "/") ? "" : "/", name);
}

static void sort_paths(StringList paths) {
    text_sort(paths);
}

static void close_folder(void *folder) {
    closedir(folder);
}

bool list_folder(StringList *out, Arena *arena, const char *folder) {
    *out = (StringList){0};
    Arena *holder = arena_child(arena);
    DIR *opened = opendir(*folder ? folder : ".");
    if (opened) {
        arena_defer(holder, close_folder, opened);
        for (struct dirent *entry; (errno = 0, entry = readdir(opened));)
            if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
                LIST_PUSH(arena, out, text_copy(arena, entry->d_name));
    }
    int cause = errno;
    arena_free(holder);
    sort_paths(*out);
    errno = cause;
    return opened && !cause;
}

static bool is_hidden(const char *name) {
    return *name == '.' || (*name == '_' && !strchr(name, '='));
}

static bool is_companion(const char *name) {
    for (size_t index = 0; index < COUNT_OF(companions); index++)
        if (fnmatch(companions[index], name, 0) == 0)
            return true;
    return false;
}

/* "a Delta", "an Iceberg", or NULL. */
static const char *table_kind(Arena *arena, const char *folder) {
    StringList names;
    if (path_is_folder(path_join(arena, folder, "_delta_log")))
        return "a Delta";
    list_folder(&names, arena, path_join(arena, folder, "metadata"));
    LIST_EACH (name, names)
        if (fnmatch("*.metadata.json*", *name, 0) == 0)
            return "an Iceberg";
    return NULL;
}

/* A table's folder also holds files that its log has removed, so reading them all would give wrong rows. */
static bool check_not_in_table(Walk *walk, const char *folder) {
    char path[PATH_MAX];
    if (!realpath(*folder ? folder : ".", path))
        return FAIL(walk->error, TROTH_BAD_DATA, "cannot open the folder %s: %s", folder, strerror(errno));
    for (; *path && !name_index_find(&walk->plain_folders, path); *strrchr(path, '/') = '\0') {
        const char *kind = table_kind(walk->arena, path);
        if (kind)
            return FAIL(walk->error, TROTH_BAD_DATA,
                        "%s is %s table, which is not supported: its files may hold deleted rows, so export it to "
                        "Parquet first",
                        path, kind);
        name_index_add(walk->arena, &walk->plain_folders, text_copy(walk->arena, path), walk);
    }
    return true;
}

static bool enter(StringList *names, Walk *walk, const char *folder) {
    return progress_report(walk->progress, "finding files", 0, walk->error) &&
           (list_folder(names, walk->arena, folder) ||
            FAIL(walk->error, TROTH_BAD_DATA, "cannot read the folder %s: %s", folder, strerror(errno)));
}

/* A file in `folder`, or all that are under a folder. */
static bool add_path(Walk *walk, const char *folder, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(walk->error, TROTH_BAD_DATA, "cannot open %s: %s", path, strerror(errno));
    if (S_ISREG(status.st_mode)) {
        LIST_PUSH(walk->arena, &walk->files, path);
        return check_not_in_table(walk, folder);
    }
    StringList names = {0};
    if (S_ISDIR(status.st_mode) && (!check_not_in_table(walk, path) || !enter(&names, walk, path)))
        return false;
    LIST_EACH (name, names)
        if (!is_hidden(*name) && !is_companion(*name) && !add_path(walk, path, path_join(walk->arena, path, *name)))
            return false;
    return true;
}

static bool name_matches(const char *part, const char *name) {
    bool passed_over = (is_hidden(name) && *part != *name) || (text_ends_with(part, "*") && is_companion(name));
    return text_equal(part, name) || (!passed_over && fnmatch(part, name, 0) == 0);
}

static bool expand(Walk *walk, const char *folder, const char *pattern);

static bool follow(Walk *walk, const char *folder, const char *name, const char *rest) {
    const char *path = path_join(walk->arena, folder, name);
    if (!*rest)
        return add_path(walk, folder, path);
    return !path_is_folder(path) || expand(walk, path, rest);
}

/* As in shells, ** does not follow links, which could lead in a circle. */
static bool expand_at_any_depth(Walk *walk, const char *folder, StringList names, const char *pattern,
                                const char *rest) {
    if (!*rest)
        return add_path(walk, folder, *folder ? folder : ".");
    LIST_EACH (name, names) {
        const char *path = path_join(walk->arena, folder, *name);
        struct stat status;
        if (!is_hidden(*name) && lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && !expand(walk, path, pattern))
            return false;
    }
    return expand(walk, folder, rest);
}

/* Matches the pattern's first part in `folder`, and the rest below. */
static bool expand(Walk *walk, const char *folder, const char *pattern) {
    size_t length = strcspn(pattern, "/");
    const char *part = text_slice(walk->arena, pattern, length),
               *rest = pattern + length + strspn(pattern + length, "/");
    struct stat status;
    if (stat(path_join(walk->arena, folder, part), &status) == 0)
        return follow(walk, folder, part, rest);
    StringList names = {0};
    if (strpbrk(part, "*?[") && !enter(&names, walk, folder))
        return false;
    if (text_equal(part, "**"))
        return expand_at_any_depth(walk, folder, names, pattern, rest);
    LIST_EACH (name, names)
        if (name_matches(part, *name) && !follow(walk, folder, *name, rest))
            return false;
    return true;
}

bool walk_files(StringList *out, Arena *arena, const char *location, bool is_pattern, const Progress *progress,
                Error *error) {
    Walk walk = {.arena = arena, .progress = progress, .error = error};
    *out = (StringList){0};
    if (!(is_pattern ? expand(&walk, *location == '/' ? "/" : "", location + strspn(location, "/"))
                     : add_path(&walk, location, location)))
        return false;
    sort_paths(walk.files);
    LIST_EACH (path, walk.files)
        if (!out->count || !text_equal(*path, out->items[out->count - 1]))
            LIST_PUSH(arena, out, *path);
    return true;
}
