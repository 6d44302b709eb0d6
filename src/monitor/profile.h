/* What a table holds, measured by its engine over every row in bounded memory. */
#pragma once

#include "engine/engine.h"
#include "monitor/text_shape.h"

typedef struct ValueCount {
    const char *value;
    uint64_t count;
} ValueCount;
typedef LIST(ValueCount) ValueCountList;

/* Of a column, or of a place nested in one. */
typedef struct ColumnProfile ColumnProfile;
typedef LIST(ColumnProfile *) ColumnProfileList;
struct ColumnProfile {
    const char *name;          /* NULL for an array's items. */
    const TableColumn *column; /* NULL if it is nested. */
    const ColumnProfile *parent;
    unsigned depth; /* From 0. What lies deepest has no fields or items, whatever its type. */
    ColumnProfileList fields;
    ColumnProfile *items;
    Cell cell;

    uint64_t places;               /* Sound rows, present parents or items: where a value could be. */
    uint64_t present;              /* Of those, how many are not null. */
    uint64_t distinct;             /* An estimate, which may be off by a third. Of strings, integers and times. */
    const char *minimum, *maximum; /* Of numbers, dates and timestamps, the last in UTC. NULL if there is none. */
    uint64_t negatives;            /* NaN counts too, as it does against any bound. */
    uint64_t longest;              /* Of strings, in characters. */
    uint64_t shaped[SHAPE_COUNT];  /* 0 for a shape that the first rows rule out. */

    /* The caller sets these for profile_look_closer: the first only where values are few, the second on a column. */
    bool wants_values, wants_repeats;
    ValueCountList values; /* The most common first. Empty if one cannot be held as text. */
    uint64_t repeated_values;

    /* The profiler's own. */
    bool ruled_out[SHAPE_COUNT];
    const char *packed_values;
};

/* The places that one scan reaches: the table's rows, or the items of one array. */
typedef struct ProfileLevel {
    const struct ProfileLevel *outer; /* NULL for the rows. */
    const char *list, *item;          /* The array, over the outer level, and what one of its items is called. */
    ColumnProfileList places;         /* Parents first. */
    uint64_t rows;
} ProfileLevel;

typedef struct Profile {
    Engine *engine;
    const Table *table;
    uint64_t rows, broken_rows; /* The first leaves out the second. */
    ColumnProfileList columns;  /* Of text data, those that a field asked for. */
    LIST(ProfileLevel *) levels;
    ShapeMatcher *matcher;
} Profile;

/* One scan for the rows, and one for each array. It lives in the engine's arena. */
bool profile_table(Profile *out, Engine *engine, const Table *table, Error *error);
/* Counts exactly what is wanted, in one more scan of each level that wants anything. */
bool profile_look_closer(Profile *profile, Error *error);
