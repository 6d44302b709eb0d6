#include "support/unit.h"

#include "base/time_pattern.h"

#include <string.h>

/* The instant in UTC, or "no". */
static const char *read_as(Arena *arena, const char *pattern, const char *text) {
    TimePattern *compiled;
    Moment moment;
    assert_true(time_pattern_compile(&compiled, arena, pattern, NULL));
    return time_pattern_parse(&moment, compiled, text, strlen(text)) ? calendar_format(arena, moment.micros) : "no";
}

static void reads_what_the_pattern_spells(void **state) {
    static const char *const cases[][3] = {
        {"dd/MM/yyyy", "01/02/2024", "2024-02-01 00:00:00"},
        {"MM/dd/yyyy", "01/02/2024", "2024-01-02 00:00:00"},
        {"dd/MM/yyyy", "1/2/2024", "no"},
        {"d/M/yy", "1/12/24", "2024-12-01 00:00:00"},
        {"dd/MM/yyyy", "30/02/2024", "no"},
        {"dd/MM/yyyy", "01/02/2024 ", "no"},
        {"dd/MM/yyyy", "01/02/24", "no"},
        {"yyyyMMddHHmmss", "20240229235958", "2024-02-29 23:59:58"},
        {"YYYY-MM-DD", "2024-03-10", "2024-03-10 00:00:00"},
        {"yyyy-DDD", "2024-366", "2024-12-31 00:00:00"},
        {"yyyy-DDD", "2023-366", "no"},
        {"Hmm", "930", "1970-01-01 09:30:00"},
        {"MMMM d, yyyy h:mm a", "march 5, 2024 12:07 AM", "2024-03-05 00:07:00"},
        {"h 'o''clock' a", "3 o'clock PM", "1970-01-01 15:00:00"},
        {"EEE, dd MMM yyyy HH:mm:ss z", "Sun, 10 Mar 2024 06:00:00 GMT", "2024-03-10 06:00:00"},
        {"EEE, dd MMM yyyy", "Mon, 10 Mar 2024", "no"},
        {"yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2024-03-10T01:00:00.250+02:00", "2024-03-09 23:00:00.250000"},
        {"yyyy-MM-dd HH:mm:ssZ", "2024-03-10 01:00:00-0130", "2024-03-10 02:30:00"},
        {"yyyy-MM-dd HH:mm:ssZ", "2024-03-10 01:00:00", "no"},
        {"yyyy-MM-dd[ HH:mm[:ss]]", "2024-03-10 01:02", "2024-03-10 01:02:00"},
        {"yyyy-MM-dd[ HH:mm[:ss]]", "2024-03-10", "2024-03-10 00:00:00"},
        {"HH:mmX", "01:00+02", "1970-01-01 23:00:00"},
        {"HH:mm", "24:00", "no"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(read_as(*state, cases[index][0], cases[index][1]), cases[index][2]);
}

static void refuses_what_it_cannot_read(void **state) {
    static const char *const cases[][2] = {
        {"yyyy-MM-ddTHH", "letter 'T'"}, {"yyyy-MM-dd HH:MM", "minutes are mm"}, {"yyyy 'at", "not closed"},
        {"%Y-%m-%d", "strftime"},        {"ddd", "too many of the letter 'd'"},  {"yyyy]", "no '['"},
        {"--", "names no part"},         {"[[[[[[[[[y", "8 optional sections"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        TimePattern *compiled;
        Error error;
        assert_false(time_pattern_compile(&compiled, *state, cases[index][0], &error));
        assert_non_null(strstr(error.message, cases[index][1]));
    }
}

static void knows_which_parts_it_has(void **state) {
    TimePattern *date, *time;
    assert_true(time_pattern_compile(&date, *state, "dd.MM.yyyy", NULL));
    assert_true(time_pattern_compile(&time, *state, "HH:mm", NULL));
    assert_true(time_pattern_has_date(date) && !time_pattern_has_time(date));
    assert_true(!time_pattern_has_date(time) && time_pattern_has_time(time));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(reads_what_the_pattern_spells),
        UNIT_TEST(refuses_what_it_cannot_read),
        UNIT_TEST(knows_which_parts_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
