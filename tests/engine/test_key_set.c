#include "support/unit.h"

#include "engine/key_set.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static uint64_t mix(uint64_t number) {
    number = (number ^ number >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    return (number ^ number >> 29) * UINT64_C(0xD6E8FEB86659FD93);
}

static KeySet *new_set(Arena *arena, KeyStore **store, uint64_t memory_limit) {
    Error error;
    assert_true(key_store_new(store, arena, memory_limit, 1, 2, scratch_new(arena, NULL), &error));
    return key_set_new(arena, *store);
}

/* Row N has the key N % distinct. Rows are added last first, as threads may add them in any order. */
static Repeats count(Arena *arena, uint64_t memory_limit, uint64_t rows, uint64_t distinct, bool one_partition) {
    KeyStore *store;
    KeySet *set = new_set(arena, &store, memory_limit);
    for (uint64_t row = rows; row--;) {
        uint64_t hash = mix(row % distinct + 1);
        assert_true(key_set_add(set, &(KeyHash){hash, one_partition ? 0 : mix(hash)}, &row, 1));
    }
    Repeats repeats;
    Error error;
    assert_true(key_set_count(&repeats, arena, set, 3, true, NULL, &error));
    assert_int_equal(repeats.sharers.count, repeats.surplus_rows + repeats.repeated_keys);
    return repeats;
}

static void counts_are_the_same_in_memory_and_on_disk(void **state) {
    static const uint64_t limits[] = {(uint64_t)1 << 20, (uint64_t)4 << 20, (uint64_t)256 << 20};
    for (size_t index = 0; index < COUNT_OF(limits) * 2; index++) {
        Repeats repeats = count(*state, limits[index / 2], 300000, 299000, index % 2);
        assert_int_equal(repeats.surplus_rows, 1000);
        assert_int_equal(repeats.repeated_keys, 1000);
        assert_int_equal(repeats.earliest.count, 3);
        for (uint64_t nth = 0; nth < 3; nth++) {
            assert_int_equal(repeats.earliest.items[nth].position, 299000 + nth);
            assert_int_equal(repeats.earliest.items[nth].first_position, nth);
        }
    }
}

static void one_key_may_fill_every_row(void **state) {
    Repeats repeats = count(*state, 1 << 20, 200000, 1, false);
    assert_int_equal(repeats.surplus_rows, 199999);
    assert_int_equal(repeats.repeated_keys, 1);
    assert_int_equal(repeats.earliest.items[0].position, 1);
    assert_int_equal(count(*state, 1 << 20, 0, 1, false).surplus_rows, 0);
}

static void a_full_disk_is_an_error_and_not_a_count(void **state) {
    KeyStore *store;
    KeySet *set = new_set(*state, &store, 1 << 20);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, before.rlim_max});
    uint64_t row = 0;
    while (row < 100000 && key_set_add(set, &(KeyHash){mix(row), mix(mix(row))}, &row, 1))
        row++;
    setrlimit(RLIMIT_FSIZE, &before);
    Error error;
    assert_true(key_store_failed(store, &error));
    assert_non_null(strstr(error.message, "TMPDIR"));
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(counts_are_the_same_in_memory_and_on_disk),
                                       UNIT_TEST(one_key_may_fill_every_row),
                                       UNIT_TEST(a_full_disk_is_an_error_and_not_a_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
