/* From what was measured to what a report says. */
#pragma once

#include "check/measure.h"

/* The check's text lives in `arena` or in the plan and its contract. It has no samples yet. `hide_causes` keeps out the
 * engine's own words on a failure, which may quote a value. */
Check judge_check(Arena *arena, const PlannedCheck *planned, const Measures *measures, bool hide_causes);
