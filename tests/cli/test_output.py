import json
import os

import pytest


def test_the_report_goes_to_the_file_and_its_gist_to_standard_error(payments):
    run = payments.run("verify", "contract.yaml", "--format", "json", "--output", "report.json")
    assert (run.status, run.stdout) == (1, "")
    assert "2 failed" in run.stderr
    assert json.loads((payments.folder / "report.json").read_text())["outcome"] == "failed"
    assert payments.run("verify", ".", "--format", "json", "--output", "report.json").status == 1


def test_bad_usage_replaces_an_earlier_report(payments):
    report = payments.write("report.json", '{"outcome": "passed"}')
    payments.run("verify", "contract.yaml", "--samples", "x", "--format", "json", "--output", report)
    assert json.loads(report.read_text())["outcome"] == "error"


@pytest.mark.parametrize(
    "arguments",
    [
        "verify contract.yaml --output ./contract.yaml",
        "lint . --output contract.yaml",
        "verify contract.yaml --output payments.csv",
        "verify contract.yaml --samples many --output payments.csv",
        "verify contract.yaml --data payments=payments.csv --output link",
        "verify contract.yaml --data pay*.csv --output payments.csv",
        "verify contract.yaml --data parts --output parts/day=1/a.csv",
        "verify contract.yaml --dtaa payments.csv --output payments.csv",
        "verify absent.yaml --data payments.csv --output payments.csv",
    ],
)
def test_the_report_never_overwrites_an_input(payments, arguments):
    (payments.folder / "link").symlink_to("payments.csv")
    payments.write("parts/day=1/a.csv", (payments.folder / "payments.csv").read_bytes())
    output = payments.folder / arguments.split()[-1]
    before = output.read_bytes()
    run = payments.run(*arguments.split())
    assert run.status == 2 and "would overwrite an input" in run.stderr
    assert output.read_bytes() == before


@pytest.mark.parametrize(("output", "cause"), [("/dev/full", "No space left"), ("absent/report", "No such file")])
def test_a_report_that_cannot_be_saved_is_exit_2(payments, output, cause):
    run = payments.run("lint", "contract.yaml", "--output", output)
    assert run.status == 2 and cause in run.stderr


@pytest.mark.parametrize("arguments", [["lint", "contract.yaml"], ["--help"]])
def test_a_closed_pipe_is_exit_2(start, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    child = start(*arguments, stdout=writer)
    os.close(writer)
    assert b"Broken pipe" in child.communicate()[1] and child.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "env", "coloured"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color", "never"], {}, False),
        (["--color", "always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_colour_on_a_terminal(start, terminal, arguments, env, coloured):
    start("verify", "contract.yaml", *arguments, stdout=terminal.device, env=env).wait()
    assert "FAILED" in terminal.read(wait=60)
    assert ("\x1b" in terminal.read()) == coloured


def test_no_colour_in_a_pipe(payments):
    assert "\x1b" not in payments.run("verify", "contract.yaml", env={"TERM": "xterm", "NO_COLOR": ""}).stdout


def test_a_cause_is_not_shown_twice_on_one_screen(start, terminal):
    start("lint", "absent.yaml", stdout=terminal.device, stderr=terminal.device).wait()
    assert terminal.read(wait=60).count("No such file") == 1
