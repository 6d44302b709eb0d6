#include "gate/mended_table.h"

#include "check/access.h"
#include "gate/columns.h"

#include <inttypes.h>

enum { DECIMAL_DIGITS = 38, LONGEST_FRACTION = 18 };

/* The file, with each text column's value in place of its text, so that the contract's conditions find their types. */
typedef struct MendedTable {
    Table table;
    const Sql *sql;
} MendedTable;

static void select_from(Table *table, const Sql *sql, const char *list) {
    table->relation = text_format(sql->arena, "(SELECT %s FROM %s) AS %s", list, table->relation,
                                  sql_name(sql, table->request->name));
}

static const char *relation_at(const Table *table, PositionList positions) {
    const Sql *sql = ((const MendedTable *)table)->sql;
    Buffer list = {.arena = sql->arena};
    LIST_EACH (position, positions)
        buffer_format(&list, ", %" PRIu64, *position);
    return text_format(sql->arena, "(SELECT * FROM %s WHERE %s IN (NULL%s)) AS %s", table->relation, table->position,
                       buffer_text(&list), sql_name(sql, table->request->name));
}

typedef struct Retyping {
    Engine *engine;
    const Table *table;
    const Type *declared;
    Stored *type;
    Cell cell;
} Retyping;

/* Each sets the cell's value, to null wherever the text is not exactly one of the type. */
typedef bool (*Retyper)(Retyping *retyping, Error *error);

static void cast_number(Retyping *retyping, const char *type_name) {
    const Sql *sql = &retyping->engine->sql;
    const char *digits = SQL(sql, SQL_PLAIN_NUMBER, retyping->cell.text);
    const char *value = text_format(sql->arena, "TRY_CAST(%s AS %s)", digits, type_name);
    const char *kept = SQL(sql, SQL_PLAIN_NUMBER, SQL(sql, SQL_AS_TEXT, value));
    retyping->cell.value = sql_when(sql, text_format(sql->arena, "%s = %s", kept, digits), value);
    retyping->cell.exact = SQL(sql, SQL_AS_TEXT, retyping->cell.value);
}

static bool as_integer(Retyping *retyping, Error *error) {
    (void)error;
    retyping->type->precision = 19;
    cast_number(retyping, "BIGINT");
    return true;
}

static bool as_decimal(Retyping *retyping, Error *error) {
    Engine *engine = retyping->engine;
    Arena *arena = engine->sql.arena;
    const Type *declared = retyping->declared;
    Stored *type = retyping->type;
    const char *query = text_format(arena, "SELECT least(coalesce(max(length(split_part(%s, '.', 2))), 0), %d) FROM %s",
                                    SQL(&engine->sql, SQL_PLAIN_NUMBER, retyping->cell.text), LONGEST_FRACTION,
                                    retyping->table->relation);
    Rows rows;
    if (!engine->ops->query(&rows, engine, query, error))
        return false;
    bool is_sized = declared->precision.set && declared->scale.set && declared->precision.value <= DECIMAL_DIGITS;
    type->kind = TYPE_DECIMAL;
    type->precision = (uint8_t)(is_sized ? declared->precision.value : DECIMAL_DIGITS);
    type->scale = (uint8_t)(is_sized ? declared->scale.value : rows_number(&rows, 0, 0));
    cast_number(retyping, text_format(arena, "DECIMAL(%d, %d)", type->precision, type->scale));
    return true;
}

static bool as_float(Retyping *retyping, Error *error) {
    (void)error;
    retyping->cell = cell_read_as_number(&retyping->engine->sql, retyping->cell, false);
    return true;
}

static bool as_boolean(Retyping *retyping, Error *error) {
    (void)error;
    retyping->cell.value = text_format(retyping->engine->sql.arena, "TRY_CAST(%s AS BOOLEAN)", retyping->cell.text);
    return true;
}

static bool as_moment(Retyping *retyping, Error *error) {
    (void)error;
    const Sql *sql = &retyping->engine->sql;
    Cell *cell = &retyping->cell;
    *cell = cell_read_as_moment(sql, *cell, retyping->declared->time_format);
    if (retyping->type->kind == TYPE_DATE) {
        const char *day = text_format(sql->arena, "CAST(%s AS DATE)", cell->value);
        cell->value = sql_when(sql, text_format(sql->arena, "%s = %s", day, cell->value), day);
        cell->has_offset = NULL;
    }
    return true;
}

static bool retype(TableColumn *column, Engine *engine, const Subject *subject, Error *error) {
    static const Retyper retypers[] = {
        [TYPE_INTEGER] = as_integer, [TYPE_NUMBER] = as_decimal, [TYPE_DECIMAL] = as_decimal, [TYPE_FLOAT] = as_float,
        [TYPE_BOOLEAN] = as_boolean, [TYPE_DATE] = as_moment,    [TYPE_TIMESTAMP] = as_moment};
    const Sql *sql = &engine->sql;
    const Column *declared =
        column->requested_as ? dataset_find_column(subject->dataset, column->requested_as->name) : NULL;
    if (!declared || !column->found || column->cell.type->kind != TYPE_STRING ||
        type_accepts(&declared->type, column->cell.type) || declared->type.kind >= COUNT_OF(retypers) ||
        !retypers[declared->type.kind])
        return true;
    const char *name = sql_name(sql, column->name);
    const char *text = text_format(sql->arena, "_troth_text_%td", column - subject->table->columns.items);
    select_from(subject->table, sql, text_format(sql->arena, "*, %s AS %s", name, text));
    column->cell = cell_typed(sql, column->cell.type, text);
    Retyping retyping = {engine, subject->table, &declared->type, NEW(sql->arena, Stored), column->cell};
    *retyping.type = (Stored){.kind = declared->type.kind, .name = "text", .can_misfit = true};
    if (!retypers[declared->type.kind](&retyping, error))
        return false;
    Cell *cell = &retyping.cell;
    cell->type = retyping.type;
    cell->is_present = text_format(sql->arena, "%s IS NOT NULL", cell->value);
    cell->is_misfit = sql_and(sql, column->cell.is_present, text_format(sql->arena, "%s IS NULL", cell->value));
    column->cell = *cell;
    select_from(subject->table, sql, text_format(sql->arena, "* REPLACE (%s AS %s)", cell->value, name));
    return true;
}

/* A line that was unparsable stays so until its cells are filled in. */
static void restore_broken_rows(Table *table, const Sql *sql, const char *raw) {
    const char *all_null = NULL;
    LIST_EACH (column, table->columns)
        all_null = sql_and(sql, all_null, column->from_path ? NULL : column->cell.is_null);
    table->is_broken = sql_and(sql, text_format(sql->arena, "%s IS NOT NULL", raw), all_null);
    table->raw = raw;
    table->problem = "'was never a row, and its cells have not been filled in'";
    LIST_EACH (column, table->columns)
        column->cell.is_null = sql_and(sql, column->cell.is_null, text_format(sql->arena, "NOT %s", table->is_broken));
}

bool table_holds_rejected_rows(const Table *table) {
    LIST_EACH (column, table->columns)
        if (text_equal(column->name, REASONS_COLUMN))
            return true;
    return false;
}

bool mended_table_restore(Subject *subject, Engine *engine, Error *error) {
    MendedTable *mended = NEW(engine->sql.arena, MendedTable);
    *mended = (MendedTable){*subject->table, &engine->sql};
    Table *table = subject->table = &mended->table;
    table->relation_at = relation_at;
    const char *raw = NULL;
    size_t kept = 0;
    LIST_EACH (column, table->columns) {
        raw = text_equal(column->name, RAW_COLUMN) ? column->cell.text : raw;
        if (name_before_rejection(engine->sql.arena, column->name))
            table->columns.items[kept++] = *column;
    }
    table->columns.count = kept;
    LIST_EACH (column, table->columns)
        if (!retype(column, engine, subject, error))
            return false;
    if (raw)
        restore_broken_rows(table, &engine->sql, raw);
    return true;
}
