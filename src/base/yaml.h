/* A YAML or JSON document as a tree that knows where each part was written. Scalars are typed by the YAML 1.2 core
 * schema and keep their text, so NO, 010 and 1.10 can be read as they stand. An alias shares its anchor's node. */
#pragma once

#include "base/diagnostic.h"
#include "base/name_index.h"

enum { YAML_SIZE_LIMIT = 32 * 1024 * 1024, YAML_DEPTH_LIMIT = 100 };

/* A number is one that decimal_is_valid accepts; 0x1F and .inf are text. */
typedef enum NodeKind { NODE_NULL, NODE_BOOLEAN, NODE_NUMBER, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct YamlNode YamlNode;
typedef LIST(const YamlNode *) YamlList;

typedef struct YamlEntry {
    const YamlNode *key, *value; /* The key is a scalar. */
} YamlEntry;
typedef LIST(YamlEntry) YamlEntries;

struct YamlNode {
    NodeKind kind;
    bool quoted; /* Or otherwise marked as text. */
    Span span;
    const char *text;    /* Of a scalar; NULL for a list or a map. */
    YamlList items;      /* Of a list. */
    YamlEntries entries; /* Of a map: its own in order, then those merged in by `<<`. */
    NameIndex positions; /* Of a large map's entries, by key. */
};

/* NULL, with an error, if the text cannot be read. A repeated key is an error too, but leaves a tree with the first.
 * The tree points into `file`, which must outlive it. */
const YamlNode *yaml_parse(Arena *arena, const SourceFile *file, Diagnostics *diagnostics);

/* These three take any node, or NULL, and give NULL where there is no such key. */
const YamlEntry *yaml_entry(const YamlNode *map, const char *key);
const YamlNode *yaml_get(const YamlNode *map, const char *key);
const char *yaml_get_text(const YamlNode *map, const char *key); /* Also NULL for a null, a list or a map. */

/* False, adding nothing, if the map has the key already. */
bool yaml_map_add(Arena *arena, YamlNode *map, YamlEntry entry);
/* What a scalar written without quotes is. */
NodeKind yaml_plain_kind(const char *text);

static inline bool yaml_is(const YamlNode *node, NodeKind kind) {
    return node && node->kind == kind;
}
