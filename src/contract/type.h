/* What a column is declared to hold. */
#pragma once

#include "base/diagnostic.h"

typedef enum TypeKind {
    TYPE_UNDECLARED, /* Also a name that we do not know. */
    TYPE_ANY,        /* variant, json: every value fits. */
    TYPE_STRING,
    TYPE_INTEGER,
    TYPE_NUMBER,  /* Any of integer, decimal and float. */
    TYPE_DECIMAL, /* Exact: integer or decimal. */
    TYPE_FLOAT,
    TYPE_BOOLEAN,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP,
    TYPE_BINARY,
    TYPE_OBJECT,
    TYPE_ARRAY, /* A vector is an array of numbers with a rule on its length. */
    TYPE_MAP
} TypeKind;

typedef struct OptionalSize {
    bool set;
    uint32_t value;
} OptionalSize;

typedef struct Type {
    TypeKind kind;          /* From the logical type, or from the physical one where there is no other. */
    TypeKind physical_kind; /* A typed source may match either kind. */
    bool date_or_timestamp; /* ODCS 3.0's `date`, which covers both; `kind` is then TYPE_TIMESTAMP. */
    const char *declared;   /* As written. NULL if absent, as is `physical`. */
    const char *physical;
    OptionalSize length, precision, scale, time_precision; /* From keys, or from a name such as decimal(8,2). */
    const char *time_format;                               /* A valid JDK pattern; NULL for ISO 8601. */
    const char *default_zone; /* The IANA zone of times written without one; NULL for UTC. */
    Span span;
} Type;

/* Reads a type name of any common database or format, in any case: "VARCHAR(20)", "numeric(8, 2)", "ARRAY<INT>",
 * "timestamp(3) with time zone", "INTEGER[]". Sets `kind` and the sizes; decimal(8) has scale 0. */
Type type_from_name(const char *name);
const char *type_kind_name(TypeKind kind); /* "integer", "timestamp" */

static inline bool type_is_numeric(TypeKind kind) {
    return kind == TYPE_INTEGER || kind == TYPE_NUMBER || kind == TYPE_DECIMAL || kind == TYPE_FLOAT;
}

static inline bool type_is_temporal(TypeKind kind) {
    return kind == TYPE_DATE || kind == TYPE_TIME || kind == TYPE_TIMESTAMP;
}

static inline bool type_is_nested(TypeKind kind) {
    return kind == TYPE_OBJECT || kind == TYPE_ARRAY || kind == TYPE_MAP;
}
