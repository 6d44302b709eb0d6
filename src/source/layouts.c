#include "source/layouts.h"

#include "source/internal.h"

const Layout *source_layout(const Source *source, size_t file) {
    return file < source->layouts.count ? source->layouts.items[file] : NULL;
}

bool source_dropped_keys(const Source *source) {
    return source->keys_dropped;
}

bool layout_written_header(const char **out, Arena *arena, const Layout *layout, Error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Slice opening;
    if (!read_file_start(&opening, arena, layout, layout->data_offset, error))
        return false;
    const char *at = opening.text, *end = at + opening.length;
    bool marked = text_starts_with(at, byte_order_mark);
    while (text_starts_with(at, byte_order_mark))
        at += strlen(byte_order_mark);
    for (uint64_t line = 1; line < layout->header_line && at < end; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    *out = text_format(arena, "%s%.*s", marked ? byte_order_mark : "", (int)(end - at), at);
    return true;
}
