#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *text_copy(Arena *arena, const char *text) {
    return text ? text_slice(arena, text, strlen(text)) : NULL;
}

char *text_slice(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *text_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    if (length < 0)
        arena_exhausted(arena);
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *text_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *text_join(Arena *arena, StringList parts, const char *separator) {
    Buffer joined = {.arena = arena};
    for (size_t index = 0; index < parts.count; index++) {
        buffer_add(&joined, index ? separator : "");
        buffer_add(&joined, parts.items[index]);
    }
    return buffer_text(&joined);
}

char *text_replace(Arena *arena, const char *text, const char *from, const char *to) {
    Buffer replaced = {.arena = arena};
    for (const char *found; *from && (found = strstr(text, from)); text = found + strlen(from)) {
        buffer_add_bytes(&replaced, text, (size_t)(found - text));
        buffer_add(&replaced, to);
    }
    buffer_add(&replaced, text);
    return buffer_text(&replaced);
}

char *text_trim(Arena *arena, const char *text) {
    static const char spaces[] = " \t\r\n";
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length && strchr(spaces, text[length - 1]))
        length--;
    return text_slice(arena, text, length);
}

char *text_lower(Arena *arena, const char *text) {
    char *lower = text_slice(arena, text, strlen(text));
    for (char *at = lower; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at += 'a' - 'A';
    return lower;
}

char *text_shorten(Arena *arena, const char *text, size_t characters) {
    size_t seen = 0;
    for (const char *at = text; *at; at++) {
        bool starts_character = ((unsigned char)*at & 0xC0) != 0x80;
        if (starts_character && seen++ == characters)
            return text_format(arena, "%.*s…", (int)(at - text), text);
    }
    return text_copy(arena, text);
}

char *text_grouped(Arena *arena, uint64_t number) {
    if (number < 1000)
        return text_format(arena, "%" PRIu64, number);
    return text_format(arena, "%s,%03" PRIu64, text_grouped(arena, number / 1000), number % 1000);
}

char *text_counted(Arena *arena, uint64_t count, const char *noun) {
    return text_format(arena, "%s %s%s", text_grouped(arena, count), noun, count == 1 ? "" : "s");
}

bool text_equal(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

bool text_equal_any_case(const char *left, const char *right) {
    return left && right ? strcasecmp(left, right) == 0 : left == right;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool text_listed(StringList list, const char *text) {
    LIST_EACH (item, list)
        if (text_equal(*item, text))
            return true;
    return false;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void text_sort(StringList list) {
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_texts);
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length) {
    if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
        size_t capacity = (buffer->length + length) * 2 + 32;
        char *grown = arena_alloc(buffer->arena, capacity);
        if (buffer->bytes)
            memcpy(grown, buffer->bytes, buffer->length);
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    buffer_add_bytes(buffer, &character, 1);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_add(buffer, text_vformat(buffer->arena, format, arguments));
    va_end(arguments);
}

char *buffer_text(Buffer *buffer) {
    buffer_add_bytes(buffer, "", 0);
    return buffer->bytes;
}
