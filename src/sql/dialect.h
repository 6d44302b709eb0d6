/* How one kind of database spells what plans need. */
#pragma once

/* Each is a template in which $1 to $4 stand for the arguments. */
typedef enum SqlForm {
    SQL_AS_TEXT,
    SQL_AS_DOUBLE,
    SQL_AS_FLOAT,
    SQL_IS_NAN,
    SQL_LENGTH,  /* In characters. */
    SQL_MATCHES, /* Text, pattern; unanchored. */
    /* Text; then sorted values twice: as literals with commas between, and packed in one, as in '2 3:EUR 3:USD'. */
    SQL_LISTED,

    SQL_PLAIN_NUMBER,    /* Text to decimal_plain's spelling; null if it is no number. */
    SQL_COMPARE_NUMBERS, /* Two numbers as text, exactly: -1, 0 or 1. */
    SQL_IS_MULTIPLE,     /* Likewise: the number, the step. */

    SQL_TIMESTAMP, /* From a literal, as is the next. */
    SQL_TIME,
    SQL_AS_TIME,      /* From a time with a zone. */
    SQL_AS_TIMESTAMP, /* From an instant: in UTC, without a zone. */
    SQL_EPOCH,        /* Microseconds since 1970. */
    SQL_READ_MOMENT,  /* Text, and a JDK pattern or '' for ISO 8601; a timestamp, or null if it does not fit. */
    SQL_HAS_OFFSET,   /* Likewise: whether it names its offset from UTC. */
    SQL_LOCAL_TO_UTC, /* Timestamp, zone name. */
    SQL_UTC_TO_LOCAL,

    SQL_FIELD,       /* Struct, name as a literal. */
    SQL_MAP_ENTRIES, /* To a list of structs with the fields key and value. */
    SQL_ITEM_COUNT,
    SQL_EACH_ITEM, /* List, variable, expression: the list of results. */
    SQL_ANY_TRUE,
    SQL_FIRST_PRESENT,
    SQL_FLATTEN,
    SQL_HAS_REPEATS,      /* Nulls aside. */
    SQL_JSON_HAS_REPEATS, /* Likewise, in the text of a JSON array. */
    SQL_JSON_KEY,         /* From the text of JSON: text that is the same where the values are equal. */
    SQL_SUM_OF_SQUARES,
    SQL_WITH_ITEMS, /* Relation, list, name, alias: the relation with one row for each item. */

    SQL_FIRST_ROWS,     /* Relation, count, alias. */
    SQL_TEXT_START,     /* Text, a count of characters. */
    SQL_ABOUT_DISTINCT, /* An aggregate in fixed memory, as is the next where values are few. */
    SQL_VALUE_COUNTS,   /* A JSON object from each text to its count. */
    SQL_FORM_COUNT
} SqlForm;

typedef struct Dialect {
    const char *name;
    const char *name_quote;
    const char *forms[SQL_FORM_COUNT];
    /* Faster twins of some forms, which call C functions of ours. */
    const char *kernels[SQL_FORM_COUNT];
    /* What {schema} and {catalog} stand for in a contract's SQL. */
    const char *default_schema, *default_catalog;
} Dialect;

extern const Dialect duckdb_dialect;
