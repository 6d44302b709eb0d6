/* What kind of data a file holds. */
#pragma once

#include "source/files.h"

/* Sets the format, and the file's `tab_separated`: from `format` if it is not NULL, else from the label's ending, else
 * from the first bytes. Fails, by name, on formats that we do not read. */
bool file_format_find(DataFormat *out, DataFile *file, Arena *arena, const char *format, Error *error);
bool file_name_is_data(Arena *arena, const char *name);
const char *data_format_name(DataFormat format);
