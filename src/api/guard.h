/* The door through which every public function enters the library. */
#pragma once

#include "base/error.h"

/* Runs `work` so that a lack of memory in `arena` becomes a status. `work` always gets an Error to fill, and `error`
 * may be NULL. So may `arena`, which is what arena_new gives when memory has run out already. */
troth_status api_guard(Arena *arena, bool (*work)(void *call, Error *error), void *call, Error *error);
