#include "monitor/profile.h"

#include "check/compare.h"

#include <string.h>

enum { FIRST_ROWS = 2000, DEEPEST = 8 };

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
    *profile = (Profile){.engine = profile->engine, .table = profile->table};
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

static const char *relation_of(const Profile *profile, const ProfileLevel *level, bool first_rows) {
    const Sql *sql = &profile->engine->sql;
    const char *alias = sql_name(sql, profile->table->request->name);
    if (level->outer)
        return SQL(sql, SQL_WITH_ITEMS, relation_of(profile, level->outer, first_rows), level->list, level->item,
                   alias);
    if (!first_rows)
        return profile->table->relation;
    return SQL(sql, SQL_FIRST_ROWS, profile->table->relation, text_format(sql->arena, "%d", FIRST_ROWS), alias);
}

static Pass pass_over(const Profile *profile, const ProfileLevel *level, bool first_rows) {
    return (Pass){.sql = &profile->engine->sql,
                  .scan = {.relation = relation_of(profile, level, first_rows), .position = profile->table->position}};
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

static bool is_string(const ColumnProfile *place) {
    return place->cell.type->kind == TYPE_STRING;
}

/* Trying every shape on every value would cost more than all the rest, so the first rows choose which to try. */
static bool rule_out_shapes(const Profile *profile, const ProfileLevel *level, Error *error) {
    Pass pass = pass_over(profile, level, true);
    LIST_EACH (place, level->places) {
        if (!is_string(*place))
            continue;
        ask_count(&pass, (*place)->cell.is_present, &(*place)->present);
        ask_shapes(&pass, *place);
    }
    if (!pass_run(&pass, profile->engine, error))
        return false;
    LIST_EACH (place, level->places)
        for (TextShape shape = 0; shape < SHAPE_COUNT; shape++)
            (*place)->ruled_out[shape] = (*place)->present && !(*place)->shaped[shape];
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
    Pass pass = pass_over(profile, level, false);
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

/* From what SQL_VALUE_COUNTS gives. */
static ValueCountList unpack_values(Arena *arena, const char *packed) {
    ValueCountList values = {0};
    for (char *at = (char *)packed; at && *at; at += *at == ' ') {
        uint64_t count = strtoull(at, &at, 10);
        Buffer value = {.arena = arena};
        for (at++; *at && *at != ' '; at += 2)
            buffer_add_char(&value, (char)strtol((const char[]){at[0], at[1], '\0'}, NULL, 16));
        if (strlen(buffer_text(&value)) != value.length)
            return (ValueCountList){0};
        LIST_PUSH(arena, &values, (ValueCount){buffer_text(&value), count});
    }
    if (values.count)
        qsort(values.items, values.count, sizeof *values.items, compare_counts);
    return values;
}

static bool look_closer_at(const Profile *profile, const ProfileLevel *level, Error *error) {
    const Sql *sql = &profile->engine->sql;
    Pass pass = pass_over(profile, level, false);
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
        place->values = unpack_values(sql->arena, place->packed_values);
        place->repeated_values = tallies[index].repeated_keys;
    }
    return true;
}

bool profile_look_closer(Profile *profile, Error *error) {
    LIST_EACH (level, profile->levels)
        if (!look_closer_at(profile, *level, error))
            return false;
    return true;
}
