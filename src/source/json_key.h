/* Comparing JSON by what it says: spaces, the order of keys and the spelling of numbers make no difference. */
#pragma once

#include "source/nested.h"

/* Bytes that are the same for just the objects or arrays that are equal. Other text is its own key. */
Slice json_key(const Workspace *workspace, Slice text);
/* Whether two items of an array are equal, nulls aside. */
bool json_has_repeats(const Workspace *workspace, Slice array);
