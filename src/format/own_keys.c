#include "format/own_keys.h"

#include "base/words.h"
#include "format/builder.h"
#include "format/keys.h"

#include <ctype.h>
#include <string.h>

static const char compatibilities[] =
    "NONE BACKWARD BACKWARD_TRANSITIVE FORWARD FORWARD_TRANSITIVE FULL FULL_TRANSITIVE";

const YamlNode *custom_properties_read(Reader *reader, const YamlNode *holder) {
    static const KeySet keys = {"a custom property", NULL, "property value id description vendor", NULL};
    const YamlEntry *list = given(holder, "customProperties");
    if (!list)
        return NULL;
    if (list->value->kind == NODE_MAP) {
        WARN(reader, "wrong-value", list->key->span, "write each as \"- property: NAME\" with a \"value\"",
             "\"customProperties\" should be a list");
        return list->value;
    }
    YamlNode *slot = NEW(reader->arena, YamlNode);
    *slot = (YamlNode){.kind = NODE_MAP, .span = list->value->span};
    YamlList items = read_maps(reader, list);
    LIST_EACH (item, items) {
        keys_check(reader, *item, &keys);
        YamlEntry entry = {yaml_get(*item, "property"), yaml_get(*item, "value")};
        if (entry.key && entry.key->text && entry.value)
            yaml_map_add(reader->arena, slot, entry);
    }
    return slot;
}

void extensions_keep(Reader *reader, ExtensionList *extensions, const YamlNode *slot) {
    static const char ours[] = OWN_CONTRACT_RULE_KEYS " " OWN_COLUMN_RULE_KEYS " nullMeans deprecationNotice";
    if (!slot)
        return;
    LIST_EACH (entry, slot->entries) {
        const char *key = entry->key->text;
        LIST_PUSH(reader->arena, extensions, (Extension){key, entry->value});
        const char *nearest = words_contain(ours, key) ? NULL : words_suggest(reader->arena, ours, key);
        if (nearest)
            WARN(reader, "unknown-key", entry->key->span, help_nearest(reader, nearest), "\"%s\" has no effect", key);
    }
}

static void take_label(const char **label, const YamlNode *slot, const char *key) {
    const char *text = yaml_get_text(slot, key);
    *label = text ? text : *label;
}

static void read_compatibility(Reader *reader, const YamlEntry *entry) {
    int choice = read_choice(reader, entry, compatibilities, SEVERITY_WARNING);
    if (choice < 0)
        return;
    reader->contract->compatibility = words_split(reader->arena, compatibilities).items[choice];
    reader->contract->compatibility_span = entry->value->span;
}

static bool forbids_extra_columns(const Dataset *dataset) {
    LIST_EACH (rule, dataset->rules)
        if ((*rule)->kind == RULE_EXTRA_COLUMNS)
            return true;
    return false;
}

void extra_columns_read(Reader *reader, const YamlNode *slot, const char *key) {
    const YamlEntry *entry = yaml_entry(slot, key);
    if (!read_flag(reader, entry, true) && !forbids_extra_columns(reader->dataset))
        rule_add(reader, RULE_EXTRA_COLUMNS, NULL, entry->key->span, slot);
}

static bool has_extension(ExtensionList extensions, const char *key) {
    LIST_EACH (extension, extensions)
        if (text_equal(extension->key, key))
            return true;
    return false;
}

void own_keys_read_contract(Reader *reader, const YamlNode *slot) {
    Contract *contract = reader->contract;
    if (yaml_get_text(slot, "owner")) {
        contract->owner = yaml_get_text(slot, "owner");
        contract->owner_span = yaml_get(slot, "owner")->span;
    }
    if (!contract->version)
        take_label(&contract->version, slot, "version");
    if (!contract->domain)
        take_label(&contract->domain, slot, "domain");
    take_label(&contract->technical_owner, slot, "technicalOwner");
    take_label(&contract->deprecation_notice, slot, "deprecationNotice");
    read_compatibility(reader, yaml_entry(slot, "compatibility"));
    int tier = read_choice(reader, yaml_entry(slot, "tier"), "1 2 3", SEVERITY_WARNING);
    contract->tier = tier < 0 ? contract->tier : tier + 1;
    int on_failure = read_choice(reader, yaml_entry(slot, "onFailure"), "block warn quarantine", SEVERITY_WARNING);
    contract->on_failure = on_failure < 0 ? contract->on_failure : (OnFailure)(ON_FAILURE_BLOCK + on_failure);
    LIST_EACH (dataset, contract->datasets) {
        reader->dataset = *dataset;
        if (!has_extension((*dataset)->extensions, "additionalColumns"))
            extra_columns_read(reader, slot, "additionalColumns");
    }
}

void own_keys_read_column(Reader *reader, Column *column, const YamlNode *slot) {
    take_label(&column->meaning.unit, slot, "unit");
    take_label(&column->meaning.currency, slot, "currency");
    take_label(&column->meaning.timezone, slot, "timezone");
    take_label(&column->meaning.null_means, slot, "nullMeans");
    const char *deprecated = yaml_get_text(slot, "deprecated");
    if (deprecated && !text_equal_any_case(deprecated, "false"))
        column->deprecated = text_equal_any_case(deprecated, "true") ? "true" : deprecated;
    if (yaml_get(slot, "default"))
        column->default_value = yaml_get(slot, "default");
    column->may_be_absent = read_flag(reader, yaml_entry(slot, "mayBeAbsent"), column->may_be_absent);
}

/* Masking too much does less harm than masking too little, so a word that we do not know is sensitive. */
static bool classifies_as_sensitive(Arena *arena, const char *classification) {
    static const char harmless[] = "public internal none open unclassified unrestricted general normal low green "
                                   "internaluse internaluseonly internalonly opendata nonsensitive notsensitive nonpii "
                                   "nopii notpii nonconfidential n/a false";
    Buffer word = {.arena = arena};
    for (const char *at = classification; *at; at++)
        if (!strchr(" _-", *at))
            buffer_add_char(&word, *at);
    return word.length && !words_contain_any_case(harmless, buffer_text(&word));
}

/* "PII", "pii:true", "contains_pii" and "pii.email", but not "pii:false" or "non-pii". */
static bool tags_as_sensitive(Arena *arena, const char *tag) {
    char *words = text_lower(arena, tag);
    for (char *at = words; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = ' ';
    StringList denials = words_split(arena, "false no non not none free");
    LIST_EACH (denial, denials)
        if (words_contain(words, *denial))
            return false;
    return words_contain(words, "pii") || words_contain(words, "sensitive");
}

void sensitivity_read(Reader *reader, Column *column, const YamlNode *map) {
    const char *classification = yaml_get_text(map, "classification"), *pii = yaml_get_text(map, "pii");
    if (classification) {
        column->classification = classification;
        column->sensitive |= classifies_as_sensitive(reader->arena, classification);
    }
    column->sensitive |= pii && !words_contain_any_case("false no off none", pii);
    const YamlNode *tags = yaml_get(map, "tags");
    if (!tags)
        return;
    YamlList items = tags->kind == NODE_TEXT ? (YamlList){&tags, 1, 1} : tags->items;
    LIST_EACH (tag, items) {
        if (!(*tag)->text)
            continue;
        LIST_PUSH(reader->arena, &column->tags, (*tag)->text);
        column->sensitive |= tags_as_sensitive(reader->arena, (*tag)->text);
    }
}

void when_read(Reader *reader, const YamlNode *slot, size_t first) {
    const YamlEntry *entry = yaml_entry(slot, "when");
    const char *condition = read_text(reader, entry);
    RuleList rules = reader->dataset->rules;
    for (size_t index = first; condition && index < rules.count; index++)
        rule_add_filter(reader, rules.items[index], condition);
}
