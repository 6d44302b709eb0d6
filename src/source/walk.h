/* The files that a folder or a glob stands for. */
#pragma once

#include "base/progress.h"

/* In order of path, each once, and perhaps none. `location` is a folder, or else a pattern with *, ?, [] and **. Fails
 * on a folder that cannot be read, and on one that is part of a Delta or Iceberg table. */
bool walk_files(StringList *out, Arena *arena, const char *location, bool is_pattern, const Progress *progress,
                Error *error);
/* The names in a folder, sorted; false, with errno set, if it cannot be read. */
bool list_folder(StringList *out, Arena *arena, const char *folder);
/* An empty `folder` is the current one. */
const char *path_join(Arena *arena, const char *folder, const char *name);
