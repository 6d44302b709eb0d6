"""Rules below the top of a row."""

import json

import pytest
from support.contracts import dcs, odcs, soda

ITEMS = "STRUCT(sku VARCHAR, sizes INTEGER[])[]"


def items(sku="", size=""):
    return odcs(
        "name: v, logicalType: array, items: {logicalType: object, properties: ["
        f"{{name: sku, logicalType: string {sku}}}, "
        f"{{name: sizes, logicalType: array, items: {{logicalType: integer {size}}}}}]}}"
    )


def item(sku, *sizes):
    return {"sku": sku, "sizes": list(sizes)}


def test_a_required_field_counts_only_where_its_object_is_present(data):
    contract = dcs("v: {type: object, fields: {zip: {type: string, required: true, pattern: '^[0-9]+$'}}}")
    assert data.verify_column(contract, "STRUCT(zip VARCHAR)", [{"zip": "0870"}, None]).outcome == "passed"
    run = data.verify_column(contract, "STRUCT(zip VARCHAR)", [{"zip": None}, None, {"zip": "N-1"}])
    assert run.findings == [("v.zip", "missing", 1), ("v.zip", "pattern", 1)]


def test_rules_on_items_count_rows_and_show_the_first_bad_item(data):
    contract = items(", required: true", ", logicalTypeOptions: {minimum: 1}")
    good = [[item("a", 1, 2), item("b")], [], None]
    assert data.verify_column(contract, ITEMS, good).outcome == "passed"
    run = data.verify_column(contract, ITEMS, [*good, [item(None), item(None)], [item("c", 5), item("d", 4, -7, 0)]])
    assert run.findings == [("v[].sizes[]", "minimum", 1), ("v[].sku", "missing", 1)]
    sample = run.check(type="minimum")["samples"][0]
    assert (sample["row"], sample["value"]) == (5, "-7")


@pytest.mark.parametrize(
    ("rule", "finding"),
    [
        (", unique: true", ("v[].sku", "duplicate", 1)),
        (", relationships: [{to: skus.id}]", ("v[].sku", "reference", 1)),
    ],
)
def test_keys_reach_into_arrays(data, rule, finding):
    arguments = ["--data=skus=" + data.save({"id": "VARCHAR"}, [("a",), ("b",)], "skus")] if "skus" in rule else []
    assert data.verify_column(items(rule), ITEMS, [[item("a"), item("b")], []], *arguments).outcome == "passed"
    run = data.verify_column(items(rule), ITEMS, [[item("a")], [item("c"), item("a")]], *arguments)
    assert run.findings == [finding]
    assert [sample["row"] for sample in run.check(outcome="failed")["samples"]] == [2]


def test_a_map_has_rules_on_its_keys_and_values(data):
    contract = dcs("v: {type: map, keys: {type: string, maxLength: 3}, values: {type: int, minimum: 0}}")
    assert data.verify_column(contract, "MAP(TEXT, INT)", [{"EUR": 1}, {}]).outcome == "passed"
    run = data.verify_column(contract, "MAP(TEXT, INT)", [{"EURO": 1}, {"USD": 1, "NOK": -1}])
    assert run.findings == [("v{key}", "max_length", 1), ("v{value}", "minimum", 1)]


def test_a_nested_cell_that_does_not_fit_is_reported_by_its_path(text_data):
    run = text_data.verify_column(items(", required: true"), ITEMS, [[item(7, "x")], {"sku": "a"}])
    assert run.findings == [("v", "type", 1), ("v[].sizes[]", "type", 1), ("v[].sku", "type", 1)]


def test_typed_data_is_judged_by_its_own_nested_types(parquet):
    run = parquet.verify_column(items(", required: true"), "STRUCT(sizes VARCHAR[])[]", [[{"sizes": ["1"]}]])
    assert run.findings == [("v[].sizes[]", "type", None), ("v[].sku", "present", None)]


def test_a_contracts_sql_sees_nested_values(data):
    rule = "{type: sql, query: 'SELECT sum(list_sum(v[1].sizes)) FROM {object} WHERE v[1].sku = ''a''', mustBe: 0}"
    contract = items().rstrip() + f"\n    quality: [{rule}]\n"
    assert data.verify_column(contract, ITEMS, [[item("a", 1, 2)], [item("b", 4)]]).findings == [(None, "sql", 3)]


@pytest.mark.parametrize(
    ("declared", "array", "repeats"),
    [
        ("", '[1, "1", true, "true", [], {}, "[]", null, null]', False),
        ("", "[9007199254740992, 9007199254740993]", False),
        ("", "[[1, 2], [2, 1], [12], [[1], 2]]", False),
        ("", "[10, 2, 1.0e1]", True),
        ("", r'["\u00e9", "é"]', True),
        ("", "[[1, 2], [1,2]]", True),
        (", items: {logicalType: object}", '[{"a": 1}, {"a": "1"}, {"b": 1}, {"a": 1, "b": 1}]', False),
        (", items: {logicalType: object}", '[{"a": 1, "b": {"c": 2}}, { "b":{"c":2.0}, "a":1 }]', True),
        (", items: {logicalType: object}", '[{"a": 1, "a": 2}, {"a": 2}]', True),
    ],
)
def test_json_items_are_equal_by_value_however_they_are_written(project, declared, array, repeats):
    contract = odcs(f"name: v, logicalType: array, logicalTypeOptions: {{uniqueItems: true}}{declared}")
    run = project.verify(contract, f'{{"v": {array}}}\n{{"v": null}}\n{{"v": []}}\n', name="data.jsonl")
    assert run.findings == ([("v", "unique_items", 1)] if repeats else [])


def test_an_object_repeats_whatever_the_order_of_its_keys(text_data):
    values = [{"a": 1, "b": 2}, {"a": 2, "b": 1}, {"b": 2, "a": 1}]
    run = text_data.verify_column(odcs("name: v, logicalType: object, unique: true"), "JSON", values)
    assert run.findings == [("v", "duplicate", 1)]


@pytest.mark.parametrize(
    ("values", "condition"),
    [
        ([["a"], [], None], "len(v) = 0"),
        ([{"zip": 870}, {"zip": 5003, "city": None}, {}], "v.zip < 1000"),
        ([{"zip": "0870"}, {"zip": "5003"}], "(v ->> 'zip') = '0870'"),
        ([[{"sku": "a"}, {"sku": "b"}], [{"sku": "b"}]], "v[1].sku = 'a'"),
        ([{"a": 1, "A": 2}, {"a": 3}], "(v ->> 'A') = '2'"),
        ([{f"key{number}": number} for number in range(2000)], "(v ->> 'key7') = '7'"),
        ([["a"], "plain"], "v LIKE 'p%'"),
    ],
)
def test_sql_sees_into_json_of_no_declared_type(project, values, condition):
    contract = soda("name: v", checks=f'failed_rows: {{expression: "{condition}"}}')
    lines = "".join(json.dumps({"v": value}) + "\n" for value in values)
    assert project.verify(contract, lines, name="data.jsonl").findings == [(None, "failed_rows", 1)]


@pytest.mark.parametrize(("depth", "outcome"), [(16, "failed"), (17, "error"), (30, "error")])
def test_a_rule_too_deep_to_run_is_an_error(project, depth, outcome):
    column, value = "name: v, logicalType: integer, logicalTypeOptions: {minimum: 5}", {"v": 1}
    for _ in range(depth - 1):
        column, value = f"name: v, logicalType: object, properties: [{{{column}}}]", {"v": value}
    run = project.verify(odcs(column), json.dumps(value), name="data.jsonl")
    assert (run.outcome, run.check(type="minimum")["outcome"]) == (outcome, outcome)


def test_a_long_list_of_values_works_on_items(data):
    listed = ", ".join(f"'{number}: a value of {number}'" for number in range(3000))
    rule = f"quality: [{{metric: invalidValues, mustBe: 0, arguments: {{validValues: ['', 7, {listed}]}}}}]"
    contract = odcs(f"name: v, logicalType: array, items: {{logicalType: string, {rule}}}")
    good = [f"{number}: a value of {number}" for number in range(3000)]
    run = data.verify_column(contract, "VARCHAR[]", [good, ["", "7"], ["7", "1: a value of 2"]])
    assert run.findings == [("v[]", "values", 1)]


def test_an_optional_nested_key_may_be_in_no_object_unless_it_looks_renamed(text_data):
    assert text_data.verify_column(items(), ITEMS, [[{"sizes": []}]]).outcome == "passed"
    assert text_data.verify_column(items(), ITEMS, [[{"sku": None, "sizes": [], "more": 1}]]).outcome == "passed"
    run = text_data.verify_column(items(), ITEMS, [[{"code": "a", "sizes": []}]])
    assert run.findings == [("v[].sku", "present", None)]
