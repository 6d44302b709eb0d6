/* From the parts of a text source's cell to the one value that a contract's SQL, or a typed file, expects. */
#include "engine/export.h"

static const char *natural_at_depth(const Sql *sql, Cell cell, const char *zone, unsigned depth);

static const char *natural_child(const Sql *sql, const Stored *type, const char *element, unsigned depth) {
    return natural_at_depth(sql, cell_nested(sql, type, element), ((const Reading *)type->field)->zone, depth + 1);
}

static const char *natural_object(const Sql *sql, const Cell *cell, unsigned depth) {
    StringList members = {0};
    NameIndex taken = {0};
    LIST_EACH (field, cell->type->fields) {
        const char *name = (*field)->field_name;
        if (name_index_add(sql->arena, &taken, text_lower(sql->arena, name), (void *)*field) != *field)
            continue;
        const char *value = natural_child(sql, *field, cell_field_of(sql, cell, *field), depth);
        LIST_PUSH(sql->arena, &members, text_format(sql->arena, "%s := %s", sql_name(sql, name), value));
    }
    if (!members.count)
        return text_format(sql->arena, "CAST(%s AS JSON)", cell_present_text(sql, cell));
    return sql_when(sql, cell->is_present,
                    text_format(sql->arena, "struct_pack(%s)", text_join(sql->arena, members, ", ")));
}

static const char *natural_at_depth(const Sql *sql, Cell cell, const char *zone, unsigned depth) {
    const Stored *type = cell.type;
    const char *item = text_format(sql->arena, "_troth_item%u", depth);
    if (type->kind == TYPE_OBJECT)
        return natural_object(sql, &cell, depth);
    if (type->kind == TYPE_ARRAY)
        return SQL(sql, SQL_EACH_ITEM, cell.value, item, natural_child(sql, type->items, item, depth));
    if (type->kind == TYPE_MAP) {
        const char *entry = text_format(sql->arena, "(%s, %s)",
                                        natural_child(sql, type->keys, SQL(sql, SQL_FIELD, item, "'key'"), depth),
                                        natural_child(sql, type->values, SQL(sql, SQL_FIELD, item, "'value'"), depth));
        return text_format(sql->arena, "map_from_entries(%s)", SQL(sql, SQL_EACH_ITEM, cell.value, item, entry));
    }
    /* A product of two narrow decimals stays narrow in DuckDB, and overflows. */
    if (type->kind == TYPE_DECIMAL)
        return text_format(sql->arena, "CAST(%s AS DECIMAL(38, %d))", cell.value, type->scale);
    return cell_in_utc(sql, cell, zone).value;
}

const char *natural_value(const Sql *sql, Cell cell, const char *zone) {
    return natural_at_depth(sql, cell, zone, 0);
}
