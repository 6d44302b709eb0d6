/* Our own keys, for what a format has no word for. They stand in the format's extension slot, among other tools' keys,
 * so a value that we cannot use is a warning. Each function takes a slot as a map, or NULL. */
#pragma once

#include "format/reader.h"

#define OWN_CONTRACT_RULE_KEYS "onFailure additionalColumns compatibility"
#define OWN_CONTRACT_OTHER_KEYS "tier deprecationNotice version owner technicalOwner domain"
#define OWN_COLUMN_RULE_KEYS "mayBeAbsent"
#define OWN_COLUMN_OTHER_KEYS "when unit currency timezone nullMeans deprecated"

/* ODCS's list of {property, value}, as a map. */
const YamlNode *custom_properties_read(Reader *reader, const YamlNode *holder);
/* Keeps all of a slot's keys, and warns of those that look like a slip for one of ours. */
void extensions_keep(Reader *reader, ExtensionList *extensions, const YamlNode *slot);

/* Call after the datasets are read. */
void own_keys_read_contract(Reader *reader, const YamlNode *slot);
/* `key` is "additionalColumns", or the format's own word for it. */
void extra_columns_read(Reader *reader, const YamlNode *slot, const char *key);
void own_keys_read_column(Reader *reader, Column *column, const YamlNode *slot);
/* `classification`, `pii` and `tags`. */
void sensitivity_read(Reader *reader, Column *column, const YamlNode *map);
/* Puts the slot's `when` on the dataset's rules from number `first` on. */
void when_read(Reader *reader, const YamlNode *slot, size_t first);
