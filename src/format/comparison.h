/* Comparisons as formats name them, such as mustBeLessThan or must_be. */
#pragma once

#include "contract/rule.h"

typedef enum Side { SIDE_LOWER = 1, SIDE_UPPER = 2, SIDE_BOTH = 3 } Side;

typedef struct Comparison {
    const char *key;
    Side side;
    bool inclusive, outside;
    bool between; /* It takes two numbers, written in the format's own way. */
} Comparison;

/* Tables end with an empty row. NULL when there is none. */
const Comparison *comparison_find(const Comparison *table, const char *key);
void comparison_apply(Tier *tier, const Comparison *comparison, const char *number);
/* What a rule that counts rows asks for when it gives no comparison: more than 0. */
void tier_require_rows(Tier *tier);
