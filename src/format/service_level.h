/* Service levels, which become rules where data can show them. */
#pragma once

#include "format/reader.h"

/* The dataset that "dataset.column" starts with, and in `path` the rest. The dataset may be left out where that leaves
 * no doubt. NULL if there is none. */
Dataset *element_find(Reader *reader, const char *element, const char **path);

/* Records the level, and adds a rule of `kind` for each column in its `element`, a list with commas: RULE_FRESHNESS,
 * RULE_RETENTION or RULE_DEADLINE. With RULE_PROSE, or with no element, it is listed as skipped. */
void service_level_add(Reader *reader, ServiceLevel level, RuleKind kind, const YamlNode *node);
/* The same for RULE_LATENCY, from the level's element to `until`. */
void latency_add(Reader *reader, ServiceLevel level, const char *until, const YamlNode *node);
