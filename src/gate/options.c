#include "gate/options.h"

#include "base/text.h"

#include <string.h>

static OrderTerm parse_term(Arena *arena, const char *written) {
    char *name = text_trim(arena, written), *last_space = strrchr(name, ' ');
    bool descending = last_space && text_equal_any_case(last_space, " desc");
    if (descending || (last_space && text_equal_any_case(last_space, " asc")))
        name = text_trim(arena, text_slice(arena, name, (size_t)(last_space - name)));
    size_t length = strlen(name);
    bool quoted = length > 1 && *name == '"' && name[length - 1] == '"';
    return (OrderTerm){quoted ? text_slice(arena, name + 1, length - 2) : name, descending};
}

OrderList order_by_parse(Arena *arena, const char *order_by) {
    OrderList terms = {0};
    while (order_by) {
        size_t length = strcspn(order_by, ",");
        LIST_PUSH(arena, &terms, parse_term(arena, text_slice(arena, order_by, length)));
        order_by = order_by[length] ? order_by + length + 1 : NULL;
    }
    return terms;
}
