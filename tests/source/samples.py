"""The orders in each format. The second has a negative amount, which is their only fault."""

import json

HEADER = b"id,code,amount,day\n"
ROWS = [b"1,0870,19.90,2024-01-02\n", b"2,0871,-4.5,\n", b"3,0872,1250,2024-03-04\n"]
CSV = HEADER + b"".join(ROWS)
RECORDS = [
    {"id": 1, "code": "0870", "amount": 19.9, "day": "2024-01-02"},
    {"id": 2, "code": "0871", "amount": -4.5},
    {"id": 3, "code": "0872", "amount": 1250, "day": "2024-03-04"},
]
JSON_LINES = b"".join(json.dumps(record).encode() + b"\n" for record in RECORDS)


def faults(run):
    """The column, row and line of every sample of every failed check."""
    failed = run.checks(outcome="failed")
    assert run.status == (1 if failed else 0), run.stdout + run.stderr
    return sorted(
        (
            (check["column"], sample.get("row"), sample.get("line"))
            for check in failed
            for sample in check["samples"] or [{}]
        ),
        key=repr,
    )


def assert_refused(run, *phrases):
    assert run.status == 2, run.stdout
    for phrase in phrases:
        assert phrase in run.stdout + run.stderr
