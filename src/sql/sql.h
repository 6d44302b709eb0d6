/* The one place where names and values become SQL. Every piece is text in the builder's arena. */
#pragma once

#include "base/text.h"
#include "sql/dialect.h"

typedef struct Sql {
    Arena *arena;
    const Dialect *dialect;
    bool kernels;
} Sql;

const char *sql_name(const Sql *sql, const char *name);
const char *sql_string(const Sql *sql, const char *text);
const char *sql_strings(const Sql *sql, StringList texts); /* With commas between. */

const char *sql_form_with(const Sql *sql, SqlForm form, const char *const arguments[4]);
#define SQL(sql, form, ...) sql_form_with((sql), (form), (const char *const[4]){__VA_ARGS__})

/* Conditions. One that is absent (NULL) is left out. A condition that is null in SQL counts as false. */
const char *sql_and(const Sql *sql, const char *left, const char *right);
const char *sql_or(const Sql *sql, const char *left, const char *right);
const char *sql_any_of(const Sql *sql, StringList conditions);
const char *sql_not_true(const Sql *sql, const char *condition);
/* `value` where the condition holds or is absent, and otherwise null. */
const char *sql_when(const Sql *sql, const char *condition, const char *value);
/* " WHERE condition", or nothing. */
const char *sql_where(const Sql *sql, const char *condition);
