#include "support/unit.h"

#include "base/yaml.h"

#include <string.h>

static const YamlNode *parse(Diagnostics *diagnostics, const char *text) {
    SourceFile *file = NEW(diagnostics->arena, SourceFile);
    *file = (SourceFile){"test.yaml", text, strlen(text)};
    return yaml_parse(diagnostics->arena, file, diagnostics);
}

static const YamlNode *tree(Arena *arena, const char *text) {
    Diagnostics diagnostics = {.arena = arena};
    const YamlNode *root = parse(&diagnostics, text);
    assert_int_equal(diagnostics.list.count, 0);
    return root;
}

static const char *refusal(Arena *arena, const char *text) {
    Diagnostics diagnostics = {.arena = arena};
    parse(&diagnostics, text);
    assert_int_equal(diagnostics.list.count, 1);
    const Diagnostic *only = diagnostics.list.items[0];
    return text_format(arena, "%s %u:%u", only->code, only->place.line, only->place.column);
}

static const char *located(Arena *arena, const YamlNode *node) {
    Span span = node->span;
    return text_format(arena, "%u:%u %.*s", span.line, span.column, (int)(span.end - span.start),
                       span.file->text + span.start);
}

static void scalars_are_typed_by_the_core_schema_and_keep_their_text(void **state) {
    static const struct {
        const char *text;
        NodeKind kind;
    } expected[] = {{"NO", NODE_TEXT},         {"on", NODE_TEXT},      {"010", NODE_NUMBER}, {"1.10", NODE_NUMBER},
                    {"2024-01-01", NODE_TEXT}, {"True", NODE_BOOLEAN}, {"~", NODE_NULL},     {"1", NODE_TEXT},
                    {"null", NODE_TEXT},       {"0x1F", NODE_TEXT}};
    const YamlNode *list = tree(*state, "[NO, on, 010, 1.10, 2024-01-01, True, ~, !!str 1, 'null', 0x1F]");
    assert_int_equal(list->items.count, COUNT_OF(expected));
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        assert_string_equal(list->items.items[index]->text, expected[index].text);
        assert_int_equal(list->items.items[index]->kind, expected[index].kind);
    }
}

static void spans_are_bytes_whatever_the_line_ends_and_characters(void **state) {
    const YamlNode *root = tree(*state, "\xEF\xBB\xBF"
                                        "é: 'å€'\r\n😀: [ü, x] # note\r\nlist:\r\n- a\r\n- b\r\n\r\n# end\r\nz: 1");
    assert_string_equal(located(*state, root->entries.items[0].key), "1:1 é");
    assert_string_equal(located(*state, yaml_get(root, "é")), "1:4 'å€'");
    assert_string_equal(located(*state, yaml_get(root, "😀")), "2:4 [ü, x]");
    assert_string_equal(located(*state, yaml_get(root, "😀")->items.items[1]), "2:8 x");
    assert_string_equal(located(*state, yaml_get(root, "list")), "4:1 - a\r\n- b");
    assert_string_equal(located(*state, yaml_get(root, "z")), "8:4 1");
}

static void json_is_read_with_tabs_and_surrogate_pairs(void **state) {
    const YamlNode *root =
        tree(*state, "{\n\t\"a\":\"\\ud83d\\uDE00 \\\\ud83d\",\n\t\"b\": [\t\"\\/\", '\\u0041\\ud83d']\n}");
    assert_string_equal(yaml_get_text(root, "a"), "😀 \\ud83d");
    assert_string_equal(located(*state, yaml_get(root, "b")->items.items[0]), "3:9 \"\\/\"");
    assert_string_equal(yaml_get(root, "b")->items.items[1]->text, "\\u0041\\ud83d");
}

static void own_keys_win_over_merged_ones_and_earlier_over_later(void **state) {
    const YamlNode *root = tree(*state, "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\n");
    const YamlNode *merged = yaml_get(root, "c");
    assert_int_equal(merged->entries.count, 3);
    assert_string_equal(yaml_get_text(merged, "x"), "3");
    assert_string_equal(yaml_get_text(merged, "y"), "1");
    assert_string_equal(yaml_get_text(merged, "z"), "2");
}

static void a_large_map_finds_its_keys_and_its_repeats(void **state) {
    Buffer text = {.arena = *state};
    for (int key = 0; key < 200; key++)
        buffer_format(&text, "k%d: %d\n", key, key);
    const YamlNode *root = tree(*state, buffer_text(&text));
    assert_string_equal(yaml_get_text(root, "k0"), "0");
    assert_string_equal(yaml_get_text(root, "k199"), "199");
    assert_null(yaml_get(root, "k200"));
    buffer_add(&text, "k3: again\n");
    assert_string_equal(refusal(*state, buffer_text(&text)), "duplicate-key 201:1");
}

static void faults_are_refused_with_their_place(void **state) {
    static const char *const cases[][2] = {
        {"", "empty-file 0:0"},
        {"# only a comment\n---\n", "empty-file 0:0"},
        {"a: 1\n---\nb: 2\n", "second-document 2:1"},
        {"a: *nowhere\n", "unknown-alias 1:4"},
        {"a: &a [*a]\n", "unknown-alias 1:8"},
        {"a: 1\nb: caf\xE9 noir\n", "encoding 2:8"},
        {"a: \x01\n", "encoding 1:4"},
        {"a: \"\\ud83d\"\n", "encoding 1:4"},
        {"a: \"x\\0y\"\n", "encoding 1:4"},
        {"a: 1\nb: 'open\nc: 3\n", "syntax 2:4"},
        {"a:\n\t- 1\n", "syntax 2:1"},
        {"a: !include other.yaml\n", "syntax 1:4"},
        {"a: {{ name }}\n", "syntax 1:5"},
        {"<<: 1\n", "syntax 1:1"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(refusal(*state, cases[index][0]), cases[index][1]);
    assert_non_null(tree(*state, "---\na: 1\n---\n"));
}

static void bombs_are_refused(void **state) {
    Buffer wide = {.arena = *state}, deep = {.arena = *state}, chained = {.arena = *state};
    buffer_add(&wide, "k0: &k0 x\n");
    buffer_add(&chained, "k0: &k0 x\n");
    for (int level = 1; level < 200; level++) {
        buffer_format(&wide, "k%d: &k%d [*k%d, *k%d]\n", level, level, level - 1, level - 1);
        buffer_format(&chained, "k%d: &k%d [*k%d]\n", level, level, level - 1);
    }
    for (int level = 0; level < 100000; level++)
        buffer_add_char(&deep, '[');
    assert_true(text_starts_with(refusal(*state, buffer_text(&wide)), "too-large"));
    assert_true(text_starts_with(refusal(*state, buffer_text(&chained)), "too-large 101:"));
    assert_string_equal(refusal(*state, buffer_text(&deep)), "too-large 1:101");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(scalars_are_typed_by_the_core_schema_and_keep_their_text),
        UNIT_TEST(spans_are_bytes_whatever_the_line_ends_and_characters),
        UNIT_TEST(json_is_read_with_tabs_and_surrogate_pairs),
        UNIT_TEST(own_keys_win_over_merged_ones_and_earlier_over_later),
        UNIT_TEST(a_large_map_finds_its_keys_and_its_repeats),
        UNIT_TEST(faults_are_refused_with_their_place),
        UNIT_TEST(bombs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
