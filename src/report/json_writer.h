/* Indented JSON, written in order into an arena. Numbers keep their digits, and any bytes make a valid string.
 *
 * `key` is NULL for the document and for the items of an array. */
#pragma once

#include "base/text.h"

/* Start one as `JsonWriter json = {.out = &buffer}`. */
typedef struct JsonWriter {
    Buffer *out;
    int depth;
    bool has_member; /* The innermost open object or array. */
} JsonWriter;

void json_open_object(JsonWriter *json, const char *key);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *key);
void json_close_array(JsonWriter *json);

/* In these two, NULL is written as null. A literal is valid JSON already: a number, true or false. */
void json_put_text(JsonWriter *json, const char *key, const char *text);
void json_put_literal(JsonWriter *json, const char *key, const char *literal);
void json_put_texts(JsonWriter *json, const char *key, StringList texts);
/* null unless `known`. */
void json_put_count(JsonWriter *json, const char *key, uint64_t count, bool known);
