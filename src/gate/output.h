/* A file that appears whole or not at all.
 *
 * It is written under a hidden name beside its own, and renamed when done. That name is always the same, so what a
 * killed run left is taken over by the next; and it is locked, so two runs cannot write one file. */
#pragma once

#include "base/error.h"

typedef enum OutputFormat { OUTPUT_CSV, OUTPUT_TSV, OUTPUT_JSON_LINES, OUTPUT_PARQUET } OutputFormat;

typedef struct Output {
    const char *flag, *label; /* As the user gave it. */
    const char *path;         /* Absolute, with links followed. */
    const char *partial_path;
    OutputFormat format;
    int descriptor; /* Of the partial file; negative before it is opened and after it is published. */
} Output;

/* The absolute path of a file that need not exist yet. NULL, with errno set, if its folder does not. */
const char *output_resolve(Arena *arena, const char *path);
/* Touches nothing. */
bool output_name(Output **out, Arena *arena, const char *flag, const char *label, Error *error);
bool output_would_replace(const Output *output, const char *path);
/* The partial file is removed with the arena, unless it has been published. */
bool output_open(Output *output, Arena *arena, Error *error);
/* Puts it on the disk, after which publishing needs no space. */
bool output_flush(const Output *output, Error *error);
bool output_publish(Output *output, Arena *arena, Error *error);
bool output_fail(const Output *output, const char *reason, Error *error); /* Always false. */
