/* The columns that a gate adds, and data that has such names of its own. */
#pragma once

#include "base/text.h"

/* The last two appear only where they have something to say. */
#define ROW_COLUMN "_troth_row"
#define REASONS_COLUMN "_troth_reasons"
#define FILE_COLUMN "_troth_file"
#define RAW_COLUMN "_troth_raw"

/* Returns the very pointer that it was given if the name stays, and NULL if the column is dropped. */
typedef const char *(*Renaming)(Arena *arena, const char *name);

/* Among rejected rows, a column of the data makes way for the gate's of the same name. */
const char *name_among_rejected(Arena *arena, const char *name);
/* The reverse, which drops the gate's. */
const char *name_before_rejection(Arena *arena, const char *name);
