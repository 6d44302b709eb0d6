#include "gate/convert.h"

#include "engine/export.h"
#include "gate/columns.h"

bool is_written(const Table *table, const TableColumn *column) {
    /* JSON may leave out a key that is null in every record, but the other formats need its column. */
    return column->found || table->keyed;
}

/* The contract's own spelling, since JSON keys and Parquet names are not matched as loosely as a header. */
const char *written_name(const TableColumn *column) {
    return column->requested_as && column->cell.type->field ? column->requested_as->name : column->name;
}

static bool data_columns(WrittenList *out, Conversion *conversion, const char *rows_written, Error *error) {
    const Sql *sql = &conversion->engine->sql;
    const Table *table = conversion->subject->table;
    OutputFormat format = conversion->output->format;
    if (format == OUTPUT_PARQUET)
        return typed_columns(out, conversion, rows_written, error);
    LIST_EACH (column, table->columns) {
        const char *value = format == OUTPUT_JSON_LINES ? spelled_for_json(sql, &column->cell)
                                                        : spelled_for_csv(sql, &column->cell, table->keyed);
        if (is_written(table, column))
            LIST_PUSH(sql->arena, out,
                      (Written){written_name(column), value, conversion->of_rejected ? table->is_broken : NULL,
                                column->requested_as != NULL});
    }
    return true;
}

static void take_free_name(Conversion *conversion, NameIndex *taken, Written *column) {
    Arena *arena = conversion->engine->sql.arena;
    const char *name = column->name;
    for (size_t number = 1; !*name || name_index_add(arena, taken, text_lower(arena, name), column) != column; number++)
        name = text_format(arena, "%s_%zu", *column->name ? column->name : "column", number);
    if (name != column->name)
        LIST_PUSH(arena, &conversion->notes,
                  text_format(arena, "\"%s\" is named \"%s\" in %s", column->name, name, conversion->output->label));
    column->name = name;
}

/* The engine writes no column without a name, and no two that differ only in case. The contract's keep theirs. */
static void settle_names(WrittenList columns, Conversion *conversion) {
    Arena *arena = conversion->engine->sql.arena;
    NameIndex taken = {0};
    LIST_EACH (column, columns) {
        const char *earlier = conversion->was_rejected ? name_before_rejection(arena, column->name) : NULL;
        column->name = earlier ? earlier : column->name;
        column->name = conversion->of_rejected ? name_among_rejected(arena, column->name) : column->name;
    }
    if (conversion->output->format == OUTPUT_JSON_LINES)
        return;
    LIST_EACH (column, columns)
        if (column->is_declared)
            take_free_name(conversion, &taken, column);
    LIST_EACH (column, columns)
        if (!column->is_declared)
            take_free_name(conversion, &taken, column);
}

static void add_remark(WrittenList *columns, const Conversion *conversion, const char *name, const char *value,
                       const char *left_out) {
    Arena *arena = conversion->engine->sql.arena;
    if (conversion->output->format == OUTPUT_JSON_LINES)
        value = text_format(arena, "CAST(to_json(%s) AS VARCHAR)", value);
    LIST_PUSH(arena, columns, (Written){.name = name, .sql = value, .left_out = left_out});
}

static void add_remarks(WrittenList *columns, const Conversion *conversion) {
    const Sql *sql = &conversion->engine->sql;
    const Table *table = conversion->subject->table;
    add_remark(columns, conversion, ROW_COLUMN, table->row, NULL);
    add_remark(columns, conversion, REASONS_COLUMN, text_format(sql->arena, SQL_LABEL "(%s)", table->position), NULL);
    if (conversion->subject->request.files->list.count > 1)
        add_remark(columns, conversion, FILE_COLUMN, table->file, NULL);
    if (conversion->verdicts->any_broken)
        add_remark(columns, conversion, RAW_COLUMN, sql_when(sql, table->is_broken, table->raw),
                   text_format(sql->arena, "NOT %s", table->is_broken));
}

static const char *select_list(const Conversion *conversion, WrittenList columns) {
    const Sql *sql = &conversion->engine->sql;
    bool as_line = conversion->output->format == OUTPUT_JSON_LINES;
    StringList parts = {0};
    LIST_EACH (column, columns) {
        const char *part = text_format(sql->arena, "%s AS %s", column->sql, sql_name(sql, column->name));
        if (as_line)
            part = sql_when(sql, column->left_out ? text_format(sql->arena, "NOT (%s)", column->left_out) : NULL,
                            text_format(sql->arena, "CAST(to_json(%s) AS VARCHAR) || ':' || coalesce(%s, 'null')",
                                        sql_string(sql, column->name), column->sql));
        LIST_PUSH(sql->arena, &parts, part);
    }
    const char *joined = text_join(sql->arena, parts, ", ");
    return as_line ? text_format(sql->arena, "'{' || concat_ws(',', %s) || '}'", joined) : joined;
}

bool convert_rows(Conversion *conversion, Error *error) {
    static const ExportFormat formats[] = {[OUTPUT_CSV] = EXPORT_CSV,
                                           [OUTPUT_TSV] = EXPORT_TSV,
                                           [OUTPUT_JSON_LINES] = EXPORT_JSON_LINES,
                                           [OUTPUT_PARQUET] = EXPORT_PARQUET};
    Arena *arena = conversion->engine->sql.arena;
    const Table *table = conversion->subject->table;
    const Output *output = conversion->output;
    const char *rows_written =
        text_format(arena, "%s" SQL_IS_MARKED "(%s)", conversion->of_rejected ? "" : "NOT ", table->position);
    if (conversion->of_rejected && !row_set_count(conversion->verdicts->rejected))
        rows_written = "FALSE";
    WrittenList columns = {0};
    if (!data_columns(&columns, conversion, rows_written, error))
        return false;
    settle_names(columns, conversion);
    if (conversion->of_rejected)
        add_remarks(&columns, conversion);
    const char *query = text_format(arena, "SELECT %s FROM %s WHERE %s", select_list(conversion, columns),
                                    table->relation, rows_written);
    if (export_query(&conversion->rows, conversion->engine, query, output->partial_path, formats[output->format],
                     error))
        return true;
    return error->status == TROTH_BAD_QUERY &&
           output_fail(output, text_replace(arena, error->message, output->partial_path, output->label), error);
}
