import re

import pytest


def test_help_names_each_command_and_each_has_an_example(project):
    commands = re.findall(r"^  (\w+)  ", project.run("--help").stdout, re.MULTILINE)
    assert {"verify", "lint"} <= set(commands)
    for command in commands:
        run = project.run(command, "--help")
        assert (run.status, run.stderr) == (0, "")
        assert f"Examples:\n  troth {command} " in run.stdout
        assert run.stdout == project.run("help", command).stdout == project.run(command, "-h").stdout


def test_the_manual_has_every_flag(project, root):
    manual = (root / "docs/commands.md").read_text()
    flags = re.findall(r"^  (--[a-z-]+)", project.run("verify", "--help").stdout, re.MULTILINE)
    assert "--data" in flags
    assert [flag for flag in flags if not re.search(f"`{flag}[ `]", manual)] == []


def test_version(project):
    assert re.fullmatch(r"troth \d+\.\d+\.\d+\n", project.run("--version").stdout)


def test_no_arguments_is_bad_usage(project):
    run = project.run()
    assert (run.status, run.stdout) == (2, "")
    assert "Usage: troth" in run.stderr


MISTAKES = [
    ("verfy contract.yaml", 'unknown command "verfy"; did you mean "verify"?'),
    ("check contract.yaml", "the commands are verify, lint"),
    ("verify contract.yaml --sampels=3", "unknown option --sampels; did you mean --samples?"),
    ("verify contract.yaml -data payments.csv", "unknown option -data; did you mean --data?"),
    ("lint contract.yaml --data payments.csv", "--data is an option of `verify`, not of `lint`"),
    ("--strict verify contract.yaml", "--strict goes after the command"),
    ("verify contract.yaml --data", "--data needs a value"),
    ("verify contract.yaml --samples many --threads 0", '--samples needs a whole number from 0 to 10000, not "many"'),
    ("verify contract.yaml --color blue", "--color is auto, always or never"),
    ("verify contract.yaml --strict=maybe", "--strict is true or false"),
    ("verify", "no contract is named"),
]


@pytest.mark.parametrize(("arguments", "message"), MISTAKES)
def test_a_mistake_is_named_on_standard_error(payments, arguments, message):
    run = payments.run(*arguments.split())
    assert (run.status, run.stdout) == (2, "")
    assert message in run.stderr


@pytest.mark.parametrize(("arguments", "message"), MISTAKES)
def test_a_mistake_still_gives_one_json_document(payments, arguments, message):
    run = payments.run(*arguments.split(), "--format", "json")
    assert (run.status, run.outcome, run.report["checks"]) == (2, "error", [])
    assert message in run.report["diagnostics"][0]["message"] and message in run.stderr


def test_an_unknown_format_lists_the_known_ones(payments):
    run = payments.run("verify", "contract.yaml", "--format", "xml")
    assert run.status == 2 and "terminal, json, junit" in run.stderr


@pytest.mark.parametrize("mistake", [["--set", "hunter2"], ["--sett=TOKEN=hunter2"]])
def test_a_mistake_does_not_repeat_what_may_be_a_secret(payments, mistake):
    run = payments.run("verify", "contract.yaml", *mistake, "--format", "json")
    assert run.status == 2 and "hunter2" not in run.stdout + run.stderr


def test_flags_go_anywhere_in_either_spelling_until_two_dashes(payments):
    (payments.folder / "contract.yaml").rename(payments.folder / "--odd.yaml")
    run = payments.run("verify", "--format=json", "--samples", "0", "--data=payments.csv", "--", "--odd.yaml")
    assert [check["samples"] for check in run.checks(outcome="failed")] == [[], []]
