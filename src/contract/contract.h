/* The one model that every contract format is read into. Nothing after the reader knows the format. A contract is
 * immutable once read. Text that a contract leaves out is NULL. */
#pragma once

#include "base/name_index.h"
#include "contract/rule.h"
#include "contract/type.h"

/* A key from a format's extension slot, ours or another tool's. */
typedef struct Extension {
    const char *key;
    const YamlNode *value;
} Extension;
typedef LIST(Extension) ExtensionList;

/* Free labels that say what a value means. */
typedef struct Meaning {
    const char *unit, *currency, *timezone, *null_means;
} Meaning;

struct Column {
    const char *name;
    const char *physical_name; /* The name in the data; the same as `name` unless the contract says otherwise. */
    const char *path;          /* "id", "address.zip", "items[].sku", "tags[]", "prices{key}", "prices{value}" */
    Span span;
    const YamlNode *node;
    Column *parent;

    Type type;
    ColumnList fields; /* Of an object. */
    Column *items;     /* Of an array. May be NULL, as may the two of a map. */
    Column *keys, *values;

    bool implied;           /* Not declared, but named by a rule. */
    bool may_be_absent;     /* The data may lack the column altogether, which then reads as nulls. */
    const char *expression; /* SQL that stands in for the column in all its rules. */

    const char *description, *classification;
    bool sensitive; /* Its values are masked in results. */
    Meaning meaning;
    const char *deprecated; /* The date from which notice runs, or "true" if none is given. */
    const YamlNode *default_value;
    StringList tags;
    ExtensionList extensions;
};

typedef struct Dataset {
    const char *name;
    const char *physical_name; /* The table or topic; the same as `name` unless the contract says otherwise. */
    StringList qualifiers;     /* What stands before the name: data source, database, schema. */
    bool unnamed;              /* The contract gave no name, and `name` is made from its file's. */
    Span span;
    const YamlNode *node;
    const char *description;
    const char *filter; /* A SQL condition on every rule but queries. */
    ColumnList columns; /* Declared ones in order, then implied ones. */
    RuleList rules;     /* The dataset's and all its columns'. Presence and type are checked without a rule. */
    ExtensionList extensions;
    NameIndex columns_by_path; /* At every depth. */
} Dataset;

typedef struct Server {
    const char *name;
    const char *type;     /* "local", "duckdb", "postgres", ... */
    const char *location; /* The path, location or database file as written; may hold {model}. */
    const char *format, *delimiter, *encoding, *schema;
    const char *unresolved; /* Why it cannot be used: a variable in it has no value. */
    Span span;
    const YamlNode *node;
} Server;

typedef enum OnFailure { ON_FAILURE_UNSET, ON_FAILURE_BLOCK, ON_FAILURE_WARN, ON_FAILURE_QUARANTINE } OnFailure;

/* A service level as written. Those that data can show are also rules. */
typedef struct ServiceLevel {
    const char *property, *value, *unit, *element;
    Span span;
} ServiceLevel;

typedef struct Variable {
    const char *name, *value;
} Variable;
typedef LIST(Variable) VariableList;

typedef struct Contract {
    const SourceFile *file;
    const YamlNode *node;
    const char *format;         /* "odcs", "dcs", "soda" or "short" */
    const char *format_version; /* As declared. */
    const char *folder;         /* What its paths are relative to. NULL if it may not reach files. */

    const char *id, *name, *version, *status, *description, *domain;
    const char *owner, *technical_owner;
    Span owner_span;
    const char *owner_help;    /* Where its format gives an owner. */
    const char *compatibility; /* In capitals: "BACKWARD". */
    Span compatibility_span;
    int tier; /* 1 to 3, or 0. */
    OnFailure on_failure;
    const char *deprecation_notice;
    const char *subject, *schema_format, *schema_file;

    LIST(Dataset *) datasets;
    RuleList rules; /* Skipped rules that belong to no one dataset. */
    LIST(Server) servers;
    LIST(ServiceLevel) service_levels;
    ExtensionList extensions;
    StringList secrets; /* Values from environment variables whose names mark them as secret; kept out of results. */
    VariableList environment; /* All that it took from the environment; kept out of diagnostics. */
} Contract;
typedef LIST(const Contract *) ContractList;

/* By name or physical name: exactly, or else in any case. NULL when there is none. */
Dataset *contract_find_dataset(const Contract *contract, const char *name);
/* By path, at any depth, likewise. */
Column *dataset_find_column(const Dataset *dataset, const char *path);
/* An array's items, or a map's keys or values. */
static inline bool column_is_element(const Column *column) {
    const Column *parent = column->parent;
    return parent && (column == parent->items || column == parent->keys || column == parent->values);
}

/* True if the column, one that holds it or one that it holds is sensitive. */
bool column_reveals_sensitive(const Column *column);
StringList contract_dataset_names(Arena *arena, const Contract *contract);
StringList declared_column_names(Arena *arena, ColumnList columns);
/* Gives every rule its `id`. */
void contract_assign_rule_ids(Arena *arena, Contract *contract);
/* In the diagnostics from number `first` on, puts ${NAME} in place of each value that came from the environment. */
void contract_conceal_environment(const Contract *contract, Diagnostics *diagnostics, size_t first);
