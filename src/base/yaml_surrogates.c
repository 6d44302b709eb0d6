#include "base/yaml_surrogates.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { ESCAPE_LENGTH = 6, HIGH_FIRST = 0xD800, LOW_FIRST = 0xDC00, LOW_LAST = 0xDFFF };

/* The surrogate that the escape at `at` stands for, or 0. */
static unsigned surrogate_at(const char *at, const char *end) {
    if (end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u')
        return 0;
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    unsigned long code = strtoul(digits, NULL, 16);
    return code >= HIGH_FIRST && code <= LOW_LAST ? (unsigned)code : 0;
}

const char *yaml_surrogates_mask(Arena *arena, const char *text, size_t length) {
    char *masked = NULL;
    const char *end = text + length;
    for (const char *at = text; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        if (!surrogate_at(at, end))
            continue;
        masked = masked ? masked : text_slice(arena, text, length);
        masked[at - text + 2] = '0';
    }
    return masked ? masked : text;
}

static const char *join_pairs(Arena *arena, const char *written) {
    Buffer joined = {.arena = arena};
    const char *end = written + strlen(written);
    for (const char *at = written; at < end;) {
        unsigned high = surrogate_at(at, end);
        unsigned low = high && high < LOW_FIRST ? surrogate_at(at + ESCAPE_LENGTH, end) : 0;
        size_t step = *at == '\\' && at[1] ? 2 : 1;
        if (low >= LOW_FIRST) {
            buffer_format(&joined, "\\U%08X", 0x10000 + ((high - HIGH_FIRST) << 10) + (low - LOW_FIRST));
            step = (size_t)2 * ESCAPE_LENGTH;
        } else {
            buffer_add_bytes(&joined, at, step);
        }
        at += step;
    }
    return buffer_text(&joined);
}

static const char *read_quoted(Arena *arena, const char *quoted) {
    /* Allocated first, so that nothing can jump past the parser's release. An escape grows by at most a half. */
    char *value = arena_alloc(arena, 2 * strlen(quoted) + 1);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        arena_exhausted(arena);
    yaml_parser_set_input_string(&parser, (const unsigned char *)quoted, strlen(quoted));
    yaml_token_t token;
    bool found = false;
    while (!found && yaml_parser_scan(&parser, &token) && token.type != YAML_STREAM_END_TOKEN) {
        found = token.type == YAML_SCALAR_TOKEN;
        if (found)
            memcpy(value, token.data.scalar.value, token.data.scalar.length);
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return found ? value : NULL;
}

const char *yaml_surrogates_restore(Arena *arena, const char *written, const char *masked, bool double_quoted) {
    if (double_quoted)
        return read_quoted(arena, join_pairs(arena, written));
    /* Elsewhere a backslash is itself, so the escapes stand in the same order in both. */
    char *value = text_slice(arena, masked, strlen(masked));
    for (char *at = value; (at = strstr(at, "\\u")) && (written = strstr(written, "\\u")); at += 2, written += 2)
        if (at[2] == '0' && tolower((unsigned char)written[2]) == 'd')
            at[2] = written[2];
    return value;
}
