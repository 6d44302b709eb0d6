#include "monitor/profile.h"

#include "check/compare.h"
#include "source/nested.h"

#include <string.h>

enum { DEEPEST = 8 };

#define FIRST_ROWS "1000"
#define FIRST_CHARACTERS "500"

/* Where the value of an aggregate goes. One of the two is set. */
typedef struct Destination {
    uint64_t *count;
    const char **text;
} Destination;

typedef struct Pass {
    const Sql *sql;
    Scan scan;
    LIST(Destination) destinations;
} Pass;

static ColumnProfile *add_place(Profile *profile, ProfileLevel *level, const ColumnProfile *parent, Cell cell) {
    const Sql *sql = &profile->engine->sql;
    ColumnProfile *place = NEW(sql->arena, ColumnProfile);
    *place = (ColumnProfile){.name = cell.type->field_name, .parent = parent, .cell = cell_in_utc(sql, cell, NULL)};
    LIST_PUSH(sql->arena, &level->places, place);
    place->depth = parent ? parent->depth + 1 : 0;
    if (place->depth == DEEPEST)
        return place;
    LIST_EACH (field, cell.type->fields)
        LIST_PUSH(sql->arena, &place->fields,
                  add_place(profile, level, place, cell_nested(sql, *field, cell_field_of(sql, &cell, *field))));
    if (cell.type->kind == TYPE_ARRAY) {
        ProfileLevel *inner = NEW(sql->arena, ProfileLevel);
        *inner =
            (ProfileLevel){level, cell.value, .item = text_format(sql->arena, "_troth_item%zu", profile->levels.count)};
        LIST_PUSH(sql->arena, &profile->levels, inner);
        place->items = add_place(profile, inner, place, cell_nested(sql, cell.type->items, inner->item));
    }
    return place;
}

static void lay_out(Profile *profile) {
    Arena *arena = profile->engine->sql.arena;
    *profile = (Profile){.engine = profile->engine, .table = profile->table, .matcher = profile->matcher};
    ProfileLevel *rows = NEW(arena, ProfileLevel);
    LIST_PUSH(arena, &profile->levels, rows);
    LIST_EACH (column, profile->table->columns) {
        if (profile->table->source && !column->requested_as)
            continue;
        ColumnProfile *place = add_place(profile, rows, NULL, column->cell);
        place->column = column;
        LIST_PUSH(arena, &profile->columns, place);
    }
}

static const char *alias_of(const Profile *profile) {
    return sql_name(&profile->engine->sql, profile->table->request->name);
}

static const char *relation_of(const Profile *profile, const ProfileLevel *level) {
    if (!level->outer)
        return profile->table->relation;
    return SQL(&profile->engine->sql, SQL_WITH_ITEMS, relation_of(profile, level->outer), level->list, level->item,
               alias_of(profile));
}

static Pass pass_over(const Profile *profile, const ProfileLevel *level) {
    return (Pass){.sql = &profile->engine->sql,
                  .scan = {.relation = relation_of(profile, level), .position = profile->table->position}};
}

static void ask(Pass *pass, const char *aggregate, Destination destination) {
    LIST_PUSH(pass->sql->arena, &pass->scan.aggregates, aggregate);
    LIST_PUSH(pass->sql->arena, &pass->destinations, destination);
}

static void ask_count(Pass *pass, const char *condition, uint64_t *out) {
    ask(pass, text_format(pass->sql->arena, "count(%s)", sql_when(pass->sql, condition, "1")),
        (Destination){.count = out});
}

static void ask_extreme(Pass *pass, const char *function, const char *value, const char **out) {
    ask(pass, SQL(pass->sql, SQL_AS_TEXT, text_format(pass->sql->arena, "%s(%s)", function, value)),
        (Destination){.text = out});
}

static bool pass_run(Pass *pass, Engine *engine, Error *error) {
    if (!pass->scan.aggregates.count && !pass->scan.tallies.count)
        return true;
    if (!scan_run(engine, &pass->scan, error))
        return false;
    for (size_t index = 0; index < pass->destinations.count; index++) {
        const char *value = pass->scan.values.items[index];
        Destination destination = pass->destinations.items[index];
        if (destination.text)
            *destination.text = value;
        else
            *destination.count = value ? strtoull(value, NULL, 10) : 0;
    }
    return true;
}

static void ask_shapes(Pass *pass, ColumnProfile *place) {
    for (TextShape shape = 0; shape < SHAPE_COUNT; shape++)
        if (!place->ruled_out[shape])
            ask_count(pass, text_shape_condition(pass->sql, &place->cell, shape), &place->shaped[shape]);
}

/* Trying every shape on every value would cost more than all the rest, so the first rows choose which to try. */
static bool rule_out_shapes(const Profile *profile, const ProfileLevel *level, Error *error) {
    const Sql *sql = &profile->engine->sql;
    ColumnProfileList strings = {0};
    StringList selected = {0};
    LIST_EACH (place, level->places) {
        if ((*place)->cell.type->kind != TYPE_STRING)
            continue;
        LIST_PUSH(sql->arena, &strings, *place);
        LIST_PUSH(sql->arena, &selected, SQL(sql, SQL_TEXT_START, (*place)->cell.value, FIRST_CHARACTERS));
    }
    if (!strings.count)
        return true;
    const char *query =
        text_format(sql->arena, "SELECT %s FROM %s", text_join(sql->arena, selected, ", "),
                    SQL(sql, SQL_FIRST_ROWS, relation_of(profile, level), FIRST_ROWS, alias_of(profile)));
    Rows rows;
    if (!profile->engine->ops->query(&rows, profile->engine, query, error))
        return false;
    for (size_t column = 0; column < strings.count; column++) {
        StringList texts = {0};
        for (size_t row = 0; row < rows.count; row++)
            if (rows_value(&rows, row, column))
                LIST_PUSH(sql->arena, &texts, rows_value(&rows, row, column));
        for (TextShape shape = 0; texts.count && shape < SHAPE_COUNT; shape++)
            strings.items[column]->ruled_out[shape] = !text_shape_occurs(profile->matcher, shape, texts);
    }
    return true;
}

static void ask_basics(Pass *pass, ColumnProfile *place) {
    const Sql *sql = pass->sql;
    const Cell *cell = &place->cell;
    TypeKind kind = cell->type->kind;
    bool is_moment = kind == TYPE_DATE || kind == TYPE_TIMESTAMP;
    ask_count(pass, cell->is_present, &place->present);
    if (kind == TYPE_STRING || kind == TYPE_INTEGER || is_moment)
        ask(pass, SQL(sql, SQL_ABOUT_DISTINCT, cell->value), (Destination){.count = &place->distinct});
    if (type_is_numeric(kind) || is_moment) {
        ask_extreme(pass, "min", cell->value, &place->minimum);
        ask_extreme(pass, "max", cell->value, &place->maximum);
    }
    if (type_is_numeric(kind))
        ask_count(pass, number_beyond(sql, cell, SIDE_BELOW, false, "0"), &place->negatives);
    if (kind == TYPE_STRING) {
        ask(pass, text_format(sql->arena, "max(%s)", SQL(sql, SQL_LENGTH, cell->value)),
            (Destination){.count = &place->longest});
        ask_shapes(pass, place);
    }
}

static bool measure_level(Profile *profile, ProfileLevel *level, Error *error) {
    if (!rule_out_shapes(profile, level, error))
        return false;
    Pass pass = pass_over(profile, level);
    ask_count(&pass, NULL, &level->rows);
    if (!level->outer && profile->table->is_broken)
        ask_count(&pass, profile->table->is_broken, &profile->broken_rows);
    LIST_EACH (place, level->places)
        ask_basics(&pass, *place);
    if (!pass_run(&pass, profile->engine, error))
        return false;
    if (!level->outer)
        profile->rows = level->rows -= profile->broken_rows;
    LIST_EACH (entry, level->places) {
        ColumnProfile *place = *entry;
        place->places = place->parent && place != place->parent->items ? place->parent->present : level->rows;
    }
    return true;
}

bool profile_table(Profile *out, Engine *engine, const Table *table, Error *error) {
    *out = (Profile){.engine = engine, .table = table};
    if (!shape_matcher_new(&out->matcher, engine->sql.arena, error))
        return false;
    for (Settled settled = SETTLED_VOID; settled == SETTLED_VOID;) {
        lay_out(out);
        LIST_EACH (level, out->levels)
            if (!measure_level(out, *level, error))
                return false;
        if (!engine->ops->settle(&settled, engine, error))
            return false;
    }
    return true;
}

static int compare_counts(const void *left, const void *right) {
    const ValueCount *first = left, *second = right;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->value, second->value);
}

static void release_parser(void *parser) {
    json_parser_free(parser);
}

/* From what SQL_VALUE_COUNTS gives. */
static ValueCountList unpack_values(Arena *arena, JsonParser *parser, const char *packed) {
    ValueCountList values = {0};
    JsonMembers members;
    if (!packed ||
        json_parse(&members, parser, JSON_OBJECT, padded_copy(arena, packed, strlen(packed)), strlen(packed)))
        return values;
    for (const JsonMember *member = members.items; member < members.items + members.count; member++) {
        if (memchr(member->key, '\0', member->key_length))
            return (ValueCountList){0};
        LIST_PUSH(arena, &values,
                  (ValueCount){text_slice(arena, member->key, member->key_length), strtoull(member->text, NULL, 10)});
    }
    if (values.count)
        qsort(values.items, values.count, sizeof *values.items, compare_counts);
    return values;
}

static bool look_closer_at(const Profile *profile, const ProfileLevel *level, JsonParser *parser, Error *error) {
    const Sql *sql = &profile->engine->sql;
    Pass pass = pass_over(profile, level);
    Tally *tallies = NEW_ARRAY(sql->arena, Tally, level->places.count);
    for (size_t index = 0; index < level->places.count; index++) {
        ColumnProfile *place = level->places.items[index];
        if (place->wants_values)
            ask(&pass, SQL(sql, SQL_VALUE_COUNTS, place->cell.value), (Destination){.text = &place->packed_values});
        if (!place->wants_repeats)
            continue;
        tallies[index].condition = place->cell.is_present;
        LIST_PUSH(sql->arena, &tallies[index].keys, cell_key(sql, &place->cell));
        LIST_PUSH(sql->arena, &pass.scan.tallies, &tallies[index]);
    }
    if (!pass_run(&pass, profile->engine, error))
        return false;
    for (size_t index = 0; index < level->places.count; index++) {
        ColumnProfile *place = level->places.items[index];
        place->values = unpack_values(sql->arena, parser, place->packed_values);
        place->repeated_values = tallies[index].repeated_keys;
    }
    return true;
}

bool profile_look_closer(Profile *profile, Error *error) {
    JsonParser *parser = json_parser_new();
    if (!parser)
        arena_exhausted(profile->engine->sql.arena);
    arena_defer(profile->engine->sql.arena, release_parser, parser);
    LIST_EACH (level, profile->levels)
        if (!look_closer_at(profile, *level, parser, error))
            return false;
    return true;
}
