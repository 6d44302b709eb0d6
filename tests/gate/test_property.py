"""Over random contracts and data, nothing is lost, and the rows are parted as a plain reading of the rules says."""

import random
import re
from collections import Counter
from decimal import Decimal

import pytest
from support.contracts import odcs
from support.data import Data

TYPES = {"n": "INTEGER", "id": "INTEGER", "code": "VARCHAR", "amount": "DECIMAL(9,2)"}
CODES = ["0870", "a,b", 'say "x"', "two\nlines", "é", "=1+1", " pad ", "ZZZ", None]
# (column, type of check, the rule in a property, whether a present value breaks it)
VALUE_RULES = [
    ("id", "maximum", "logicalTypeOptions: {maximum: 25}", lambda value: value > 25),
    ("code", "pattern", "logicalTypeOptions: {pattern: '^[^Z]'}", lambda value: not re.search("^[^Z]", value)),
    ("code", "max_length", "logicalTypeOptions: {maxLength: 5}", lambda value: len(value) > 5),
    ("amount", "minimum", "logicalTypeOptions: {minimum: 0}", lambda value: value < 0),
]


def random_rows(chance, with_misfits):
    amounts = [Decimal("19.90"), Decimal("0.10"), Decimal("-4500.00"), None] + ["abc"] * with_misfits
    ids = [*range(30), None]
    count = chance.choice([0, 1, 5, 40, 40])
    return [
        {"n": n, "id": chance.choice(ids), "code": chance.choice(CODES), "amount": chance.choice(amounts)}
        for n in range(1, count + 1)
    ]


def random_contract(chance, rows):
    """Returns the contract, what each row breaks among the checks that fail, and the columns that must be unique."""
    parts = {"id": ["logicalType: integer"], "code": ["logicalType: string"], "amount": ["logicalType: number"]}
    broken = {row["n"]: {"amount.type"} if row["amount"] == "abc" else set() for row in rows}
    for column, kind, rule, breaks in chance.sample(VALUE_RULES, 2):
        if not any("logicalTypeOptions" in part for part in parts[column]):
            parts[column].append(rule)
            for row in rows:
                if row[column] not in (None, "abc") and breaks(row[column]):
                    broken[row["n"]].add(f"{column}.{kind}")
    for column, listed in parts.items():
        allowed, severity = chance.choice([0, 3, 100]), chance.choice(["error", "error", "warning"])
        listed.append(f"quality: [{{metric: nullValues, mustBeLessOrEqualTo: {allowed}, severity: {severity}}}]")
        nulls = [row["n"] for row in rows if row[column] is None]
        for n in nulls if len(nulls) > allowed and severity == "error" else []:
            broken[n].add(f"{column}.missing")
    unique = chance.sample(["id", "code"], chance.randint(0, 2))
    properties = [", ".join([f"name: {name}", *listed, f"unique: {name in unique}"]) for name, listed in parts.items()]
    return odcs(*properties), broken, unique


def add_duplicates(broken, rows, unique, keep):
    keys = {row["n"]: [(column, row[column]) for column in unique if row[column] is not None] for row in rows}
    counts = Counter(key for own in keys.values() for key in own)
    taken = {key for key, count in counts.items() if count > 1} if keep == "none" else set()
    for n in sorted(keys, reverse=keep == "last"):
        broken[n] |= {f"{key[0]}.duplicate" for key in keys[n] if key in taken}
        if not broken[n]:
            taken |= set(keys[n])


def values(row):
    def number(value):
        return value if value in (None, "abc") else Decimal(str(value))

    return (int(row["n"]), number(row["id"]), row["code"], number(row["amount"]))


@pytest.mark.parametrize("seed", range(120))
def test_accepted_and_rejected_rows_are_the_input_parted_by_the_rules(gate, seed):
    chance = random.Random(seed)
    data = Data(gate.project, gate.duckdb, chance.choice(["csv", "csv", "jsonl", "parquet", "duckdb"]))
    rows = random_rows(chance, not data.typed)
    contract, broken, unique = random_contract(chance, rows)
    keep = chance.choice(["first", "first", "last", "none"])
    add_duplicates(broken, rows, unique, keep)
    good, bad = (f"{name}.{chance.choice(['csv', 'tsv', 'jsonl', 'parquet'])}" for name in ("good", "bad"))

    name = data.save(TYPES, [tuple(row.values()) for row in rows])
    run = gate.run(contract, name, "--keep", keep, accept=good, reject=bad)

    assert run.status == 0, run.stdout
    assert [values(row) for row in gate.rows(good)] == [values(row) for row in rows if not broken[row["n"]]]
    rejected = gate.rows(bad)
    assert [values(row) for row in rejected] == [values(row) for row in rows if broken[row["n"]]]
    for row in rejected:
        assert int(row["_troth_row"]) == int(row["n"])
        assert set(re.findall(r"data\.([\w.]+):", row["_troth_reasons"])) == broken[int(row["n"])]
    assert (run.report["gate"]["accepted"], run.report["gate"]["rejected"]) == (
        len(rows) - len(rejected),
        len(rejected),
    )
    failed = {check["id"] for check in run.checks(outcome="failed")}
    again = gate.project.run("verify", "contract.yaml", "--data", good, "--format=json")
    assert again.status < 2
    assert not [check for check in again.report["checks"] if check["id"] in failed and check["value"]]


@pytest.mark.parametrize("source", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("target", ["csv", "parquet"])
def test_order_holds_on_a_file_for_several_threads(gate, source, target):
    gate.duckdb(
        "COPY (SELECT i AS n, i % 299000 AS id, chr(65 + (i % 1009 % 7)::INT) AS code FROM range(300000) t(i))"
        f" TO 'data.{source}' {'(ROW_GROUP_SIZE 10000)' if source == 'parquet' else ''}"
    )
    listed = "quality: [{metric: invalidValues, arguments: {validValues: [A, B, C, D, E, F]}, mustBe: 0}]"
    contract = odcs("name: id, unique: true", f"name: code, {listed}")
    run = gate.run(contract, f"data.{source}", "--threads=4", accept=f"good.{target}", reject=f"bad.{target}")

    assert run.status == 0
    good = [n for n in range(300_000) if n % 1009 % 7 < 6 and (n < 299_000 or (n - 299_000) % 1009 % 7 == 6)]
    bad = sorted(set(range(300_000)) - set(good))
    assert gate.duckdb(f"SELECT n::VARCHAR FROM 'good.{target}'") == [str(n) for n in good]
    assert gate.duckdb(f"SELECT n || ':' || _troth_row FROM 'bad.{target}'") == [f"{n}:{n + 1}" for n in bad]
