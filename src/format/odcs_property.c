/* ODCS properties, at any depth. */
#include "format/odcs.h"

#include "base/words.h"
#include "format/column_type.h"
#include "format/constraints.h"
#include "format/keys.h"
#include "format/own_keys.h"

static const char logical_types[] = "string integer number boolean date timestamp time object array map vector";
static const char values_help[] =
    "in ODCS 3.1, write a quality rule with \"metric: invalidValues\", \"arguments: {validValues: [...]}\" and "
    "\"mustBe: 0\"; from 3.2, \"enum: [{value: ...}]\" on the property";

static const KeySet property_keys = {
    "a property",
    "name physicalName logicalType physicalType logicalTypeOptions required unique primaryKey properties items map "
    "enum quality relationships classification customProperties",
    "id description businessName primaryKeyPosition partitioned partitionKeyPosition encryptedName examples tags "
    "transformSourceObjects transformLogic transformDescription criticalDataElement authoritativeDefinitions "
    "deprecated synonyms semanticType",
    (const Slip[]){{SCALAR_OPTION_KEYS " " NESTED_OPTION_KEYS " defaultTimezone dimensions",
                    "put it under \"logicalTypeOptions\""},
                   {"min max", "write \"minimum\" or \"maximum\" under \"logicalTypeOptions\""},
                   {"type dataType data_type", "write \"logicalType\", or \"physicalType\" for a database's type"},
                   {"nullable isNullable notNull not_null optional", "write \"required: true\" or \"required: false\""},
                   {"primary isPrimaryKey", "write \"primaryKey\""},
                   {"isUnique", "write \"unique\""},
                   {"values validValues valid_values allowedValues", values_help},
                   {"fields columns", "ODCS lists nested fields under \"properties\""},
                   {"references foreignKey", "write \"relationships: [{to: object.property}]\""},
                   {"checks tests", "ODCS lists rules under \"quality\""},
                   {"pii", "write \"classification: pii\""},
                   {"when mayBeAbsent", "put it under \"customProperties\""},
                   {0}},
};

static const KeySet option_keys = {
    "logicalTypeOptions",
    SCALAR_OPTION_KEYS " " NESTED_OPTION_KEYS " required dimensions normalized defaultTimezone",
    "timezone elementType distanceMetric embeddingModel embeddingModelVersion",
    (const Slip[]){{"enum values validValues allowedValues", values_help},
                   {"min max", "write \"minimum\" or \"maximum\""},
                   {"length", "write \"minLength\" and \"maxLength\""},
                   {"regex", "write \"pattern\""},
                   {"precision scale", "give them in the physical type, as in \"physicalType: decimal(12,2)\""},
                   {0}},
};

static void read_property(Odcs *odcs, Column *parent, ColumnRole role, const YamlNode *node);

static void read_type(Odcs *odcs, Column *column, const YamlNode *node) {
    Reader *reader = odcs->reader;
    const YamlEntry *logical = given(node, "logicalType");
    Type type = type_read_logical(reader, logical, given(node, "physicalType"), logical_types, column->span);
    if (words_contain("timestamp time map vector", type.declared))
        odcs_note_feature(odcs, type_is_temporal(type.kind) ? 1 : 2, logical->value->span,
                          text_format(reader->arena, "logicalType \"%s\"", type.declared));
    if (given(node, "properties"))
        type_assume(&type, TYPE_OBJECT);
    if (given(node, "items"))
        type_assume(&type, TYPE_ARRAY);
    if (given(node, "map"))
        type_assume(&type, TYPE_MAP);
    if (column->type.kind == TYPE_UNDECLARED)
        column->type = type;
    else if (type.kind != TYPE_UNDECLARED && type.kind != column->type.kind)
        REJECT(reader, "conflicting-keys", type.span, NULL, "column \"%s\" is declared as both %s and %s", column->path,
               type_kind_name(column->type.kind), type_kind_name(type.kind));
}

/* ODCS 3.0 has one type for dates and timestamps; only the physical type or the format can tell which is meant. */
static void widen_old_date(const Odcs *odcs, Type *type, const YamlNode *options) {
    if (odcs->minor == 0 && type->kind == TYPE_DATE && type->declared && !given(options, "format") &&
        !(type->physical && type->physical_kind == TYPE_DATE)) {
        type->kind = TYPE_TIMESTAMP;
        type->date_or_timestamp = true;
    }
}

static void read_enum(Odcs *odcs, Column *column, const YamlEntry *entry) {
    static const KeySet keys = {"an enum value", "value",
                                "label id description customProperties authoritativeDefinitions tags", NULL};
    Reader *reader = odcs->reader;
    YamlEntries items = read_list(reader, entry);
    if (!items.count)
        return;
    bool bare = items.items[0].value->kind != NODE_MAP;
    if (bare && odcs->minor < 2) {
        REJECT(reader, "unknown-key", entry->key->span, values_help, "ODCS 3.%d has no \"enum\"", odcs->minor);
        return;
    }
    odcs_note_feature(odcs, 2, entry->key->span, "\"enum\"");
    if (bare)
        WARN(reader, "wrong-value", entry->key->span, "write each as \"- value: ...\"",
             "the items of \"enum\" should be maps");
    Constraint constraint = {.kind = CONSTRAINT_VALUES, .span = entry->key->span};
    LIST_EACH (item, items) {
        const YamlEntry *value = item;
        if (item->value->kind == NODE_MAP) {
            keys_check(reader, item->value, &keys);
            if (!(value = yaml_entry(item->value, "value")))
                needed(reader, item->value, "value", map_span(item->value), "an enum value");
        }
        Literal literal = read_literal(reader, value);
        if (literal.text)
            LIST_PUSH(reader->arena, &constraint.values, literal);
    }
    constraint_add(reader, column, constraint);
}

static void read_zone(Reader *reader, Column *column, const YamlNode *options) {
    column->type.default_zone = read_text(reader, yaml_entry(options, "defaultTimezone"));
    if (words_contain_any_case("UTC Etc/UTC Z", column->type.default_zone))
        column->type.default_zone = NULL;
    const YamlEntry *zoned = yaml_entry(options, "timezone");
    if (read_flag(reader, zoned, false))
        rule_skip(rule_add(reader, RULE_PROSE, column, zoned->key->span, column->node), RULE_PROSE, "timezone",
                  "that each value carries a zone is not enforced");
}

static void read_required_fields(Reader *reader, Column *column, const YamlEntry *entry) {
    if (entry && entry->value->kind == NODE_BOOLEAN) {
        reject_value(reader, entry, "a list of field names here", "put \"required: true\" on the property itself");
        return;
    }
    YamlEntries names = read_list(reader, entry);
    if (!entry || !names.count)
        return;
    type_assume(&column->type, TYPE_OBJECT);
    Constraint constraint = {.kind = CONSTRAINT_REQUIRED_PROPERTIES, .span = entry->key->span};
    LIST_EACH (item, names) {
        const char *name = read_text(reader, item);
        if (name)
            LIST_PUSH(reader->arena, &constraint.fields, field_named(reader, column, name, item->value->span));
    }
    constraint_add(reader, column, constraint);
}

static void add_vector_items(Reader *reader, Column *vector, const YamlNode *options) {
    if (!text_equal(vector->type.declared, "vector") || vector->items)
        return;
    Column *items = column_add(reader, vector, ROLE_ITEMS, NULL, vector->type.span, vector->node);
    const YamlEntry *element = given(options, "elementType");
    const char *name = read_text(reader, element);
    items->description = NULL;
    items->type.kind = items->type.physical_kind = TYPE_NUMBER;
    if (words_contain("int8 uint8", name)) {
        items->type.kind = TYPE_INTEGER;
        format_read(reader, items, element);
    }
}

static void read_parts(Odcs *odcs, Column *column, const YamlNode *node, const YamlNode *options) {
    static const KeySet map_keys = {"a map", "key value", NULL, NULL};
    Reader *reader = odcs->reader;
    odcs_read_properties(odcs, column, yaml_entry(node, "properties"));
    read_property(odcs, column, ROLE_ITEMS, read_map(reader, yaml_entry(node, "items")));
    const YamlNode *map = read_map(reader, yaml_entry(node, "map"));
    keys_check(reader, map, &map_keys);
    read_property(odcs, column, ROLE_KEYS, read_map(reader, yaml_entry(map, "key")));
    read_property(odcs, column, ROLE_VALUES, read_map(reader, yaml_entry(map, "value")));
    add_vector_items(reader, column, options);
}

static void read_key_membership(Odcs *odcs, Column *column, const YamlNode *node) {
    const YamlEntry *entry = yaml_entry(node, "primaryKey"), *position = given(node, "primaryKeyPosition");
    if (!read_flag(odcs->reader, entry, false))
        return;
    /* The standard's default position is -1. */
    bool placed = position && position->value->text && position->value->text[0] != '-';
    OptionalSize place = read_size(odcs->reader, placed ? position : NULL);
    LIST_PUSH(odcs->reader->arena, &odcs->primary_key,
              (KeyMember){column, entry->key->span, place.set ? place.value : UINT32_MAX});
}

/* Without `enum`, which has been reported as out of place. */
static const YamlNode *read_options(Reader *reader, const YamlNode *node) {
    const YamlNode *options = read_map(reader, yaml_entry(node, "logicalTypeOptions"));
    if (keys_check(reader, options, &option_keys))
        return options;
    YamlNode *known = NEW(reader->arena, YamlNode);
    LIST_EACH (entry, options->entries)
        if (!text_equal(entry->key->text, "enum"))
            yaml_map_add(reader->arena, known, *entry);
    return known;
}

static void read_column(Odcs *odcs, Column *column, const YamlNode *node) {
    Reader *reader = odcs->reader;
    const YamlNode *options = read_options(reader, node), *slot = custom_properties_read(reader, node);
    read_type(odcs, column, node);
    widen_old_date(odcs, &column->type, options);
    sensitivity_read(reader, column, node);
    sensitivity_read(reader, column, slot);
    extensions_keep(reader, &column->extensions, slot);
    if (read_flag(reader, yaml_entry(node, "deprecated"), false))
        column->deprecated = "true";
    own_keys_read_column(reader, column, slot);
    read_key_membership(odcs, column, node);

    size_t first_rule = reader->dataset->rules.count;
    required_and_unique_read(reader, column, node);
    constraints_read(reader, column, options, json_schema_constraints);
    read_zone(reader, column, options);
    read_required_fields(reader, column, yaml_entry(options, "required"));
    read_enum(odcs, column, yaml_entry(node, "enum"));
    odcs_read_relationships(odcs, column, yaml_entry(node, "relationships"));
    when_read(reader, slot, first_rule);
    quality_read(reader, column, yaml_entry(node, "quality"), &odcs->quality);
    read_parts(odcs, column, node, options);
}

static void read_property(Odcs *odcs, Column *parent, ColumnRole role, const YamlNode *node) {
    Reader *reader = odcs->reader;
    if (!node)
        return;
    keys_check(reader, node, &property_keys);
    const YamlEntry *name = role == ROLE_FIELD ? needed(reader, node, "name", map_span(node), "a property") : NULL;
    const char *text = read_text(reader, name);
    Span span = name ? name->key->span : map_span(node);
    /* One with no name is still read, for the other problems that it may have. */
    if (!text && role == ROLE_FIELD)
        text = text_format(reader->arena, "(line %u, column %u)", span.line, span.column);
    Column *column = column_add(reader, parent, role, text, span, node);
    const char *physical_name = read_text(reader, yaml_entry(node, "physicalName"));
    if (physical_name && *physical_name)
        column->physical_name = physical_name;
    read_column(odcs, column, node);
}

void odcs_read_properties(Odcs *odcs, Column *parent, const YamlEntry *list) {
    YamlList properties = read_maps(odcs->reader, list);
    LIST_EACH (property, properties)
        read_property(odcs, parent, ROLE_FIELD, *property);
}
