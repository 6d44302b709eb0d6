#include "monitor/draft_folder.h"

#include "check/session.h"
#include "monitor/draft.h"
#include "source/json_parser.h"
#include "source/walk.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_STEM = 50 }; /* In characters, so that even the widest leave room in a file's name. */

static bool make_folders(Arena *arena, const char *folder, Error *error) {
    const char *path = path_join(arena, folder, "");
    for (const char *end = strchr(path + 1, '/'); end; end = strchr(end + 1, '/'))
        if (mkdir(text_slice(arena, path, (size_t)(end - path)), ACCESSPERMS) != 0 && errno != EEXIST)
            return FAIL(error, TROTH_SYSTEM, "cannot make the folder %s: %s", folder, strerror(errno));
    return true;
}

/* One that is not hidden, stays in its folder, and differs from the others even where case makes no difference. */
static const char *unused_stem(Arena *arena, NameIndex *used, const char *label) {
    bool is_text = utf8_is_valid(label, strlen(label));
    char *safe = text_copy(arena, label);
    for (char *at = safe; *at; at++)
        if (!isalnum((unsigned char)*at) && !(is_text && !isascii(*at)) && !(at > safe && strchr(".-", *at)))
            *at = '_';
    const char *first = text_shorten(arena, safe, LONGEST_STEM), *stem = first;
    for (size_t number = 2; name_index_find(used, text_lower(arena, stem)); number++)
        stem = text_format(arena, "%s-%zu", first, number);
    name_index_add(arena, used, text_lower(arena, stem), used);
    return stem;
}

static bool write_whole(const char *path, const char *text) {
    FILE *stream = fopen(path, "wxe");
    if (!stream)
        return false;
    bool written = fputs(text, stream) != EOF && fflush(stream) == 0 && fsync(fileno(stream)) == 0;
    return fclose(stream) == 0 && written;
}

/* The name appears only when the text is all there, and never in place of a file that is there. */
static bool save_new(troth_draft_fate *fate, Arena *arena, const char *folder, const char *path, const char *text,
                     Error *error) {
    const char *temporary;
    if (!scratch_path(&temporary, scratch_new(arena, folder), ".part", error))
        return false;
    bool saved = write_whole(temporary, text) && renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_NOREPLACE) == 0;
    *fate = saved ? TROTH_DRAFT_WRITTEN : TROTH_DRAFT_KEPT;
    return saved || errno == EEXIST || FAIL(error, TROTH_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static bool draft_file(troth_draft_fate *fate, const Finder *finder, const DraftRequest *request, const char *path,
                       Error *error) {
    struct stat status;
    *fate = TROTH_DRAFT_KEPT;
    if (lstat(path, &status) == 0)
        return true;
    if (request->dataset->problem)
        return FAIL(error, TROTH_BAD_DATA, "%s", request->dataset->problem);
    Arena *passing = arena_child(finder->arena);
    const char *text;
    bool done = draft_dataset(&text, passing, finder, request, error) &&
                save_new(fate, passing, request->folder, path, text, error);
    arena_free(passing);
    return done;
}

bool draft_folder(const char *folder, const Finder *finder, DraftListener listener, Error *error) {
    Arena *arena = finder->arena;
    FoundDatasetList datasets;
    NameIndex stems = {0};
    if (!datasets_find_all(&datasets, finder, error) || !make_folders(arena, folder, error))
        return false;
    LIST_EACH (dataset, datasets) {
        DraftRequest request = {dataset, unused_stem(arena, &stems, dataset->label), folder, .warn_only = true};
        const char *path = path_join(arena, folder, text_format(arena, "%s.odcs.yaml", request.id));
        troth_draft_fate fate;
        bool done = draft_file(&fate, finder, &request, path, error);
        if (!done && !error_is_local(error))
            return false;
        if (listener.callback)
            listener.callback(listener.context, dataset->label, done ? fate : TROTH_DRAFT_FAILED,
                              done ? path : error->message);
    }
    return true;
}
