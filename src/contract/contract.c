#include "contract/contract.h"

#include <ctype.h>
#include <string.h>

typedef bool (*SameText)(const char *left, const char *right);

static Dataset *find_dataset(const Contract *contract, const char *name, SameText same) {
    LIST_EACH (dataset, contract->datasets)
        if (same((*dataset)->name, name))
            return *dataset;
    LIST_EACH (dataset, contract->datasets)
        if (same((*dataset)->physical_name, name))
            return *dataset;
    return NULL;
}

Dataset *contract_find_dataset(const Contract *contract, const char *name) {
    Dataset *exact = find_dataset(contract, name, text_equal);
    return exact ? exact : find_dataset(contract, name, text_equal_any_case);
}

StringList contract_dataset_names(Arena *arena, const Contract *contract) {
    StringList names = {0};
    LIST_EACH (dataset, contract->datasets)
        LIST_PUSH(arena, &names, (*dataset)->name);
    return names;
}

StringList declared_column_names(Arena *arena, ColumnList columns) {
    StringList names = {0};
    LIST_EACH (column, columns)
        if (!(*column)->implied)
            LIST_PUSH(arena, &names, (*column)->name);
    return names;
}

typedef bool (*ColumnTest)(const Column *column, const void *context);

/* The first to pass, of the column and all that it holds. */
static Column *search(Column *column, ColumnTest passes, const void *context) {
    if (!column || passes(column, context))
        return column;
    Column *found = NULL, *parts[] = {column->items, column->keys, column->values};
    for (size_t index = 0; !found && index < column->fields.count; index++)
        found = search(column->fields.items[index], passes, context);
    for (size_t index = 0; !found && index < COUNT_OF(parts); index++)
        found = search(parts[index], passes, context);
    return found;
}

static bool has_physical_name(const Column *column, const void *name) {
    return !column->parent && text_equal(column->physical_name, name);
}

static bool has_path_in_any_case(const Column *column, const void *path) {
    return text_equal_any_case(column->path, path) ||
           (!column->parent && text_equal_any_case(column->physical_name, path));
}

Column *dataset_find_column(const Dataset *dataset, const char *path) {
    static const ColumnTest tests[] = {has_physical_name, has_path_in_any_case};
    Column *found = name_index_find(&dataset->columns_by_path, path);
    for (size_t test = 0; !found && test < COUNT_OF(tests); test++)
        for (size_t index = 0; !found && index < dataset->columns.count; index++)
            found = search(dataset->columns.items[index], tests[test], path);
    return found;
}

static bool is_sensitive(const Column *column, const void *context) {
    (void)context;
    return column->sensitive;
}

bool column_reveals_sensitive(const Column *column) {
    for (const Column *holder = column->parent; holder; holder = holder->parent)
        if (holder->sensitive)
            return true;
    return search((Column *)column, is_sensitive, NULL) != NULL;
}

/* Only where it stands alone, so that a value such as "e" does not eat into the words around it. */
static const char *conceal(Arena *arena, const char *text, const Variable *variable) {
    size_t length = strlen(variable->value);
    if (!text || !length)
        return text;
    Buffer concealed = {.arena = arena};
    const char *rest = text;
    for (const char *found; (found = strcasestr(rest, variable->value)); rest = found + length) {
        bool in_word = (found > text && isalnum((unsigned char)found[-1])) || isalnum((unsigned char)found[length]);
        bool keep = in_word && length < 8;
        buffer_add_bytes(&concealed, rest, (size_t)(found - rest) + (keep ? length : 0));
        if (!keep)
            buffer_format(&concealed, "${%s}", variable->name);
    }
    buffer_add(&concealed, rest);
    return buffer_text(&concealed);
}

void contract_conceal_environment(const Contract *contract, Diagnostics *diagnostics, size_t first) {
    for (size_t index = first; index < diagnostics->list.count; index++) {
        Diagnostic *diagnostic = diagnostics->list.items[index];
        LIST_EACH (variable, contract->environment) {
            diagnostic->message = conceal(diagnostics->arena, diagnostic->message, variable);
            diagnostic->help = conceal(diagnostics->arena, diagnostic->help, variable);
        }
    }
}
