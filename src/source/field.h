/* How the cells of one column of text data, or of one place nested in it, are to be read. */
#pragma once

#include "base/time_pattern.h"
#include "contract/type.h"

/* The narrowest form that holds every value seen so far, exactly. */
typedef enum Storage {
    STORAGE_TEXT,
    STORAGE_INT64,
    STORAGE_DECIMAL, /* `width` (18 or 38) digits, `scale` of them (18 at most) after the point. */
    STORAGE_WIDE,    /* A double, with the exact digits beside it: floats, and what no decimal holds. */
    STORAGE_BOOLEAN,
    STORAGE_DATE,
    STORAGE_TIME,
    STORAGE_TIMESTAMP, /* In UTC if the cell has an offset, and otherwise as written. */
    STORAGE_OBJECT,
    STORAGE_ARRAY,
    STORAGE_MAP
} Storage;

/* How many fields may lie one within another. DuckDB's time to plan a query doubles with each. */
enum { DEEPEST_FIELD = 16 };

typedef struct Field Field;
typedef LIST(Field *) FieldList;

struct Field {
    /* Set by the caller. */
    const char *name; /* Header name or key. NULL for an array's items and a map's keys and values. */
    TypeKind kind;    /* TYPE_UNDECLARED, TYPE_ANY and TYPE_BINARY take any cell, as text. */
    bool lenient;     /* The kind was not declared, so in JSON a string that spells such a value fits too. */
    bool infer;       /* With TYPE_UNDECLARED: be a number, boolean, date or timestamp if every cell is one. */
    const TimePattern *time_pattern;
    FieldList fields; /* Of an object; may be empty. */
    Field *items;     /* Of an array; never NULL there, nor are the two of a map. */
    Field *keys, *values;

    /* Set by the source, and widened by source_settle. */
    Storage storage;
    uint8_t width, scale;
    struct FieldShape *shape; /* The source's own record of what it has seen. */
};

/* The Ith field nested directly in `field` (an object's fields; an array's items; a map's keys, then values), or NULL.
 */
Field *field_nested(const Field *field, size_t index);

/* After a whole scan: no object had the key of `child`, and some had a key that is none of their fields. */
bool field_looks_renamed(const Field *object, const Field *child);

typedef enum CellState {
    CELL_PRESENT = 0,
    CELL_NULL = 1,
    CELL_MISFIT = 2, /* It is not of the field's kind. */
    CELL_UNREAD = 3  /* Its row is broken, or its file lacks the column. */
} CellState;
