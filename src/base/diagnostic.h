/* Places in a user's file, and findings that point at them. */
#pragma once

#include "base/text.h"

typedef struct SourceFile {
    const char *path; /* As the user named it. */
    const char *text; /* The bytes as saved, with any byte order mark. */
    size_t length;
} SourceFile;

typedef struct Span {
    const SourceFile *file; /* NULL when there is no place. */
    uint32_t line, column;  /* From 1; the column counts characters. */
    size_t start, end;      /* Bytes of file->text. */
} Span;

/* A span with what a report needs copied out, so that it outlives the file. */
typedef struct Place {
    const char *file;               /* NULL when there is no place. */
    uint32_t line, column;          /* 0 when the place is the whole file. */
    const char *excerpt;            /* The line as written, or a part of a very long one. May be NULL. */
    uint32_t excerpt_column, width; /* Where the span lies in the excerpt, in characters from 1. */
} Place;

Place place_of(Arena *arena, Span span);

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    const char *code; /* Permanent, such as "unknown-key". A string literal. */
    const char *message;
    const char *help; /* What to do about it. May be NULL. */
    Place place;
} Diagnostic;

typedef struct Diagnostics {
    Arena *arena;
    LIST(Diagnostic *) list;
} Diagnostics;

/* The caller may then set `help`, to text that lives in `diagnostics->arena`. */
Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, const char *code, Span span, const char *format, ...)
    PRINTF_LIKE(5, 6);
size_t diagnostics_count(const Diagnostics *diagnostics, Severity severity);
/* Orders by file and position, and drops repeats, as when an alias reuses a faulty node. */
void diagnostics_sort(Diagnostics *diagnostics);
