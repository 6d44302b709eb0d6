"""A file of rejected rows goes through the gate again as it is."""

import json
from decimal import Decimal

import pytest
from support.contracts import odcs, soda

STRICT = soda(
    "name: id",
    "name: v, data_type: integer, checks: [invalid: {valid_min: 0}]",
    checks="schema: {}, row_count: {threshold: {must_be_greater_than: 3}}",
)


@pytest.mark.parametrize(
    ("ending", "batch", "mends", "expected"),
    [
        (
            "csv",
            b'id,v\n"a",-1\nb,1\nc,x\nd\n',
            {b"-1": b"7", b"c,x": b"c,8", b",d\n": b',"d,9"\n'},
            b'id,v\n"a",7\nc,8\nd,9\n',
        ),
        ("csv", b"id;v\r\nb;1\r\nb;1\r\nb;1\r\nd\r\n", {b"\n;;4": b"\nd;9;4"}, b"id;v\r\nd;9\r\n"),
        (
            "jsonl",
            b'{"id":"\\"\\n","v":-1}\n{"v":1}\n{"v":1}\n{"id":"d","v":9\n',
            {b"-1": b"7", b':9"': b':9}"'},
            b'{"id":"\\"\\n","v":7}\n{"id":"d","v":9}\n',
        ),
    ],
)
def test_mended_rows_are_accepted_without_the_gates_columns(gate, ending, batch, mends, expected):
    rejected = gate.split(STRICT, batch, ending=ending)[1]
    for fault, mend in mends.items():
        assert rejected.count(fault) == 1
        rejected = rejected.replace(fault, mend)
    assert gate.split(STRICT, rejected, ending=ending)[0] == expected
    assert gate.rows(f"bad.{ending}") == []


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet"])
def test_rows_that_are_not_mended_are_rejected_again_and_lose_nothing(gate, ending):
    contract = odcs("name: id", "name: v, logicalType: integer, logicalTypeOptions: {minimum: 0}")
    gate.project.write("data.csv", "id,v\na,-1\nb,1\nc,2,3\n")
    gate.run(contract, "data.csv", reject=f"first.{ending}")
    assert gate.run(contract, f"first.{ending}", reject=f"second.{ending}").status == 0
    assert gate.rows("good.csv") == []
    first, second = gate.rows(f"first.{ending}"), gate.rows(f"second.{ending}")
    assert [list(row) for row in second] == [list(row) for row in first]
    for column in ("id", "v", "_troth_raw"):
        assert gate.column(f"second.{ending}", column) == gate.column(f"first.{ending}", column)


def test_a_mended_parquet_file_passes_a_strict_schema(gate):
    gate.duckdb("COPY (SELECT 'k' AS id, i - 1 AS v FROM range(5) t(i)) TO 'data.parquet'")
    gate.run(STRICT, "data.parquet", reject="bad.parquet")
    gate.duckdb("COPY (SELECT * REPLACE (7 AS v) FROM 'bad.parquet') TO 'mended.parquet'")
    assert gate.run(STRICT, "mended.parquet", accept="good.parquet").status == 0
    assert gate.rows("good.parquet") == [{"id": "k", "v": 7}]


def test_a_mended_parquet_file_gets_back_the_types_that_were_written_as_text(gate):
    kinds = {"n": "integer", "price": "number", "paid": "boolean", "day": "date", "seen": "timestamp"}
    holds = "quality: [{type: custom, engine: troth, implementation: {holds: n < 10}}]"
    contract = odcs(*(f"name: {name}, logicalType: {kind}" for name, kind in kinds.items()), dataset=holds)
    gate.project.write("data.csv", "n,price,paid,day,seen\nx,x,x,x,x\n1.5,2,true,2024-01-01,2024-01-01 00:00:00\n")
    gate.run(contract, "data.csv", reject="bad.parquet")
    mends = dict(zip(kinds, ["7", "19.95", "true", "2024-02-03", "2024-02-03 04:05:06"], strict=True))
    replaced = ", ".join(f"replace({name}, 'x', '{value}') AS {name}" for name, value in mends.items())
    gate.duckdb(f"COPY (SELECT * REPLACE ({replaced}) FROM 'bad.parquet') TO 'mended.parquet'")
    assert gate.run(contract, "mended.parquet", accept="good.parquet", reject="again.parquet").status == 0
    types = gate.duckdb("SELECT column_type FROM (DESCRIBE 'good.parquet')")
    assert types == ["BIGINT", "DECIMAL(38,2)", "BOOLEAN", "DATE", "TIMESTAMP"]
    expected = [{**mends, "n": 7, "price": Decimal("19.95"), "paid": True}]
    assert gate.rows("good.parquet") == expected
    assert gate.column("again.parquet", "n") == ["1.5"]
    assert gate.run(contract, "mended.parquet", accept="good.jsonl").status == 0
    assert (gate.rows("good.jsonl"), gate.column("bad.csv", "n")) == (expected, ["1.5"])


@pytest.mark.parametrize("others", [[], ["name: note"]])
def test_a_rejected_row_with_no_values_is_not_taken_for_a_blank_line(gate, others):
    contract = odcs("name: id, required: true", *others)
    gate.project.write("data.jsonl", json.dumps({"id": "a", **({"note": "b"} if others else {})}) + "\n{}\n{}\n")
    gate.run(contract, "data.jsonl", reject="first.csv")
    gate.run(contract, "first.csv")
    assert (gate.rows("good.csv"), gate.column("bad.csv", "_troth_row")) == ([], ["1", "2"])


def test_broken_json_in_a_csv_file_never_passes_for_rows(gate):
    contract = odcs("name: id", "name: v")
    gate.project.write("data.json", '[{"id": "a", "v": 1}, [1,\n2]]')
    gate.run(contract, "data.json", reject="first.csv")
    gate.run(contract, "first.csv")
    assert (gate.rows("good.csv"), gate.column("bad.csv", "_troth_row")) == ([], ["1"])


def test_a_column_with_no_name_comes_back_with_none(gate):
    contract = odcs("name: v, logicalType: integer")
    rejected = gate.split(contract, b",v\n0,1\n1,oops\n")[1]
    assert gate.split(contract, rejected.replace(b"oops", b"2"))[0] == b",v\n1,2\n"


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("source", ["csv", "json", "parquet"])
def test_data_keeps_a_column_that_is_named_like_the_gates(gate, source, ending):
    gate.duckdb(f"COPY (SELECT i AS v, 'r' || i AS _troth_row FROM range(2) t(i)) TO 'data.{source}'")
    contract = odcs("name: v, logicalType: integer, logicalTypeOptions: {minimum: 1}")
    good, bad = f"good.{ending}", f"bad.{ending}"
    gate.run(contract, f"data.{source}", accept=good, reject=bad)
    assert gate.column(good, "_troth_row") == ["r1"]
    assert (gate.column(bad, "_troth_row_own"), gate.column(bad, "_troth_row")) == (["r0"], ["1"])
    gate.run(odcs("name: v"), bad, accept=good, reject="none.csv")
    assert [(list(row), row["_troth_row"]) for row in gate.rows(good)] == [(["v", "_troth_row"], "r0")]
