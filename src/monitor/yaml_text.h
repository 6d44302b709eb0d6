/* Any text, written so that every YAML reader gives it back. */
#pragma once

#include "base/text.h"

/* Plain where that is beyond doubt, in a block or a flow, and otherwise in double quotes. */
const char *yaml_scalar(Arena *arena, const char *text);
/* For after a #: one line, with escapes for what YAML cannot hold. */
const char *yaml_comment(Arena *arena, const char *text);
