#include "format/dcs_field.h"

#include "base/suggest.h"
#include "format/column_type.h"
#include "format/constraints.h"
#include "format/documents.h"
#include "format/keys.h"
#include "format/own_keys.h"

#include <string.h>

/* Definitions that use each other can multiply, as aliases can. */
enum { EXPANSION_BUDGET = 300 * 1000 };

static const char field_types[] = "string text varchar int integer long bigint number decimal numeric float double "
                                  "boolean timestamp timestamp_tz timestamp_ntz date time object record struct array "
                                  "map bytes variant json null";

static const KeySet field_keys = {
    "a field",
    "type required unique primaryKey primary references enum precision scale fields items quality $ref "
    "classification " SCALAR_OPTION_KEYS " " NESTED_OPTION_KEYS " " OWN_COLUMN_RULE_KEYS,
    "keys values description title name domain example examples pii tags links lineage config "
    "default " OWN_COLUMN_OTHER_KEYS,
    (const Slip[]){{"nullable notNull not_null optional", "write \"required: true\" or \"required: false\""},
                   {"min max", "write \"minimum\" or \"maximum\""},
                   {"regex", "write \"pattern\""},
                   {"validValues valid_values allowedValues", "write \"enum\""},
                   {"properties", "DCS lists nested fields under \"fields\""},
                   {"logicalType logicalTypeOptions", "DCS has \"type\", and its options stand on the field"},
                   {0}},
};

/* A field with the keys of the definitions that it refers to. Its own keys win. */
typedef struct Resolved {
    YamlNode *node;
    const YamlEntry *unreached; /* A `$ref` that leads out of reach, for `reason`. */
    const char *reason;
} Resolved;

static void reject_dangling(Reader *reader, const YamlEntry *reference, const YamlNode *holder, const char *step) {
    StringList names = {0};
    LIST_EACH (entry, holder->entries)
        LIST_PUSH(reader->arena, &names, entry->key->text);
    REJECT(reader, "dangling-reference", reference->value->span,
           help_nearest(reader, suggest(step, names.items, names.count)), "\"%s\" leads nowhere: there is no \"%s\"",
           reference->value->text, step);
}

static const YamlNode *follow_pointer(Reader *reader, const YamlEntry *reference, const YamlNode *node,
                                      const char *at) {
    while (*(at += *at == '/')) {
        size_t length = strcspn(at, "/");
        const char *escaped = text_slice(reader->arena, at, length);
        const char *step = text_replace(reader->arena, text_replace(reader->arena, escaped, "~1", "/"), "~0", "~");
        if (!yaml_get(node, step)) {
            reject_dangling(reader, reference, node, step);
            return NULL;
        }
        node = yaml_get(node, step);
        at += length;
    }
    return read_map(reader, &(YamlEntry){reference->key, node});
}

static const YamlNode *follow(Reader *reader, Resolved *resolved, const YamlEntry *reference) {
    const char *text = read_text(reader, reference);
    if (!text)
        return NULL;
    size_t length = strcspn(text, "#");
    const YamlNode *root =
        document_open(reader, reference->value->span.file, text_slice(reader->arena, text, length), &resolved->reason);
    if (root)
        return follow_pointer(reader, reference, root, text + length + (text[length] == '#'));
    resolved->unreached = reference;
    return NULL;
}

static bool may_expand(Dcs *dcs, const YamlNode *definition, const YamlEntry *reference) {
    LIST_EACH (outer, dcs->expanding) {
        if (*outer == definition) {
            REJECT(dcs->reader, "circular-reference", reference->value->span, NULL, "\"%s\" leads back to itself",
                   reference->value->text);
            return false;
        }
    }
    if (dcs->expanded > EXPANSION_BUDGET)
        return false;
    if (dcs->expanding.count < YAML_DEPTH_LIMIT)
        return true;
    REJECT(dcs->reader, "too-large", reference->value->span, NULL, "references are nested more than %d deep",
           YAML_DEPTH_LIMIT);
    return false;
}

/* False once the budget is spent, which is reported once. */
static bool charge(Dcs *dcs, const YamlNode *field, Span span) {
    if (!dcs->expanding.count)
        return true;
    if (dcs->expanded > EXPANSION_BUDGET)
        return false;
    dcs->expanded++;
    LIST_EACH (entry, field->entries)
        dcs->expanded += 1 + entry->value->items.count;
    if (dcs->expanded > EXPANSION_BUDGET)
        REJECT(dcs->reader, "too-large", span, "use fewer references inside definitions",
               "references expand to more than %s values", text_grouped(dcs->reader->arena, EXPANSION_BUDGET));
    return dcs->expanded <= EXPANSION_BUDGET;
}

/* Leaves the definitions that it used in `dcs->expanding`. */
static Resolved resolve(Dcs *dcs, const YamlNode *field, Span span) {
    Reader *reader = dcs->reader;
    Resolved resolved = {.node = NEW(reader->arena, YamlNode)};
    *resolved.node = (YamlNode){.kind = NODE_MAP, .span = field ? field->span : span};
    for (const YamlNode *layer = field; layer;) {
        keys_check(reader, layer, &field_keys);
        LIST_EACH (entry, layer->entries)
            yaml_map_add(reader->arena, resolved.node, *entry);
        const YamlEntry *reference = given(layer, "$ref");
        layer = reference ? follow(reader, &resolved, reference) : NULL;
        if (!layer || !may_expand(dcs, layer, reference))
            break;
        LIST_PUSH(reader->arena, &dcs->expanding, layer);
    }
    return resolved;
}

static void read_type(Reader *reader, Column *column, const YamlNode *node) {
    const YamlEntry *name = given(node, "type");
    Type *type = &column->type;
    *type = type_read_logical(reader, name, NULL, field_types, column->span);
    if (given(node, "fields"))
        type_assume(type, TYPE_OBJECT);
    if (given(node, "items"))
        type_assume(type, TYPE_ARRAY);
    if (given(node, "keys") || yaml_is(yaml_get(node, "values"), NODE_MAP))
        type_assume(type, TYPE_MAP);
    if (given(node, "precision") || given(node, "scale"))
        type_assume(type, TYPE_NUMBER);
    if (type_is_numeric(type->kind)) {
        type_read_size(reader, &type->precision, given(node, "precision"));
        type_read_size(reader, &type->scale, given(node, "scale"));
    }
}

static void read_reference(Reader *reader, Column *column, const YamlEntry *entry) {
    const char *text = read_text(reader, entry);
    if (!text)
        return;
    const YamlNode *models = yaml_get(reader->contract->node, "models");
    const char *split = strchr(text, '.');
    for (const char *dot = split; dot; dot = strchr(dot + 1, '.'))
        if (yaml_entry(models, text_slice(reader->arena, text, dot - text)))
            split = dot;
    Constraint constraint = {.kind = CONSTRAINT_REFERENCE, .span = entry->key->span};
    if (split) {
        constraint.reference.dataset = text_slice(reader->arena, text, split - text);
        LIST_PUSH(reader->arena, &constraint.reference.columns, split + 1);
    }
    Rule *rule = rule_add_constraint(reader, column, constraint, column->node);
    if (!split)
        rule_skip_and_warn(reader, rule, "reference", text_format(reader->arena, "\"%s\" names no field", text),
                           "dangling-reference", entry->value->span, "write it as model.field");
}

static void read_rules(Dcs *dcs, Column *column, const YamlNode *node, const YamlNode *config) {
    Reader *reader = dcs->reader;
    size_t first_rule = reader->dataset->rules.count;
    required_and_unique_read(reader, column, node);
    constraints_read(reader, column, node, json_schema_constraints);
    read_reference(reader, column, yaml_entry(node, "references"));
    when_read(reader, node, first_rule);
    when_read(reader, config, first_rule);
    quality_read(reader, column, yaml_entry(node, "quality"), &dcs->quality);
    const YamlEntry *key = given(node, given(node, "primaryKey") ? "primaryKey" : "primary");
    if (read_flag(reader, key, false))
        LIST_PUSH(reader->arena, &dcs->primary_key, (KeyMember){.column = column, .span = key->key->span});
}

static void read_field(Dcs *dcs, Column *parent, ColumnRole role, const YamlEntry *entry);

static void read_column(Dcs *dcs, Column *column, const Resolved *resolved) {
    Reader *reader = dcs->reader;
    const YamlNode *node = resolved->node, *config = read_map(reader, yaml_entry(node, "config"));
    read_type(reader, column, node);
    sensitivity_read(reader, column, node);
    extensions_keep(reader, &column->extensions, config);
    own_keys_read_column(reader, column, node);
    own_keys_read_column(reader, column, config);
    if (resolved->unreached)
        rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, column, resolved->unreached->key->span, node),
                           "definition", resolved->reason, "dangling-reference", resolved->unreached->value->span,
                           NULL);
    read_rules(dcs, column, node, config);
    dcs_read_fields(dcs, column, yaml_entry(node, "fields"));
    read_field(dcs, column, ROLE_ITEMS, given(node, "items"));
    read_field(dcs, column, ROLE_KEYS, given(node, "keys"));
    const YamlEntry *values = given(node, "values");
    if (values && values->value->kind == NODE_LIST)
        reject_value(reader, values, "the field that a map holds", "list allowed values under \"enum\"");
    else
        read_field(dcs, column, ROLE_VALUES, values);
}

static size_t depth_of(const Column *column) {
    return column ? 1 + depth_of(column->parent) : 0;
}

static void read_field(Dcs *dcs, Column *parent, ColumnRole role, const YamlEntry *entry) {
    Reader *reader = dcs->reader;
    if (!entry)
        return;
    Span span = entry->key->span;
    size_t outer = dcs->expanding.count;
    Resolved resolved = resolve(dcs, read_map(reader, entry), span);
    if (depth_of(parent) >= YAML_DEPTH_LIMIT)
        REJECT(reader, "too-large", span, NULL, "fields are nested more than %d deep", YAML_DEPTH_LIMIT);
    else if (charge(dcs, resolved.node, span))
        read_column(dcs, column_add(reader, parent, role, entry->key->text, span, resolved.node), &resolved);
    dcs->expanding.count = outer;
}

void dcs_read_fields(Dcs *dcs, Column *parent, const YamlEntry *fields) {
    if (fields && fields->value->kind == NODE_LIST) {
        reject_value(dcs->reader, fields, "a map", "make each field's name a key, as in \"order_id: {type: string}\"");
        return;
    }
    YamlEntries entries = read_entries(dcs->reader, fields);
    LIST_EACH (entry, entries)
        read_field(dcs, parent, ROLE_FIELD, entry);
}
