#include "check/threshold.h"

#include "base/decimal.h"

static bool within(const Bound *bound, const char *number, int side) {
    int order = bound->number ? decimal_compare_text(number, bound->number) * side : 1;
    return order > 0 || (order == 0 && bound->inclusive);
}

const Tier *threshold_broken(const Threshold *threshold, const char *number) {
    for (const Tier *tier = threshold->tiers; tier < threshold->tiers + threshold->count; tier++)
        if ((within(&tier->lower, number, 1) && within(&tier->upper, number, -1)) == tier->outside)
            return tier;
    return NULL;
}

static bool is_on(const Bound *bound, const char *number) {
    return number && bound->number && decimal_compare_text(bound->number, number) == 0;
}

static bool is_one_value(const Tier *tier) {
    return is_on(&tier->lower, tier->upper.number) && tier->lower.inclusive && tier->upper.inclusive;
}

bool tier_is_zero(const Tier *tier) {
    return !tier->outside && is_one_value(tier) && is_on(&tier->lower, "0");
}

const char *tier_text(Arena *arena, const Tier *tier, const char *unit, const char *number) {
    static const char *const above[] = {"above", "at least"}, *const below[] = {"below", "at most"};
    const Bound *lower = &tier->lower, *upper = &tier->upper;
    if (is_one_value(tier))
        return text_format(arena, "must %sbe %s%s", tier->outside ? "not " : "", lower->number, unit);
    StringList parts = {0};
    if (lower->number)
        LIST_PUSH(arena, &parts,
                  text_format(arena, "%s %s%s", tier->outside ? below[!lower->inclusive] : above[lower->inclusive],
                              lower->number, unit));
    if (upper->number)
        LIST_PUSH(arena, &parts,
                  text_format(arena, "%s %s%s", tier->outside ? above[!upper->inclusive] : below[upper->inclusive],
                              upper->number, unit));
    bool on_end = parts.count == 2 && !tier->outside &&
                  ((!lower->inclusive && is_on(lower, number)) || (!upper->inclusive && is_on(upper, number)));
    return text_format(arena, "must be %s%s", text_join(arena, parts, tier->outside ? " or " : " and "),
                       on_end ? " (it sits on an end, and the range excludes its ends)" : "");
}

const char *threshold_display(Arena *arena, const Threshold *threshold, const char *number) {
    const Tier *broken = threshold_broken(threshold, number);
    for (size_t places = 2;; places *= 2) {
        const char *rounded = decimal_rounded(arena, number, places);
        bool on_bound = false;
        for (const Tier *tier = threshold->tiers; tier < threshold->tiers + threshold->count; tier++)
            on_bound |= is_on(&tier->lower, rounded) || is_on(&tier->upper, rounded);
        if (decimal_compare_text(rounded, number) == 0 || (!on_bound && threshold_broken(threshold, rounded) == broken))
            return rounded;
    }
}
