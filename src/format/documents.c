#include "format/documents.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void close_stream(void *stream) {
    fclose(stream);
}

SourceFile *source_file_read(Arena *arena, const char *path) {
    Arena *scratch = arena_child(arena);
    FILE *stream = fopen(path, "rbe");
    int problem = stream ? 0 : errno;
    Buffer text = {.arena = scratch};
    if (stream) {
        arena_defer(scratch, close_stream, stream);
        char block[16 * 1024];
        for (size_t length; text.length <= YAML_SIZE_LIMIT && (length = fread(block, 1, sizeof block, stream));)
            buffer_add_bytes(&text, block, length);
        problem = ferror(stream) ? errno : 0;
    }
    SourceFile *file = NEW(arena, SourceFile);
    *file = (SourceFile){text_copy(arena, path), text_slice(arena, text.bytes, text.length), text.length};
    arena_free(scratch);
    errno = problem;
    return problem ? NULL : file;
}

const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? text_slice(arena, path, slash == path ? 1 : (size_t)(slash - path)) : ".";
}

bool has_contract_suffix(const char *path) {
    const char *suffix = strrchr(path, '.');
    return text_equal_any_case(suffix, ".yaml") || text_equal_any_case(suffix, ".yml") ||
           text_equal_any_case(suffix, ".json");
}

static const YamlNode *out_of_reach(Reader *reader, const char **reason, const char *address, const char *why) {
    *reason = text_format(reader->arena, "\"%s\" %s", address, why);
    return NULL;
}

static const YamlNode *parse_document(Reader *reader, const char *path, const char *real_path) {
    const SourceFile *file = source_file_read(reader->arena, path);
    const YamlNode *root = file ? yaml_parse(reader->arena, file, reader->diagnostics) : NULL;
    /* An empty node stands for a file that could not be read, so that it is tried only once. */
    void *kept = root ? (void *)root : NEW(reader->arena, YamlNode);
    name_index_add(reader->arena, &reader->documents, path, kept);
    return name_index_add(reader->arena, &reader->documents, text_copy(reader->arena, real_path), kept);
}

const YamlNode *document_open(Reader *reader, const SourceFile *from, const char *address, const char **reason) {
    if (!*address)
        return from == reader->contract->file ? reader->contract->node
                                              : name_index_find(&reader->documents, from->path);
    const char *path = text_starts_with(address, "file://") ? address + strlen("file://") : address;
    if (strstr(path, "://"))
        return out_of_reach(reader, reason, address, "is not a local file");
    if (!reader->contract->folder)
        return out_of_reach(reader, reason, address, "is another file, and files cannot be read here");
    if (!has_contract_suffix(path))
        return out_of_reach(reader, reason, address, "is not a YAML or JSON file");
    const char *folder = folder_of(reader->arena, from->path);
    if (*path != '/' && !text_equal(folder, "."))
        path = text_format(reader->arena, "%s/%s", folder, path);
    char real_path[PATH_MAX];
    struct stat status;
    if (!realpath(path, real_path) || stat(real_path, &status) != 0 || !S_ISREG(status.st_mode))
        return out_of_reach(reader, reason, address, "is not there");
    const YamlNode *root = name_index_find(&reader->documents, real_path);
    root = root ? root : parse_document(reader, path, real_path);
    return root->kind == NODE_NULL ? out_of_reach(reader, reason, address, "cannot be read") : root;
}
