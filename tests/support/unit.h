/* cmocka, with a fresh arena for each test. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

static inline int unit_open_arena(void **state) {
    *state = arena_new();
    return *state ? 0 : -1;
}

static inline int unit_close_arena(void **state) {
    arena_free(*state);
    return 0;
}

/* The test finds its arena in *state. */
#define UNIT_TEST(test) cmocka_unit_test_setup_teardown(test, unit_open_arena, unit_close_arena)
