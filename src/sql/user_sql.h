/* SQL that a contract's author wrote. Whether it is safe to run is for the engine's own parser to say. */
#pragma once

#include "sql/sql.h"

/* Without comments, a closing semicolon or surrounding space, so that it can stand inside other SQL. */
const char *user_sql_bare(Arena *arena, const char *text);
/* The same, in parentheses. NULL stays NULL. */
const char *user_sql_enclosed(Arena *arena, const char *text);
/* Fills in {object}, {property} and their kin. `table` is a name; `column` is SQL, or NULL to leave it open. */
const char *user_sql_fill(const Sql *sql, const char *text, const char *table, const char *column);
/* The words and quoted names in it, in lower case. */
StringList user_sql_names(Arena *arena, const char *text);
