"""A file of rejected rows goes through the gate again as it is."""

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
