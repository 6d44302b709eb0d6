#include "base/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Scratch {
    Arena *arena;
    char *folder;
    const char *parent;
    bool made;
    unsigned paths_given;
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_folder(void *resource) {
    const Scratch *scratch = resource;
    if (scratch->made)
        nftw(scratch->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Scratch *scratch_new(Arena *arena, const char *parent) {
    parent = parent ? parent : getenv("TMPDIR");
    Scratch *scratch = NEW(arena, Scratch);
    *scratch = (Scratch){.arena = arena, .parent = text_copy(arena, parent && *parent ? parent : "/tmp")};
    arena_defer(arena, remove_folder, scratch);
    return scratch;
}

bool scratch_folder(const char **out, Scratch *scratch, Error *error) {
    if (!scratch->made) {
        scratch->folder = text_format(scratch->arena, "%s/troth-XXXXXX", scratch->parent);
        if (!mkdtemp(scratch->folder))
            return FAIL(error, TROTH_SYSTEM, "cannot make a temporary folder in %s: %s; set TMPDIR to another place",
                        scratch->parent, strerror(errno));
        scratch->made = true;
    }
    *out = scratch->folder;
    return true;
}

bool scratch_path(const char **out, Scratch *scratch, const char *suffix, Error *error) {
    const char *folder;
    if (!scratch_folder(&folder, scratch, error))
        return false;
    *out = text_format(scratch->arena, "%s/%u%s", folder, ++scratch->paths_given, suffix);
    return true;
}
