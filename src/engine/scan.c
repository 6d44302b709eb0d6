/* A scan in plain SQL, for engines without kernels. */
#include "engine/engine.h"

static bool count_repeats(Engine *engine, const Scan *scan, Tally *tally, Error *error) {
    const Sql *sql = &engine->sql;
    const char *query =
        text_format(sql->arena,
                    "SELECT sum(copies - 1), count(*) FROM (SELECT count(*) AS copies FROM %s%s "
                    "GROUP BY %s HAVING count(*) > 1) AS repeats",
                    scan->relation, sql_where(sql, tally->condition), text_join(sql->arena, tally->keys, ", "));
    Rows rows;
    if (!engine->ops->query(&rows, engine, query, error))
        return false;
    tally->surplus_rows = rows_number(&rows, 0, 0);
    tally->repeated_keys = rows_number(&rows, 0, 1);
    return true;
}

static const char *positions_query(const Sql *sql, const Scan *scan, const Tally *tally) {
    const char *rows = text_format(sql->arena, "%s%s", scan->relation, sql_where(sql, tally->condition));
    if (!tally->keys.count)
        return text_format(sql->arena, "SELECT %s FROM %s ORDER BY 1 LIMIT %zu", scan->position, rows, tally->wanted);
    return text_format(sql->arena,
                       "SELECT here, earliest FROM (SELECT %s AS here, min(%s) OVER same AS earliest, "
                       "row_number() OVER same AS nth FROM %s WINDOW same AS (PARTITION BY %s ORDER BY %s)) AS copies "
                       "WHERE nth > 1 ORDER BY 1 LIMIT %zu",
                       scan->position, scan->position, rows, text_join(sql->arena, tally->keys, ", "), scan->position,
                       tally->wanted);
}

static bool find_positions(Engine *engine, const Scan *scan, Tally *tally, Error *error) {
    Arena *arena = engine->sql.arena;
    Rows rows;
    if (!tally->wanted || !(tally->keys.count ? tally->surplus_rows : tally->rows))
        return true;
    if (!engine->ops->query(&rows, engine, positions_query(&engine->sql, scan, tally), error))
        return false;
    for (size_t row = 0; row < rows.count; row++) {
        LIST_PUSH(arena, &tally->positions, rows_number(&rows, row, 0));
        if (tally->keys.count)
            LIST_PUSH(arena, &tally->first_positions, rows_number(&rows, row, 1));
    }
    return true;
}

bool scan_run(Engine *engine, Scan *scan, Error *error) {
    const Sql *sql = &engine->sql;
    if (sql->kernels && engine->ops->scan)
        return engine->ops->scan(engine, scan, error);
    StringList selected = {0};
    LIST_EACH (tally, scan->tallies)
        LIST_PUSH(sql->arena, &selected, text_format(sql->arena, "count(%s)", sql_when(sql, (*tally)->condition, "1")));
    LIST_EACH (aggregate, scan->aggregates)
        LIST_PUSH(sql->arena, &selected, *aggregate);
    const char *query =
        text_format(sql->arena, "SELECT\n  %s\nFROM %s", text_join(sql->arena, selected, ",\n  "), scan->relation);
    Rows rows;
    if (!engine->ops->query(&rows, engine, query, error))
        return false;
    scan->values = (StringList){.items = rows.values.items + scan->tallies.count, .count = scan->aggregates.count};
    for (size_t index = 0; index < scan->tallies.count; index++) {
        Tally *tally = scan->tallies.items[index];
        tally->rows = rows_number(&rows, 0, index);
        if ((tally->keys.count && !count_repeats(engine, scan, tally, error)) ||
            !find_positions(engine, scan, tally, error))
            return false;
    }
    return true;
}
