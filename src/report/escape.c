#include "report/escape.h"

#include <string.h>

typedef struct Character {
    const char *bytes;
    size_t length;
    uint32_t code; /* The byte itself where it is invalid. */
    bool valid;
} Character;

static Character character_at(const char *text) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)*text;
    Character single = {text, 1, first, first < 0x80};
    size_t length = first >= 0xF8 ? 0 : first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 0;
    if (!length)
        return single;
    uint32_t code = first & (0x7FU >> length);
    for (size_t at = 1; at < length; at++) {
        if (((unsigned char)text[at] & 0xC0) != 0x80)
            return single;
        code = code << 6 | ((unsigned char)text[at] & 0x3FU);
    }
    bool valid = code >= least_of_length[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid ? (Character){text, length, code, true} : single;
}

typedef struct CodeRange {
    uint32_t first, last;
} CodeRange;

static bool within(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (code >= ranges[index].first && code <= ranges[index].last)
            return true;
    return false;
}

/* Controls, what reorders or breaks a line, what has no width and so hides why a value is wrong, and what XML bans. */
static bool is_unprintable(uint32_t code) {
    static const CodeRange ranges[] = {{0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C},
                                       {0x200B, 0x200B}, {0x200E, 0x200F}, {0x2028, 0x202E},
                                       {0x2066, 0x2069}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}};
    return within(code, ranges, COUNT_OF(ranges));
}

static char *transform(Arena *arena, const char *text, void (*add)(Buffer *out, Character character)) {
    Buffer out = {.arena = arena};
    while (*text) {
        Character character = character_at(text);
        add(&out, character);
        text += character.length;
    }
    return buffer_text(&out);
}

/* \n, \r or \t, which C and JSON spell alike; otherwise NULL. */
static const char *short_escape(uint32_t code) {
    return code == '\n' ? "\\n" : code == '\r' ? "\\r" : code == '\t' ? "\\t" : NULL;
}

static void add_visible(Buffer *out, Character character) {
    if (character.valid && !is_unprintable(character.code))
        buffer_add_bytes(out, character.bytes, character.length);
    else if (short_escape(character.code))
        buffer_add(out, short_escape(character.code));
    else
        buffer_format(out, character.length == 1 ? "\\x%02x" : "\\u%04x", character.code);
}

static void add_visible_lines(Buffer *out, Character character) {
    if (character.code == '\n' || character.code == '\t')
        buffer_add_char(out, *character.bytes);
    else
        add_visible(out, character);
}

static void add_markup(Buffer *out, Character character) {
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    if (character.code < COUNT_OF(entities) && entities[character.code])
        buffer_add(out, entities[character.code]);
    else
        add_visible_lines(out, character);
}

static void add_markdown(Buffer *out, Character character) {
    if (strchr("\\`*_[]<>|~&#$", *character.bytes))
        buffer_add_char(out, '\\');
    add_visible(out, character);
}

static void add_json(Buffer *out, Character character) {
    if (character.code == '"' || character.code == '\\')
        buffer_add_char(out, '\\');
    if (!character.valid)
        buffer_add(out, "\\ufffd");
    else if (is_unprintable(character.code) && !short_escape(character.code))
        buffer_format(out, "\\u%04x", character.code);
    else
        add_visible(out, character);
}

char *escape_visible(Arena *arena, const char *text) {
    return transform(arena, text, add_visible);
}

char *escape_visible_lines(Arena *arena, const char *text) {
    return transform(arena, text, add_visible_lines);
}

char *escape_markup(Arena *arena, const char *text) {
    return transform(arena, text, add_markup);
}

char *escape_markdown(Arena *arena, const char *text) {
    return transform(arena, text, add_markdown);
}

char *escape_json(Arena *arena, const char *text) {
    return transform(arena, text, add_json);
}

char *escape_path_uri(Arena *arena, const char *path) {
    static const char unreserved[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    Buffer uri = {.arena = arena};
    buffer_add(&uri, *path == '/' ? "file://" : "");
    if (text_starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    for (; *path; path++)
        buffer_format(&uri, strchr(unreserved, *path) ? "%c" : "%%%02X", (unsigned char)*path);
    return buffer_text(&uri);
}

/* wcwidth would need the process's locale, which is not a library's to set. */
size_t display_width(const char *text) {
    static const CodeRange combining[] = {{0x0300, 0x036F}, {0x200C, 0x200D}, {0xFE00, 0xFE0F}};
    static const CodeRange wide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},  {0xF900, 0xFAFF},
                                     {0xFF01, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
    size_t width = 0;
    while (*text) {
        Character character = character_at(text);
        if (!within(character.code, combining, COUNT_OF(combining)))
            width += within(character.code, wide, COUNT_OF(wide)) ? 2 : 1;
        text += character.length;
    }
    return width;
}
