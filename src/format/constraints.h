/* Rules that stand on a column as plain keys, such as `minimum: 0`. */
#pragma once

#include "format/reader.h"

/* A format's key for a kind of constraint. Tables of these end with an empty row. */
typedef struct ConstraintKey {
    const char *key;
    ConstraintKind kind;
    bool exclusive;
} ConstraintKey;

/* The names from JSON Schema, which ODCS and DCS share. */
extern const ConstraintKey json_schema_constraints[];
#define SCALAR_OPTION_KEYS                                                                                             \
    "minLength maxLength pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf"
#define NESTED_OPTION_KEYS "minItems maxItems uniqueItems minProperties maxProperties"

const ConstraintKey *constraint_key_find(const ConstraintKey *table, const char *key); /* NULL when there is none. */
/* False if the entry asks for nothing or is reported as wrong. `column` says how a bound is read. */
bool constraint_read(Constraint *out, Reader *reader, const Column *column, const YamlEntry *entry,
                     const ConstraintKey *key);
/* Adds a rule for each key of `options` that is in `table`, and takes `format` too. The column has its type. */
void constraints_read(Reader *reader, Column *column, const YamlNode *options, const ConstraintKey *table);
/* A date's spelling, or a rule for a named format. `entry` may be NULL. */
void format_read(Reader *reader, Column *column, const YamlEntry *entry);
/* The rules for `required: true` and `unique: true` in the column's own map. */
void required_and_unique_read(Reader *reader, Column *column, const YamlNode *map);
/* Adds the constraint as a rule, or as a skipped rule if it is for single values and the column holds many. */
void constraint_add(Reader *reader, Column *column, Constraint constraint);
