/* What the reader of every format works with: the contract so far, and values taken from the tree.
 *
 * Each read_* function takes an entry, which may be NULL, and fills in variables. A value of the wrong kind is reported
 * and then counts as absent, as does a null, so that reading goes on and one run finds every problem. */
#pragma once

#include "base/yaml.h"
#include "format/load.h"

typedef enum VariableSyntax {
    VARIABLES_OPTIONAL, /* The format has none: outside a server, ${NAME} stays as written unless it is set. */
    VARIABLES_ODCS,     /* ${NAME} and ${NAME:-default} */
    VARIABLES_SODA      /* ${var.NAME}, ${env.NAME} and ${soda.NOW} */
} VariableSyntax;

/* A column that a rule named before, or without, its declaration. */
typedef struct ImpliedColumn {
    Dataset *dataset;
    Column *column;
    bool expected; /* The format would have it declared. */
} ImpliedColumn;

typedef struct Reader {
    Arena *arena;
    const LoadOptions *options;
    Diagnostics *diagnostics;
    Contract *contract;
    Dataset *dataset; /* Takes new columns and rules. While it is NULL, rules go to the contract. */
    bool closed;      /* The format's standard allows no keys but its own. */
    VariableSyntax variable_syntax;
    const YamlNode *declared_variables;
    bool rejected; /* An error has been reported. */
    size_t expanded_bytes;
    NameIndex dataset_names;
    NameIndex documents; /* Other files that the contract refers to. */
    LIST(ImpliedColumn) implied;
} Reader;

/* `help` may be NULL. */
void complain(Reader *reader, Severity severity, const char *code, Span span, const char *help, const char *format, ...)
    PRINTF_LIKE(6, 7);
#define REJECT(reader, ...) complain((reader), SEVERITY_ERROR, __VA_ARGS__)
#define WARN(reader, ...) complain((reader), SEVERITY_WARNING, __VA_ARGS__)
/* Reports that the entry's value is not what is `wanted`: "a number". */
void reject_value(Reader *reader, const YamlEntry *entry, const char *wanted, const char *help);
/* Help for a word that is not among `words`: the nearest of them, or else all. */
const char *help_choose(Reader *reader, const char *words, const char *typed);
const char *help_nearest(Reader *reader, const char *nearest); /* NULL for NULL. */

/* The entry, unless it is absent or null. */
const YamlEntry *given(const YamlNode *map, const char *key);
/* The same, with an error that `what` lacks the key. */
const YamlEntry *needed(Reader *reader, const YamlNode *map, const char *key, Span span, const char *what);

const char *read_text(Reader *reader, const YamlEntry *entry); /* Of any scalar. */
const char *read_number(Reader *reader, const YamlEntry *entry);
OptionalSize read_size(Reader *reader, const YamlEntry *entry);
bool read_flag(Reader *reader, const YamlEntry *entry, bool otherwise);
const char *read_pattern(Reader *reader, const YamlEntry *entry);
/* The position of the value among `words`, in any case; -1 if it is absent, or is reported as none of them. */
int read_choice(Reader *reader, const YamlEntry *entry, const char *words, Severity severity);
/* `text` is NULL if there is none, or if it waits for a variable. */
Literal read_literal(Reader *reader, const YamlEntry *entry);
/* Without nulls. False if there is no list. */
bool read_literals(LiteralList *out, Reader *reader, const YamlEntry *entry);
const YamlNode *read_map(Reader *reader, const YamlEntry *entry);
/* A list's items, each under the list's key. */
YamlEntries read_list(Reader *reader, const YamlEntry *entry);
YamlEntries read_one_or_more(Reader *reader, const YamlEntry *entry); /* A scalar counts as a list of one. */
YamlList read_maps(Reader *reader, const YamlEntry *entry);
YamlEntries read_entries(Reader *reader, const YamlEntry *entry); /* Of a map. */
/* Where to point at a map as a whole: its first key. */
Span map_span(const YamlNode *map);
