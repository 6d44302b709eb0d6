/* The type that a survey of text cells supports. */
#pragma once

#include "engine/table.h"

typedef struct Guess {
    Reading reading;         /* Of TYPE_UNDECLARED where the cells prove no type. */
    const char *time_format; /* NULL for ISO 8601. */
    const char *remark;      /* What a reader should know of the choice. It holds no value. May be NULL. */
} Guess;
