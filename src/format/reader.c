#include "format/reader.h"

#include "base/decimal.h"
#include "base/pattern.h"
#include "base/words.h"
#include "format/variables.h"

#include <string.h>

enum { SHOWN_CHARACTERS = 60 };

void complain(Reader *reader, Severity severity, const char *code, Span span, const char *help, const char *format,
              ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(reader->arena, format, arguments);
    va_end(arguments);
    reader->rejected |= severity == SEVERITY_ERROR;
    const char *kept_help = text_copy(reader->diagnostics->arena, help);
    diagnose(reader->diagnostics, severity, code, span, "%s", message)->help = kept_help;
}

static const char *describe(Reader *reader, const YamlNode *node) {
    if (!node->text)
        return node->kind == NODE_LIST ? "a list" : "a map";
    if (node->kind == NODE_NULL)
        return "empty";
    return text_format(reader->arena, "\"%s\"", text_shorten(reader->arena, node->text, SHOWN_CHARACTERS));
}

void reject_value(Reader *reader, const YamlEntry *entry, const char *wanted, const char *help) {
    REJECT(reader, "wrong-value", entry->value->span, help, "\"%s\" takes %s, but this is %s", entry->key->text, wanted,
           describe(reader, entry->value));
}

const char *help_nearest(Reader *reader, const char *nearest) {
    return nearest ? text_format(reader->arena, "did you mean \"%s\"?", nearest) : NULL;
}

const char *help_choose(Reader *reader, const char *words, const char *typed) {
    const char *help = help_nearest(reader, words_suggest(reader->arena, words, typed));
    return help ? help : text_format(reader->arena, "use one of %s", text_replace(reader->arena, words, " ", ", "));
}

const YamlEntry *given(const YamlNode *map, const char *key) {
    const YamlEntry *entry = yaml_entry(map, key);
    return entry && entry->value->kind != NODE_NULL ? entry : NULL;
}

static bool has_near_miss(Reader *reader, const YamlNode *map, const char *key) {
    if (!map)
        return false;
    LIST_EACH (entry, map->entries)
        if (!text_equal(entry->key->text, key) && words_suggest(reader->arena, key, entry->key->text))
            return true;
    return false;
}

const YamlEntry *needed(Reader *reader, const YamlNode *map, const char *key, Span span, const char *what) {
    const YamlEntry *entry = given(map, key);
    /* A misspelt key has had its message. */
    if (!entry && !(reader->rejected && has_near_miss(reader, map, key)))
        REJECT(reader, "missing-key", span, NULL, "%s needs \"%s\"", what, key);
    return entry;
}

/* NULL if the value is absent, is not a scalar, or has a variable with no value. */
static const char *scalar_text(Reader *reader, const YamlEntry *entry, const char *wanted) {
    if (!entry || entry->value->kind == NODE_NULL)
        return NULL;
    if (entry->value->text)
        return variables_fill(reader, entry->value);
    reject_value(reader, entry, wanted, NULL);
    return NULL;
}

const char *read_text(Reader *reader, const YamlEntry *entry) {
    const char *text = scalar_text(reader, entry, "text");
    return !text && entry && entry->value->kind == NODE_TEXT ? entry->value->text : text;
}

const char *read_number(Reader *reader, const YamlEntry *entry) {
    const char *text = scalar_text(reader, entry, "a number");
    if (!text || decimal_is_valid(text))
        return text;
    reject_value(reader, entry, "a number", NULL);
    return NULL;
}

OptionalSize read_size(Reader *reader, const YamlEntry *entry) {
    const char *text = read_number(reader, entry);
    Decimal number;
    int64_t value;
    if (!text)
        return (OptionalSize){0};
    if (decimal_parse(&number, text, strlen(text)) && !decimal_scale(&number) && decimal_times(&value, text, 1) &&
        value >= 0 && value <= UINT32_MAX)
        return (OptionalSize){true, (uint32_t)value};
    reject_value(reader, entry, "a whole number from 0 to 4294967295", NULL);
    return (OptionalSize){0};
}

bool read_flag(Reader *reader, const YamlEntry *entry, bool otherwise) {
    const char *text = scalar_text(reader, entry, "true or false");
    if (!text)
        return otherwise;
    bool flag = words_contain_any_case("true yes on", text);
    if (!flag && !words_contain_any_case("false no off", text)) {
        reject_value(reader, entry, "true or false",
                     help_nearest(reader, words_suggest(reader->arena, "true false", text)));
        return otherwise;
    }
    if (!words_contain_any_case("true false", text))
        WARN(reader, "old-spelling", entry->value->span, flag ? "write true" : "write false",
             "\"%s\" is a boolean only in YAML 1.1", text);
    return flag;
}

const char *read_pattern(Reader *reader, const YamlEntry *entry) {
    if (entry && entry->value->kind == NODE_LIST) {
        reject_value(reader, entry, "a pattern", "quote a pattern that starts with [");
        return NULL;
    }
    const char *text = scalar_text(reader, entry, "a pattern");
    Error error;
    if (!text || pattern_is_valid(text, &error))
        return text;
    REJECT(reader, "bad-pattern", entry->value->span, NULL, "the pattern is not valid: %s", error.message);
    return NULL;
}

int read_choice(Reader *reader, const YamlEntry *entry, const char *words, Severity severity) {
    if (!entry || entry->value->kind == NODE_NULL)
        return -1;
    const char *text = entry->value->text ? variables_fill(reader, entry->value) : "";
    if (!text)
        return -1;
    StringList choices = words_split(reader->arena, words);
    for (size_t index = 0; index < choices.count; index++)
        if (text_equal_any_case(choices.items[index], text))
            return (int)index;
    complain(reader, severity, "unknown-value", entry->value->span, help_choose(reader, words, text),
             "\"%s\" cannot be %s", entry->key->text, describe(reader, entry->value));
    return -1;
}

Literal read_literal(Reader *reader, const YamlEntry *entry) {
    static const LiteralKind kinds[] = {[NODE_NULL] = LITERAL_TEXT,
                                        [NODE_BOOLEAN] = LITERAL_BOOLEAN,
                                        [NODE_NUMBER] = LITERAL_NUMBER,
                                        [NODE_TEXT] = LITERAL_TEXT};
    const char *text = scalar_text(reader, entry, "plain values");
    if (!text)
        return (Literal){0};
    return (Literal){entry->value->quoted ? LITERAL_TEXT : kinds[yaml_plain_kind(text)], text, entry->value->span};
}

bool read_literals(LiteralList *out, Reader *reader, const YamlEntry *entry) {
    YamlEntries items = read_list(reader, entry);
    LIST_EACH (item, items) {
        Literal literal = read_literal(reader, item);
        if (literal.text)
            LIST_PUSH(reader->arena, out, literal);
    }
    return entry && entry->value->kind == NODE_LIST;
}

const YamlNode *read_map(Reader *reader, const YamlEntry *entry) {
    if (!entry || entry->value->kind == NODE_NULL)
        return NULL;
    if (entry->value->kind == NODE_MAP)
        return entry->value;
    reject_value(reader, entry, "a map",
                 entry->value->kind == NODE_LIST ? "remove the \"- \" before its keys"
                                                 : "write its keys below it, indented, as \"key: value\"");
    return NULL;
}

YamlEntries read_entries(Reader *reader, const YamlEntry *entry) {
    const YamlNode *map = read_map(reader, entry);
    return map ? map->entries : (YamlEntries){0};
}

YamlEntries read_list(Reader *reader, const YamlEntry *entry) {
    YamlEntries items = {0};
    if (!entry || entry->value->kind == NODE_NULL)
        return items;
    if (entry->value->kind != NODE_LIST)
        reject_value(reader, entry, "a list", "start each item with \"- \", or write [a, b]");
    LIST_EACH (item, entry->value->items)
        LIST_PUSH(reader->arena, &items, (YamlEntry){entry->key, *item});
    return items;
}

YamlEntries read_one_or_more(Reader *reader, const YamlEntry *entry) {
    if (!entry || !entry->value->text || entry->value->kind == NODE_NULL)
        return read_list(reader, entry);
    YamlEntries one = {0};
    LIST_PUSH(reader->arena, &one, *entry);
    return one;
}

YamlList read_maps(Reader *reader, const YamlEntry *entry) {
    YamlList maps = {0};
    YamlEntries items = read_list(reader, entry);
    LIST_EACH (item, items) {
        if (item->value->kind == NODE_MAP)
            LIST_PUSH(reader->arena, &maps, item->value);
        else if (item->value->kind != NODE_NULL)
            reject_value(reader, item, "a list of maps", "write each item as \"- key: value\"");
    }
    return maps;
}

Span map_span(const YamlNode *map) {
    return map->entries.count ? map->entries.items[0].key->span : map->span;
}
