/* Finding keys that a format does not have. */
#pragma once

#include "format/reader.h"

/* Keys that people bring from another format or another place, and what to write instead. */
typedef struct Slip {
    const char *keys;
    const char *help;
} Slip;

/* Keys are written with spaces between them. */
typedef struct KeySet {
    const char *what;       /* "a property" */
    const char *rule_keys;  /* Misspelling one drops a rule or changes its meaning, so that is an error. */
    const char *other_keys; /* Documentation, and what we have no use for. */
    const Slip *slips;      /* Ends with an empty row. May be NULL. */
} KeySet;

/* False if it found an error, after which a missing key needs no second message. `map` may be NULL. */
bool keys_check(Reader *reader, const YamlNode *map, const KeySet *keys);
/* The same for a map that is not as `closed` as its format: in a closed one, a slip is an error too. */
bool keys_check_as(Reader *reader, const YamlNode *map, const KeySet *keys, bool closed);
/* Warns of each of `keys` that the standard asks for and that we can do without. */
void keys_expect(Reader *reader, const YamlNode *map, const char *keys, const char *what);
