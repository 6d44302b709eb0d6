#include "format/quality_threshold.h"

#include "base/decimal.h"
#include "base/words.h"
#include "format/builder.h"
#include "format/comparison.h"

#include <string.h>

static const Comparison operators[] = {
    {"mustBe", SIDE_BOTH, .inclusive = true},
    {"mustNotBe", SIDE_BOTH, .inclusive = true, .outside = true},
    {"mustBeGreaterThan", SIDE_LOWER, .inclusive = false},
    {"mustBeGreaterOrEqualTo", SIDE_LOWER, .inclusive = true},
    {"mustBeGreaterThanOrEqualTo", SIDE_LOWER, .inclusive = true},
    {"mustBeLessThan", SIDE_UPPER, .inclusive = false},
    {"mustBeLessOrEqualTo", SIDE_UPPER, .inclusive = true},
    {"mustBeLessThanOrEqualTo", SIDE_UPPER, .inclusive = true},
    {"mustBeBetween", SIDE_BOTH, .between = true},
    {"mustNotBeBetween", SIDE_BOTH, .between = true, .outside = true},
    {0},
};

static bool read_range(Tier *tier, Reader *reader, const YamlEntry *entry, bool inclusive) {
    if (entry->value->items.count != 2) {
        REJECT(reader, "wrong-value", entry->value->span, "write it as [0, 100]", "\"%s\" takes a list of two numbers",
               entry->key->text);
        return false;
    }
    YamlEntries ends = read_list(reader, entry);
    tier->lower = (Bound){read_number(reader, &ends.items[0]), inclusive};
    tier->upper = (Bound){read_number(reader, &ends.items[1]), inclusive};
    return tier->lower.number && tier->upper.number;
}

/* The standards let mustBe and mustNotBe take anything, and a query may give a boolean. */
static const char *read_equal(Reader *reader, Rule *rule, const YamlEntry *entry) {
    Literal literal = entry->value->text ? read_literal(reader, entry) : (Literal){.text = ""};
    if (!literal.text || decimal_is_valid(literal.text))
        return literal.text;
    if (words_contain_any_case("true false", literal.text))
        return text_equal_any_case(literal.text, "true") ? "1" : "0";
    rule_skip_and_warn(reader, rule, rule_type_name(rule),
                       text_format(reader->arena, "\"%s\" is neither a number nor a boolean", entry->key->text),
                       "rule-skipped", entry->value->span,
                       strchr(literal.text, '%') ? "write the bare number, and \"unit: percent\"" : NULL);
    return NULL;
}

static bool read_operator(Tier *tier, Reader *reader, Rule *rule, const YamlEntry *entry, const QualityStyle *style) {
    const Comparison *comparison = comparison_find(operators, entry->key->text);
    if (!style->older_operators && text_ends_with(comparison->key, "ThanOrEqualTo"))
        REJECT(reader, "unknown-key", entry->key->span,
               help_nearest(reader, text_replace(reader->arena, comparison->key, "ThanOr", "Or")),
               "\"%s\" is not an ODCS operator", comparison->key);
    tier->span = entry->key->span;
    if (comparison->between) {
        tier->outside = comparison->outside;
        return read_range(tier, reader, entry, style->between_includes_ends);
    }
    const char *number = comparison->side == SIDE_BOTH ? read_equal(reader, rule, entry) : read_number(reader, entry);
    comparison_apply(tier, comparison, number);
    return number != NULL;
}

static void read_unit(Reader *reader, Rule *rule) {
    const YamlEntry *entry = yaml_entry(rule->node, "unit");
    const char *unit = read_text(reader, entry);
    bool counts_rows = rule->kind == RULE_MISSING || rule->kind == RULE_INVALID || rule->kind == RULE_DUPLICATE ||
                       rule->kind == RULE_HOLDS;
    bool percent = words_contain_any_case("percent percentage pct %", unit);
    rule->threshold.percent = percent && counts_rows;
    if (percent && rule->kind == RULE_ROW_COUNT)
        WARN(reader, "no-effect", entry->value->span, NULL, "a row count cannot be a percent, and is compared as rows");
    else if (counts_rows && unit && !percent && words_suggest(reader->arena, "percent", unit))
        REJECT(reader, "unknown-value", entry->value->span, help_nearest(reader, "percent"), "unknown unit \"%s\"",
               unit);
}

static Level read_severity(Reader *reader, const YamlNode *node) {
    const YamlEntry *entry = yaml_entry(node, "severity");
    const char *severity = read_text(reader, entry);
    if (words_contain_any_case("warning warn info low minor trivial", severity))
        return LEVEL_WARN;
    if (severity && words_suggest(reader->arena, "warning", severity))
        WARN(reader, "unknown-value", entry->value->span, help_nearest(reader, "warning"),
             "severity \"%s\" makes the rule fail, not warn", severity);
    return LEVEL_FAIL;
}

bool quality_threshold_read(Reader *reader, Rule *rule, const QualityStyle *style) {
    Tier tier = {.level = read_severity(reader, rule->node)};
    rule->threshold.tiers[0].level = tier.level;
    read_unit(reader, rule);
    unsigned taken = 0;
    bool readable = true;
    LIST_EACH (entry, rule->node->entries) {
        const Comparison *comparison = comparison_find(operators, entry->key->text);
        if (!comparison || entry->value->kind == NODE_NULL)
            continue;
        if (taken & comparison->side || (taken && style->closed))
            REJECT(reader, "conflicting-keys", entry->key->span, "use mustBeBetween, or write two rules",
                   "a rule takes one operator, and \"%s\" is a second", comparison->key);
        else
            readable &= read_operator(&tier, reader, rule, entry, style);
        taken |= comparison->side;
    }
    if (taken && readable)
        rule->threshold.tiers[0] = tier;
    return taken != 0;
}
