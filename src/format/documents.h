/* Contract files, and the other files that they refer to. */
#pragma once

#include "format/reader.h"

/* Stops soon after YAML_SIZE_LIMIT. NULL, with errno set, if it cannot be read. */
SourceFile *source_file_read(Arena *arena, const char *path);
const char *folder_of(Arena *arena, const char *path);
bool has_contract_suffix(const char *path); /* .yaml, .yml or .json */

/* The root of the document that `address` names, as seen from the file `from`; an empty address is that file itself.
 * Each file is read once. NULL, with a `reason`, if it is out of reach: we never fetch a URL. */
const YamlNode *document_open(Reader *reader, const SourceFile *from, const char *address, const char **reason);
