"""Which rows are rejected, and when the batch is blocked."""

import pytest
from support.contracts import odcs, soda
from support.data import Data

REQUIRED = odcs("name: v, required: true")
ONE_BAD_IN_FOUR = "n,v\n1,a\n2,\n3,c\n4,d\n"


@pytest.mark.parametrize("form", ["csv", "parquet"])
@pytest.mark.parametrize(
    ("arguments", "kept"),
    [
        ([], ["2"]),
        (["--keep=last"], ["5"]),
        (["--keep=none"], []),
        (["--order-by=rank"], ["3"]),
        (["--order-by=Rank", "--keep=last"], ["4"]),
        (["--order-by", "rank desc, n asc"], ["2"]),
    ],
)
def test_of_duplicates_one_otherwise_good_row_stays(gate, form, arguments, kept):
    rows = [(1, "k", None, 1), (2, "k", "a", 10), (3, "k", "a", 9), (4, "k", "a", 10), (5, "k", "a", None)]
    types = {"n": "INTEGER", "id": "VARCHAR", "v": "VARCHAR", "rank": "INTEGER"}
    name = Data(gate.project, gate.duckdb, form).save(types, [*rows, (6, "other", "a", 0)])
    assert gate.run(odcs("name: id, unique: true", "name: v, required: true"), name, *arguments).status == 0
    assert gate.column("good.csv", "n") == [*kept, "6"]


def test_a_mistyped_order_is_refused_before_there_is_a_duplicate(gate):
    gate.project.write("data.csv", "rank,v\n1,a\n")
    run = gate.run(REQUIRED, "data.csv", "--order-by=rnak")
    assert (run.status, gate.files()) == (2, ["contract.yaml", "data.csv"])
    assert 'did you mean "rank"' in run.stderr


def test_a_key_repeated_within_one_row_rejects_it(gate):
    contract = odcs("name: v, logicalType: array, items: {logicalType: integer, unique: true}")
    assert gate.split(contract, '{"v":[1,1]}\n{"v":[1,2]}\n{"v":[3,2]}\n', ending="jsonl")[0] == b'{"v":[1,2]}\n'


def test_a_row_whose_parent_is_rejected_goes_with_it(gate):
    contract = odcs("name: id", "name: boss, relationships: [{to: data.id}]")
    assert gate.split(contract, "id,boss\n1,\n2,1\n5,4\n4,3\n3,9\n")[0] == b"id,boss\n1,\n2,1\n"


def test_one_dataset_of_several_is_split_and_the_others_are_referred_to(gate):
    contract = (
        odcs("name: v, relationships: [{to: users.id}]", name="orders") + "  - {name: users, properties: [name: id]}\n"
    )
    gate.project.write("u.csv", "id\n1\n")
    gate.project.write("batch.csv", "v\n1\n2\n")
    assert "--dataset" in gate.run(contract, "batch.csv").stderr
    assert gate.run(contract, "batch.csv", "--data=users=u.csv").status == 0
    assert gate.column("bad.csv", "v") == ["2"]


@pytest.mark.parametrize(
    "contract",
    [
        odcs("name: gone"),
        odcs("name: v", dataset="quality: [{metric: rowCount, mustBeGreaterThan: 9}]"),
        odcs("name: v, quality: [{metric: nullValues, mustBeGreaterThan: 2}]"),
        odcs("name: t", top="slaProperties: [{property: freshness, value: 1, unit: d, element: data.t}]"),
        soda("name: v", checks="schema: {}"),
        soda("name: v", checks="failed_rows: {query: SELECT * FROM data}"),
    ],
)
def test_a_failure_that_belongs_to_no_row_blocks(gate, contract):
    gate.project.write("data.csv", "t,v\n2001-01-01,a\n2001-01-01,\n")
    run = gate.run(contract, "data.csv")
    assert (run.status, run.report["gate"]["blocked"], gate.files()) == (1, True, ["contract.yaml", "data.csv"])
    assert gate.run(contract, "data.csv", "--on-failure=warn").status == 0


def test_a_mistyped_cell_under_a_schema_check_belongs_to_its_row(gate):
    assert gate.split(soda("name: v, data_type: integer", checks="schema: {}"), "v\n1\nx\n")[0] == b"v\n1\n"


def in_contract(action):
    return odcs("name: v, required: true", top=f"customProperties: [{{property: onFailure, value: {action}}}]")


@pytest.mark.parametrize(
    ("contract", "arguments", "accepted", "rejected"),
    [
        (REQUIRED, [], 3, 1),
        (REQUIRED, ["--on-failure=warn"], 4, 0),
        (REQUIRED, ["--on-failure=block"], None, 1),
        (in_contract("warn"), [], 4, 0),
        (in_contract("warn"), ["--strict"], None, None),
        (in_contract("block"), [], None, 1),
        (in_contract("block"), ["--on-failure=quarantine"], 3, 1),
        (REQUIRED, ["--max-rejected=25%"], 3, 1),
        (REQUIRED, ["--max-rejected=24.99%"], None, 1),
        (REQUIRED, ["--max-rejected=1"], 3, 1),
        (REQUIRED, ["--max-rejected=0"], None, 1),
    ],
)
def test_what_happens_on_failure(gate, contract, arguments, accepted, rejected):
    gate.project.write("data.csv", ONE_BAD_IN_FOUR)
    run = gate.run(contract, "data.csv", *arguments)
    counts = [len(gate.rows(name)) if name in gate.files() else None for name in ("good.csv", "bad.csv")]
    assert (run.status, counts) == (int(accepted is None), [accepted, rejected])


def test_when_failures_only_warn_a_broken_line_is_still_not_lost(gate):
    assert gate.split(REQUIRED, "n,v\n1,a\n2\n", "--on-failure=warn")[0] == b"n,v\n1,a\n2\n"
    assert gate.run(REQUIRED, "data.csv", "--on-failure=warn", accept="good.parquet").status == 0
    assert (gate.column("good.parquet", "n"), gate.column("bad.csv", "_troth_raw")) == (["1"], ["2"])


@pytest.mark.parametrize(
    ("contract", "data"),
    [
        (REQUIRED, 'n,v\n1,"open\n'),
        (soda("name: v", checks="failed_rows: {expression: w}"), "v\n1\n"),
        ("a: [", "v\n1\n"),
    ],
)
def test_nothing_is_written_when_the_batch_cannot_be_checked(gate, contract, data):
    gate.project.write("data.csv", data)
    run = gate.run(contract, "data.csv", "--on-failure=warn")
    assert (run.status, run.report["gate"], gate.files()) == (2, None, ["contract.yaml", "data.csv"])


def test_the_terminal_says_where_the_rows_went(project):
    project.write("contract.yaml", REQUIRED)
    project.write("data.csv", ONE_BAD_IN_FOUR)
    command = ["gate", "contract.yaml", "--data=data.csv", "--accept=good.csv", "--reject=bad.csv"]
    assert project.run(*command).stdout.endswith("SPLIT     3 rows accepted to good.csv, 1 row rejected to bad.csv\n")
    blocked = project.run(*command, "--max-rejected=5%").stdout
    assert "BLOCKED   1 of 4 rows is bad, and --max-rejected is 5%" in blocked
    assert "good.csv is from before this run" in blocked
