#include "support/unit.h"

#include "base/calendar.h"

#include <string.h>

/* calendar_format goes through the C library, so this holds our arithmetic to another's. */
static void every_day_reads_back(void **state) {
    for (int64_t day = -719162; day <= 2932896; day += 97) {
        const char *text = calendar_format(*state, day * MICROS_PER_DAY + 1);
        Moment moment;
        assert_true(calendar_parse(&moment, text, strlen(text)));
        assert_int_equal(moment.micros, day * MICROS_PER_DAY + 1);
    }
}

static void offsets_are_taken_off(void **state) {
    static const char *const same[] = {"2024-03-01T00:30Z", "2024-02-29 23:30:00-01",
                                       "2024-03-01T06:00:00.0000009+0530", "2024-03-01 00:30:00 UTC",
                                       "2024-03-01 02:30:00 +02:00"};
    for (size_t index = 0; index < COUNT_OF(same); index++) {
        Moment moment;
        assert_true(calendar_parse(&moment, same[index], strlen(same[index])));
        assert_string_equal(calendar_format_iso(*state, moment.micros), "2024-03-01T00:30:00Z");
    }
}

static void what_is_not_a_time_is_refused(void **state) {
    (void)state;
    static const char *const refused[] = {
        "2023-02-29",  "1900-02-29",       "2024-13-01",        "0000-01-01",           "2024-1-1", "20x4-01-01",
        "2024-01-01T", "2024-01-01 24:00", "2024-01-01 10:00 ", "2024-01-01 10:00:00.", "infinity", "01/02/2024"};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        Moment moment;
        assert_false(calendar_parse(&moment, refused[index], strlen(refused[index])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(every_day_reads_back), UNIT_TEST(offsets_are_taken_off),
                                       UNIT_TEST(what_is_not_a_time_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
