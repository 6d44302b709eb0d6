/* CSV and JSON files as rows that know their position. */
#pragma once

#include "source/field.h"
#include "source/files.h"

typedef struct TextOptions {
    const char *encoding; /* For iconv; NULL for UTF-8. */
    char delimiter;       /* Each of these three is 0 unless the user chose it. */
    char decimal_mark;
    char thousands_mark;
    StringList nulls; /* CSV cells that stand for null, besides the empty one. */

    /* For tests. Neither changes what is read. */
    size_t block_size; /* 0 for the usual. */
    bool portable;     /* Use no vector instructions. */
} TextOptions;

/* A position identifies a row: it grows through the files, is the same in every scan, and is below 2^44. */
enum { POSITION_BITS = 44 };

typedef struct Source Source;

/* One column of the data, whether or not a field asked for it. */
typedef struct SourceColumn {
    const char *name;     /* As the data spells it, less stray spaces. */
    Field *field;         /* The caller's, or one that the source made, of TYPE_UNDECLARED. */
    bool requested;       /* The field is the caller's. */
    bool found;           /* Some file has it. In JSON some record does, which only a whole scan can deny. */
    bool from_path;       /* A partition. */
    StringList absent_in; /* Labels of the files whose header lacks it. */
} SourceColumn;
typedef LIST(SourceColumn) SourceColumnList;

typedef struct SourceSummary {
    DataFormat format;
    bool scanned;         /* Every row has been read once; until then the counts are partial. */
    uint64_t rows;        /* Data rows, broken ones included. */
    uint64_t blank_lines; /* Lines with no values, which are skipped. */
    StringList notes;     /* What was assumed: "read with ';' and decimal commas", "header on line 3". */
} SourceSummary;

/* Reads every file's header and a first block of rows. CSV headers match `fields` exactly or else regardless of case
 * and stray spaces; JSON keys match exactly. The source lives in `arena`. */
bool source_open(Source **out, Arena *arena, const DataFiles *files, const TextOptions *options, FieldList fields,
                 Error *error);

/* In the data's order, then the fields that were not found. Valid until source_settle returns true. The caller may set
 * `infer` on a field that the source made, and then call source_settle. */
SourceColumnList source_columns(const Source *source);

/* Call between queries. A scan reads a value that its field's storage cannot hold as null, and remembers it. This then
 * widens the storage, adds newly seen JSON keys to the columns, and returns true if any storage changed, in which case
 * what the scan gave is void and it must run again. A scan notes all that it needs, so one more is enough. */
bool source_settle(Source *source);

/* Changes whenever source_settle returns true. */
uint64_t source_version(const Source *source);

/* True, filling `error`, once a scan has met what makes the data unreadable: an unclosed quote, a truncated file. */
bool source_failed(const Source *source, Error *error);
/* Whether JSON records have more keys than became columns. Call after a whole scan. */
bool source_dropped_keys(const Source *source);
SourceSummary source_summary(Arena *arena, const Source *source);
uint64_t source_estimated_rows(const Source *source); /* For planning joins. */
double source_fraction_read(const Source *source);    /* Of the latest scan. Any thread may ask. */

/* Why `text` does not fit `field` and which option or key would settle it, or NULL if there is nothing to add. It does
 * not repeat the text, which may be sensitive. */
const char *source_misfit_hint(Arena *arena, const Source *source, const Field *field, const char *text);
