/* What a user may choose about splitting a batch. */
#pragma once

#include "base/list.h"

typedef enum Keep { KEEP_FIRST, KEEP_LAST, KEEP_NONE } Keep;

typedef struct GateOptions {
    const char *accept, *reject; /* Paths. */
    Keep keep;
    const char *order_by;     /* Columns with commas between, each perhaps followed by asc or desc. May be NULL. */
    const char *max_rejected; /* A number. NULL for no limit. */
    bool max_is_percent;
} GateOptions;

typedef struct OrderTerm {
    const char *column;
    bool descending;
} OrderTerm;
typedef LIST(OrderTerm) OrderList;

OrderList order_by_parse(Arena *arena, const char *order_by); /* Empty for NULL. */
