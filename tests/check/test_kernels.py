"""The C kernels against their plain SQL twins, and against Python."""

import random
import re
from collections import Counter

import pytest
from support.contracts import odcs

PATTERN = "^[ab]+é?$"


@pytest.mark.parametrize("seed", range(4))
def test_kernels_and_plain_sql_give_the_same_checks_and_samples(project, seed):
    chance = random.Random(seed)
    words = ["".join(chance.choices("aabbé'", k=chance.randint(1, 20))) for _ in range(3000)]
    allowed = sorted(set(words[:300]))
    rows = [(chance.choice(words + [""] * 200), chance.randrange(60_000)) for _ in range(60_000)]
    listed = ", ".join(f'"{word}"' for word in allowed)
    contract = odcs(
        f"name: word, logicalType: string, required: true, logicalTypeOptions: {{pattern: '{PATTERN}'}},"
        f" quality: [{{metric: invalidValues, arguments: {{validValues: [{listed}]}}, mustBe: 0}}]",
        "name: number, logicalType: integer, unique: true",
        dataset="quality: [{metric: duplicateValues, arguments: {properties: [word, number]}, mustBe: 0}]",
    )
    text = "word,number\n" + "".join(f"{word},{number}\n" for word, number in rows)
    tuned = project.verify(contract, text, "--samples=50", "--memory-limit=1MB")
    plain = project.verify(contract, text, "--samples=50", "--plain-sql")

    assert tuned.report["checks"] == plain.report["checks"]
    present = [word for word, _ in rows if word]
    assert tuned.findings == [
        ("number", "duplicate", sum(n > 1 for n in Counter(number for _, number in rows).values())),
        ("word", "missing", len(rows) - len(present)),
        ("word", "pattern", sum(not re.search(PATTERN, word) for word in present)),
        ("word", "values", sum(word not in allowed for word in present)),
        (None, "duplicate", sum(n > 1 for n in Counter(row for row in rows if row[0]).values())),
    ]


def test_all_row_rules_share_one_scan(project):
    contract = odcs("name: a, logicalType: integer, required: true, unique: true", "name: b, required: true")
    run = project.verify(contract, "a,b\n1,x\n", "--explain")
    assert run.outcome == "passed"
    assert run.stdout.count("troth_rows(") == 1
