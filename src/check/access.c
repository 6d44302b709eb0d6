#include "check/access.h"

static bool kind_accepts(TypeKind declared, const Stored *stored) {
    TypeKind actual = stored->kind;
    if (declared == TYPE_NUMBER)
        return type_is_numeric(actual);
    if (declared == TYPE_DECIMAL)
        return actual == TYPE_DECIMAL || actual == TYPE_INTEGER;
    if (declared == TYPE_INTEGER)
        return actual == TYPE_INTEGER || (actual == TYPE_DECIMAL && !stored->scale);
    if (declared == TYPE_OBJECT)
        return actual == TYPE_OBJECT || actual == TYPE_MAP;
    return declared == actual;
}

bool type_accepts(const Type *declared, const Stored *stored) {
    if (stored->field || declared->kind == TYPE_UNDECLARED || declared->kind == TYPE_ANY ||
        text_equal(stored->name, "NULL"))
        return true;
    if (stored->kind == TYPE_ANY)
        return declared->physical_kind == TYPE_ANY || text_equal_any_case(declared->physical, stored->name) ||
               (text_equal(stored->name, "JSON") && (type_is_nested(declared->kind) || declared->kind == TYPE_STRING));
    return kind_accepts(declared->kind, stored) || kind_accepts(declared->physical_kind, stored) ||
           (declared->date_or_timestamp && stored->kind == TYPE_DATE);
}

static void set_cell(const Sql *sql, Access *access, Cell cell, const char *zone) {
    const Type *declared = &access->column->type;
    const Field *field = cell.type->field;
    access->masked = column_reveals_sensitive(access->column);
    access->mistyped = !type_accepts(declared, cell.type);
    bool kept_as_string = !field && cell.type->kind == TYPE_STRING && !access->mistyped;
    if (kept_as_string && (declared->kind == TYPE_DATE || declared->kind == TYPE_TIMESTAMP))
        cell = cell_read_as_moment(sql, cell, declared->time_format);
    if (kept_as_string && type_is_numeric(declared->kind))
        cell = cell_read_as_number(sql, cell, declared->kind == TYPE_INTEGER);
    access->cell = access->inferred = cell_in_utc(sql, cell, zone);
    if (field && field->kind == TYPE_UNDECLARED && field->storage != STORAGE_TEXT) {
        Stored *text = NEW(sql->arena, Stored);
        *text = (Stored){.kind = TYPE_STRING, .name = "text", .field = field};
        access->cell.type = text;
        access->cell.value = cell.text;
    }
}

static Reach enter_field(const Sql *sql, Access *access, const Stored **type, const Column *column) {
    const Cell *parent = &access->cell;
    if (parent->type->kind != TYPE_OBJECT)
        return access->mistyped ? REACH_MISTYPED : REACH_OPAQUE;
    *type = stored_find_field(parent->type, column->physical_name);
    if (!*type)
        return REACH_ABSENT;
    LIST_PUSH(sql->arena, &access->steps, (Step){.guard = parent->is_present});
    access->element = cell_field_of(sql, parent, *type);
    return REACH_DONE;
}

static Reach enter_elements(const Sql *sql, Access *access, const Stored **type, const Column *column) {
    const Cell *parent = &access->cell;
    bool is_item = column == column->parent->items, is_key = column == column->parent->keys;
    *type = is_item ? parent->type->items : is_key ? parent->type->keys : parent->type->values;
    if (!*type)
        return access->mistyped ? REACH_MISTYPED : REACH_OPAQUE;
    const char *variable = text_format(sql->arena, "_troth_item%zu", access->steps.count);
    LIST_PUSH(sql->arena, &access->steps, (Step){.list = cell_elements(sql, parent), .variable = variable});
    access->element = is_item ? variable : SQL(sql, SQL_FIELD, variable, is_key ? "'key'" : "'value'");
    access->in_list = true;
    return REACH_DONE;
}

Reach access_column(Access *out, const Column **stop, const Sql *sql, const Subject *subject, const Column *column) {
    const Column *parent = column->parent;
    const char *zone = subject_facts(subject, column)->zone;
    if (!parent) {
        const TableColumn *found = subject_find_column(subject, column);
        *stop = column;
        if (!found)
            return REACH_ABSENT;
        *out = (Access){.column = column, .root = found->cell};
        set_cell(sql, out, found->cell, zone);
        return REACH_DONE;
    }
    Reach reach = access_column(out, stop, sql, subject, parent);
    if (reach != REACH_DONE)
        return reach;
    const Stored *type = NULL;
    reach = (column_is_element(column) ? enter_elements : enter_field)(sql, out, &type, column);
    *stop = reach == REACH_ABSENT ? column : parent;
    if (reach == REACH_DONE) {
        out->column = column;
        out->element_type = type;
        set_cell(sql, out, cell_nested(sql, type, out->element), zone);
    }
    return reach;
}

Access access_expression(const Sql *sql, const Column *column, const Stored *type, const char *expression) {
    Cell cell = cell_in_utc(sql, cell_typed(sql, type, expression), NULL);
    return (Access){
        .column = column, .cell = cell, .inferred = cell, .root = cell, .masked = column_reveals_sensitive(column)};
}

const char *access_any(const Sql *sql, const Access *access, const char *condition) {
    for (size_t index = access->steps.count; index-- && condition;) {
        const Step *step = &access->steps.items[index];
        condition = step->guard
                        ? sql_and(sql, step->guard, condition)
                        : SQL(sql, SQL_ANY_TRUE, SQL(sql, SQL_EACH_ITEM, step->list, step->variable, condition));
    }
    return condition;
}

const char *access_first(const Sql *sql, const Access *access, const char *value) {
    for (size_t index = access->steps.count; index--;) {
        const Step *step = &access->steps.items[index];
        if (step->list)
            value = SQL(sql, SQL_FIRST_PRESENT, SQL(sql, SQL_EACH_ITEM, step->list, step->variable, value));
    }
    return value;
}

const char *access_spread(const Sql *sql, Access *access, const Subject *subject) {
    if (!access->in_list)
        return NULL;
    const char *items = access->element;
    bool is_list = false;
    for (size_t index = access->steps.count; index--;) {
        const Step *step = &access->steps.items[index];
        if (!step->list)
            continue;
        items = SQL(sql, SQL_EACH_ITEM, step->list, step->variable, items);
        items = is_list ? SQL(sql, SQL_FLATTEN, items) : items;
        is_list = true;
    }
    const Stored *type = access->element_type;
    access->steps.count = 0;
    set_cell(sql, access, cell_nested(sql, type, "_troth_item"), subject_facts(subject, access->column)->zone);
    return SQL(sql, SQL_WITH_ITEMS, subject->table->relation, items, "_troth_item",
               sql_name(sql, subject->request.name));
}
