#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>

/* A contract saved as one line of JSON must not be copied whole into every finding. */
enum { EXCERPT_BEFORE = 100, EXCERPT_AFTER = 160 };

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

static uint32_t count_characters(const char *text, size_t from, size_t to) {
    uint32_t count = 0;
    for (size_t at = from; at < to; at++)
        count += !continues_character(text[at]);
    return count;
}

Place place_of(Arena *arena, Span span) {
    if (!span.file)
        return (Place){0};
    Place place = {.file = text_copy(arena, span.file->path), .line = span.line, .column = span.column};
    const char *text = span.file->text;
    if (!span.line || !text || span.start > span.file->length)
        return place;
    size_t first = span.start, last = span.start;
    while (first && !ends_line(text[first - 1]) &&
           (span.start - first < EXCERPT_BEFORE || continues_character(text[first])))
        first--;
    if (first == 0 && span.start >= 3 && text_starts_with(text, "\xEF\xBB\xBF"))
        first = 3;
    while (last < span.file->length && !ends_line(text[last]) &&
           (last - span.start < EXCERPT_AFTER || continues_character(text[last])))
        last++;
    place.excerpt = text_slice(arena, text + first, last - first);
    place.excerpt_column = count_characters(text, first, span.start) + 1;
    place.width = count_characters(text, span.start, span.end < last ? span.end : last);
    return place;
}

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, const char *code, Span span, const char *format,
                     ...) {
    Arena *arena = diagnostics->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(arena, format, arguments);
    va_end(arguments);
    Diagnostic *diagnostic = NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){.severity = severity, .code = code, .message = message, .place = place_of(arena, span)};
    LIST_PUSH(arena, &diagnostics->list, diagnostic);
    return diagnostic;
}

size_t diagnostics_count(const Diagnostics *diagnostics, Severity severity) {
    size_t count = 0;
    LIST_EACH (diagnostic, diagnostics->list)
        count += (*diagnostic)->severity == severity;
    return count;
}

static int compare_diagnostics(const void *left_item, const void *right_item) {
    const Diagnostic *left = *(Diagnostic *const *)left_item, *right = *(Diagnostic *const *)right_item;
    int order = strcmp(left->place.file ? left->place.file : "", right->place.file ? right->place.file : "");
    if (order)
        return order;
    if (left->place.line != right->place.line)
        return left->place.line < right->place.line ? -1 : 1;
    if (left->place.column != right->place.column)
        return left->place.column < right->place.column ? -1 : 1;
    return strcmp(left->message, right->message);
}

void diagnostics_sort(Diagnostics *diagnostics) {
    Diagnostic **items = diagnostics->list.items;
    if (diagnostics->list.count < 2)
        return;
    qsort(items, diagnostics->list.count, sizeof(Diagnostic *), compare_diagnostics);
    size_t kept = 1;
    for (size_t index = 1; index < diagnostics->list.count; index++)
        if (compare_diagnostics(&items[kept - 1], &items[index]))
            items[kept++] = items[index];
    diagnostics->list.count = kept;
}
