/* An ODCS document: its fundamentals, objects, servers, team and service levels. */
#include "format/odcs.h"

#include "base/decimal.h"
#include "base/words.h"
#include "format/formats.h"
#include "format/keys.h"
#include "format/own_keys.h"
#include "format/servers.h"
#include "format/service_level.h"

#include <ctype.h>
#include <string.h>

enum { NEWEST_MINOR = 2 };

static const KeySet document_keys = {
    "an ODCS contract",
    "schema slaProperties slaDefaultElement servers customProperties",
    "apiVersion kind id name version status tenant tags dataProduct description domain context support price team "
    "roles authoritativeDefinitions contractCreatedTs",
    (const Slip[]){{"models dataset datasets tables", "ODCS 3 lists its objects under \"schema\""},
                   {"quality", "put it on an object or a property under \"schema\""},
                   {"servicelevels sla", "ODCS lists service levels under \"slaProperties\""},
                   {"onFailure additionalColumns", "put it under \"customProperties\""},
                   {0}},
};

static const KeySet object_keys = {
    "an object",
    "name physicalName properties quality relationships customProperties",
    "id logicalType physicalType description businessName dataGranularityDescription authoritativeDefinitions tags "
    "deprecated synonyms context",
    (const Slip[]){{"columns fields", "ODCS lists columns under \"properties\""},
                   {"primaryKey", "set \"primaryKey: true\" on each property of the key"},
                   {"checks tests", "ODCS lists rules under \"quality\""},
                   {"additionalColumns additionalFields", "put \"additionalColumns\" under \"customProperties\""},
                   {0}},
};

static const KeySet level_keys = {
    "a service level",
    "property value unit element",
    "id valueExt driver description scheduler schedule customProperties authoritativeDefinitions",
    NULL,
};

void odcs_note_feature(Odcs *odcs, int since_minor, Span span, const char *feature) {
    if (odcs->minor < since_minor)
        WARN(odcs->reader, "version-mismatch", span,
             text_format(odcs->reader->arena, "declare \"apiVersion: v3.%d.0\"", since_minor),
             "%s came with ODCS 3.%d, but the contract declares 3.%d", feature, since_minor, odcs->minor);
}

static int read_minor_version(Reader *reader, const YamlNode *root) {
    const char *version = yaml_get_text(root, "apiVersion");
    reader->contract->format_version = version;
    if (!version)
        return NEWEST_MINOR;
    const char *digits = version + (*version == 'v');
    bool is_three = text_starts_with(digits, "3.") && isdigit((unsigned char)digits[2]);
    if (is_three && digits[2] - '0' <= NEWEST_MINOR && !isdigit((unsigned char)digits[3]))
        return digits[2] - '0';
    complain(reader, is_three ? SEVERITY_WARNING : SEVERITY_ERROR, "unknown-version",
             yaml_get(root, "apiVersion")->span, "Troth reads v3.0.0 to v3.2.0", "ODCS version \"%s\" is not known",
             version);
    return NEWEST_MINOR;
}

static void read_object(Odcs *odcs, const YamlNode *node) {
    Reader *reader = odcs->reader;
    keys_check(reader, node, &object_keys);
    const YamlEntry *name = needed(reader, node, "name", map_span(node), "an object");
    const char *text = read_text(reader, name);
    Dataset *dataset = dataset_add(reader, text ? text : "unnamed", text ? name->key->span : map_span(node), node);
    const char *physical_name = read_text(reader, yaml_entry(node, "physicalName"));
    dataset->physical_name = physical_name ? physical_name : dataset->name;
    odcs->primary_key = (KeyMembers){0};
    odcs_read_properties(odcs, NULL, yaml_entry(node, "properties"));
    primary_key_add(reader, odcs->primary_key, node);
    quality_read(reader, NULL, yaml_entry(node, "quality"), &odcs->quality);
    const YamlNode *slot = custom_properties_read(reader, node);
    extensions_keep(reader, &dataset->extensions, slot);
    extra_columns_read(reader, slot, "additionalColumns");
}

static void read_objects(Odcs *odcs, const YamlNode *root) {
    Reader *reader = odcs->reader;
    YamlList objects = read_maps(reader, yaml_entry(root, "schema"));
    LIST_EACH (object, objects)
        read_object(odcs, *object);
    LIST_EACH (dataset, reader->contract->datasets) {
        reader->dataset = *dataset;
        odcs_read_relationships(odcs, NULL, yaml_entry((*dataset)->node, "relationships"));
    }
}

static RuleKind level_kind(Reader *reader, const YamlEntry *entry, const char *property) {
    static const struct {
        const char *names;
        RuleKind kind;
    } measurable[] = {{"freshness latency ly", RULE_FRESHNESS},
                      {"retention re", RULE_RETENTION},
                      {"timeOfAvailability", RULE_DEADLINE}};
    for (size_t index = 0; index < COUNT_OF(measurable); index++)
        if (words_contain_any_case(measurable[index].names, property))
            return measurable[index].kind;
    const char *nearest = words_suggest(reader->arena, "freshness latency retention timeOfAvailability", property);
    if (nearest)
        WARN(reader, "unknown-value", entry->value->span, help_nearest(reader, nearest),
             "service level \"%s\" is not known, and is not checked", property);
    return RULE_PROSE;
}

static void read_service_level(Reader *reader, const YamlNode *node, const YamlEntry *default_element) {
    keys_check(reader, node, &level_keys);
    const YamlEntry *property = needed(reader, node, "property", map_span(node), "a service level");
    ServiceLevel level = {.property = read_text(reader, property), .value = yaml_get_text(node, "value")};
    if (!level.property)
        return;
    level.span = property->key->span;
    level.unit = yaml_get_text(node, "unit");
    level.element = yaml_get_text(node, "element");
    RuleKind kind = level_kind(reader, property, level.property);
    const YamlEntry *element = given(node, "element") ? given(node, "element") : default_element;
    if (kind != RULE_PROSE && element) {
        level.value = read_text(reader, yaml_entry(node, "value"));
        level.unit = read_text(reader, yaml_entry(node, "unit"));
        level.element = odcs_element_by_name(reader, read_text(reader, element));
        if (!level.unit && kind != RULE_DEADLINE && level.value && decimal_is_valid(level.value))
            level.unit = "d";
    }
    service_level_add(reader, level, kind, node);
}

static void take_owner(Contract *contract, const YamlNode *holder, const char *key) {
    if (contract->owner || !yaml_get_text(holder, key))
        return;
    contract->owner = yaml_get_text(holder, key);
    contract->owner_span = yaml_get(holder, key)->span;
}

/* The team's name, or else a serving member whose role is an owner's. Before 3.1 a team was a bare list of members. */
static void read_owner(Contract *contract, const YamlNode *team) {
    take_owner(contract, team, "name");
    const YamlNode *members = yaml_is(team, NODE_MAP) ? yaml_get(team, "members") : team;
    if (!members)
        return;
    LIST_EACH (member, members->items) {
        const char *role = yaml_get_text(*member, "role");
        if (role && strcasestr(role, "owner") && !given(*member, "dateOut")) {
            take_owner(contract, *member, "username");
            take_owner(contract, *member, "name");
        }
    }
}

static void read_fundamentals(Reader *reader, const YamlNode *root) {
    Contract *contract = reader->contract;
    contract->id = yaml_get_text(root, "id");
    contract->name = yaml_get_text(root, "name");
    contract->version = yaml_get_text(root, "version");
    contract->status = yaml_get_text(root, "status");
    contract->domain = yaml_get_text(root, "domain");
    const char *purpose = yaml_get_text(yaml_get(root, "description"), "purpose");
    contract->description = purpose ? purpose : yaml_get_text(root, "description");
    read_choice(reader, yaml_entry(root, "kind"), "DataContract", SEVERITY_ERROR);
    read_owner(contract, yaml_get(root, "team"));
    YamlList servers = read_maps(reader, yaml_entry(root, "servers"));
    LIST_EACH (server, servers) {
        keys_expect(reader, *server, "server", "the server");
        const char *name = yaml_get_text(*server, "server");
        server_add(reader, name ? name : text_format(reader->arena, "server%zu", contract->servers.count + 1),
                   map_span(*server), *server);
    }
}

static void read_document(Reader *reader, const YamlNode *root) {
    Odcs odcs = {.reader = reader, .minor = read_minor_version(reader, root)};
    odcs.quality.closed = odcs.minor > 0;
    reader->closed = true;
    reader->variable_syntax = odcs.minor >= 2 ? VARIABLES_ODCS : VARIABLES_OPTIONAL;
    keys_check(reader, root, &document_keys);
    keys_expect(reader, root, odcs.minor >= 2 ? "apiVersion kind id version" : "apiVersion kind id version status",
                "the contract");
    read_fundamentals(reader, root);
    read_objects(&odcs, root);
    YamlList levels = read_maps(reader, yaml_entry(root, "slaProperties"));
    LIST_EACH (level, levels)
        read_service_level(reader, *level, given(root, "slaDefaultElement"));
    const YamlNode *slot = custom_properties_read(reader, root);
    extensions_keep(reader, &reader->contract->extensions, slot);
    own_keys_read_contract(reader, slot);
}

static bool recognise(const YamlNode *root) {
    const char *version = yaml_get_text(root, "apiVersion");
    if (text_equal_any_case(yaml_get_text(root, "kind"), "DataContract"))
        return true;
    return yaml_is(yaml_get(root, "schema"), NODE_LIST) && version &&
           text_starts_with(version + (*version == 'v'), "3.");
}

const Format odcs_format = {"odcs", "give \"team\" a \"name\", or a member with \"role: owner\"", recognise,
                            read_document};
