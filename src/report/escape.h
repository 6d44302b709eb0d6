/* Users' text made to stay text in each kind of report. What comes out is always valid UTF-8. */
#pragma once

#include "base/text.h"

/* On one line. Control characters, those that reorder text and invalid bytes are spelled out: \n, \x1b, \u202e. */
char *escape_visible(Arena *arena, const char *text);
/* Likewise, but line feeds and tabs stay. */
char *escape_visible_lines(Arena *arena, const char *text);
/* For XML and HTML, in elements and attributes. Line feeds stay. */
char *escape_markup(Arena *arena, const char *text);
/* For a line or a table cell of Markdown. */
char *escape_markdown(Arena *arena, const char *text);
/* For between JSON's quotes. An invalid byte becomes U+FFFD. */
char *escape_json(Arena *arena, const char *text);
/* A file's path as a URI: relative if the path is. */
char *escape_path_uri(Arena *arena, const char *path);

/* The terminal columns that valid text takes. */
size_t display_width(const char *text);
