#include "format/constraints.h"

#include "base/decimal.h"
#include "base/suggest.h"
#include "base/time_pattern.h"
#include "base/words.h"
#include "contract/named_format.h"
#include "format/builder.h"

#include <string.h>

const ConstraintKey json_schema_constraints[] = {
    {"minLength", CONSTRAINT_MIN_LENGTH, false},
    {"maxLength", CONSTRAINT_MAX_LENGTH, false},
    {"pattern", CONSTRAINT_PATTERN, false},
    {"minimum", CONSTRAINT_MINIMUM, false},
    {"maximum", CONSTRAINT_MAXIMUM, false},
    {"exclusiveMinimum", CONSTRAINT_MINIMUM, true},
    {"exclusiveMaximum", CONSTRAINT_MAXIMUM, true},
    {"multipleOf", CONSTRAINT_MULTIPLE_OF, false},
    {"minItems", CONSTRAINT_MIN_ITEMS, false},
    {"maxItems", CONSTRAINT_MAX_ITEMS, false},
    {"uniqueItems", CONSTRAINT_UNIQUE_ITEMS, false},
    {"minProperties", CONSTRAINT_MIN_PROPERTIES, false},
    {"maxProperties", CONSTRAINT_MAX_PROPERTIES, false},
    {"dimensions", CONSTRAINT_ITEM_COUNT, false},
    {"normalized", CONSTRAINT_NORMALIZED, false},
    {"enum", CONSTRAINT_VALUES, false},
    {0},
};

const ConstraintKey *constraint_key_find(const ConstraintKey *table, const char *key) {
    for (; table->key; table++)
        if (text_equal(table->key, key))
            return table;
    return NULL;
}

static const char *moment_in_iso(Arena *arena, Moment moment) {
    enum { DATE_LENGTH = 10 };
    char *text = calendar_format(arena, moment.micros);
    if (!moment.has_time)
        return text_slice(arena, text, DATE_LENGTH);
    return text_format(arena, "%s%s", moment.has_date ? text : text + DATE_LENGTH + 1, moment.has_offset ? "Z" : "");
}

/* NULL unless it is a time that a value of the type can be compared with. */
static const char *temporal_bound(Reader *reader, const Type *type, const char *text) {
    Moment moment;
    TimePattern *pattern;
    size_t length = strlen(text);
    if (type->time_format && time_pattern_compile(&pattern, reader->arena, type->time_format, NULL) &&
        time_pattern_parse(&moment, pattern, text, length))
        return moment_in_iso(reader->arena, moment);
    bool may_be_time = type->kind == TYPE_TIME || !type_is_temporal(type->kind);
    if ((type->kind != TYPE_TIME && calendar_parse(&moment, text, length)) ||
        (may_be_time && calendar_parse_time(&moment, text, length)))
        return text;
    return NULL;
}

static bool read_bound(Literal *out, Reader *reader, const Type *type, const YamlEntry *entry) {
    *out = read_literal(reader, entry);
    if (!out->text)
        return false;
    if (!type_is_temporal(type->kind) && decimal_is_valid(out->text)) {
        out->kind = LITERAL_NUMBER;
        return true;
    }
    out->kind = LITERAL_TEXT;
    out->text = type_is_numeric(type->kind) ? NULL : temporal_bound(reader, type, out->text);
    if (!out->text)
        reject_value(reader, entry,
                     type_is_numeric(type->kind)    ? "a number"
                     : type->kind == TYPE_TIME      ? "a time such as 06:30:00"
                     : type_is_temporal(type->kind) ? "a date such as 2024-03-10 or 2024-03-10T12:00:00"
                                                    : "a number or a date",
                     NULL);
    return out->text != NULL;
}

static const char *read_step(Reader *reader, const YamlEntry *entry) {
    const char *text = read_number(reader, entry);
    Decimal step;
    if (!text || (decimal_parse(&step, text, strlen(text)) && step.count && !step.negative &&
                  step.count <= DECIMAL_DIVISOR_DIGITS))
        return text;
    reject_value(reader, entry,
                 text_format(reader->arena, "a number above 0 of at most %d digits", DECIMAL_DIVISOR_DIGITS), NULL);
    return NULL;
}

static const char *read_count(Reader *reader, const YamlEntry *entry) {
    OptionalSize count = read_size(reader, entry);
    return count.set ? text_format(reader->arena, "%u", count.value) : NULL;
}

bool constraint_read(Constraint *out, Reader *reader, const Column *column, const YamlEntry *entry,
                     const ConstraintKey *key) {
    *out = (Constraint){.kind = key->kind, .span = entry->key->span, .exclusive = key->exclusive};
    if (entry->value->kind == NODE_NULL) {
        if (!*entry->value->text)
            WARN(reader, "no-effect", entry->key->span, "give it a value, or remove it", "\"%s\" is empty",
                 entry->key->text);
        return false;
    }
    Literal operand = {LITERAL_NUMBER, NULL, entry->value->span};
    switch (key->kind) {
    case CONSTRAINT_VALUES:
    case CONSTRAINT_FORBIDDEN_VALUES:
        return read_literals(&out->values, reader, entry);
    case CONSTRAINT_UNIQUE_ITEMS:
    case CONSTRAINT_NORMALIZED:
        return read_flag(reader, entry, false);
    case CONSTRAINT_MINIMUM:
    case CONSTRAINT_MAXIMUM:
        return read_bound(&out->operand, reader, &column->type, entry);
    case CONSTRAINT_PATTERN:
    case CONSTRAINT_FORBIDDEN_PATTERN:
        operand.kind = LITERAL_TEXT;
        operand.text = read_pattern(reader, entry);
        break;
    case CONSTRAINT_MULTIPLE_OF:
        operand.text = read_step(reader, entry);
        break;
    default:
        operand.text = read_count(reader, entry);
    }
    out->operand = operand;
    return operand.text != NULL;
}

void constraint_add(Reader *reader, Column *column, Constraint constraint) {
    Rule *rule = rule_add_constraint(reader, column, constraint, column->node);
    if (type_is_nested(column->type.kind) && constraint.kind <= CONSTRAINT_MAX_LENGTH)
        rule_skip_and_warn(reader, rule, constraint_kind_name(constraint.kind),
                           text_format(reader->arena, "the rule is for single values, but \"%s\" has type %s",
                                       column->path, type_kind_name(column->type.kind)),
                           "rule-skipped", constraint.span, "move it to the items or fields that it is meant for");
}

static void read_time_format(Reader *reader, Column *column, const YamlEntry *entry, const char *format) {
    static const char with_time[] = "datetime timestamp";
    Type *type = &column->type;
    const char *word = text_replace(reader->arena, text_replace(reader->arena, format, " ", ""), "-", "");
    if (words_contain_any_case(with_time, word) && type->kind == TYPE_DATE)
        type->kind = TYPE_TIMESTAMP;
    if (words_contain_any_case(with_time, word) || words_contain_any_case("date time iso iso8601 rfc3339", word))
        return;
    TimePattern *pattern;
    Error error;
    if (!time_pattern_compile(&pattern, reader->arena, format, &error)) {
        rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, column, entry->key->span, column->node), "format",
                           text_copy(reader->arena, error.message), "bad-time-format", entry->value->span,
                           "write a JDK pattern such as dd/MM/yyyy HH:mm; until then values are read as ISO 8601");
        return;
    }
    type->time_format = format;
    if (type->kind == TYPE_DATE && time_pattern_has_time(pattern))
        type->kind = time_pattern_has_date(pattern) ? TYPE_TIMESTAMP : TYPE_TIME;
}

static void read_named_format(Reader *reader, Column *column, const YamlEntry *entry, const char *name) {
    const NamedFormat *format = named_format_find(name);
    Span span = entry->key->span;
    if (format) {
        Literal operand = {LITERAL_TEXT, format->name, entry->value->span};
        constraint_add(reader, column, (Constraint){.kind = CONSTRAINT_FORMAT, .span = span, .operand = operand});
        return;
    }
    const char *reason = text_format(reader->arena, "format \"%s\" is not known, and is not enforced", name);
    rule_skip(rule_add(reader, RULE_PROSE, column, span, column->node), RULE_PROSE, "format", reason);
    StringList names = named_format_names(reader->arena);
    const char *nearest = suggest(name, names.items, names.count);
    if (nearest)
        WARN(reader, "unknown-value", entry->value->span, help_nearest(reader, nearest), "%s", reason);
}

void format_read(Reader *reader, Column *column, const YamlEntry *entry) {
    const char *format = read_text(reader, entry);
    if (format && *format)
        (type_is_temporal(column->type.kind) ? read_time_format : read_named_format)(reader, column, entry, format);
}

/* ODCS 3.0 writes `exclusiveMinimum: true` beside `minimum`. */
static const char *flag_of_bound(ConstraintKind kind) {
    return kind == CONSTRAINT_MINIMUM ? "exclusiveMinimum" : "exclusiveMaximum";
}

static void read_option(Reader *reader, Column *column, const YamlNode *options, const YamlEntry *entry,
                        const ConstraintKey *key) {
    if (key->exclusive && entry->value->kind == NODE_BOOLEAN) {
        const char *bound = constraint_kind_name(key->kind);
        if (read_flag(reader, entry, false) && !given(options, bound))
            WARN(reader, "no-effect", entry->key->span, NULL, "\"%s\" is true, but there is no \"%s\"", key->key,
                 bound);
        return;
    }
    Constraint constraint;
    if (!constraint_read(&constraint, reader, column, entry, key))
        return;
    if (!key->exclusive && (key->kind == CONSTRAINT_MINIMUM || key->kind == CONSTRAINT_MAXIMUM)) {
        const YamlEntry *flag = yaml_entry(options, flag_of_bound(key->kind));
        constraint.exclusive = flag && flag->value->kind == NODE_BOOLEAN && read_flag(reader, flag, false);
    }
    /* Exporters write `enum: []` for a field that has none. */
    if (key->kind == CONSTRAINT_VALUES && !entry->value->items.count)
        WARN(reader, "no-effect", entry->key->span, "list the values, or remove it", "\"%s\" is empty", key->key);
    else
        constraint_add(reader, column, constraint);
}

void constraints_read(Reader *reader, Column *column, const YamlNode *options, const ConstraintKey *table) {
    if (!options)
        return;
    /* A date's format goes first, since its bounds may be written in it. */
    bool temporal = type_is_temporal(column->type.kind);
    if (temporal)
        format_read(reader, column, yaml_entry(options, "format"));
    LIST_EACH (entry, options->entries) {
        const ConstraintKey *key = constraint_key_find(table, entry->key->text);
        if (key)
            read_option(reader, column, options, entry, key);
        else if (!temporal && text_equal(entry->key->text, "format"))
            format_read(reader, column, entry);
    }
}

void required_and_unique_read(Reader *reader, Column *column, const YamlNode *map) {
    const YamlEntry *required = yaml_entry(map, "required"), *unique = yaml_entry(map, "unique");
    if (read_flag(reader, required, false))
        rule_add(reader, RULE_MISSING, column, required->key->span, column->node);
    if (read_flag(reader, unique, false))
        rule_add(reader, RULE_DUPLICATE, column, unique->key->span, column->node);
}
