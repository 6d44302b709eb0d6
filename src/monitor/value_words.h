/* What a value is, judged by its words. */
#pragma once

#include "base/text.h"

/* By a common given name or surname, in any case: anna, SMITH, anna.berg. A miss proves nothing. */
bool value_names_person(Arena *arena, const char *value);
/* Written as a name would be: Word, or in a script without capitals. */
bool value_may_be_name(const char *value);
/* It has a word that labels have and names do not: Low, Not Started. */
bool value_is_label(Arena *arena, const char *value);
/* A month, weekday, season or quarter, whose successor is still to come. */
bool value_is_period(Arena *arena, const char *value);
