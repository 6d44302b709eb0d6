#include "format/formats.h"

#include "base/words.h"

static const Format *const formats[] = {&odcs_format, &dcs_format, &short_format, &soda_format};

static bool is_old_odcs(const YamlNode *root) {
    const char *version = yaml_get_text(root, "apiVersion");
    if (!text_equal(yaml_get_text(root, "kind"), "DataContract") && !yaml_entry(root, "quantumName"))
        return false;
    if (!version)
        return yaml_is(yaml_get(root, "dataset"), NODE_LIST);
    version += *version == 'v';
    return text_starts_with(version, "2.") || text_equal(version, "2");
}

static bool is_old_dcs(const YamlNode *root) {
    const char *version = yaml_get_text(root, "dataContractSpecification");
    return version && text_starts_with(version, "0.") && !text_starts_with(version, "0.9");
}

static bool is_sodacl(const YamlNode *root) {
    LIST_EACH (entry, root->entries)
        if (text_starts_with(entry->key->text, "checks for ") || text_starts_with(entry->key->text, "for each dataset"))
            return true;
    return false;
}

static bool has_typed_check(const YamlNode *holder) {
    const YamlNode *checks = yaml_get(holder, "checks");
    return checks && checks->items.count && yaml_get_text(checks->items.items[0], "type");
}

static bool is_soda_v3_contract(const YamlNode *root) {
    const YamlNode *columns = yaml_get(root, "columns");
    if (!yaml_get_text(root, "dataset") || !columns)
        return false;
    LIST_EACH (column, columns->items)
        if (has_typed_check(*column))
            return true;
    return has_typed_check(root);
}

static bool is_dbt(const YamlNode *root) {
    if (yaml_entry(yaml_get(root, "metadata"), "dbt_schema_version"))
        return true;
    if (yaml_entry(root, "dataContractSpecification") || yaml_entry(root, "apiVersion") || yaml_entry(root, "dataset"))
        return false;
    LIST_EACH (entry, root->entries)
        if (entry->value->kind == NODE_LIST &&
            words_contain("models sources seeds snapshots exposures", entry->key->text))
            return true;
    return false;
}

static const RefusedFormat refused[] = {
    {"ODCS 2", "move it to ODCS 3, where \"dataset\" and \"columns\" became \"schema\" and \"properties\"", is_old_odcs,
     true},
    {"the Data Contract Specification before 0.9", "move it to version 1.2", is_old_dcs, true},
    {"SodaCL, the check language of Soda v3", "write it as a Soda v4 contract, with \"dataset\" and \"columns\"",
     is_sodacl, true},
    {"a Soda v3 contract", "in Soda v4 a check is written as \"- missing:\", not \"- type: no_missing_values\"",
     is_soda_v3_contract, true},
    {"a dbt file", "write the contract in ODCS, the Data Contract Specification or Soda v4", is_dbt, false},
};

const RefusedFormat *format_refusal(const YamlNode *root) {
    for (size_t index = 0; index < COUNT_OF(refused); index++)
        if (refused[index].recognise(root))
            return &refused[index];
    return NULL;
}

const Format *format_recognise(const YamlNode *root) {
    for (size_t index = 0; index < COUNT_OF(formats); index++)
        if (formats[index]->recognise(root))
            return formats[index];
    return NULL;
}
