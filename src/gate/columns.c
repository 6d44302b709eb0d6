#include "gate/columns.h"

#include <string.h>

#define OWN_ENDING "_own"

static bool is_gate_column(const char *name) {
    static const char *const names[] = {ROW_COLUMN, REASONS_COLUMN, FILE_COLUMN, RAW_COLUMN};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (text_equal_any_case(name, names[index]))
            return true;
    return false;
}

const char *name_among_rejected(Arena *arena, const char *name) {
    return is_gate_column(name) ? text_format(arena, "%s" OWN_ENDING, name) : name;
}

const char *name_before_rejection(Arena *arena, const char *name) {
    if (!text_ends_with(name, OWN_ENDING))
        return is_gate_column(name) ? NULL : name;
    const char *stem = text_slice(arena, name, strlen(name) - strlen(OWN_ENDING));
    return is_gate_column(stem) ? stem : name;
}
