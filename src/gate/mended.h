/* A file of rejected rows, given to the gate again. */
#pragma once

#include "source/source.h"

/* Replaces each such text file with a private copy that is what the rows first were: without the columns that the gate
 * added, and with an unparsable line back in its place, as it has been mended or still broken. `count` is how many. */
bool mended_files_restore(size_t *count, DataFiles *files, Arena *arena, const TextOptions *options, Scratch *scratch,
                          const Progress *progress, Error *error);
