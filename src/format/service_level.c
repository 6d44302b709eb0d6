#include "format/service_level.h"

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/suggest.h"
#include "base/words.h"
#include "format/builder.h"
#include "format/duration.h"

#include <ctype.h>
#include <string.h>

static Dataset *only_dataset_with(const Contract *contract, const char *path) {
    Dataset *found = NULL;
    LIST_EACH (dataset, contract->datasets) {
        if (!dataset_find_column(*dataset, path))
            continue;
        if (found)
            return NULL;
        found = *dataset;
    }
    return found;
}

Dataset *element_find(Reader *reader, const char *element, const char **path) {
    const Contract *contract = reader->contract;
    for (const char *dot = element; (dot = strchr(dot, '.')); dot++) {
        Dataset *dataset = contract_find_dataset(contract, text_slice(reader->arena, element, dot - element));
        *path = dot + 1;
        if (dataset)
            return dataset;
    }
    *path = element;
    if (contract->datasets.count == 1 && !strchr(element, '.'))
        return contract->datasets.items[0];
    return only_dataset_with(contract, element);
}

static Rule *add_unplaced(Reader *reader, const ServiceLevel *level, const YamlNode *node) {
    reader->dataset = NULL;
    Rule *rule = rule_add(reader, RULE_PROSE, NULL, level->span, node);
    rule->description = yaml_get_text(node, "description");
    return rule;
}

static void add_dangling(Reader *reader, const ServiceLevel *level, const char *element, const YamlNode *node) {
    StringList names = contract_dataset_names(reader->arena, reader->contract);
    const char *nearest = suggest(text_slice(reader->arena, element, strcspn(element, ".")), names.items, names.count);
    rule_skip_and_warn(reader, add_unplaced(reader, level, node), level->property,
                       text_format(reader->arena, "\"%s\" is in no dataset of this contract", element),
                       "dangling-reference", level->span,
                       nearest ? help_nearest(reader, nearest) : "write it as dataset.column");
}

/* NULL, having added a skipped rule instead, if the element is not a column. */
static Rule *add_on_element(Reader *reader, const ServiceLevel *level, RuleKind kind, const char *element,
                            const YamlNode *node) {
    const char *path;
    Dataset *dataset = element_find(reader, element, &path);
    if (contract_find_dataset(reader->contract, element) && !(dataset && dataset_find_column(dataset, path))) {
        rule_skip(add_unplaced(reader, level, node), RULE_PROSE, level->property,
                  "it names a dataset, but no column to measure");
        return NULL;
    }
    if (!dataset) {
        add_dangling(reader, level, element, node);
        return NULL;
    }
    reader->dataset = dataset;
    Rule *rule = rule_add(reader, kind, column_named(reader, path, level->span, true), level->span, node);
    rule->description = yaml_get_text(node, "description");
    return rule;
}

static void skip_unreadable(Reader *reader, Rule *rule, const ServiceLevel *level, const char *text, const char *wanted,
                            const char *help) {
    rule_skip_and_warn(reader, rule, level->property, text_format(reader->arena, "\"%s\" is not %s", text, wanted),
                       "rule-skipped", level->span, help);
}

static void read_limit(Reader *reader, Rule *rule, const ServiceLevel *level) {
    const char *text = level->value;
    if (level->unit && decimal_is_valid(text))
        text = text_format(reader->arena, "%s %s", text, level->unit);
    Duration limit;
    if (!duration_parse(&limit, reader->arena, text, rule->kind == RULE_RETENTION)) {
        skip_unreadable(reader, rule, level, text, "a length of time", "write one such as 90 minutes, 25h or P1Y");
        return;
    }
    rule->time = (TimeRule){.unit = limit.unit->micros, .unit_name = limit.unit->name};
    rule->threshold.tiers[0] = (Tier){.upper = {limit.amount, rule->kind == RULE_LATENCY}, .span = level->span};
}

static bool parse_deadline(TimeRule *out, Arena *arena, const char *text) {
    if (isdigit((unsigned char)text[0]) && text[1] == ':')
        text = text_format(arena, "0%s", text);
    const char *space = strchr(text, ' ');
    bool zoned = space && (strchr(space, '/') || words_contain("CET EET WET GMT EST MST HST", space + 1));
    Moment moment;
    if (!calendar_parse_time(&moment, text, zoned ? (size_t)(space - text) : strlen(text)) ||
        (zoned && moment.has_offset))
        return false;
    int64_t local = moment.micros + moment.offset_minutes * MICROS_PER_MINUTE;
    *out = (TimeRule){.unit = MICROS_PER_MINUTE, .unit_name = "minute", .offset_minutes = moment.offset_minutes};
    out->deadline = local - calendar_day_start(local);
    out->zone = zoned ? text_trim(arena, space) : NULL;
    return true;
}

static void read_deadline(Reader *reader, Rule *rule, const ServiceLevel *level) {
    const char *text = level->value;
    if (!parse_deadline(&rule->time, reader->arena, text) ||
        (level->unit &&
         !parse_deadline(&rule->time, reader->arena, text = text_format(reader->arena, "%s %s", text, level->unit))))
        skip_unreadable(reader, rule, level, text, "a time of day",
                        "write one such as 06:00, 06:00+01:00 or 06:00 Europe/Oslo");
}

/* False if that is all there is to do. */
static bool record(Reader *reader, const ServiceLevel *level, RuleKind kind, bool has_columns, const YamlNode *node) {
    LIST_PUSH(reader->arena, &reader->contract->service_levels, *level);
    const char *reason = kind == RULE_PROSE ? "data cannot show this service level"
                         : !has_columns     ? "it names no column to measure"
                         : !level->value    ? "it sets no limit"
                                            : NULL;
    if (reason)
        rule_skip(add_unplaced(reader, level, node), RULE_PROSE, level->property, reason);
    return !reason;
}

void service_level_add(Reader *reader, ServiceLevel level, RuleKind kind, const YamlNode *node) {
    if (!record(reader, &level, kind, level.element && *level.element, node))
        return;
    for (const char *at = level.element; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        const char *element = text_trim(reader->arena, text_slice(reader->arena, at, length));
        at += length;
        Rule *rule = add_on_element(reader, &level, kind, element, node);
        if (rule)
            (kind == RULE_DEADLINE ? read_deadline : read_limit)(reader, rule, &level);
    }
}

void latency_add(Reader *reader, ServiceLevel level, const char *until, const YamlNode *node) {
    if (!record(reader, &level, RULE_LATENCY, level.element && until, node))
        return;
    Rule *rule = add_on_element(reader, &level, RULE_LATENCY, until, node);
    if (!rule)
        return;
    const char *path;
    if (element_find(reader, level.element, &path) != reader->dataset) {
        rule_skip_and_warn(reader, rule, level.property, "its two times are not in one dataset", "rule-skipped",
                           level.span, NULL);
        return;
    }
    LIST_PUSH(reader->arena, &rule->targets, rule->column);
    rule->targets.items[0] = column_named(reader, path, level.span, true);
    read_limit(reader, rule, &level);
}
