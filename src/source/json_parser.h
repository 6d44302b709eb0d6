/* simdjson, for C. It takes one object or array apart, one level deep, and checks all of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { JSON_DEEPEST = 256, JSON_PADDING = 64 };

typedef enum JsonKind { JSON_NULL, JSON_STRING, JSON_NUMBER, JSON_BOOLEAN, JSON_OBJECT, JSON_ARRAY } JsonKind;

typedef enum JsonFault {
    JSON_SOUND,
    JSON_INVALID,
    JSON_BAD_STRING,
    JSON_BAD_WORD,
    JSON_TRAILING_TEXT,
    JSON_TOO_DEEP,
    JSON_OTHER_KIND,
    JSON_EMPTY,
    JSON_NO_MEMORY
} JsonFault;

typedef struct JsonMember {
    const char *key, *text; /* A string without its quotes and escapes; anything else as written. */
    uint32_t key_length, length;
    JsonKind kind;
    bool rewritten; /* The text is in the parser, not in the input. A key may always be. */
} JsonMember;

typedef struct JsonMembers {
    const JsonMember *items; /* Valid until the parser's next use. An array's have no keys. */
    size_t count;
} JsonMembers;

typedef struct JsonParser JsonParser; /* For one thread. */

JsonParser *json_parser_new(void); /* NULL when out of memory. */
void json_parser_free(JsonParser *parser);
/* `kind` is JSON_OBJECT or JSON_ARRAY. JSON_PADDING bytes must be readable after the text. */
JsonFault json_parse(JsonMembers *out, JsonParser *parser, JsonKind kind, const char *text, size_t length);

/* Past one digit or more; NULL if there is none. */
static inline const char *json_digits_end(const char *at) {
    const char *first = at;
    while (*at >= '0' && *at <= '9')
        at++;
    return at > first ? at : NULL;
}

/* Past the number at `at`, or NULL. simdjson checks a number only when it converts it, which would lose digits. */
static inline const char *json_number_end(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : json_digits_end(at);
    if (at && *at == '.')
        at = json_digits_end(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = json_digits_end(at + (at[1] == '+' || at[1] == '-' ? 2 : 1));
    return at;
}

/* The nearest double, whatever the locale. It leaves *out alone if the number is beyond their range. */
void text_to_double(double *out, const char *text, size_t length);
bool utf8_is_valid(const char *text, size_t length);

#ifdef __cplusplus
}
#endif
