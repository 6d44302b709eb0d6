/* What has been seen in a field's cells, and the storage that follows from it. */
#pragma once

#include "source/field.h"

#include <stdatomic.h>

typedef enum Sighting {
    SEEN_NUMBER = 1,
    SEEN_BOOLEAN = 2,
    SEEN_DATE = 4,
    SEEN_TIMESTAMP = 8,
    SEEN_TEXT = 16,
    SEEN_PAST_INT64 = 32,
    SEEN_OBJECT = 64,
    SEEN_ARRAY = 128
} Sighting;

/* Of one batch of cells. */
typedef struct Seen {
    unsigned sightings;
    unsigned whole_digits;
    unsigned scale; /* As written, less those trailing zeros that no decimal could hold. */
} Seen;

/* Of all so far. Threads write it only when they have news, so it stays in every core's cache. */
typedef struct FieldShape {
    atomic_uint sightings, whole_digits, scale;
    atomic_bool key_met;        /* Of an object's field. */
    atomic_bool has_other_keys; /* Of an object: some that are none of its fields. */
} FieldShape;

/* Each of these also takes in the fields nested in `field`. */
void shape_attach(Arena *arena, Field *field);
bool shape_settle(Field *field); /* True if any storage changed. */

void shape_note(const Field *field, Seen seen);
/* Whether the field's cells are already known not to be all of one kind. */
bool shape_is_text(const Field *field, Seen also_seen);
/* Whether they are all JSON objects, or all JSON arrays. Such cells are held as text. */
bool shape_is_nested(const Field *field);
