/* "Did you mean": the known word that a mistyped one is closest to. */
#pragma once

#include "base/list.h"

/* NULL when nothing is close. Letter case, '_', '-' and spaces make no difference to closeness. */
const char *suggest(const char *typed, const char *const *known, size_t count);
