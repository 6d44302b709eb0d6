#include "support/unit.h"

#include "base/decimal.h"

static void only_numbers_parse(void **state) {
    static const char *const plain[][2] = {
        {"0", "0"},      {"-0.00", "0"},          {"+012.50", "12.5"},    {".5", "0.5"},     {"5.", "5"},
        {"1e3", "1000"}, {"-1.25E-2", "-0.0125"}, {"100.001", "100.001"}, {"0.010e1", "0.1"}};
    static const char *const refused[] = {"", "-", ".", "1e", "1e99999", "1.2.3", "0x10", "1_000", " 1", "nan"};
    for (size_t index = 0; index < COUNT_OF(plain); index++)
        assert_string_equal(decimal_plain(*state, plain[index][0]), plain[index][1]);
    for (size_t index = 0; index < COUNT_OF(refused); index++)
        assert_false(decimal_is_valid(refused[index]));
}

static void order_is_exact(void **state) {
    (void)state;
    static const char *const rising[] = {"-1e30",
                                         "-10.5",
                                         "-10.49",
                                         "-1e-30",
                                         "0",
                                         "0.1",
                                         "0.10000000000000000000001",
                                         "9007199254740992",
                                         "9007199254740993",
                                         "1e16"};
    for (size_t left = 0; left < COUNT_OF(rising); left++)
        for (size_t right = 0; right < COUNT_OF(rising); right++)
            assert_int_equal(decimal_compare_text(rising[left], rising[right]), (left > right) - (left < right));
}

static void multiples_agree_with_whole_numbers(void **state) {
    for (int thousandths = -300; thousandths <= 300; thousandths++) {
        for (int step = 1; step <= 120; step++) {
            Decimal number = decimal_of(text_format(*state, "%de-3", thousandths));
            Decimal divisor = decimal_of(text_format(*state, "0.%03d", step));
            assert_int_equal(decimal_is_multiple(&number, &divisor), thousandths % step == 0);
        }
    }
}

static void quotients_and_rounding(void **state) {
    assert_string_equal(decimal_quotient(*state, "300", 8), "37.5");
    assert_string_equal(decimal_quotient(*state, "-0.06", 3), "-0.02");
    assert_string_equal(decimal_quotient(*state, "0", 3), "0");
    assert_true(decimal_compare_text(decimal_quotient(*state, "100", 3), "33.33333333333333333333") > 0);
    assert_string_equal(decimal_rounded(*state, "99.995", 2), "100");
    assert_string_equal(decimal_rounded(*state, "0.000012345", 2), "0.000012");
    assert_string_equal(decimal_ceiling(*state, "-1.5", 0), "-1");
    assert_string_equal(decimal_ceiling(*state, "9.991", 2), "10");
    assert_string_equal(decimal_floor(*state, "-0.001", 2), "-0.01");
    int64_t product;
    assert_true(decimal_times(&product, "1.5", 3600));
    assert_int_equal(product, 5400);
    assert_false(decimal_times(&product, "1e17", 3600));
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(only_numbers_parse), UNIT_TEST(order_is_exact),
                                       UNIT_TEST(multiples_agree_with_whole_numbers),
                                       UNIT_TEST(quotients_and_rounding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
