/* Adding to the contract that is being read. Columns and rules go to `reader->dataset`. */
#pragma once

#include "format/reader.h"

typedef enum ColumnRole { ROLE_FIELD, ROLE_ITEMS, ROLE_KEYS, ROLE_VALUES } ColumnRole;

/* Makes it the reader's dataset. */
Dataset *dataset_add(Reader *reader, const char *name, Span span, const YamlNode *node);
/* `parent` is NULL at the top. `name` is used only for a field. A field declared again is the same column. */
Column *column_add(Reader *reader, Column *parent, ColumnRole role, const char *name, Span span, const YamlNode *node);
/* The column at `path`, which is implied if there is none. If it is `expected` and never declared, that is a warning.
 */
Column *column_named(Reader *reader, const char *path, Span span, bool expected);
Column *field_named(Reader *reader, Column *parent, const char *name, Span span); /* Likewise, and not expected. */
ColumnList read_columns(Reader *reader, const YamlEntry *names);                  /* Likewise, and expected. */
bool column_is_repeated(const Column *column); /* Lies in an array or a map, so a row may have many. */

/* A rule that must measure 0, on `column` or, if that is NULL, on the dataset. */
Rule *rule_add(Reader *reader, RuleKind kind, Column *column, Span span, const YamlNode *node);
void rule_constrain(Reader *reader, Rule *rule, Constraint constraint);
/* A rule of its own for one constraint. */
Rule *rule_add_constraint(Reader *reader, Column *column, Constraint constraint, const YamlNode *node);
void rule_add_filter(Reader *reader, Rule *rule, const char *condition); /* ANDed with any that it has. */
/* Makes it RULE_PROSE or RULE_UNSUPPORTED. */
void rule_skip(Rule *rule, RuleKind kind, const char *label, const char *reason);
/* Makes it RULE_UNSUPPORTED, with a warning at `span` that gives the reason. */
void rule_skip_and_warn(Reader *reader, Rule *rule, const char *label, const char *reason, const char *code, Span span,
                        const char *help);

typedef struct KeyMember {
    Column *column;
    Span span;
    uint32_t position;
} KeyMember;
typedef LIST(KeyMember) KeyMembers;

/* Call once the members' own rules are read, so that `required` and `unique` are not repeated. */
void primary_key_add(Reader *reader, KeyMembers members, const YamlNode *node);
/* Places the implied columns and gives the rules their ids. */
void builder_finish(Reader *reader);
