/* Data that an engine has opened, and how a query reaches it. */
#pragma once

#include "base/name_index.h"
#include "engine/cell.h"
#include "source/source.h"

/* Every Field that a request holds is the first member of one of these. */
typedef struct Reading {
    Field field;
    const char *zone; /* Of times that name no offset; NULL for UTC. */
    bool may_be_absent;
} Reading;

typedef struct TableRequest {
    const char *name;       /* What the contract's SQL calls it. */
    const char *other_name; /* May be NULL. */
    const char *schema;     /* May be NULL. */
    const char *catalog;    /* Before the schema in its full name; may be NULL. */
    const DataFiles *files;
    TextOptions text;
    FieldList fields;
    NameIndex names_in_sql; /* In lower case. Text columns of no declared type among them get one from their cells. */
    bool split;             /* Its rows will be parted by position, which must then be the same in every scan. */
    bool converted;         /* And written in another format, so JSON's undeclared numbers must be known as such. */
    bool queried;           /* A contract's own query may name it. */
    const char *where;      /* Narrows what those queries see. Vetted and enclosed; may be NULL. */
} TableRequest;

/* One of several files has a column in a type of its own. */
typedef struct OddType {
    const char *file;
    const Stored *type;
} OddType;

typedef struct TableColumn {
    const char *name; /* As the data spells it. */
    Cell cell;
    const Field *requested_as; /* NULL if no field asked for it. */
    bool found;
    bool from_path;
    StringList absent_in; /* Files that lack it, when others have it. */
    LIST(OddType) odd_types;
} TableColumn;

typedef LIST(uint64_t) PositionList;

typedef struct Table Table;
struct Table {
    const TableRequest *request;
    /* For a FROM clause. Every expression below, every cell and the contract's own conditions can be used over it. */
    const char *relation;
    /* The same, narrowed to the rows at some positions, which are in order. */
    const char *(*relation_at)(const Table *table, PositionList positions);
    bool cheap_to_revisit; /* Reading one column of a few rows again costs little. */

    const char *position;
    const char *row, *line, *file;         /* The last two may be NULL. */
    const char *is_broken, *problem, *raw; /* NULL where rows cannot be broken. */

    LIST(TableColumn) columns; /* In the data's order. */
    bool keyed;    /* JSON: each record names its own columns, so they have no order and nulls may be left out. */
    bool complete; /* `columns` is the whole truth. For JSON, also within CSV, that takes a scan. */
    bool empty;    /* Keyed data with no record, which says nothing of its columns. */
    const Source *source; /* NULL for typed data. */
};
