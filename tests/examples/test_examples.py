import re
import shlex

import pytest

# Each folder's arguments, outcome, and (column, line, value) of each bad row. scripts/check_install runs library/.
EXAMPLES = {
    "orders": ("", "passed", []),
    "payments": ("", "failed", [("amount", 4, "-4500.00"), ("currency", 6, "ZZZ")]),
    "soda": ("--data customers.csv", "warned", [("phone", 3, None)]),
    "dcs": ("", "failed", [("address.postcode", 3, None)]),
    "short": ("--data refunds.jsonl --now 2026-03-10T12:00:00Z", "passed", []),
}


def test_every_example_is_listed(root):
    assert {path.parent.name for path in root.glob("examples/*/contract.yaml")} == set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_lints_clean_and_ends_as_it_should(project, root, name):
    arguments, outcome, rows = EXAMPLES[name]
    project.folder = root / "examples" / name
    assert project.run("lint", "contract.yaml", "--format", "json").report["diagnostics"] == []
    run = project.run("verify", "contract.yaml", *arguments.split(), "--format", "json")
    assert run.outcome == outcome
    assert [(c["column"], row["line"], row["value"]) for c in run.checks() for row in c["samples"]] == rows


def test_the_output_in_the_readme_is_real(project, root):
    project.folder = root
    transcripts = re.findall(r"```console\n\$ build/troth (.*?)\n(.*?)```", (root / "README.md").read_text(), re.DOTALL)
    assert transcripts
    for command, output in transcripts:
        assert project.run(*shlex.split(command)).stdout == output
