/* Writing text rows in the format that they came in, byte for byte. */
#pragma once

#include "gate/output.h"
#include "gate/verdicts.h"
#include "source/source.h"

typedef struct Copy {
    Source *source;
    const Verdicts *verdicts;
    const Output *accepted, *rejected; /* Each is NULL if it is not to be written this way. */
    const Progress *progress;
    uint64_t accepted_rows, rejected_rows; /* Written. */
} Copy;

/* False when the format differs, or when CSV files differ from each other or have columns in their folders' names. */
bool can_copy_bytes(const Source *source, const DataFiles *files, OutputFormat format);
bool copy_rows(Copy *copy, Arena *arena, Error *error);
