/* JSON writers spell a character beyond U+FFFF as two escapes, such as \ud83d\ude00, which libyaml refuses. So it is
 * given a text of the same length without them, and the scalars that held one are put right afterwards. */
#pragma once

#include "base/text.h"

/* `text` itself if it has no such escape. */
const char *yaml_surrogates_mask(Arena *arena, const char *text, size_t length);
/* The value of the scalar that is `written` so, and that libyaml read as `masked`. NULL if half a pair is missing. */
const char *yaml_surrogates_restore(Arena *arena, const char *written, const char *masked, bool double_quoted);
