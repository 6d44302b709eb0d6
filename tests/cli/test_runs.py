"""Exit statuses and streams, for each way in which a run can end."""

import pytest


def edit(project, old, new, name="contract.yaml"):
    text = (project.folder / "contract.yaml").read_text()
    assert old in text
    project.write(name, text.replace(old, new))


@pytest.mark.parametrize(
    ("arguments", "outcome", "status"),
    [
        ([], "failed", 1),
        (["--on-failure", "warn"], "warned", 0),
        (["--on-failure", "warn", "--strict"], "warned", 1),
        (["--where", "payment_id < 'p-003'", "--strict"], "passed", 0),
    ],
)
def test_the_exit_status_follows_the_outcome(payments, arguments, outcome, status):
    run = payments.run("verify", "contract.yaml", "--format", "json", *arguments)
    assert (run.outcome, run.status, run.stderr) == (outcome, status, "")


@pytest.mark.parametrize("report_format", ["terminal", "json", "junit", "markdown", "sarif", "html"])
def test_the_cause_of_exit_2_is_in_the_report_and_on_standard_error(payments, report_format):
    run = payments.run("verify", "contract.yaml", "--data", "absent.csv", "--format", report_format)
    assert run.status == 2
    assert "No such file" in run.stdout and "absent.csv" in run.stderr and "No such file" in run.stderr


def test_an_invalid_contract_fails_lint_and_stops_verify(payments):
    edit(payments, "unique:", "uniqe:")
    lint, verify = (payments.run(command, "contract.yaml", "--format", "json") for command in ("lint", "verify"))
    assert (lint.status, lint.outcome, lint.stderr) == (1, "failed", "")
    assert (verify.status, verify.outcome, verify.report["checks"]) == (2, "error", [])
    assert verify.report["diagnostics"] == lint.report["diagnostics"]
    assert "contract.yaml:17:9: " in verify.stderr and '"unique"' in verify.stderr


def test_an_invalid_contract_does_not_hide_the_others(payments):
    edit(payments, "unique:", "uniqe:", name="broken.yaml")
    run = payments.run("verify", ".", "--format", "json")
    assert (run.status, len(run.checks(outcome="failed"))) == (2, 2)
    assert "broken.yaml:17" in run.stderr


def test_a_contract_named_twice_runs_once(payments):
    run = payments.run("verify", ".", "contract.yaml", "--format", "json")
    assert len(run.report["contracts"]) == 1


def test_lint_exits_2_on_a_path_that_it_cannot_read(payments):
    run = payments.run("lint", "contract.yaml", "absent.yaml")
    assert run.status == 2 and "absent.yaml" in run.stderr


def test_lint_warnings_fail_only_under_strict(payments):
    edit(payments, "team:\n  name: payments-team\n", "")
    assert [payments.run("lint", "contract.yaml", *strict).status for strict in ([], ["--strict"])] == [0, 1]


def test_verify_gives_one_line_to_warnings_about_wording(payments):
    edit(payments, "status: active\n", "status: active\nzzzzzz: 1\nyyyyyy: 2\n")
    run = payments.run("verify", "contract.yaml")
    assert run.status == 1 and run.stdout.count("troth lint") == 1 and "zzzzzz" not in run.stdout


def test_a_run_with_nothing_to_check_says_so(payments):
    payments.write("empty.yaml", "apiVersion: v3.1.0\nkind: DataContract\nid: a\nversion: 1.0.0\nstatus: draft\n")
    run = payments.run("verify", "empty.yaml", "--format", "json")
    assert (run.status, run.outcome) == (2, "error")
    assert run.report["diagnostics"][0]["message"] in run.stderr


def test_explain_prints_the_sql(payments):
    plain, explained = (payments.run("verify", "contract.yaml", "--format=json", *more) for more in ([], ["--explain"]))
    assert plain.report["contracts"][0]["queries"] == []
    queries = explained.report["contracts"][0]["queries"]
    assert any("EUR" in query for query in queries)
    assert queries[0] in payments.run("verify", "contract.yaml", "--explain").stdout
