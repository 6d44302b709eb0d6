/* Reaching a column, at any depth, from a row. */
#pragma once

#include "check/subject.h"

/* Into an object, which must be present (`guard`), or into each element of a `list`, called `variable`. */
typedef struct Step {
    const char *guard, *list, *variable;
} Step;

typedef struct Access {
    const Column *column;
    Cell cell;           /* With times in UTC. Text of no declared type is left as written. */
    Cell inferred;       /* The same, but with the type that such text turned out to have. */
    Cell root;           /* The top-level column that holds it. */
    const char *element; /* A nested cell as its parent holds it. */
    const Stored *element_type;
    LIST(Step) steps; /* Outermost first. */
    bool in_list;
    bool masked;
    bool mistyped; /* Typed data holds it as something other than declared. */
} Access;

typedef enum Reach {
    REACH_DONE,
    REACH_ABSENT,   /* The data lacks `*stop`. */
    REACH_MISTYPED, /* `*stop` is not the object, array or map that it is declared to be. */
    REACH_OPAQUE    /* `*stop` is held in a form that rules cannot look into. */
} Reach;

Reach access_column(Access *out, const Column **stop, const Sql *sql, const Subject *subject, const Column *column);
/* An expression that stands in for a column. */
Access access_expression(const Sql *sql, const Column *column, const Stored *type, const char *expression);

/* From SQL about the cell to SQL about its row: whether the condition holds anywhere in the row, and the first value
 * that is not null. */
const char *access_any(const Sql *sql, const Access *access, const char *condition);
const char *access_first(const Sql *sql, const Access *access, const char *value);
/* For what cannot be said row by row. If the cell is in a list, points it at one item and returns the relation with a
 * row for each; otherwise returns NULL. */
const char *access_spread(const Sql *sql, Access *access, const Subject *subject);

bool type_accepts(const Type *declared, const Stored *stored);
