#include "format/load.h"

#include "base/words.h"
#include "format/builder.h"
#include "format/documents.h"
#include "format/formats.h"

#include <errno.h>
#include <string.h>

static void refuse_unknown(Reader *reader, const YamlNode *root) {
    const char *help = "a contract starts with apiVersion and kind (ODCS), dataContractSpecification (DCS), dataset "
                       "and columns (Soda v4), or subject (the short form)";
    Span span = map_span(root);
    LIST_EACH (entry, root->entries) {
        const char *key = entry->key->text;
        const char *nearest = words_suggest(reader->arena, "dataContractSpecification columns subject semantics", key);
        if (nearest && !text_equal(nearest, key)) {
            help = help_nearest(reader, nearest);
            span = entry->key->span;
        }
    }
    REJECT(reader, "unknown-format", span, help, "this is not a data contract in any known format");
}

static const Format *choose_format(Reader *reader, const YamlNode *root) {
    const RefusedFormat *refusal = format_refusal(root);
    if (refusal) {
        REJECT(reader, "unsupported-format", map_span(root), refusal->help, "this is %s, which Troth does not read",
               refusal->name);
        return NULL;
    }
    const Format *format = format_recognise(root);
    if (!format)
        refuse_unknown(reader, root);
    return format;
}

Contract *contract_read_text(Arena *arena, const SourceFile *file, const LoadOptions *options,
                             Diagnostics *diagnostics) {
    size_t first = diagnostics->list.count;
    const YamlNode *root = yaml_parse(arena, file, diagnostics);
    if (!root)
        return NULL;
    Contract *contract = NEW(arena, Contract);
    Reader reader = {.arena = arena, .options = options, .diagnostics = diagnostics, .contract = contract};
    const Format *format = choose_format(&reader, root);
    if (!format)
        return NULL;
    *contract = (Contract){.file = file, .node = root, .format = format->name, .owner_help = format->owner_help};
    contract->folder = options->sealed ? NULL : folder_of(arena, file->path);
    format->read(&reader, root);
    builder_finish(&reader);
    contract_conceal_environment(contract, diagnostics, first);
    return contract;
}

Contract *contract_read_file(Arena *arena, const char *path, const LoadOptions *options, Diagnostics *diagnostics) {
    const SourceFile *file = source_file_read(arena, path);
    if (file)
        return contract_read_text(arena, file, options, diagnostics);
    const char *cause = strerror(errno);
    diagnose(diagnostics, SEVERITY_ERROR, "unreadable-file", (Span){.file = &(SourceFile){.path = path}},
             "cannot read %s: %s", path, cause);
    return NULL;
}
