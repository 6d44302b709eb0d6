/* One place in a row, as SQL. Text files and typed tables hold values differently; a cell hides that from plans. */
#pragma once

#include "source/field.h"
#include "sql/sql.h"

/* The type of a value as an engine holds it. */
typedef struct Stored Stored;
struct Stored {
    TypeKind kind;    /* Never TYPE_NUMBER or TYPE_UNDECLARED. TYPE_ANY is one that rules can treat only as text. */
    const char *name; /* The engine's word for it. */
    const char *field_name;
    uint8_t precision, scale; /* Of integers and decimals. */
    OptionalSize time_precision;
    bool single_precision, has_zone;
    bool needs_text_cast; /* A string kind that is not plain text, such as a UUID. */
    LIST(const Stored *) fields;
    const Stored *items, *keys, *values;

    const Field *field; /* Set when it is read from text. */
    bool can_misfit;
};

typedef struct Cell {
    const Stored *type;
    const char *value; /* Null unless present. */
    const char *text;  /* As written, also when it does not fit. */
    const char *exact; /* A number's digits, as text. */
    const char *size;  /* The items, entries or keys of a nested value. */
    /* Conditions, never null within a present parent. A cell of a broken row meets none of them. */
    const char *is_null, *is_present;
    const char *is_misfit;  /* NULL if every value fits. */
    const char *has_offset; /* A timestamp that is already in UTC. NULL if none is. */
} Cell;

Cell cell_typed(const Sql *sql, const Stored *type, const char *value);
/* A cell of a text source, whose parts are the columns that start with `prefix`. */
Cell cell_from_columns(const Sql *sql, const Stored *type, const char *prefix);
/* A cell within another, from the SQL for it: a lambda's variable, or what cell_field_of gives. */
Cell cell_nested(const Sql *sql, const Stored *type, const char *element);

/* Exactly, or else in any case. NULL when there is none. */
const Stored *stored_find_field(const Stored *object, const char *name);
const char *cell_field_of(const Sql *sql, const Cell *object, const Stored *field);
/* The list of an array's items or a map's entries. */
const char *cell_elements(const Sql *sql, const Cell *cell);

/* The text of a cell that is present, and otherwise null. */
const char *cell_present_text(const Sql *sql, const Cell *cell);
/* With timestamps in UTC, taking those that name no offset to be in `zone`, which may be NULL. */
Cell cell_in_utc(const Sql *sql, Cell cell, const char *zone);
/* A text cell read as a timestamp. `format` is a JDK pattern or NULL. */
Cell cell_read_as_moment(const Sql *sql, Cell cell, const char *format);
/* A text cell read as a number, or with `whole` as an integer. */
Cell cell_read_as_number(const Sql *sql, Cell cell, bool whole);
/* Whether a float is only the nearest to a number that is written out, whose digits are in `exact`. */
bool cell_is_spelled(const Cell *cell);
