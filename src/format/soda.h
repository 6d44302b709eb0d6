/* The parts of the reader for Soda v4 contracts. */
#pragma once

#include "format/reader.h"

#define SODA_MISSING_KEYS "missing_values missing_format"
#define SODA_VALIDITY_KEYS                                                                                             \
    "valid_values invalid_values valid_format invalid_format valid_min valid_max valid_length valid_min_length "       \
    "valid_max_length valid_reference_data"

/* What a column or a check says about values. A check that gives any key of a group drops its column's group. */
typedef struct SodaValues {
    Sentinels sentinels;
    ConstraintList constraints;
    bool gives_missing;
    const YamlEntry *first_validity_key;
} SodaValues;

SodaValues soda_read_values(Reader *reader, const YamlNode *map);
/* "source/database/schema/table", in its parts. Never empty. */
StringList soda_split_dataset(Arena *arena, const char *text);
/* `column` and `inherited` are NULL for the dataset's checks. */
void soda_read_checks(Reader *reader, Column *column, const SodaValues *inherited, const YamlEntry *list);
/* Replaces the rule's default with what `entry` gives. False if that has no comparison. */
bool soda_read_threshold(Reader *reader, Rule *rule, const YamlEntry *entry);
