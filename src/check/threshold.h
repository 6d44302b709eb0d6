/* Holding a number against a threshold, exactly, and saying so in words. */
#pragma once

#include "contract/rule.h"

/* The first tier that `number` breaks, or NULL. */
const Tier *threshold_broken(const Threshold *threshold, const char *number);
bool tier_is_zero(const Tier *tier);
/* "must be below 25%". `unit` follows each bound as it is. `number` may be NULL. */
const char *tier_text(Arena *arena, const Tier *tier, const char *unit, const char *number);
/* `number` for a message: short, but never rounded onto one of the bounds. */
const char *threshold_display(Arena *arena, const Threshold *threshold, const char *number);
