/* The `quality` lists of ODCS and DCS. */
#pragma once

#include "format/reader.h"

/* Where the standards and their versions differ. */
typedef struct QualityStyle {
    bool between_includes_ends;
    bool closed;          /* Keys and metrics come from fixed lists, and a rule has one operator. */
    bool older_operators; /* mustBeGreaterThanOrEqualTo and its twin are allowed. */
} QualityStyle;

/* `column` is NULL for a dataset's list. */
void quality_read(Reader *reader, Column *column, const YamlEntry *list, const QualityStyle *style);
