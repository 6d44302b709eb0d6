/* Soda's thresholds, with their second tier. */
#include "format/soda.h"

#include "format/comparison.h"
#include "format/duration.h"
#include "format/keys.h"

#define COMPARISON_KEYS                                                                                                \
    "must_be must_not_be must_be_greater_than must_be_greater_than_or_equal must_be_less_than "                        \
    "must_be_less_than_or_equal must_be_between must_be_not_between"

static const Slip threshold_slips[] = {
    {"must_not_be_between", "write \"must_be_not_between\""},
    {"must_be_equal must_equal", "write \"must_be\""},
    {"warn fail", "write \"level: warn\", and give a second tier under \"additional\""},
    {0},
};
static const KeySet threshold_keys = {"a threshold", COMPARISON_KEYS " metric unit level additional", NULL,
                                      threshold_slips};
static const KeySet additional_keys = {"an additional threshold", COMPARISON_KEYS " level", NULL, threshold_slips};
static const KeySet range_keys = {"a range", "greater_than greater_than_or_equal less_than less_than_or_equal", NULL,
                                  NULL};

static const Comparison comparisons[] = {
    {"must_be", SIDE_BOTH, .inclusive = true},
    {"must_not_be", SIDE_BOTH, .inclusive = true, .outside = true},
    {"must_be_greater_than", SIDE_LOWER, .inclusive = false},
    {"must_be_greater_than_or_equal", SIDE_LOWER, .inclusive = true},
    {"must_be_less_than", SIDE_UPPER, .inclusive = false},
    {"must_be_less_than_or_equal", SIDE_UPPER, .inclusive = true},
    {"must_be_between", SIDE_BOTH, .between = true},
    {"must_be_not_between", SIDE_BOTH, .between = true, .outside = true},
    {0},
};

static const Comparison range_ends[] = {
    {"greater_than", SIDE_LOWER, .inclusive = false},
    {"greater_than_or_equal", SIDE_LOWER, .inclusive = true},
    {"less_than", SIDE_UPPER, .inclusive = false},
    {"less_than_or_equal", SIDE_UPPER, .inclusive = true},
    {0},
};

static bool read_range(Tier *tier, Reader *reader, const YamlEntry *range, bool outside) {
    if (range->value->kind != NODE_MAP) {
        reject_value(reader, range, "a map", "write it as {greater_than: 0, less_than: 100}");
        return false;
    }
    if (!keys_check(reader, range->value, &range_keys))
        return false;
    unsigned sides = 0, count = 0;
    LIST_EACH (entry, range->value->entries) {
        const Comparison *end = comparison_find(range_ends, entry->key->text);
        if (!end || entry->value->kind == NODE_NULL)
            continue;
        /* The keys of must_be_not_between name what is accepted, on either side of the range. */
        Comparison turned = {.side = SIDE_BOTH ^ end->side, .inclusive = !end->inclusive, .outside = true};
        comparison_apply(tier, outside ? &turned : end, read_number(reader, entry));
        sides |= end->side;
        count++;
    }
    if (sides == SIDE_BOTH && count == 2)
        return tier->lower.number && tier->upper.number;
    REJECT(reader, "wrong-value", range->key->span, NULL,
           "\"%s\" takes one of greater_than and greater_than_or_equal, and one of less_than and less_than_or_equal",
           range->key->text);
    return false;
}

static bool read_comparison(Tier *tier, Reader *reader, const YamlEntry *entry, const Comparison *comparison) {
    if (comparison->between)
        return read_range(tier, reader, entry, comparison->outside);
    const char *number = read_number(reader, entry);
    comparison_apply(tier, comparison, number);
    return number != NULL;
}

/* False if there is no comparison, and the tier keeps the one that it had. */
static bool read_tier(Tier *tier, Reader *reader, const YamlNode *map) {
    /* Soda takes any other word for "fail". */
    tier->level =
        read_choice(reader, yaml_entry(map, "level"), "fail warn", SEVERITY_WARNING) == 1 ? LEVEL_WARN : LEVEL_FAIL;
    bool found = false;
    LIST_EACH (entry, map->entries) {
        const Comparison *comparison = comparison_find(comparisons, entry->key->text);
        if (!comparison || entry->value->kind == NODE_NULL)
            continue;
        Tier read = {.level = tier->level, .span = entry->key->span};
        if (found)
            REJECT(reader, "conflicting-keys", entry->key->span,
                   "use must_be_between, or a second tier under \"additional\"",
                   "a threshold takes one comparison, and \"%s\" is a second", comparison->key);
        else if (read_comparison(&read, reader, entry, comparison))
            *tier = read;
        found = true;
    }
    return found;
}

static void read_additional(Reader *reader, Threshold *threshold, const YamlEntry *entry) {
    const YamlNode *map = read_map(reader, entry);
    if (!entry || !map || !keys_check_as(reader, map, &additional_keys, true))
        return;
    Tier first = threshold->tiers[0], second = threshold_zero(LEVEL_FAIL).tiers[0];
    if (!read_tier(&second, reader, map)) {
        REJECT(reader, "missing-key", entry->key->span, NULL,
               "\"additional\" needs a comparison, such as must_be_less_than");
    } else if (first.level == second.level) {
        REJECT(reader, "conflicting-keys", entry->key->span, "give one of them \"level: warn\", and the other not",
               "both tiers of the threshold have the same level");
    } else {
        threshold->count = 2;
        threshold->tiers[0] = first.level == LEVEL_FAIL ? first : second;
        threshold->tiers[1] = first.level == LEVEL_FAIL ? second : first;
    }
}

static void read_metric(Reader *reader, Rule *rule, const YamlEntry *entry) {
    if (read_choice(reader, entry, "count percent", SEVERITY_ERROR) != 1)
        return;
    RuleKind kind = rule->kind;
    rule->threshold.percent = kind == RULE_MISSING || kind == RULE_INVALID || kind == RULE_DUPLICATE ||
                              kind == RULE_FAILED_ROWS || kind == RULE_FAILED_QUERY;
    if (!rule->threshold.percent)
        WARN(reader, "no-effect", entry->value->span, NULL, "a %s check has no percent", rule_type_name(rule));
}

static void read_unit(Reader *reader, Rule *rule, const YamlEntry *entry) {
    static const char *const names[] = {"minute", "hour", "day"};
    if (rule->kind == RULE_FRESHNESS) {
        int choice = read_choice(reader, entry, "minute hour day", SEVERITY_ERROR);
        const TimeUnit *unit = time_unit_find(choice < 0 ? "hour" : names[choice], false);
        rule->time.unit = unit->micros;
        rule->time.unit_name = unit->name;
    } else if (entry) {
        WARN(reader, "no-effect", entry->key->span, "for a percent, write \"metric: percent\"",
             "\"unit\" is only for freshness");
    }
}

bool soda_read_threshold(Reader *reader, Rule *rule, const YamlEntry *entry) {
    const YamlNode *map = read_map(reader, entry);
    read_unit(reader, rule, given(map, "unit"));
    if (!map)
        return entry && entry->value->kind != NODE_NULL;
    bool keys_sound = keys_check_as(reader, map, &threshold_keys, true);
    read_metric(reader, rule, given(map, "metric"));
    bool compared = read_tier(&rule->threshold.tiers[0], reader, map) || !keys_sound;
    const YamlEntry *additional = given(map, "additional");
    if (additional && !compared)
        REJECT(reader, "missing-key", entry->key->span, NULL,
               "a threshold with \"additional\" needs a comparison of its own");
    else
        read_additional(reader, &rule->threshold, additional);
    return compared || additional;
}
