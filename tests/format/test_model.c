/* What each format's words become in the model. */
#include "support/unit.h"

#include "base/calendar.h"
#include "format/duration.h"
#include "format/load.h"
#include "lint/lint.h"

#include <stdlib.h>
#include <string.h>

#define ODCS(version) "apiVersion: v" version "\nkind: DataContract\nid: c\nversion: 1.0.0\nstatus: active\n"
#define TABLE(properties) "schema:\n- name: t\n  properties:\n" properties
#define DCS "dataContractSpecification: 1.2.1\nid: c\ninfo: {title: c, version: 1.0.0}\n"

static Contract *load_with(Arena *arena, const char *text, LoadOptions options) {
    SourceFile *file = NEW(arena, SourceFile);
    *file = (SourceFile){"contract.yaml", text, strlen(text)};
    Diagnostics diagnostics = {.arena = arena};
    Contract *contract = contract_read_text(arena, file, &options, &diagnostics);
    if (diagnostics_count(&diagnostics, SEVERITY_ERROR))
        fail_msg("%s", diagnostics.list.items[0]->message);
    return contract;
}

static Contract *load(Arena *arena, const char *text) {
    return load_with(arena, text, (LoadOptions){.sealed = true});
}

static const char *ids(Arena *arena, const Contract *contract) {
    StringList list = {0};
    LIST_EACH (rule, contract->datasets.items[0]->rules)
        LIST_PUSH(arena, &list, (*rule)->id);
    return text_join(arena, list, " ");
}

static const Rule *rule_at(const Contract *contract, size_t index) {
    assert_true(index < contract->datasets.items[0]->rules.count);
    return contract->datasets.items[0]->rules.items[index];
}

static const Column *column_at(const Contract *contract, const char *path) {
    const Column *column = dataset_find_column(contract->datasets.items[0], path);
    assert_non_null(column);
    return column;
}

/* In interval notation: "(0,5]", "not [1,1]". */
static const char *range(Arena *arena, const Tier *tier) {
    return text_format(arena, "%s%s%c%s,%s%c", tier->level == LEVEL_WARN ? "warn " : "", tier->outside ? "not " : "",
                       tier->lower.inclusive ? '[' : '(', tier->lower.number ? tier->lower.number : "",
                       tier->upper.number ? tier->upper.number : "", tier->upper.inclusive ? ']' : ')');
}

static void one_promise_has_one_id_in_every_format(void **state) {
    static const char *const contracts[] = {
        ODCS("3.1.0") TABLE("  - {name: a, required: true, unique: true, logicalTypeOptions: {minimum: 0}}"),
        DCS "models: {t: {fields: {a: {required: true, unique: true, minimum: 1}}}}",
        "dataset: s/t\ncolumns: [{name: a, checks: [missing: ~, duplicate: ~, invalid: {valid_min: 2}]}]",
        "subject: t-value\nsemantics: {a: {required: true, unique: true, min: 3}}",
    };
    for (size_t index = 0; index < COUNT_OF(contracts); index++)
        assert_string_equal(ids(*state, load(*state, contracts[index])), "t.a.missing t.a.duplicate t.a.minimum");
}

#define WARNING "    - {metric: nullValues, mustBe: 0, severity: warning}\n"
#define FAILING "    - {metric: nullValues, mustBeLessThan: 9}\n"

static void ids_outlast_reordering_and_new_layout(void **state) {
    const Contract *first = load(*state, ODCS("3.1.0") TABLE("  - name: a\n    quality:\n" WARNING FAILING
                                                             "    - {query: select 1 from t, mustBe: 0}"));
    const Contract *second = load(*state, ODCS("3.1.0") TABLE("  - name: a\n    quality:\n" FAILING WARNING
                                                              "    - {query: \"select  1\\n from t \", mustBe: 7}"));
    assert_string_equal(rule_at(first, 0)->id, "t.a.missing.2");
    assert_string_equal(rule_at(second, 1)->id, "t.a.missing.2");
    assert_string_equal(rule_at(first, 2)->id, rule_at(second, 2)->id);
}

static void keys_are_not_repeated_and_composite_ones_are_one_tuple(void **state) {
    const Contract *single = load(*state, ODCS("3.1.0") TABLE("  - {name: a, primaryKey: true, unique: true}"));
    assert_string_equal(ids(*state, single), "t.a.duplicate t.a.missing");
    assert_true(rule_at(single, 0)->duplicates.primary_key && !rule_at(single, 0)->duplicates.nulls_equal);
    const Contract *pair = load(*state, DCS "models: {t: {fields: {b: {primary: true}, a: {primary: true}}}}");
    assert_string_equal(ids(*state, pair), "t.b.missing t.a.missing t.duplicate.a+b");
    assert_true(!rule_at(pair, 2)->duplicates.nulls_equal && !rule_at(pair, 2)->duplicates.count_surplus);
}

static void ranges_keep_each_formats_ends(void **state) {
    static const char *const cases[][2] = {
        {ODCS("3.1.0") "schema: [{name: t, quality: [{metric: rowCount, mustBeBetween: [0, 5]}]}]", "(0,5)"},
        {ODCS("3.1.0") "schema: [{name: t, quality: [{metric: rowCount, mustNotBeBetween: [0, 5]}]}]", "not (0,5)"},
        {ODCS("3.0.2") "schema: [{name: t, quality: [{rule: rowCount, mustBeGreaterThan: 1, mustBeLessThan: 5}]}]",
         "(1,5)"},
        {ODCS("3.1.0") "schema: [{name: t, quality: [{query: q, mustBe: true, severity: info}]}]", "warn [1,1]"},
        {DCS "models: {t: {quality: [{type: sql, query: q, mustBeBetween: [0, 5]}]}}", "[0,5]"},
        {"dataset: t\nchecks: [row_count: {threshold: {level: warn}}]", "warn (0,)"},
        {"dataset: t\nchecks: [row_count: {threshold: {must_be_not_between: {less_than: 5, greater_than_or_equal: "
         "9}}}]",
         "not [5,9)"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(range(*state, rule_at(load(*state, cases[index][0]), 0)->threshold.tiers), cases[index][1]);
}

static void the_failing_tier_comes_first(void **state) {
    const Rule *rule =
        rule_at(load(*state, "dataset: t\ncolumns: [{name: a, checks: [missing: {threshold: {metric: "
                             "percent, level: warn, must_be: 0, additional: {must_be_less_than: 5}}}]}]"),
                0);
    assert_true(rule->threshold.percent);
    assert_string_equal(range(*state, &rule->threshold.tiers[0]), "(,5)");
    assert_string_equal(range(*state, &rule->threshold.tiers[1]), "warn [0,0]");
}

static const char nested[] = ODCS("3.2.0")
    TABLE("  - name: lines\n"
          "    items: {properties: [{name: sku, required: true, classification: restricted}]}\n"
          "  - {name: address, logicalTypeOptions: {required: [zip, city]}, properties: [{name: city}]}\n"
          "  - {name: prices, map: {key: {logicalTypeOptions: {format: currency}}, value: {enum: [{value: 010}]}}}\n"
          "  - {name: v, logicalType: vector, logicalTypeOptions: {dimensions: 3}, description: \"\\ud83d\\ude00\"}\n"
          "  quality: [{metric: duplicateValues, arguments: {properties: [V, other]}, mustBe: '${N:-0}'}]\n");

static void nested_columns_have_paths_and_rules(void **state) {
    const Contract *contract = load(*state, nested);
    assert_string_equal(ids(*state, contract),
                        "t.lines[].sku.missing t.address.required_properties t.prices{key}.format "
                        "t.prices{value}.values t.v.item_count t.duplicate.other+v");
    assert_int_equal(column_at(contract, "lines")->type.kind, TYPE_ARRAY);
    assert_int_equal(column_at(contract, "v[]")->type.kind, TYPE_NUMBER);
    assert_true(column_at(contract, "address.zip")->implied && !column_at(contract, "address.city")->implied);
    assert_ptr_equal(column_at(contract, "address")->fields.items[1], column_at(contract, "address.zip"));
    assert_true(column_reveals_sensitive(column_at(contract, "lines")));
    assert_false(column_reveals_sensitive(column_at(contract, "address")));
    assert_string_equal(rule_at(contract, 3)->constraints.items[0].values.items[0].text, "010");
}

static void dates_follow_their_format_and_physical_type(void **state) {
    const Contract *contract = load(
        *state, ODCS("3.0.2") TABLE("  - {name: a, logicalType: date}\n"
                                    "  - {name: b, logicalType: date, physicalType: date}\n"
                                    "  - {name: c, logicalType: date, physicalType: datetime2(3)}\n"
                                    "  - {name: d, logicalType: date, logicalTypeOptions: {minimum: 31/01/2024 06:30,\n"
                                    "     exclusiveMinimum: true, format: 'dd/MM/yyyy HH:mm'}}\n"));
    assert_true(column_at(contract, "a")->type.date_or_timestamp);
    assert_int_equal(column_at(contract, "b")->type.kind, TYPE_DATE);
    assert_int_equal(column_at(contract, "c")->type.kind, TYPE_TIMESTAMP);
    assert_int_equal(column_at(contract, "d")->type.kind, TYPE_TIMESTAMP);
    assert_string_equal(rule_at(contract, 0)->constraints.items[0].operand.text, "2024-01-31 06:30:00");
    assert_true(rule_at(contract, 0)->constraints.items[0].exclusive);
}

static void durations_are_read_whole(void **state) {
    static const char *const cases[][2] = {
        {"25h", "25 hour"},       {"PT1H30M", "90 minute"}, {"P1Y", "1 year"},  {"24 hours", "24 hour"},
        {"1.5h", "1.5 hour"},     {"P1DT12H", "36 hour"},   {"P6M", "6 month"}, {"PT6M", "6 minute"},
        {"1h 30m", "90 minute"},  {"daily", "none"},        {"5", "none"},      {"P", "none"},
        {"99999999999y", "none"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Duration duration;
        bool read = duration_parse(&duration, *state, cases[index][0], false);
        assert_string_equal(read ? text_format(*state, "%s %s", duration.amount, duration.unit->name) : "none",
                            cases[index][1]);
    }
}

static void service_levels_become_rules_where_data_can_show_them(void **state) {
    const Contract *contract =
        load(*state, ODCS("3.1.0") "schema: [{name: t, id: x, properties: [{name: at, id: y}]}]\n"
                                   "slaDefaultElement: t.at\nslaProperties:\n"
                                   "- {property: latency, value: 4}\n"
                                   "- {property: retention, value: 6, unit: m, element: schema/x/properties/y}\n"
                                   "- {property: timeOfAvailability, value: 09:00-08:00}\n"
                                   "- {property: timeOfAvailability, value: 6:00 Europe/Oslo, element: at}\n"
                                   "- {property: availability, value: 99.9}\n");
    assert_string_equal(ids(*state, contract), "t.at.freshness t.at.retention t.at.deadline.2 t.at.deadline");
    assert_string_equal(range(*state, rule_at(contract, 0)->threshold.tiers), "(,4)");
    assert_string_equal(rule_at(contract, 0)->time.unit_name, "day");
    assert_string_equal(rule_at(contract, 1)->time.unit_name, "month");
    assert_true(rule_at(contract, 2)->time.deadline == 9 * MICROS_PER_HOUR);
    assert_int_equal(rule_at(contract, 2)->time.offset_minutes, -480);
    assert_string_equal(rule_at(contract, 3)->time.zone, "Europe/Oslo");
    assert_int_equal(contract->rules.items[0]->kind, RULE_PROSE);
    assert_int_equal(contract->service_levels.count, 5);
}

static void foreign_keys_are_named_whichever_way_they_are_written(void **state) {
    const Contract *contract =
        load(*state, ODCS("3.1.0") TABLE("  - {name: a, relationships: [to: schema/1/properties/2]}\n  - {name: b}\n"
                                         "  relationships: [{from: [t.a, t.b], to: [u.x, u.y]},\n"
                                         "                  {from: t.b, to: 'other.yaml#/schema/1/properties/2'}]\n"
                                         "- {name: u, id: 1, properties: [{name: x, id: 2}, {name: y}]}"));
    assert_string_equal(ids(*state, contract), "t.a.reference t.reference.a+b t.b.reference");
    const Reference *by_id = &rule_at(contract, 0)->constraints.items[0].reference;
    assert_string_equal(by_id->dataset, "u");
    assert_string_equal(by_id->columns.items[0], "x");
    assert_int_equal(rule_at(contract, 2)->kind, RULE_UNSUPPORTED);
}

static void only_an_unsealed_contract_reads_the_environment(void **state) {
    static const char text[] =
        ODCS("3.2.0") "servers: [{server: s, type: local, path: '${TROTH_TEST_TOKEN}/${model}'}]";
    setenv("TROTH_TEST_TOKEN", "hunter2", 1);
    const Contract *open = load_with(*state, text, (LoadOptions){0}), *sealed = load(*state, text);
    assert_string_equal(open->servers.items[0].location, "hunter2/${model}");
    assert_true(text_listed(open->secrets, "hunter2"));
    assert_non_null(strstr(sealed->servers.items[0].unresolved, "TROTH_TEST_TOKEN"));
    assert_null(sealed->folder);
}

static void sensitivity_comes_from_tags_and_classification(void **state) {
    static const struct {
        const char *keys;
        bool sensitive;
    } cases[] = {{"pii: true", true},        {"tags: [PII]", true},        {"tags: ['pii:false']", false},
                 {"tags: [non-pii]", false}, {"classification: C3", true}, {"classification: Internal Use", false}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *text = text_format(*state, DCS "models: {t: {fields: {a: {%s}}}}", cases[index].keys);
        assert_int_equal(column_at(load(*state, text), "a")->sensitive, cases[index].sensitive);
    }
}

typedef struct Attempt {
    Arena *arena;
    const char *text;
} Attempt;

static void read_and_lint(void *context) {
    const Attempt *attempt = context;
    SourceFile file = {"contract.yaml", attempt->text, strlen(attempt->text)};
    Diagnostics diagnostics = {.arena = attempt->arena};
    const Contract *contract = contract_read_text(attempt->arena, &file, &(LoadOptions){0}, &diagnostics);
    lint_soundness(contract, &diagnostics);
    lint_advice((ContractList){&contract, 1, 1}, &diagnostics);
}

/* The sanitizers find any leak or stray write. */
static void every_allocation_may_fail(void **state) {
    (void)state;
    static const char *const contracts[] = {
        nested,
        DCS "models: {t: {fields: {a: {$ref: '#/definitions/d', references: u.b, patern: x}}}}\n"
            "definitions: {d: &d {type: string, pattern: '^a'}, e: {<<: *d}}",
        "dataset: t\nvariables: {N: {default: 1}}\nchecks: [row_count: {threshold: {must_be: '${var.N}'}}]",
    };
    for (size_t index = 0; index < COUNT_OF(contracts); index++) {
        size_t count = 0;
        for (bool finished = false; !finished;) {
            Attempt attempt = {arena_new(), contracts[index]};
            arena_fail_after(attempt.arena, ++count);
            finished = arena_guard(attempt.arena, read_and_lint, &attempt);
            arena_free(attempt.arena);
        }
        assert_true(count > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(one_promise_has_one_id_in_every_format),
        UNIT_TEST(ids_outlast_reordering_and_new_layout),
        UNIT_TEST(keys_are_not_repeated_and_composite_ones_are_one_tuple),
        UNIT_TEST(ranges_keep_each_formats_ends),
        UNIT_TEST(the_failing_tier_comes_first),
        UNIT_TEST(nested_columns_have_paths_and_rules),
        UNIT_TEST(dates_follow_their_format_and_physical_type),
        UNIT_TEST(durations_are_read_whole),
        UNIT_TEST(service_levels_become_rules_where_data_can_show_them),
        UNIT_TEST(foreign_keys_are_named_whichever_way_they_are_written),
        UNIT_TEST(only_an_unsealed_contract_reads_the_environment),
        UNIT_TEST(sensitivity_comes_from_tags_and_classification),
        UNIT_TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
