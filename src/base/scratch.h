/* A private temporary folder, made on first use and removed with everything in it when its arena is freed. */
#pragma once

#include "base/error.h"

typedef struct Scratch Scratch;

/* `parent` is NULL for $TMPDIR, or else /tmp. */
Scratch *scratch_new(Arena *arena, const char *parent);
bool scratch_folder(const char **out, Scratch *scratch, Error *error);
/* A path in the folder that no earlier call has given. */
bool scratch_path(const char **out, Scratch *scratch, const char *suffix, Error *error);
