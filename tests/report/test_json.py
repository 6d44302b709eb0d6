import json
from decimal import Decimal


def test_a_check_has_every_promised_key(render):
    report = json.loads(render("verify", "json"), parse_float=Decimal)
    assert list(report) == ["version", "outcome", "checks", "contracts", "diagnostics"]
    assert (report["version"], report["outcome"]) == (1, "error")
    assert report["checks"][-1] == {
        "id": "x:6",
        "type": "invalid",
        "dataset": "orders",
        "column": "x",
        "outcome": "failed",
        "value": Decimal("9007199254740993.10"),
        "unit": None,
        "message": "said x",
        "help": "x",
        "name": "x",
        "filter": "x",
        "failed_rows": 1004,
        "tested_rows": 2000,
        "contract": "x",
        "source": {"file": "x", "line": 6},
        "samples": [
            {"row": 3, "line": 4, "value": "x", "file": "x", "note": "x"},
            {"row": 11, "line": 12, "value": " padded", "file": "x", "note": None},
            {"row": 20, "line": None, "value": None, "file": "x", "note": None},
            {"row": None, "line": None, "value": "", "file": None, "note": None},
        ],
    }
    assert [report["checks"][3][key] for key in ("column", "value", "failed_rows")] == [None, None, None]


def test_a_contract_has_its_datasets_and_queries(render):
    dataset = {"name": "orders", "location": "x", "files": 1, "rows": 2000, "blank_lines": 2, "notes": ["x"]}
    names = {"file": "x", "id": None, "name": "x", "version": "x", "owner": "x", "technical_owner": None}
    contracts = json.loads(render("verify", "json"))["contracts"]
    assert contracts == [names | {"datasets": [dataset], "queries": ["SELECT 'x'"]}]


def test_lint_has_only_diagnostics(render):
    shared = {"message": "said x", "help": "x", "file": "x", "line": 18, "column": 3}
    assert json.loads(render("lint", "json")) == {
        "version": 1,
        "outcome": "failed",
        "diagnostics": [
            {"severity": "warning", "code": "no-owner", **shared},
            {"severity": "error", "code": "unknown-key", **shared},
        ],
    }


def test_users_text_comes_back_as_it_was(render, awkward):
    value = json.loads(render("verify", "json", awkward))["checks"][-1]["samples"][0]["value"]
    assert value.replace("\ufffd", "") == awkward.decode(errors="ignore")
    assert ("\ufffd" in value) == ("\ufffd" in awkward.decode(errors="replace"))
