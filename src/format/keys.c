#include "format/keys.h"

#include "base/words.h"

static const char *slip_help(const Slip *slips, const char *key) {
    for (const Slip *slip = slips; slip && slip->keys; slip++)
        if (words_contain(slip->keys, key))
            return slip->help;
    return NULL;
}

static Severity report_unknown(Reader *reader, const YamlNode *map, const YamlNode *key, const KeySet *keys,
                               bool closed) {
    const char *all = text_format(reader->arena, "%s %s", keys->rule_keys ? keys->rule_keys : "",
                                  keys->other_keys ? keys->other_keys : "");
    const char *nearest = words_suggest(reader->arena, all, key->text);
    const char *help = slip_help(keys->slips, key->text);
    /* Beside the key that it resembles, it is more likely another tool's key than a slip of the finger. */
    bool drops_rule = words_contain(keys->rule_keys, nearest) && !given(map, nearest);
    Severity severity = drops_rule || (help && closed) ? SEVERITY_ERROR : SEVERITY_WARNING;
    complain(reader, severity, "unknown-key", key->span, help ? help : help_nearest(reader, nearest),
             "unknown key \"%s\" in %s%s", key->text, keys->what, severity == SEVERITY_ERROR ? "" : " has no effect");
    return severity;
}

bool keys_check(Reader *reader, const YamlNode *map, const KeySet *keys) {
    return keys_check_as(reader, map, keys, reader->closed);
}

bool keys_check_as(Reader *reader, const YamlNode *map, const KeySet *keys, bool closed) {
    bool sound = true;
    if (!map)
        return sound;
    LIST_EACH (entry, map->entries) {
        const char *key = entry->key->text;
        if (!words_contain(keys->rule_keys, key) && !words_contain(keys->other_keys, key) &&
            !text_starts_with(key, "x-"))
            sound &= report_unknown(reader, map, entry->key, keys, closed) != SEVERITY_ERROR;
    }
    return sound;
}

void keys_expect(Reader *reader, const YamlNode *map, const char *keys, const char *what) {
    StringList expected = words_split(reader->arena, keys);
    LIST_EACH (key, expected)
        if (map && !given(map, *key))
            WARN(reader, "missing-key", map_span(map), "add it, or other tools will refuse the file",
                 "%s has no \"%s\"", what, *key);
}
