#include "report/json_writer.h"

#include "report/escape.h"

#include <inttypes.h>

static void start_line(JsonWriter *json) {
    buffer_add_char(json->out, '\n');
    for (int level = 0; level < json->depth; level++)
        buffer_add(json->out, "  ");
}

static void add_string(JsonWriter *json, const char *text) {
    buffer_format(json->out, "\"%s\"", escape_json(json->out->arena, text));
}

static void start_member(JsonWriter *json, const char *key) {
    if (json->has_member)
        buffer_add_char(json->out, ',');
    if (json->depth)
        start_line(json);
    if (key) {
        add_string(json, key);
        buffer_add(json->out, ": ");
    }
    json->has_member = true;
}

static void open_container(JsonWriter *json, const char *key, char bracket) {
    start_member(json, key);
    buffer_add_char(json->out, bracket);
    json->depth++;
    json->has_member = false;
}

static void close_container(JsonWriter *json, char bracket) {
    json->depth--;
    if (json->has_member)
        start_line(json);
    buffer_add_char(json->out, bracket);
    json->has_member = true;
    if (!json->depth)
        buffer_add_char(json->out, '\n');
}

void json_open_object(JsonWriter *json, const char *key) {
    open_container(json, key, '{');
}

void json_close_object(JsonWriter *json) {
    close_container(json, '}');
}

void json_open_array(JsonWriter *json, const char *key) {
    open_container(json, key, '[');
}

void json_close_array(JsonWriter *json) {
    close_container(json, ']');
}

void json_put_literal(JsonWriter *json, const char *key, const char *literal) {
    start_member(json, key);
    buffer_add(json->out, literal ? literal : "null");
}

void json_put_text(JsonWriter *json, const char *key, const char *text) {
    start_member(json, key);
    if (text)
        add_string(json, text);
    else
        buffer_add(json->out, "null");
}

void json_put_texts(JsonWriter *json, const char *key, StringList texts) {
    json_open_array(json, key);
    LIST_EACH (text, texts)
        json_put_text(json, NULL, *text);
    json_close_array(json);
}

void json_put_count(JsonWriter *json, const char *key, uint64_t count, bool known) {
    json_put_literal(json, key, known ? text_format(json->out->arena, "%" PRIu64, count) : NULL);
}
