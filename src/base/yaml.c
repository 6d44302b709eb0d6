#include "base/yaml.h"

#include "base/decimal.h"

#include <string.h>

/* Below this, walking the entries is quicker than hashing. */
enum { INDEXED_FROM = 24 };

const YamlEntry *yaml_entry(const YamlNode *map, const char *key) {
    if (!map)
        return NULL;
    if (map->positions.count) {
        const size_t *position = name_index_find(&map->positions, key);
        return position ? &map->entries.items[*position] : NULL;
    }
    LIST_EACH (entry, map->entries)
        if (entry->key->text[0] == key[0] && strcmp(entry->key->text, key) == 0)
            return entry;
    return NULL;
}

const YamlNode *yaml_get(const YamlNode *map, const char *key) {
    const YamlEntry *entry = yaml_entry(map, key);
    return entry ? entry->value : NULL;
}

const char *yaml_get_text(const YamlNode *map, const char *key) {
    const YamlNode *value = yaml_get(map, key);
    return value && value->kind != NODE_NULL ? value->text : NULL;
}

bool yaml_map_add(Arena *arena, YamlNode *map, YamlEntry entry) {
    if (yaml_entry(map, entry.key->text))
        return false;
    LIST_PUSH(arena, &map->entries, entry);
    while (map->entries.count >= INDEXED_FROM && map->positions.count < map->entries.count) {
        size_t *position = NEW(arena, size_t);
        *position = map->positions.count;
        name_index_add(arena, &map->positions, map->entries.items[*position].key->text, position);
    }
    return true;
}

NodeKind yaml_plain_kind(const char *text) {
    static const struct {
        const char *text;
        NodeKind kind;
    } words[] = {{"", NODE_NULL},         {"~", NODE_NULL},        {"null", NODE_NULL},    {"Null", NODE_NULL},
                 {"NULL", NODE_NULL},     {"true", NODE_BOOLEAN},  {"True", NODE_BOOLEAN}, {"TRUE", NODE_BOOLEAN},
                 {"false", NODE_BOOLEAN}, {"False", NODE_BOOLEAN}, {"FALSE", NODE_BOOLEAN}};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        if (text[0] == words[index].text[0] && strcmp(text, words[index].text) == 0)
            return words[index].kind;
    return decimal_is_valid(text) ? NODE_NUMBER : NODE_TEXT;
}
