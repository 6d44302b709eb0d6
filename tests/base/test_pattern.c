#include "support/unit.h"

#include "base/automaton.h"
#include "contract/named_format.h"

#include <stdlib.h>
#include <string.h>

enum { TEXTS = 61 };

static const char *random_text(Arena *arena, unsigned *seed, const char *const *parts, size_t count, int longest) {
    Buffer text = {.arena = arena};
    for (int length = rand_r(seed) % (longest + 1); length; length--)
        buffer_add(&text, parts[(size_t)rand_r(seed) % count]);
    return buffer_text(&text);
}

/* Returns how many of the texts the automaton decided. */
static size_t compare_with_pcre2(const char *source, const Slice *texts) {
    Pattern *pattern;
    if (!pattern_compile(&pattern, source, NULL))
        return 0;
    Automaton *automaton = automaton_new(source);
    PatternScratch *scratch = pattern_scratch_new();
    PatternMatch matches[TEXTS];
    size_t decided = 0;
    if (automaton)
        automaton_search(automaton, texts, TEXTS, matches);
    for (size_t index = 0; automaton && index < TEXTS; index++) {
        decided += matches[index] != PATTERN_UNDECIDED;
        if (matches[index] != PATTERN_UNDECIDED &&
            matches[index] != pattern_search(pattern, scratch, texts[index].text, texts[index].length))
            fail_msg("/%s/ on \"%s\"", source, texts[index].text);
    }
    pattern_scratch_free(scratch);
    pattern_free(pattern);
    free(automaton);
    return decided;
}

static void the_automaton_agrees_with_pcre2(void **state) {
    static const char *const syntax[] = {"a",     "a",     "b",      "b",     "1",   ".",    "^",           "$",
                                         "|",     "(",     ")",      "(?:",   "*",   "+",    "?",           "{2}",
                                         "{1,}",  "{0,2}", "{,1}",   "[",     "]",   "[^",   "-",           "[a-b]",
                                         "[^a]",  "\\d",   "\\W",    "\\s",   "\\S", "\\.",  "\\n",         "\\b",
                                         "(a|b)", "(a*)",  "(^|1)",  "(b$)",  "é",   "(?i)", "[[:digit:]]", " ",
                                         "\\\\",  "}",     "[\\d-]", "[+--]", "\\-"};
    static const char *const letters[] = {"a", "a",  "a",  "b",  "b", "1", "1", ".", "-",
                                          " ", "\n", "\r", "\v", "]", "_", "é", "A"};
    unsigned seed = 1;
    size_t decided = 0;
    for (int round = 0; round < 12000; round++) {
        Arena *arena = arena_child(*state);
        Slice texts[TEXTS];
        for (size_t index = 0; index < TEXTS; index++) {
            const char *text = random_text(arena, &seed, letters, COUNT_OF(letters), 6);
            texts[index] = (Slice){text, strlen(text)};
        }
        decided += compare_with_pcre2(random_text(arena, &seed, syntax, COUNT_OF(syntax), 7), texts);
        arena_free(arena);
    }
    assert_true(decided > 150000);
}

static void common_patterns_are_plain_and_huge_ones_are_declined_quickly(void **state) {
    (void)state;
    const char *const plain[] = {"^[^@ ]+@[^@ ]+\\.[a-z]+$", named_format_find("uuid")->pattern,
                                 named_format_find("ipv4")->pattern};
    const char *const declined[] = {"(a|b)*a(a|b){20}", "(((){200}){200}){200}", "(a{200}){200}", "a(?=b)", "a++a"};
    for (size_t index = 0; index < COUNT_OF(plain); index++) {
        Automaton *automaton = automaton_new(plain[index]);
        assert_non_null(automaton);
        free(automaton);
    }
    for (size_t index = 0; index < COUNT_OF(declined); index++)
        assert_null(automaton_new(declined[index]));
}

static void what_the_automaton_leaves_goes_to_pcre2(void **state) {
    (void)state;
    static const struct {
        const char *source, *text;
        bool matches;
    } cases[] = {{"^.{2}$", "Ås", true},   {"^[a-z]+$", "å", false}, {"^\\u00e9$", "é", true},
                 {"^\\x{e9}$", "é", true}, {"^a$", "a\n", false},    {"^\\d$", "٣", false}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Pattern *pattern;
        PatternMatch match;
        assert_true(pattern_compile(&pattern, cases[index].source, NULL));
        PatternScratch *scratch = pattern_scratch_new();
        assert_true(
            pattern_search_all(pattern, scratch, &(Slice){cases[index].text, strlen(cases[index].text)}, 1, &match));
        assert_int_equal(match, cases[index].matches ? PATTERN_YES : PATTERN_NO);
        pattern_scratch_free(scratch);
        pattern_free(pattern);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(the_automaton_agrees_with_pcre2),
                                       UNIT_TEST(common_patterns_are_plain_and_huge_ones_are_declined_quickly),
                                       UNIT_TEST(what_the_automaton_leaves_goes_to_pcre2)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
