/* A function that can fail returns false and says why in an Error. */
#pragma once

#include "base/text.h"
#include "troth.h"

typedef troth_error Error;

/* Messages start in lower case, name the cause and the place, and end without a full stop. `error` may be NULL. */
void error_set(Error *error, troth_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* For `return FAIL(error, ...)`. A macro, so that the analyser sees that it is false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
