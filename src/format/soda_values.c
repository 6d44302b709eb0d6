/* Soda's keys for which values are missing and which are valid. */
#include "format/soda.h"

#include "format/constraints.h"
#include "format/keys.h"

static const ConstraintKey validity_keys[] = {
    {"valid_values", CONSTRAINT_VALUES, false},
    {"invalid_values", CONSTRAINT_FORBIDDEN_VALUES, false},
    {"valid_format", CONSTRAINT_PATTERN, false},
    {"invalid_format", CONSTRAINT_FORBIDDEN_PATTERN, false},
    {"valid_min", CONSTRAINT_MINIMUM, false},
    {"valid_max", CONSTRAINT_MAXIMUM, false},
    {"valid_length", CONSTRAINT_LENGTH, false},
    {"valid_min_length", CONSTRAINT_MIN_LENGTH, false},
    {"valid_max_length", CONSTRAINT_MAX_LENGTH, false},
    {"valid_reference_data", CONSTRAINT_REFERENCE, false},
    {0},
};

/* The `regex` of a {name, regex}. */
static const YamlEntry *regex_of(Reader *reader, const YamlEntry *format) {
    static const Slip slips[] = {{"pattern", "write \"regex\""}, {0}};
    static const KeySet keys = {"a format", "regex", "name", slips};
    if (!format)
        return NULL;
    if (format->value->kind != NODE_MAP) {
        reject_value(reader, format, "a map",
                     "give it a \"name\" and a \"regex\"; for a named format, write \"attributes: {format: email}\"");
        return NULL;
    }
    keys_check(reader, format->value, &keys);
    keys_expect(reader, format->value, "name", "the format");
    return needed(reader, format->value, "regex", format->key->span, "a format");
}

static bool read_reference(Constraint *out, Reader *reader, const YamlEntry *entry) {
    static const KeySet keys = {"valid_reference_data", "dataset column", NULL, NULL};
    const YamlNode *map = read_map(reader, entry);
    if (!map)
        return false;
    keys_check(reader, map, &keys);
    const char *dataset = read_text(reader, needed(reader, map, "dataset", entry->key->span, keys.what));
    const char *column = read_text(reader, needed(reader, map, "column", entry->key->span, keys.what));
    if (!dataset || !column)
        return false;
    StringList parts = soda_split_dataset(reader->arena, dataset);
    *out = (Constraint){.kind = CONSTRAINT_REFERENCE, .span = entry->key->span};
    out->reference.dataset = parts.items[parts.count - 1];
    LIST_PUSH(reader->arena, &out->reference.columns, column);
    return true;
}

static bool read_constraint(Constraint *out, Reader *reader, const YamlEntry *entry, const ConstraintKey *key) {
    /* Soda's bounds are numbers, whatever the column holds. */
    static const Column numeric = {.type = {.kind = TYPE_NUMBER}};
    if (key->kind == CONSTRAINT_REFERENCE)
        return read_reference(out, reader, entry);
    if (key->kind == CONSTRAINT_PATTERN || key->kind == CONSTRAINT_FORBIDDEN_PATTERN)
        entry = regex_of(reader, entry);
    return entry && constraint_read(out, reader, &numeric, entry, key);
}

SodaValues soda_read_values(Reader *reader, const YamlNode *map) {
    SodaValues values = {.gives_missing = given(map, "missing_values") || given(map, "missing_format")};
    read_literals(&values.sentinels.values, reader, given(map, "missing_values"));
    values.sentinels.pattern = read_pattern(reader, regex_of(reader, given(map, "missing_format")));
    if (!map)
        return values;
    LIST_EACH (entry, map->entries) {
        const ConstraintKey *key = constraint_key_find(validity_keys, entry->key->text);
        if (!key || entry->value->kind == NODE_NULL)
            continue;
        values.first_validity_key = values.first_validity_key ? values.first_validity_key : entry;
        Constraint constraint;
        if (read_constraint(&constraint, reader, entry, key))
            LIST_PUSH(reader->arena, &values.constraints, constraint);
    }
    return values;
}
