/* A set of row positions, as pages of bits. It uses malloc; one thread at a time may add, and any number may ask. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct RowSet RowSet;

RowSet *row_set_new(Arena *arena);
bool row_set_add(RowSet *set, uint64_t position); /* False when out of memory, as is the next. */
bool row_set_add_all(RowSet *set, const RowSet *others);
bool row_set_has(const RowSet *set, uint64_t position);
uint64_t row_set_count(const RowSet *set);
