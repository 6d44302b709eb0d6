/* Type names and named formats. */
#include "support/unit.h"

#include "base/pattern.h"
#include "base/words.h"
#include "contract/named_format.h"
#include "contract/type.h"

#include <arpa/inet.h>
#include <string.h>

static const char *size_text(Arena *arena, const char *label, OptionalSize size) {
    return size.set ? text_format(arena, " %s=%u", label, size.value) : "";
}

static void type_names_give_a_kind_and_sizes(void **state) {
    static const char *const cases[][2] = {
        {"VARCHAR(20)", "string length=20"},
        {"character varying(3)", "string length=3"},
        {"varchar[25]", "string length=25"},
        {"nvarchar(max)", "string"},
        {"numeric(8, 2)", "decimal precision=8 scale=2"},
        {"decimal(8)", "decimal precision=8 scale=0"},
        {"decimal", "decimal"},
        {"NUMBER(10)", "number precision=10 scale=0"},
        {"double precision", "float"},
        {"int(11)", "integer"},
        {"timestamp(3) with time zone", "timestamp time=3"},
        {"ARRAY<INT>", "array"},
        {"INTEGER[]", "array"},
        {"FLOAT[3]", "array"},
        {"VARCHAR(5)[]", "array"},
        {"STRUCT(a INTEGER[])", "object"},
        {"MAP<STRING,STRING>", "map"},
        {"jsonb", "any"},
        {"interval", "undeclared"},
        {"", "undeclared"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Type type = type_from_name(cases[index][0]);
        assert_string_equal(
            text_format(*state, "%s%s%s%s%s", type_kind_name(type.kind), size_text(*state, "length", type.length),
                        size_text(*state, "precision", type.precision), size_text(*state, "scale", type.scale),
                        size_text(*state, "time", type.time_precision)),
            cases[index][1]);
    }
}

static void release_pattern(void *pattern) {
    pattern_free(pattern);
}

static const Pattern *pattern_of(Arena *arena, const char *format) {
    Pattern *pattern;
    assert_true(pattern_compile(&pattern, named_format_find(format)->pattern, NULL));
    arena_defer(arena, release_pattern, pattern);
    return pattern;
}

static PatternMatch search(const Pattern *pattern, const char *text) {
    PatternScratch *scratch = pattern_scratch_new();
    PatternMatch match = pattern_search(pattern, scratch, text, strlen(text));
    pattern_scratch_free(scratch);
    return match;
}

static void assert_all(Arena *arena, const char *format, const char *values, PatternMatch expected) {
    const Pattern *pattern = pattern_of(arena, format);
    StringList list = words_split(arena, values);
    LIST_EACH (value, list)
        if (search(pattern, *value) != expected)
            fail_msg("%s is wrong about %s", format, *value);
}

static void patterns_tell_good_values_from_bad(void **state) {
    static const char *const cases[][3] = {
        {"email", "a@b.co o'neil+tag@mail.example.org", "a@b a..b@c.de .a@b.co @b.co a@-b.co a@b.co\n a@b@c.de"},
        {"uuid", "123e4567-E89B-12d3-a456-426614174000", "123e4567e89b12d3a456426614174000 123e4567-e89b-12d3-a456-42"},
        {"uri", "https://example.org/a%20b?c=d#e urn:isbn:1 http://[::1]/",
         "example.org /a http://a/%zz a:b#c#d a:<b>"},
        {"hostname", "localhost a-b.example.org xn--bcher-kva.example.", "-a.org a-.org a..org a_b.org"},
        {"ipv4", "0.0.0.0 255.255.255.255", "256.0.0.1 1.2.3 01.2.3.4 1.2.3.4.5"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_all(*state, cases[index][0], cases[index][1], PATTERN_YES);
        assert_all(*state, cases[index][0], cases[index][2], PATTERN_NO);
    }
}

/* Every count of groups, with "::" at every place or none, with and without an IPv4 ending. */
static void ipv6_agrees_with_the_c_library(void **state) {
    const Pattern *pattern = pattern_of(*state, "ipv6");
    for (int shape = 0; shape < 10 * 11 * 2; shape++) {
        int groups = shape % 10, gap = shape / 10 % 11;
        Buffer text = {.arena = *state};
        for (int group = 0; group < groups; group++)
            buffer_format(&text, "%s%s",
                          group == gap ? "::"
                          : group      ? ":"
                                       : "",
                          shape >= 110 && group == groups - 1 ? "10.0.0.1" : "aB1");
        buffer_add(&text, gap == groups ? "::" : "");
        struct in6_addr address;
        if ((search(pattern, text.bytes) == PATTERN_YES) != (inet_pton(AF_INET6, text.bytes, &address) == 1))
            fail_msg("wrong about %s", text.bytes);
    }
}

static void long_near_matches_are_settled_without_running_away(void **state) {
    Buffer text = {.arena = *state};
    for (int label = 0; label < 2000; label++)
        buffer_add(&text, "aaaaaaaaaaaaaaaaaaaa.");
    buffer_add(&text, " ");
    assert_int_equal(search(pattern_of(*state, "hostname"), text.bytes), PATTERN_NO);
    assert_int_equal(search(pattern_of(*state, "email"), text_format(*state, "a@%s", text.bytes)), PATTERN_NO);
    assert_int_equal(search(pattern_of(*state, "uri"), text_format(*state, "a:%s", text.bytes)), PATTERN_NO);
}

static bool lists(const char *format, const char *code) {
    const NamedFormat *found = named_format_find(format);
    return text_listed((StringList){(const char **)found->values, found->value_count, 0}, code);
}

static void codes_are_found_under_any_spelling(void **state) {
    (void)state;
    assert_true(lists("ISO-4217", "NOK"));
    assert_false(lists("currency_code", "ZZZ"));
    assert_true(lists("iso 3166-1", "NO"));
    assert_false(lists("country", "UK"));
    assert_true(lists("country-alpha3", "NOR"));
    assert_string_equal(named_format_find("u8")->maximum, "255");
    assert_null(named_format_find("password"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(type_names_give_a_kind_and_sizes),   UNIT_TEST(patterns_tell_good_values_from_bad),
        UNIT_TEST(ipv6_agrees_with_the_c_library),     UNIT_TEST(long_near_matches_are_settled_without_running_away),
        UNIT_TEST(codes_are_found_under_any_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
