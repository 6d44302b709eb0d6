/* The columns of CSV or JSON data and their types, from one pass over every row. */
#pragma once

#include "source/source.h"

typedef struct Inference {
    FieldList fields; /* As guess_field makes them. */
    StringList notes; /* On columns that a contract cannot name, which have no field. */
} Inference;

bool infer_fields(Inference *out, Arena *arena, const DataFiles *files, const TextOptions *options,
                  const Progress *progress, Error *error);
