/* ${...} in a contract's values. Variables are filled in as each value is read, so one in mere documentation needs no
 * value, and the tree keeps the text as written. */
#pragma once

#include "format/reader.h"

/* The scalar's text. NULL if a variable has no value, which is an error unless the contract is only being linted. */
const char *variables_fill(Reader *reader, const YamlNode *scalar);
/* For a server, which may never be used: says why in `unresolved` instead, and gives the text as written. */
const char *variables_fill_server(Reader *reader, const char *text, const char **unresolved);
