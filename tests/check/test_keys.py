"""Uniqueness and foreign keys."""

from decimal import Decimal as D

import pytest
from support.contracts import odcs, soda

PAIR = {"a": "VARCHAR", "b": "INTEGER"}


@pytest.mark.parametrize(
    ("contract", "value"),
    [
        (odcs("name: v, unique: true"), 2),
        (odcs("name: v, quality: [{metric: duplicateValues, unit: percent, mustBeLessThan: 25}]"), 25),
        (soda("name: v, checks: [duplicate: {}]"), 3),
        (soda("name: v, checks: [duplicate: {threshold: {metric: percent, must_be_less_than: 50}}]"), 50),
    ],
)
def test_each_format_counts_duplicates_its_own_way_and_never_nulls(data, contract, value):
    assert data.verify_column(contract, "VARCHAR", ["a", "A", None, None]).outcome == "passed"
    run = data.verify_column(contract, "VARCHAR", ["a", "b", "a", None, None, "b", "b", "c"])
    assert run.findings == [("v", "duplicate", value)]
    samples = run.check(outcome="failed")["samples"]
    assert [(sample["row"], sample["value"]) for sample in samples] == [(3, "a"), (6, "b"), (7, "b")]


@pytest.mark.parametrize(
    ("logical", "kind", "same", "different"),
    [
        ("number", "DECIMAL(9,2)", [D("1.5"), D("1.50")], [D("1.5"), D("1.51")]),
        ("number, physicalType: double", "DOUBLE", [D("0.0"), D("-0.0")], [D("0.1"), D("0.2")]),
        ("integer", "BIGINT", [7, 7], [2**53, 2**53 + 1]),
        ("timestamp", "TIMESTAMPTZ", ["2024-01-01 12:00:00Z", "2024-01-01 14:00:00+02"], ["2024-01-01", "2024-01-02"]),
        ("array", "INTEGER[]", [[1, 2], [1, 2]], [[1, 2], [2, 1]]),
    ],
)
def test_keys_are_compared_by_value(data, logical, kind, same, different):
    contract = odcs(f"name: v, logicalType: {logical}, unique: true")
    assert data.verify_column(contract, kind, different).outcome == "passed"
    assert data.verify_column(contract, kind, same).findings == [("v", "duplicate", 1)]


def test_a_composite_key_is_one_tuple_without_nulls(data):
    contract = odcs("name: a, primaryKey: true", "name: b, primaryKey: true")
    assert data.verify(contract, PAIR, [("1", 11), ("11", 1), ("1", 1)]).outcome == "passed"
    run = data.verify(contract, PAIR, [("x", 1), ("x", 1), ("y", None), ("y", None)])
    assert run.findings == [("b", "missing", 2), (None, "duplicate", 1)]
    assert run.check(type="duplicate")["samples"][0]["value"] == "a=x, b=1"


def test_to_soda_nulls_are_equal_within_a_key_of_several_columns(data):
    contract = soda("name: a", "name: b", checks="duplicate: {columns: [a, b]}")
    assert data.verify(contract, PAIR, [("x", None), ("x", None), ("y", None)]).findings == [(None, "duplicate", 1)]


def test_ten_million_keys_are_counted_right_in_64_megabytes(project, duckdb):
    duckdb(
        "COPY (SELECT CASE WHEN i % 1000000 = 999999 THEN 7 WHEN i % 100000 = 5 THEN i - 1 ELSE i END AS v "
        "FROM range(10000000) t(i)) TO 'data.csv'"
    )
    project.write("odcs.yaml", odcs("name: v, logicalType: integer, unique: true"))
    project.write("soda.yaml", soda("name: v, checks: [duplicate: {}]"))
    run = project.run("verify", "odcs.yaml", "soda.yaml", "--data=data.csv", "--memory-limit=64MB", "--format=json")
    repeated, surplus = run.checks(type="duplicate")
    assert (repeated["value"], surplus["value"]) == (101, 110)
    assert [sample["row"] for sample in surplus["samples"]] == [6, 100_006, 200_006, 300_006, 400_006]


def two_datasets(relationship, on_property=""):
    return odcs(f"name: a {on_property}", "name: b", dataset=relationship) + (
        "  - name: parent\n    properties: [{name: a}, {name: b}]\n"
    )


@pytest.mark.parametrize(
    ("contract", "finding"),
    [
        (two_datasets("", ", relationships: [{to: parent.a}]"), ("a", "reference", 2)),
        (two_datasets("relationships: [{from: [data.a, data.b], to: [parent.a, parent.b]}]"), (None, "reference", 3)),
    ],
)
def test_a_foreign_key_counts_orphans_and_exempts_nulls(data, contract, finding):
    parent = "--data=parent=" + data.save(PAIR, [("x", 1), ("y", 2), (None, 3)], "parent")
    good = [("x", 1), (None, 9), ("y", None)]
    assert data.verify(contract, PAIR, good, parent).outcome == "passed"
    assert data.verify(contract, PAIR, [*good, ("z", 1), ("z", 3), ("x", 2)], parent).findings == [finding]


REFERRING = soda("name: v, checks: [invalid: {valid_reference_data: {dataset: local/main/people, column: id}}]")


def test_a_reference_reaches_named_data_or_another_contract(project):
    project.write("people.csv", "ID\n1\n2\n")
    assert project.verify(REFERRING, "v\n1.0\n3.0\n", "--data=people=people.csv").findings == [("v", "reference", 1)]
    project.write("people.yaml", soda("name: id", name="people"))
    run = project.run("verify", "contract.yaml", "people.yaml", "--data", ".", "--format=json")
    assert run.findings == [("v", "reference", 1)]


def test_a_reference_that_leads_outside_the_data_warns(project):
    run = project.verify(REFERRING, "v\n1\n")
    assert (run.status, run.outcome, run.check(type="reference")["outcome"]) == (0, "warned", "skipped")


def test_a_reference_to_unreadable_data_is_an_error(project):
    run = project.verify(REFERRING, "v\n1\n", "--data=people=gone.csv")
    assert (run.status, run.check(type="reference")["outcome"]) == (2, "error")
