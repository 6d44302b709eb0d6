#include "format/comparison.h"

const Comparison *comparison_find(const Comparison *table, const char *key) {
    for (; table->key; table++)
        if (text_equal(table->key, key))
            return table;
    return NULL;
}

void comparison_apply(Tier *tier, const Comparison *comparison, const char *number) {
    if (comparison->side & SIDE_LOWER)
        tier->lower = (Bound){number, comparison->inclusive};
    if (comparison->side & SIDE_UPPER)
        tier->upper = (Bound){number, comparison->inclusive};
    tier->outside = comparison->outside;
}

void tier_require_rows(Tier *tier) {
    tier->lower = (Bound){"0", false};
    tier->upper = (Bound){0};
}
