"""Contracts as people write and save them, followed through to a verdict."""

import json
import re

import pytest

ODCS = "apiVersion: v{}\nkind: DataContract\nid: c\nversion: 1.0.0\nstatus: active\nschema:\n- name: t\n  properties:\n"
DCS = "dataContractSpecification: 1.1.0\nid: c\ninfo: {title: c, version: 1.0.0}\n"


def odcs(version, *properties):
    return ODCS.format(version) + "".join(f"  - {{{keys}}}\n" for keys in properties)


def test_values_keep_their_text(project):
    contract = "subject: t\nsemantics: {code: {type: string, values: [NO, on, 010, 2024-01-01, 1.10]}}"
    run = project.verify(contract, "code\nNO\non\n010\n2024-01-01\n1.10\nfalse\ntrue\n8\n1.1\n")
    assert run.findings == [("code", "values", 4)]


def test_a_repeated_key_stops_the_run_at_its_line(project):
    run = project.verify("subject: t\nsemantics:\n  a:\n    required: true\n    required: false\n", "a\n1\n")
    assert run.status == 2
    assert [(d["code"], d["line"]) for d in run.report["diagnostics"]] == [("duplicate-key", 5)]


@pytest.mark.parametrize(
    "version, keys, kind",
    [
        ("3.0.2", "logicalTypeOptions: {minimum: 1, exclusiveMinimum: true}", "minimum"),
        ("3.1.0", "logicalTypeOptions: {exclusiveMinimum: 1}", "minimum"),
        ("3.0.2", "quality: [{rule: validValues, validValues: [2]}]", "values"),
        ("3.1.0", "quality: [{metric: invalidValues, arguments: {validValues: [2]}, mustBe: 0}]", "values"),
        ("3.2.0", "enum: [{value: 2}]", "values"),
    ],
)
def test_each_version_has_its_own_spelling(project, version, keys, kind):
    run = project.verify(odcs(version, "name: a, logicalType: integer, " + keys), "a\n1\n2\n")
    assert run.findings == [("a", kind, 1)]


def test_a_later_feature_under_an_earlier_version_still_runs(project):
    run = project.verify(odcs("3.0.2", "name: a, logicalType: time"), "a\n06:00:00\nnoon\n")
    assert run.findings == [("a", "type", 1)]


def test_a_property_with_no_type_is_still_checked(project):
    run = project.verify(odcs("3.1.0", "name: a, required: true", "name: b"), "a,c\n,1\n")
    assert [column for column, _, _ in run.findings] == ["a", "b"]


def test_references_resolve_at_every_depth_and_into_other_files(project):
    project.write("shared/types.yaml", "line: {fields: {sku: {$ref: '#/sku'}}}\nsku: {$ref: 'file://sku.json'}\n")
    project.write("shared/sku.json", '{"type": "string", "pattern": "^S"}')
    contract = DCS + "models: {t: {fields: {lines: {items: {$ref: 'shared/types.yaml#/line'}}}}}"
    run = project.verify(contract, '{"lines": [{"sku": "S1"}]}\n{"lines": [{"sku": "X1"}]}\n', name="data.jsonl")
    assert run.findings == [("lines[].sku", "pattern", 1)]
    assert run.check(type="pattern")["source"]["file"] == "shared/sku.json"


def test_references_that_multiply_are_refused(project):
    level = "  d%d: {fields: {a: {$ref: '#/definitions/d%d'}, b: {$ref: '#/definitions/d%d'}}}\n"
    definitions = "".join(level % (n, n + 1, n + 1) for n in range(40)) + "  d40: {}\n"
    run = project.verify(
        DCS + "models: {t: {fields: {a: {$ref: '#/definitions/d0'}}}}\ndefinitions:\n" + definitions, "a\n"
    )
    assert (run.status, [d["code"] for d in run.report["diagnostics"]]) == (2, ["too-large"])


def test_a_soda_check_with_no_body_has_its_defaults(project):
    run = project.verify("dataset: t\ncolumns:\n- name: a\n  checks:\n  - missing:\n", "a,b\n,1\n")
    assert run.findings == [("a", "missing", 1)]


DOCUMENT = {"subject": "t", "description": "😀", "semantics": {"größe": {"type": "integer", "min": 0}}}
AS_YAML = "subject: t\nsemantics:\n  größe:\n    type: integer\n    min: 0\n"


@pytest.mark.parametrize(
    "saved, line",
    [
        (AS_YAML.encode("utf-8-sig"), 5),
        (AS_YAML.replace("\n", "\r\n").encode(), 5),
        (json.dumps(DOCUMENT).encode(), 1),
        (json.dumps(DOCUMENT, indent="\t").encode("utf-8-sig"), 7),
    ],
    ids=["BOM", "CRLF", "JSON on one line", "JSON with tabs"],
)
def test_however_it_is_saved_the_rule_keeps_its_line(project, saved, line):
    check = project.verify(saved, "größe\n-1\n").check(type="minimum")
    assert (check["outcome"], check["source"]["line"]) == ("failed", line)


LIMITED = odcs(
    "3.2.0", "name: a, description: '${UNSET}', logicalType: integer, logicalTypeOptions: {maximum: '${TOP}'}"
)


def test_a_variable_comes_from_the_option_and_then_the_environment(project):
    assert project.verify(LIMITED, "a\n5\n", env={"TOP": "4"}).outcome == "failed"
    assert project.verify(LIMITED, "a\n5\n", "--set", "TOP=5", env={"TOP": "4"}).outcome == "passed"


def test_a_variable_with_no_value_stops_verify_but_not_lint(project):
    run = project.verify(LIMITED, "a\n5\n")
    assert (run.status, "--set TOP=" in run.stdout) == (2, True)
    assert project.run("lint", "contract.yaml").status == 0


@pytest.mark.parametrize("options", ["maximum: '${TOP}x'", "maximum: '${TOP}', minimum: 99999999"])
def test_a_diagnostic_never_shows_a_value_from_the_environment(project, options):
    run = project.verify(odcs("3.2.0", f"name: a, logicalTypeOptions: {{{options}}}"), "a\n", env={"TOP": "8675309"})
    assert run.status == 2
    assert "${TOP}" in run.stdout and "8675309" not in run.stdout + run.stderr


def test_our_own_keys_work_in_sodas_attributes(project):
    contract = """
        dataset: t
        check_attributes: {additionalColumns: false}
        columns:
        - {name: status}
        - {name: note, attributes: {mayBeAbsent: true}}
        - {name: mail, checks: [invalid: {attributes: {format: email, classification: pii}}]}
        - {name: shipped, checks: [missing: {attributes: {when: status = 'SHIPPED'}}]}
    """
    run = project.verify(contract, "status,mail,shipped,extra\nNEW,a@b.co,,1\nSHIPPED,nobody-at-home,,1\n")
    assert run.findings == [("mail", "format", 1), ("shipped", "missing", 1), (None, "extra_columns", 1)]
    assert "nobody-at-home" not in run.stdout


def test_the_manuals_contracts_lint_clean(project, root):
    blocks = re.findall(r"```yaml\n(.*?)```", (root / "docs/contracts.md").read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        project.write("contract.yaml", block)
        assert project.run("lint", "contract.yaml", "--format", "json").report["diagnostics"] == []
