/* Telling the contracts in a folder from the other files that live beside them. */
#include "format/load.h"

#include "format/documents.h"
#include "format/formats.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

static bool mentions(const SourceFile *file, const char *mark) {
    return memmem(file->text, file->length, mark, strlen(mark)) != NULL;
}

/* Whether a file that cannot be parsed was meant as a contract. The zero bytes of UTF-16 hide every mark. */
static bool may_be_contract(const SourceFile *file) {
    static const char *const marks[] = {"DataContract",   "dataContractSpecification",
                                        "apiVersion: v3", "logicalType",
                                        "dataset:",       "semantics:",
                                        "subject:",       "\"checks\""};
    for (size_t index = 0; index < COUNT_OF(marks); index++)
        if (mentions(file, marks[index]))
            return true;
    return memchr(file->text, '\0', file->length) != NULL;
}

static bool is_wanted(Arena *arena, const char *path) {
    const SourceFile *file = source_file_read(arena, path);
    if (!file)
        return true;
    Diagnostics ignored = {.arena = arena};
    const YamlNode *root = yaml_parse(arena, file, &ignored);
    if (!root)
        return may_be_contract(file);
    const RefusedFormat *refusal = format_refusal(root);
    return refusal ? refusal->is_contract : format_recognise(root) != NULL;
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void close_walk(void *walk) {
    fts_close(walk);
}

static void report(Diagnostics *diagnostics, const char *code, const char *path, const char *problem) {
    diagnose(diagnostics, SEVERITY_ERROR, code, (Span){.file = &(SourceFile){.path = path}}, "%s", problem);
}

static bool holds_contract(Arena *arena, const FTSENT *entry) {
    struct stat status;
    if (!has_contract_suffix(entry->fts_name) || stat(entry->fts_path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > YAML_SIZE_LIMIT)
        return false;
    Arena *scratch = arena_child(arena);
    bool wanted = is_wanted(scratch, entry->fts_path);
    arena_free(scratch);
    return wanted;
}

static void walk_folder(StringList *paths, Arena *arena, const char *folder, Diagnostics *diagnostics) {
    Arena *scratch = arena_child(arena);
    FTS *walk =
        fts_open((char *[]){text_copy(scratch, folder), NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    if (!walk)
        arena_exhausted(arena);
    arena_defer(scratch, close_walk, walk);
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && (entry->fts_name[0] == '.' || text_equal(entry->fts_name, "node_modules")))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            report(diagnostics, "unreadable-file", entry->fts_path,
                   text_format(scratch, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno)));
        else if (holds_contract(scratch, entry))
            LIST_PUSH(arena, paths, text_copy(arena, entry->fts_path));
    }
    arena_free(scratch);
}

void contract_paths_find(StringList *paths, Arena *arena, const char *path, Diagnostics *diagnostics) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        LIST_PUSH(arena, paths, path);
        return;
    }
    size_t paths_before = paths->count, problems_before = diagnostics->list.count;
    walk_folder(paths, arena, path, diagnostics);
    if (paths->count == paths_before && diagnostics->list.count == problems_before)
        report(diagnostics, "no-contracts", path, text_format(arena, "there are no contracts in the folder %s", path));
}
