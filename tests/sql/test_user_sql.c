#include "support/unit.h"

#include "sql/user_sql.h"

static void comments_and_the_last_semicolon_go_but_strings_stay(void **state) {
    assert_string_equal(user_sql_bare(*state, " SELECT '--;''', \"/*\" /* a */ ; -- it's done\n"),
                        "SELECT '--;''', \"/*\"");
    assert_string_equal(user_sql_bare(*state, "E'\\'--' || $$--$$;"), "E'\\'--' || $$--$$");
    assert_string_equal(user_sql_bare(*state, "'open"), "'open");
}

static void placeholders_become_quoted_names(void **state) {
    Sql sql = {*state, &duckdb_dialect, false};
    assert_string_equal(user_sql_fill(&sql, "{field} ${model} \"{table}\" '{object}' {other}", "a\"'b", "\"c\""),
                        "\"c\" \"a\"\"'b\" \"a\"\"'b\" 'a\"''b' {other}");
}

static void names_leave_out_strings(void **state) {
    StringList names = user_sql_names(*state, "t.Net > \"Gross \"\"x\"\"\" + 'tax'");
    assert_string_equal(text_join(*state, names, "|"), "t|net|gross \"x\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(comments_and_the_last_semicolon_go_but_strings_stay),
                                       UNIT_TEST(placeholders_become_quoted_names), UNIT_TEST(names_leave_out_strings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
