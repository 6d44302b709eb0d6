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
