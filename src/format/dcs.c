/* A document in the Data Contract Specification, 0.9 to 1.2: its info, models, servers and service levels. */
#include "base/words.h"
#include "format/dcs_field.h"
#include "format/formats.h"
#include "format/keys.h"
#include "format/own_keys.h"
#include "format/servers.h"
#include "format/service_level.h"

#include <string.h>

static const KeySet document_keys = {
    "a DCS contract",
    "models definitions servicelevels servers quality",
    "dataContractSpecification id info terms schema examples links tags config",
    NULL,
};

static const KeySet model_keys = {
    "a model",
    "fields primaryKey quality additionalFields additionalColumns",
    "type title description examples config namespace tags links",
    (const Slip[]){{"columns properties", "DCS lists columns under \"fields\""}, {0}},
};

static const KeySet levels_keys = {"servicelevels", "freshness retention latency",
                                   "availability frequency support backup", NULL};

/* The service levels that data can show, and the keys that give their limit and their column. */
static const struct Measurable {
    const char *name, *limit_key, *column_key;
    RuleKind kind;
    KeySet keys;
} measurable[] = {
    {"freshness",
     "threshold",
     "timestampField",
     RULE_FRESHNESS,
     {"freshness", "threshold timestampField", "description", NULL}},
    {"retention",
     "period",
     "timestampField",
     RULE_RETENTION,
     {"retention", "period timestampField unlimited", "description", NULL}},
    {"latency",
     "threshold",
     "sourceTimestampField",
     RULE_LATENCY,
     {"latency", "threshold sourceTimestampField processedTimestampField", "description", NULL}},
};

static void read_version(Reader *reader, const YamlNode *root) {
    const char *version = yaml_get_text(root, "dataContractSpecification");
    reader->contract->format_version = version;
    if (version && !words_contain("0.9 1.0 1.1 1.2", text_slice(reader->arena, version, strnlen(version, 3))))
        WARN(reader, "unknown-version", yaml_get(root, "dataContractSpecification")->span, "Troth reads 0.9 to 1.2",
             "DCS version \"%s\" is not known", version);
}

/* The model's own list stands in for what its fields say. */
static void read_primary_key(Dcs *dcs, const YamlNode *model) {
    const YamlEntry *entry = given(model, "primaryKey");
    ColumnList columns = read_columns(dcs->reader, entry);
    if (columns.count)
        dcs->primary_key = (KeyMembers){0};
    LIST_EACH (column, columns)
        LIST_PUSH(dcs->reader->arena, &dcs->primary_key, (KeyMember){.column = *column, .span = entry->key->span});
    primary_key_add(dcs->reader, dcs->primary_key, model);
}

static void read_model(Dcs *dcs, const YamlEntry *entry) {
    Reader *reader = dcs->reader;
    const YamlNode *model = read_map(reader, entry), *config = read_map(reader, yaml_entry(model, "config"));
    Dataset *dataset = dataset_add(reader, entry->key->text, entry->key->span, entry->value);
    keys_check(reader, model, &model_keys);
    dcs->primary_key = (KeyMembers){0};
    dcs_read_fields(dcs, NULL, yaml_entry(model, "fields"));
    read_primary_key(dcs, model);
    quality_read(reader, NULL, yaml_entry(model, "quality"), &dcs->quality);
    extensions_keep(reader, &dataset->extensions, config);
    extra_columns_read(reader, model, "additionalFields");
    extra_columns_read(reader, model, "additionalColumns");
    extra_columns_read(reader, config, "additionalColumns");
}

static void read_measurable(Reader *reader, ServiceLevel level, const YamlNode *node, const struct Measurable *kind) {
    keys_check(reader, node, &kind->keys);
    level.value = read_text(reader, yaml_entry(node, kind->limit_key));
    level.element = read_text(reader, yaml_entry(node, kind->column_key));
    if (level.value)
        level.span = yaml_entry(node, kind->limit_key)->key->span;
    if (read_flag(reader, yaml_entry(node, "unlimited"), false))
        level.value = NULL;
    if (kind->kind == RULE_LATENCY)
        latency_add(reader, level, read_text(reader, yaml_entry(node, "processedTimestampField")), node);
    else
        service_level_add(reader, level, kind->kind, node);
}

static void read_service_level(Reader *reader, const YamlEntry *entry) {
    static const char *const value_keys[] = {"percentage", "interval", "cron", "time", "type"};
    ServiceLevel level = {.property = entry->key->text, .span = entry->key->span};
    for (size_t index = 0; index < COUNT_OF(measurable); index++) {
        if (text_equal(measurable[index].name, level.property)) {
            read_measurable(reader, level, read_map(reader, entry), &measurable[index]);
            return;
        }
    }
    for (size_t index = 0; !level.value && index < COUNT_OF(value_keys); index++)
        level.value = yaml_get_text(entry->value, value_keys[index]);
    service_level_add(reader, level, RULE_PROSE, entry->value);
}

/* Before 1.1, a contract could hold a schema and checks in another tool's language. */
static void skip_foreign_part(Reader *reader, const YamlNode *root, const char *key) {
    const YamlEntry *entry = given(root, key);
    if (!entry)
        return;
    const char *language = yaml_get_text(entry->value, "type");
    reader->dataset = NULL;
    rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, NULL, entry->key->span, entry->value), key,
                       text_format(reader->arena, "the top-level \"%s\" is written in %s", key,
                                   language ? language : "another tool's language"),
                       "rule-skipped", entry->key->span, "state it under \"models\"");
}

static void read_info(Reader *reader, const YamlNode *root, const YamlNode *info) {
    Contract *contract = reader->contract;
    keys_expect(reader, root, "dataContractSpecification id info", "the contract");
    keys_expect(reader, info, "title version", "\"info\"");
    contract->id = yaml_get_text(root, "id");
    contract->name = yaml_get_text(info, "title");
    contract->status = yaml_get_text(info, "status");
    contract->description = yaml_get_text(info, "description");
    contract->deprecation_notice = yaml_get_text(yaml_get(root, "terms"), "noticePeriod");
    if (!info)
        return;
    YamlNode *extra = NEW(reader->arena, YamlNode);
    LIST_EACH (entry, info->entries)
        if (!words_contain("title version status description owner contact", entry->key->text))
            yaml_map_add(reader->arena, extra, *entry);
    extensions_keep(reader, &contract->extensions, extra);
}

static void read_document(Reader *reader, const YamlNode *root) {
    Dcs dcs = {.reader = reader, .quality = {.between_includes_ends = true, .older_operators = true}};
    const YamlNode *info = read_map(reader, yaml_entry(root, "info"));
    read_version(reader, root);
    keys_check(reader, root, &document_keys);
    read_info(reader, root, info);
    YamlEntries servers = read_entries(reader, yaml_entry(root, "servers"));
    LIST_EACH (server, servers)
        if (read_map(reader, server))
            server_add(reader, server->key->text, server->key->span, server->value);
    YamlEntries models = read_entries(reader, yaml_entry(root, "models"));
    LIST_EACH (model, models)
        read_model(&dcs, model);
    YamlEntries levels = read_entries(reader, yaml_entry(root, "servicelevels"));
    keys_check(reader, yaml_get(root, "servicelevels"), &levels_keys);
    LIST_EACH (level, levels)
        read_service_level(reader, level);
    if (!models.count)
        skip_foreign_part(reader, root, "schema");
    skip_foreign_part(reader, root, "quality");
    own_keys_read_contract(reader, info);
    extensions_keep(reader, &reader->contract->extensions, yaml_get(root, "config"));
    own_keys_read_contract(reader, yaml_get(root, "config"));
}

static bool recognise(const YamlNode *root) {
    return yaml_entry(root, "dataContractSpecification") ||
           (yaml_is(yaml_get(root, "models"), NODE_MAP) && yaml_is(yaml_get(root, "info"), NODE_MAP));
}

const Format dcs_format = {"dcs", "add \"owner\" under \"info\"", recognise, read_document};
