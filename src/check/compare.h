/* Conditions that hold a cell against what a contract wrote. None rounds, and none can overflow. */
#pragma once

#include "contract/rule.h"
#include "engine/cell.h"

typedef enum Side { SIDE_BELOW, SIDE_ABOVE } Side;

/* The numeric cell lies on that side of `number`, or on it if `or_equal`. NaN is beyond every bound. */
const char *number_beyond(const Sql *sql, const Cell *cell, Side side, bool or_equal, const char *number);
const char *number_is_not_multiple(const Sql *sql, const Cell *cell, const char *step);
/* The same for a date or time. NULL if `moment` is not one of the cell's kind. */
const char *moment_beyond(const Sql *sql, const Cell *cell, Side side, bool or_equal, const char *moment,
                          const char *zone);
const char *timestamp_literal(const Sql *sql, int64_t instant);

/* The cell is one of the values. Null for a null cell; NULL if it can be none of them. */
const char *cell_is_listed(const Sql *sql, const Cell *cell, LiteralList values);
/* NULL if there are no sentinels. */
const char *cell_is_sentinel(const Sql *sql, const Cell *cell, const Sentinels *sentinels);
/* What is equal for equal values, and can be hashed. */
const char *cell_key(const Sql *sql, const Cell *cell);
