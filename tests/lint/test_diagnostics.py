"""Each mistake earns one message, with its code, its place and the way out."""

import re

import pytest

ODCS = "apiVersion: v3.1.0\nkind: DataContract\nid: c\nversion: 1.0.0\nstatus: active\nteam: {name: sales}\n"
DCS = "dataContractSpecification: 1.2.1\nid: c\ninfo: {title: c, version: 1.0.0, owner: sales}\n"
SODA = "dataset: s/t\ncheck_attributes: {owner: sales}\n"
SHORT = "subject: t-value\nowner: sales\n"


def odcs_property(keys, version="3.1.0"):
    return ODCS.replace("3.1.0", version) + f"schema:\n- name: t\n  properties:\n  - {{name: a, {keys}}}\n"


def odcs_options(logical_type, options):
    return odcs_property(f"logicalType: {logical_type}, logicalTypeOptions: {{{options}}}")


def odcs_rule(keys):
    return odcs_property(f"quality: [{{{keys}}}]")


def odcs_level(keys):
    return odcs_property("logicalType: timestamp") + f"slaProperties: [{{{keys}}}]\n"


def dcs_field(keys):
    return DCS + f"models:\n  t:\n    fields:\n      a: {{{keys}}}\n"


def soda_check(check):
    return SODA + f"columns:\n- name: a\n  checks:\n  - {check}\n"


def soda_threshold(keys):
    return soda_check(f"missing: {{threshold: {{{keys}}}}}")


def soda_dataset_check(check):
    return SODA + f"columns: [{{name: amount}}]\nchecks:\n- {check}\n"


# The contract, with » where the message must point; its code; and words from its message or help.
ERRORS = [
    (odcs_property("»requird: true"), "unknown-key", 'did you mean "required"'),
    (odcs_property("required: true, »required: false"), "duplicate-key", "first on line 10"),
    (odcs_property("required: »ture"), "wrong-value", 'did you mean "true"'),
    (odcs_property("»minimum: 0"), "unknown-key", "logicalTypeOptions"),
    (odcs_property("»nullable: false"), "unknown-key", "required: true"),
    (odcs_property("»enum: [x]"), "unknown-key", "validValues"),
    (odcs_property("logicalType: »interger"), "unknown-type", 'did you mean "integer"'),
    (odcs_property("quality: »{metric: nullValues}"), "wrong-value", "a list"),
    (odcs_options("string", "»enum: [x]"), "unknown-key", "invalidValues"),
    (odcs_options("string", "pattern: »'(a'"), "bad-pattern", "parenthesis"),
    (odcs_options("string", "pattern: »[A-Z]"), "wrong-value", "quote a pattern"),
    (odcs_options("string", "minLength: »-1"), "wrong-value", "whole number"),
    (odcs_options("string", "minLength: 3, »maxLength: 2"), "impossible-range", "min_length 3"),
    (odcs_options("string", "»minItems: 2"), "type-mismatch", "for arrays"),
    (odcs_options("number", "minimum: 10, »maximum: 9.99"), "impossible-range", "maximum 9.99"),
    (odcs_options("number", "maximum: 1, »exclusiveMinimum: 1"), "impossible-range", "exclusive minimum"),
    (odcs_options("number", "multipleOf: »0"), "wrong-value", "above 0"),
    (odcs_options("date", "minimum: 2024-02-01, »maximum: 2024-01-01"), "impossible-range", "2024-01-01"),
    (odcs_options("date", "minimum: »01/02/2024"), "wrong-value", "a date such as"),
    (odcs_rule("metric: »nulValues, mustBe: 0"), "unknown-value", 'did you mean "nullValues"'),
    (odcs_rule("metric: nullValues, »mustBeGreaterThanOrEqualTo: 0"), "unknown-key", '"mustBeGreaterOrEqualTo"'),
    (odcs_rule("metric: nullValues, mustBe: 0, »mustBeLessThan: 5"), "conflicting-keys", "one operator"),
    (odcs_rule("metric: nullValues, »mustBeBetween: [9, 1]"), "impossible-range", "lower end first"),
    (odcs_rule("metric: nullValues, mustBe: 0, unit: »precent"), "unknown-value", '"percent"'),
    (odcs_rule("metric: invalidValues, arguments: {»validvalues: [x]}"), "unknown-key", '"validValues"'),
    (odcs_rule("type: sql, »qeury: select 1, mustBe: 0"), "unknown-key", '"query"'),
    (odcs_rule("»type: sql, mustBe: 0"), "missing-key", '"query"'),
    (ODCS + "schema: [{name: t, properties: [{»logicalType: string}]}]", "missing-key", '"name"'),
    (ODCS + "schema: [{name: t, relationships: [{from: [t.a, t.b], to: »[t.c]}]}]", "wrong-value", "2 parts"),
    (odcs_property("unique: true", version="4.0.0").replace("v4", "»v4"), "unknown-version", "v3.2.0"),
    (dcs_field("»maxLenght: 3"), "unknown-key", '"maxLength"'),
    (dcs_field("»type: decimal, precision: 2, scale: 3"), "impossible-range", "scale of 3"),
    (dcs_field("$ref: »'#/definitions/skus'") + "definitions: {sku: {}}", "dangling-reference", '"sku"'),
    (
        dcs_field("$ref: '#/definitions/d'") + "definitions: {d: {items: {$ref: »'#/definitions/d'}}}",
        "circular-reference",
        "back to itself",
    ),
    (soda_check("»missing"), "wrong-value", "- missing:"),
    (soda_check("»mising:"), "unknown-check", '"missing"'),
    (soda_check("missing:\n    »threshold: {must_be: 1}"), "wrong-value", "indent it further"),
    (soda_check("missing: {name: x}\n  - »missing: {name: y}"), "duplicate-check", "qualifier"),
    (soda_check("»row_count:"), "misplaced-check", "top-level"),
    (soda_check("»invalid:"), "missing-key", "valid_values"),
    (soda_check("invalid: {»valid_value: [x]}"), "unknown-key", '"valid_values"'),
    (soda_check("invalid: {valid_min: »2024-01-01}"), "wrong-value", "a number"),
    (soda_check("»aggregate: {function: sum}"), "missing-key", "threshold"),
    (soda_check("aggregate: {function: »mean, threshold: {must_be: 0}}"), "unknown-value", "avg"),
    (soda_check("missing: {filter: »'${var.X}'}"), "unresolved-variable", "not declared"),
    (
        soda_check("missing: {filter: »'${var.X}'}") + "variables: {X: {default: '${var.X}'}}",
        "unresolved-variable",
        "back to itself",
    ),
    (soda_threshold("»must_be_less_then: 3"), "unknown-key", '"must_be_less_than"'),
    (soda_threshold("»must_not_be_between: {less_than: 1, greater_than: 2}"), "unknown-key", "must_be_not_between"),
    (soda_threshold("must_be: 0, »must_be_less_than: 3"), "conflicting-keys", "one comparison"),
    (soda_threshold("must_be: 0, »additional: {must_be: 1}"), "conflicting-keys", "same level"),
    (soda_threshold("»must_be_between: {less_than: 1}"), "wrong-value", "one of greater_than"),
    (soda_dataset_check("»failed_rows: {query: q, threshold: {metric: percent}}"), "missing-key", "rows_tested_query"),
    (SODA + "columns: [{name: a}, {»name: a}]", "duplicate-name", "twice"),
    (SHORT + "freshness_slo: »soon", "wrong-value", "5m"),
    (SHORT + "semantics: {a: {»type: enum}}", "missing-key", '"values"'),
    (SHORT + "semantics: {a: {»minimum: 0}}", "unknown-key", '"min"'),
    ("»apiVersion: v2.2.2\nkind: DataContract\n", "unsupported-format", "ODCS 2"),
    ("»checks for orders:\n- row_count > 0\n", "unsupported-format", "SodaCL"),
    ("»dataset: t\ncolumns: [{name: a, checks: [type: no_missing_values]}]", "unsupported-format", "Soda v3"),
    ("»version: 2\nmodels: [{name: orders}]\n", "unsupported-format", "dbt"),
    ("»apiVersion: apps/v1\nkind: Deployment\n", "unknown-format", "not a data contract"),
    ("dataset: t\ncolumns:\n»\t- name: a\n", "syntax", "not tabs"),
    ("dataset:\u00a0t\ncolumns»: []\n", "syntax", "no-break space"),
    ("»```yaml\ndataset: t\n```\n", "syntax", "Markdown"),
    ("dataset: t\n»---\ndataset: u\n", "second-document", "its own file"),
    ("dataset: »*name\n", "unknown-alias", "*name"),
]

WARNINGS = [
    (odcs_rule("metric: nullValues, »mustBeLessThan: 0"), "never-passes", "never below 0"),
    (odcs_property("»colour: red"), "unknown-key", "no effect"),
    (odcs_property("»descripton: x"), "unknown-key", '"description"'),
    (odcs_property("required: »yes"), "old-spelling", "write true"),
    (odcs_property("logicalType: »varchar"), "unknown-type", '"string"'),
    (odcs_property("logicalType: »time", version="3.0.2"), "version-mismatch", "v3.1.0"),
    (odcs_property("»enum: [{value: x}]"), "version-mismatch", "v3.2.0"),
    (odcs_property("relationships: [{»to: t.b}]"), "dangling-reference", 'no column "b"'),
    (odcs_property("relationships: [{»to: u.b}]"), "dangling-reference", 'dataset "u"'),
    (odcs_property("relationships: [{to: »schema/x/properties/y}]"), "dangling-reference", "no property"),
    (odcs_property("customProperties: [{property: »mayBeAbsnt, value: true}]"), "unknown-key", '"mayBeAbsent"'),
    (odcs_options("string", "format: »emial"), "unknown-value", '"email"'),
    (odcs_options("date", "format: »'%Y-%b'"), "bad-time-format", "JDK"),
    (odcs_options("number", "»minimum: "), "no-effect", "empty"),
    (odcs_rule("type: custom, »engine: soda, implementation: x"), "rule-skipped", '"soda"'),
    (odcs_rule("»rule: benford"), "rule-skipped", "benford"),
    (odcs_rule("»query: select 1"), "rule-skipped", "operator"),
    (odcs_level("»property: freshness, value: often, element: t.a"), "rule-skipped", "length of time"),
    (odcs_level("»property: freshness, value: 1, element: u.a"), "dangling-reference", "no dataset"),
    (odcs_property("unique: true") + "customProperties: [{property: tier, value: »gold}]", "unknown-value", "1, 2, 3"),
    ("»" + odcs_property("unique: true").replace("status: active\n", ""), "missing-key", '"status"'),
    ("»" + ODCS, "no-datasets", "nothing to verify"),
    (dcs_field("»nullable: true"), "unknown-key", "required"),
    (dcs_field("type: array, »enum: [x]"), "rule-skipped", "single values"),
    (dcs_field("$ref: »'https://example.invalid/d.yaml#/x'"), "dangling-reference", "not a local file"),
    (dcs_field("$ref: »'gone.yaml#/x'"), "dangling-reference", "not there"),
    (dcs_field("type: text") + "»quality: {type: SodaCL}", "rule-skipped", "SodaCL"),
    (soda_check("missing: {»must_be_less_than: 3}"), "unknown-key", '"threshold"'),
    (soda_threshold("level: »warning"), "unknown-value", "warn"),
    (SODA + "columns: [{name: a, »valid_values: [x]}]", "no-effect", "- invalid:"),
    (soda_dataset_check("failed_rows: {query: q, »filter: a > 0}"), "no-effect", "not applied"),
    (soda_dataset_check("duplicate: {columns: [»amuont]}"), "dangling-reference", '"amount"'),
    ("»columns: [{name: a, data_type: text}]\ncheck_attributes: {owner: x}", "missing-key", "--data"),
    (SHORT + "compatibility: »none", "no-compatibility", "BACKWARD"),
    ("»subject: t\nsemantics: {}", "no-owner", '"owner"'),
]

CASES = [(*case, "error") for case in ERRORS] + [(*case, "warning") for case in WARNINGS]


@pytest.mark.parametrize("marked, code, words, severity", CASES, ids=[f"{case[1]}: {case[2]}" for case in CASES])
def test_one_mistake_earns_one_message(project, marked, code, words, severity):
    lines_before = marked[: marked.index("»")].split("\n")
    project.write("contract.yaml", marked.replace("»", "").encode())
    run = project.run("lint", "contract.yaml", "--format", "json")
    [found] = run.report["diagnostics"]
    assert (found["severity"], found["code"]) == (severity, code)
    assert (found["line"], found["column"]) == (len(lines_before), len(lines_before[-1]) + 1)
    assert words in f"{found['message']} {found['help']}"
    assert run.status == (1 if severity == "error" else 0)


def test_every_problem_is_reported_in_one_run_and_in_order(project):
    keys = "uniqe: true, logicalType: number, logicalTypeOptions: {minimum: 2, maximum: 1, pattern: (}"
    project.write("contract.yaml", odcs_property(keys))
    found = project.run("lint", "contract.yaml", "--format", "json").report["diagnostics"]
    assert [d["code"] for d in found] == ["unknown-key", "impossible-range", "bad-pattern"]


def test_the_manual_lists_every_code(root):
    codes = set(re.findall(r"^\| `([a-z-]+)` \|", (root / "docs/lint.md").read_text(), re.MULTILINE))
    assert {case[1] for case in CASES} <= codes
