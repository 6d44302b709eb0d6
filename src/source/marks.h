/* Where cells and records end in a run of text, found 64 bytes at a time and kept as one bit for each byte. */
#pragma once

#include "source/space.h"

#include <stdint.h>

typedef enum Syntax {
    SYNTAX_CSV,
    SYNTAX_JSON_LINES,
    SYNTAX_JSON_ARRAY,   /* What follows the opening bracket: records end at its commas. */
    SYNTAX_JSON_SEQUENCE /* Objects one after another, each on any number of lines. */
} Syntax;

typedef struct Notation {
    Syntax syntax;
    char delimiter;
    bool portable; /* Use no vector instructions, even where the processor has them. */
} Notation;

/* What the text so far means for the text that follows. Each `after_` is 1 if it describes the latest byte. */
typedef struct MarkState {
    uint64_t inside; /* All ones within quotes. */
    uint64_t after_content, after_closing_quote, after_return, after_backslash;
    uint64_t line_ends;
    uint64_t depth;           /* Of JSON brackets. */
    size_t opening_quote;     /* The offset of the latest CSV quote that opened a cell. */
    size_t array_end;         /* One past the bracket that closed the array; 0 while it is open. */
    bool quoted;              /* Some CSV cell is in quotes. */
    bool doubled, overflowed; /* Some such cell holds a doubled quote, or goes on after its closing quote. */
} MarkState;

typedef struct MarkWord {
    uint64_t cells, records; /* The end of a record is also the end of a cell. */
} MarkWord;

typedef struct Marks {
    Space words;
    size_t whole_words;
    MarkState after_whole_words, state;
} Marks;

/* The marks as lists. Cell I lies between offsets I and I + 1, both left out; the first offset is -1. */
typedef struct MarkList {
    Space offset_space, record_space;
    uint32_t *offsets;
    uint32_t *record_ends; /* Indexes into `offsets`. The CR and the LF of a CRLF each end a record. */
    size_t record_count;
} MarkList;

enum { MARK_PADDING = 128 };

void marks_restart(Marks *marks);
/* Marks text that starts at a record, going on from the last call. MARK_PADDING zeros must follow it. Like marks_list,
 * false when out of memory. */
bool marks_extend(Marks *marks, const Notation *notation, const char *bytes, size_t length);
void marks_add_record_end(Marks *marks, size_t offset);
/* One past the last record end at `from` or later and before `limit`; 0 if there is none. */
size_t marks_last_record_end(const Marks *marks, size_t from, size_t limit);
bool marks_list(MarkList *list, const Marks *marks, const Notation *notation, size_t limit);
void mark_list_release(MarkList *list);

/* LF, CRLF and a lone CR each end a line. */
uint64_t count_line_ends(const char *bytes, size_t length);
