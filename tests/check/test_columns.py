"""Presence, types and order of columns."""

import pytest
from support.contracts import dcs, odcs, soda

TYPES = {"id": "BIGINT", "label": "VARCHAR"}
ROWS = [(1, "a"), (2, "b")]


def test_an_absent_column_fails_and_hides_no_other_fault(data):
    contract = odcs(
        "name: id, logicalType: integer, logicalTypeOptions: {maximum: 1}",
        "name: labels, logicalType: string, required: true",
        dataset="quality: [{type: sql, query: 'SELECT max(length(labels)) + count(*) FROM {object}', mustNotBe: 0}]",
    )
    run = data.verify(contract, TYPES, ROWS)
    assert (run.status, run.findings) == (1, [("id", "maximum", 1), ("labels", "present", None)])
    assert run.check(type="missing")["outcome"] == "skipped"
    assert '"label"' in run.check(column="labels", type="present")["help"]


def test_may_be_absent_is_not_may_be_null(data):
    contract = odcs("name: id", "name: v, required: true, customProperties: [{property: mayBeAbsent, value: true}]")
    assert data.verify(contract, TYPES, ROWS).outcome == "passed"
    assert data.verify(contract, {"id": "INT", "v": "INT"}, [(1, None)]).findings == [("v", "missing", 1)]


def test_an_optional_json_key_may_be_in_no_record_unless_it_looks_renamed(project):
    contract = odcs("name: id", "name: note")
    assert project.verify(contract, '{"id": 1}\n', name="data.jsonl").outcome == "passed"
    run = project.verify(contract, '{"id": 1}\n' * 200_000 + '{"id": 2, "remark": "x"}\n', name="data.jsonl")
    assert run.findings == [("note", "present", None)]


@pytest.mark.parametrize(
    "contract",
    [
        dcs("id: {type: long}", model="additionalFields: false"),
        odcs("name: id", top="customProperties: [{property: additionalColumns, value: false}]"),
    ],
)
def test_undeclared_columns_fail_where_forbidden(data, contract):
    assert data.verify(contract, {"id": "BIGINT"}, [(1,)]).outcome == "passed"
    assert [finding[::2] for finding in data.verify(contract, TYPES, ROWS).findings] == [(None, 1)]


def test_a_schema_check_counts_each_differing_column_once(data):
    contract = soda("name: id, data_type: bigint", "name: label, data_type: string", checks="schema: {}")
    assert data.verify(contract, TYPES, ROWS).outcome == "passed"
    run = data.verify(contract, {"id": "VARCHAR", "debug": "VARCHAR"}, [("a", "x"), ("b", "y")])
    assert run.findings == [(None, "schema", 3)]


def test_column_order_matters_unless_allowed(data):
    contract = soda("name: label", "name: id", checks="schema: {}")
    assert data.verify(contract, TYPES, ROWS).findings == ([] if data.ending == "jsonl" else [(None, "schema", 0)])
    assert data.verify(contract.replace("{}", "{allow_other_column_order: true}"), TYPES, ROWS).outcome == "passed"


@pytest.mark.parametrize(
    ("declared", "stored", "fits"),
    [
        ("int", "BIGINT", True),
        ("integer", "DECIMAL(18,0)", True),
        ("integer", "DOUBLE", False),
        ("integer", "VARCHAR", False),
        ("string", "INTEGER", False),
        ("string", "UUID", True),
        ("decimal", "DECIMAL(9,2)", True),
        ("'decimal(18,0)'", "DECIMAL(18,0)", True),
        ("'decimal(18,0)'", "DECIMAL(18,2)", False),
        ("timestamp", "TIMESTAMPTZ", True),
        ("'timestamp(3)'", "TIMESTAMP_MS", True),
        ("date", "TIMESTAMP", False),
    ],
)
def test_typed_data_is_judged_by_its_own_types(project, duckdb, declared, stored, fits):
    duckdb(f"ATTACH 'data.duckdb' AS stored; CREATE TABLE stored.data (v {stored})")
    project.write("contract.yaml", soda(f"name: v, data_type: {declared}", checks="schema: {}"))
    assert project.run("verify", "contract.yaml", "--data=data.duckdb").status == (0 if fits else 1)


def test_rules_that_need_the_declared_type_are_skipped_when_it_is_another(parquet):
    contract = odcs("name: v, logicalType: integer, required: true, logicalTypeOptions: {minimum: 1}")
    run = parquet.verify_column(contract, "VARCHAR", ["1", None])
    assert (run.status, run.findings) == (1, [("v", "missing", 1), ("v", "type", None)])
    assert run.check(type="minimum")["outcome"] == "skipped"


@pytest.mark.parametrize("name", ["Order Date", "loc/dep", "501_sales", "order", "userId", 'say "hi"', "a.b", "rowid"])
def test_any_name_is_quoted(data, name):
    rule = "{type: sql, query: 'SELECT sum({property}) FROM {object}', mustBe: 0}"
    contract = odcs(f"name: logical, physicalName: '{name}', unique: true, quality: [{rule}]")
    run = data.verify(contract, {name: "INTEGER"}, [(2,), (2,)])
    assert run.findings == [("logical", "duplicate", 1), ("logical", "sql", 4)]


def test_a_contract_that_promises_nothing_is_no_pass(project):
    run = project.verify(odcs().replace("properties:", ""), "v\n1\n")
    assert (run.status, run.outcome) == (2, "error")


def test_a_number_that_is_physically_an_integer_has_no_fraction(text_data):
    run = text_data.verify_column(odcs("name: v, logicalType: number, physicalType: bigint"), "BIGINT", [1, 1.5])
    assert run.findings == [("v", "type", 1)]
    assert "an integer" in run.check(outcome="failed")["message"]
