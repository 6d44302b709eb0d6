/* Where the data is, as ODCS and DCS both describe it. */
#pragma once

#include "format/reader.h"

void server_add(Reader *reader, const char *name, Span span, const YamlNode *node);
