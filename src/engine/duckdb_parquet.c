/* Parquet files as one table. DuckDB reads them; each file's own columns are looked at, since it pads what one lacks.
 */
#include "base/calendar.h"
#include "base/decimal.h"
#include "engine/embedded.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct ParquetFile {
    const DataFile *data;
    const char *path; /* As DuckDB is given it. */
    const Stored *row_type;
    uint64_t first_position;
} ParquetFile;

typedef struct ParquetTable {
    Table table;
    const Sql *sql;
    LIST(ParquetFile) files;
    const char *select; /* Every column, to be followed by a condition. */
} ParquetTable;

/* DuckDB takes a name with *, ? or [ in it for a pattern, so such a file is given to it under a plain name. */
static bool plain_path(const char **out, Embedded *embedded, const DataFile *file, Error *error) {
    Arena *arena = embedded->engine.sql.arena;
    char *resolved = realpath(file->path, NULL);
    if (!resolved)
        return FAIL(error, TROTH_BAD_DATA, "cannot read %s: %s", file->label, strerror(errno));
    arena_defer(arena, free, resolved);
    LIST_PUSH(arena, &embedded->allowed_paths, *out = resolved);
    if (!strpbrk(resolved, "*?["))
        return true;
    if (!scratch_path(out, embedded->options.scratch, ".parquet", error))
        return false;
    LIST_PUSH(arena, &embedded->allowed_paths, *out);
    return symlink(resolved, *out) == 0 || FAIL(error, TROTH_SYSTEM, "cannot link to %s: %s", *out, strerror(errno));
}

static bool add_file(ParquetTable *parquet, Embedded *embedded, const DataFile *data, Error *error) {
    const Sql *sql = parquet->sql;
    ParquetFile file = {.data = data};
    Stored *row_type;
    if (!plain_path(&file.path, embedded, data, error))
        return false;
    const char *query =
        text_format(sql->arena, "FROM read_parquet(%s, hive_partitioning = false)", sql_string(sql, file.path));
    if (!embedded_describe_all(&row_type, embedded, query, error)) {
        const char *reason = text_replace(sql->arena, error->message, file.path, data->label);
        return FAIL(error, TROTH_BAD_DATA, "cannot read %s, which is cut short or is not Parquet: %s", data->label,
                    reason);
    }
    static const char *const reserved[] = {"file_row_number", "file_index"};
    for (size_t index = 0; index < COUNT_OF(reserved); index++)
        if (stored_find_field(row_type, reserved[index]) &&
            (index == 0 || parquet->table.request->files->list.count > 1))
            return FAIL(error, TROTH_BAD_DATA, "%s has a column named %s, which hides the place of its rows; rename it",
                        data->label, reserved[index]);
    file.row_type = row_type;
    LIST_PUSH(sql->arena, &parquet->files, file);
    return progress_report(embedded->options.progress, "opening the data", -1, error);
}

static const char *path_list(const ParquetTable *parquet) {
    StringList paths = {0};
    LIST_EACH (file, parquet->files)
        LIST_PUSH(parquet->sql->arena, &paths, file->path);
    return sql_strings(parquet->sql, paths);
}

static bool number_rows(ParquetTable *parquet, Embedded *embedded, Error *error) {
    Arena *arena = parquet->sql->arena;
    if (parquet->files.count == 1)
        return true;
    Rows rows;
    const char *query =
        text_format(arena, "SELECT file_name, num_rows FROM parquet_file_metadata([%s])", path_list(parquet));
    if (!embedded_ask(&rows, embedded, query, error))
        return false;
    NameIndex counts = {0};
    for (size_t row = 0; row < rows.count; row++)
        name_index_add(arena, &counts, rows_value(&rows, row, 0), (void *)rows_value(&rows, row, 1));
    uint64_t position = 0;
    LIST_EACH (file, parquet->files) {
        const char *count = name_index_find(&counts, file->path);
        if (!count)
            return FAIL(error, TROTH_BAD_DATA, "cannot count the rows of %s", file->data->label);
        file->first_position = position;
        position += strtoull(count, NULL, 10);
    }
    return true;
}

/* One value for each file, as SQL over the rows. */
static const char *by_file(const ParquetTable *parquet, StringList values) {
    Arena *arena = parquet->sql->arena;
    if (values.count == 1)
        return values.items[0];
    return text_format(arena, "[%s][CAST(file_index AS BIGINT) + 1]", text_join(arena, values, ", "));
}

static const char *partition_value(const DataFile *file, const char *key) {
    LIST_EACH (partition, file->partitions)
        if (text_equal(partition->key, key))
            return partition->value;
    return NULL;
}

/* The type that a folder's name can be read as, given the kind that the contract wants; NULL for text. */
static const char *partition_type(const char *value, TypeKind wanted) {
    Decimal number;
    Moment moment;
    bool any = wanted == TYPE_UNDECLARED;
    bool is_plain_count = !value[strspn(value, "0123456789")] && (*value != '0' || !value[1]);
    bool is_number = decimal_parse(&number, value, strlen(value)) && decimal_whole_digits(&number) <= 18;
    if (is_number && !decimal_scale(&number) && (wanted == TYPE_INTEGER || (any && is_plain_count)))
        return "BIGINT";
    if (is_number && type_is_numeric(wanted) && wanted != TYPE_INTEGER)
        return decimal_scale(&number) <= 18 ? "DECIMAL(38, 18)" : NULL;
    if (calendar_parse(&moment, value, strlen(value)) && !moment.has_offset && (any || type_is_temporal(wanted)))
        return moment.has_time || wanted == TYPE_TIMESTAMP ? "TIMESTAMP" : "DATE";
    bool is_boolean = text_equal_any_case(value, "true") || text_equal_any_case(value, "false");
    return wanted == TYPE_BOOLEAN && is_boolean ? "BOOLEAN" : NULL;
}

static const char *partition_column(const ParquetTable *parquet, const char *key) {
    const Sql *sql = parquet->sql;
    TypeKind wanted = TYPE_UNDECLARED;
    LIST_EACH (field, parquet->table.request->fields)
        if (text_equal_any_case((*field)->name, key))
            wanted = (*field)->kind;
    StringList values = {0};
    const char *type = NULL;
    LIST_EACH (file, parquet->files) {
        const char *value = partition_value(file->data, key);
        LIST_PUSH(sql->arena, &values, value ? sql_string(sql, value) : "NULL");
        if (value) {
            const char *own = partition_type(value, wanted);
            type = own && (!type || text_equal(type, own)) ? own : "VARCHAR";
        }
    }
    return text_format(sql->arena, ", CAST(%s AS %s) AS %s", by_file(parquet, values), type ? type : "VARCHAR",
                       sql_name(sql, key));
}

static const char *partition_columns(const ParquetTable *parquet, StringList *keys) {
    Buffer columns = {.arena = parquet->sql->arena};
    LIST_EACH (file, parquet->files) {
        LIST_EACH (partition, file->data->partitions) {
            if (text_listed(*keys, partition->key) || stored_find_field(file->row_type, partition->key))
                continue;
            LIST_PUSH(columns.arena, keys, partition->key);
            buffer_add(&columns, partition_column(parquet, partition->key));
        }
    }
    return buffer_text(&columns);
}

static void compare_files(const ParquetTable *parquet, TableColumn *column, size_t place) {
    const Sql *sql = parquet->sql;
    PositionList lacking = {0};
    for (size_t index = 0; index < parquet->files.count; index++) {
        const ParquetFile *file = &parquet->files.items[index];
        const Stored *type = place < file->row_type->fields.count ? file->row_type->fields.items[place] : NULL;
        if (!type || !text_equal(type->field_name, column->name))
            type = stored_find_field(file->row_type, column->name);
        if (!type) {
            LIST_PUSH(sql->arena, &column->absent_in, file->data->label);
            LIST_PUSH(sql->arena, &lacking, index);
        } else if (!text_equal(type->name, column->cell.type->name) || type_is_nested(type->kind)) {
            LIST_PUSH(sql->arena, &column->odd_types, (OddType){file->data->label, type});
        }
    }
    if (lacking.count)
        column->cell.is_null = text_format(sql->arena, "(%s AND _troth_file_index NOT IN (%s))", column->cell.is_null,
                                           positions_as_sql(sql->arena, lacking));
}

static const char *relation_where(const ParquetTable *parquet, const char *condition) {
    const Sql *sql = parquet->sql;
    return text_format(sql->arena, "(%s%s) AS %s", parquet->select, sql_where(sql, condition),
                       sql_name(sql, parquet->table.request->name));
}

/* The conditions are on DuckDB's own columns, so that it passes over the files and row groups that they rule out. */
static const char *relation_at(const Table *table, PositionList positions) {
    const ParquetTable *parquet = (const ParquetTable *)table;
    Arena *arena = parquet->sql->arena;
    PositionList files = {0}, rows = {0};
    size_t file = 0;
    LIST_EACH (position, positions) {
        while (file + 1 < parquet->files.count && parquet->files.items[file + 1].first_position <= *position)
            file++;
        LIST_PUSH(arena, &files, file);
        LIST_PUSH(arena, &rows, *position - parquet->files.items[file].first_position);
    }
    const char *condition = text_format(arena, "file_row_number IN (%s)", positions_as_sql(arena, rows));
    if (parquet->files.count > 1)
        condition = text_format(arena, "%s AND file_index IN (%s) AND _troth_position IN (%s)", condition,
                                positions_as_sql(arena, files), positions_as_sql(arena, positions));
    return relation_where(parquet, condition);
}

static const char *place_columns(const ParquetTable *parquet) {
    const Sql *sql = parquet->sql;
    StringList starts = {0}, labels = {0};
    LIST_EACH (file, parquet->files) {
        LIST_PUSH(sql->arena, &starts, text_format(sql->arena, "%" PRIu64, file->first_position));
        LIST_PUSH(sql->arena, &labels, sql_string(sql, file->data->label));
    }
    bool several = parquet->files.count > 1;
    return text_format(sql->arena,
                       ", file_row_number%s%s AS _troth_position, file_row_number + 1 AS _troth_ordinal, "
                       "%s AS _troth_file%s",
                       several ? " + " : "", several ? by_file(parquet, starts) : "", by_file(parquet, labels),
                       several ? ", file_index AS _troth_file_index" : "");
}

static bool describe(ParquetTable *parquet, Embedded *embedded, Error *error) {
    const Sql *sql = parquet->sql;
    Table *table = &parquet->table;
    StringList keys = {0}, names = {0};
    const char *partitions = partition_columns(parquet, &keys);
    const char *files = text_format(sql->arena, "read_parquet([%s], hive_partitioning = false%s)", path_list(parquet),
                                    parquet->files.count > 1 ? ", union_by_name = true" : "");
    Stored *row_type;
    if (!embedded_describe_all(&row_type, embedded, text_format(sql->arena, "SELECT *%s FROM %s", partitions, files),
                               error))
        return FAIL(error, TROTH_BAD_DATA, "the files cannot be read as one table: %s", error->message);
    typed_table_add_columns(table, sql, row_type);
    LIST_EACH (column, table->columns) {
        column->from_path = text_listed(keys, column->name);
        if (!column->from_path && parquet->files.count > 1)
            compare_files(parquet, column, names.count);
        LIST_PUSH(sql->arena, &names, sql_name(sql, column->name));
    }
    parquet->select = text_format(sql->arena, "SELECT *%s%s FROM %s", partitions, place_columns(parquet), files);
    table->relation = relation_where(parquet, NULL);
    return table_define_views(embedded, table, names, error);
}

bool parquet_table_attach(Table **out, Embedded *embedded, const TableRequest *request, Error *error) {
    ParquetTable *parquet = NEW(embedded->engine.sql.arena, ParquetTable);
    parquet->sql = &embedded->engine.sql;
    parquet->table = (Table){
        .request = request,
        .relation_at = relation_at,
        .cheap_to_revisit = true,
        .position = "_troth_position",
        .row = "_troth_ordinal",
        .file = "_troth_file",
    };
    *out = &parquet->table;
    LIST_EACH (file, request->files->list)
        if (!add_file(parquet, embedded, file, error))
            return false;
    return number_rows(parquet, embedded, error) && describe(parquet, embedded, error);
}
