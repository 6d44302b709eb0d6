/* Strings in an arena, and a builder for long ones. */
#pragma once

#include "base/list.h"

#include <stdarg.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Text that need not end in a zero. */
typedef struct Slice {
    const char *text;
    size_t length;
} Slice;

char *text_copy(Arena *arena, const char *text); /* NULL stays NULL. */
char *text_slice(Arena *arena, const char *text, size_t length);
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
char *text_join(Arena *arena, StringList parts, const char *separator);
char *text_replace(Arena *arena, const char *text, const char *from, const char *to);
char *text_trim(Arena *arena, const char *text);
char *text_lower(Arena *arena, const char *text); /* ASCII letters only. */
/* Cut to `characters` characters, with an ellipsis where something was cut. */
char *text_shorten(Arena *arena, const char *text, size_t characters);
char *text_grouped(Arena *arena, uint64_t number);                  /* "1,234" */
char *text_counted(Arena *arena, uint64_t count, const char *noun); /* "1 row", "1,234 rows" */

bool text_equal(const char *left, const char *right); /* Either may be NULL. */
bool text_equal_any_case(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_listed(StringList list, const char *text);
void text_sort(StringList list); /* In place, by bytes. */

/* Start one as `Buffer buffer = {.arena = arena}`. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char character);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
char *buffer_text(Buffer *buffer); /* Never NULL; valid until the next addition. */
