"""Counts, percents, tiers, aggregates and filters."""

from decimal import Decimal as D

import pytest
from support.contracts import dcs, odcs, soda


@pytest.mark.parametrize(
    ("operator", "passing"),
    [
        ("mustBe: 2", [2]),
        ("mustNotBe: 2", [1, 3]),
        ("mustBeGreaterThan: 2", [3]),
        ("mustBeGreaterOrEqualTo: 2", [2, 3]),
        ("mustBeLessThan: 2", [1]),
        ("mustBeLessOrEqualTo: 2", [1, 2]),
        ("mustBeBetween: [1, 3]", [2]),
        ("mustNotBeBetween: [1, 3]", [1, 3]),
    ],
)
def test_odcs_operators(project, operator, passing):
    contract = odcs("name: v", dataset=f"quality: [{{metric: rowCount, {operator}}}]")
    assert [rows for rows in (1, 2, 3) if project.verify(contract, "v\n" + "x\n" * rows).status == 0] == passing


@pytest.mark.parametrize(
    ("threshold", "passing"),
    [
        ("must_be_between: {greater_than_or_equal: 1, less_than: 3}", [1, 2]),
        ("must_be_not_between: {less_than: 2, greater_than_or_equal: 3}", [1, 3]),
        ("must_be_less_than_or_equal: 2.0", [1, 2]),
    ],
)
def test_soda_operators(project, threshold, passing):
    contract = soda("name: v", checks=f"row_count: {{threshold: {{{threshold}}}}}")
    assert [rows for rows in (1, 2, 3) if project.verify(contract, "v\n" + "x\n" * rows).status == 0] == passing


def test_a_value_on_an_excluded_end_says_so(project):
    contract = odcs("name: v, quality: [{metric: nullValues, mustBeBetween: [0, 100]}]")
    assert "excludes its ends" in project.verify(contract, "v\nx\n").check(outcome="failed")["message"]


def test_a_percent_is_compared_and_shown_unrounded(project):
    contract = soda("name: v, checks: [missing: {threshold: {metric: percent, must_be_less_than_or_equal: 33.33}}]")
    check = project.verify(contract, "n,v\n1,\n2,x\n3,x\n").check(outcome="failed")
    assert check["value"] == pytest.approx(100 / 3)
    assert "33.3333%" in check["message"]


@pytest.mark.parametrize(("nulls", "outcome", "status"), [(0, "passed", 0), (1, "warned", 0), (2, "failed", 1)])
@pytest.mark.parametrize(
    "contract",
    [
        soda("name: v, checks: [missing: {threshold: {must_be_less_than: 2, additional: {level: warn, must_be: 0}}}]"),
        odcs(
            "name: v, quality: [{metric: nullValues, mustBe: 0, severity: warning},"
            " {metric: nullValues, mustBeLessThan: 2}]"
        ),
    ],
)
def test_warn_and_fail_tiers(project, contract, nulls, outcome, status):
    rows = "n,v\n1,x\n" + "2,\n" * nulls
    run = project.verify(contract, rows)
    assert (run.outcome, run.status) == (outcome, status)
    assert project.verify(contract, rows, "--strict").status == min(nulls, 1)
    assert project.verify(contract, rows, "--on-failure=warn").status == 0


@pytest.mark.parametrize(
    ("function", "value"),
    [("sum", "0.6"), ("avg", "0.2"), ("min", "0.1"), ("max", "0.3"), ("max_length", "3"), ("avg_length", "3")],
)
def test_aggregates_are_exact_and_skip_missing_values(data, function, value):
    def run(operator):
        check = f"aggregate: {{function: {function}, missing_values: [-999], threshold: {{{operator}: {value}}}}}"
        values = [D("0.1"), D("0.2"), D("0.3"), None, -999]
        return data.verify_column(soda(f"name: v, checks: [{check}]"), "DECIMAL(4,1)", values)

    assert run("must_be").outcome == "passed"
    assert [finding[2] for finding in run("must_not_be").findings] == [float(value)]


def test_two_aggregates_on_one_column_keep_their_own_values(data):
    checks = [
        f"aggregate: {{qualifier: q{number}, function: {function}, {keys} threshold: {{must_be: 0}}}}"
        for number, (function, keys) in enumerate([("min", ""), ("max", ""), ("max", "filter: v < 9,")])
    ]
    run = data.verify_column(soda(f"name: v, checks: [{', '.join(checks)}]"), "INTEGER", [1, 5, 9])
    assert [check["value"] for check in run.checks(outcome="failed")] == [1, 9, 5]


def test_on_an_empty_table_row_rules_pass_and_what_has_no_value_cannot(data):
    contract = soda(
        "name: v, checks: [missing: {threshold: {metric: percent, must_be: 0}}, duplicate: {},"
        " aggregate: {function: avg, threshold: {must_be_less_than: 1}}]",
        "name: t",
        "name: n",
        checks="freshness: {column: t, threshold: {must_be_less_than: 1, level: warn}},"
        " failed_rows: {expression: n > 1}",
    )
    run = data.verify(contract, {"n": "INTEGER", "v": "INTEGER", "t": "TIMESTAMP"}, [])
    assert [(check["column"], check["value"]) for check in run.checks(outcome="failed")] == [("v", None), (None, None)]
    assert run.status == 1
    assert "0 rows" in run.check(type="missing")["message"]


ORDERS = {"region": "VARCHAR", "id": "INTEGER", "shipped": "DATE"}
ROWS = [("EU", 1, "2024-01-01"), ("EU", 1, None), ("US", 1, None), ("US", 2, None)]


@pytest.mark.parametrize("how", ["dataset", "check", "flag"])
def test_a_filter_reaches_every_kind_of_check_and_is_reported(data, how):
    own = "filter: \"region = 'EU'\"" if how == "check" else "name: n"
    contract = soda(
        f"name: id, checks: [duplicate: {{{own}}}]",
        f"name: shipped, checks: [missing: {{{own}, threshold: {{metric: percent, must_be: 0}}}}]",
        checks=f"failed_rows: {{{own}, expression: id = 1}}, row_count: {{{own}, threshold: {{must_be: 0}}}},"
        f" metric: {{{own}, expression: sum(id) * 10, threshold: {{must_be: 0}}}}",
        top="filter: region = 'EU' -- the rest is another team's" if how == "dataset" else "",
    )
    run = data.verify(contract, ORDERS, ROWS, *(["--where", "region = 'EU'"] if how == "flag" else []))
    failed = run.checks(outcome="failed")
    assert [check["value"] for check in failed] == [1, 50, 2, 2, 20]
    assert all("region = 'EU'" in check["filter"] for check in failed)


def test_where_narrows_queries_but_a_datasets_filter_does_not(data):
    check = "metric: {query: SELECT count(*) FROM data, threshold: {must_be: 0}}"
    contract = soda("name: id", checks=check, top="filter: region = 'EU'")
    assert data.verify(contract, ORDERS, ROWS).findings == [(None, "sql", 4)]
    assert data.verify(contract, ORDERS, ROWS, "--where=id = 1").findings == [(None, "sql", 3)]


def test_a_conditional_rule_names_its_rows(data):
    when = "customProperties: [{property: when, value: region = 'EU'}]"
    contract = odcs(
        f"name: shipped, quality: [{{metric: nullValues, mustBe: 0, {when}}}]",
        dataset=f"quality: [{{type: sql, query: 'SELECT count(*) FROM {{object}}', mustBe: 1, {when}}}]",
    )
    assert data.verify(contract, ORDERS, [ROWS[0], ROWS[2]]).outcome == "passed"
    run = data.verify(contract, ORDERS, ROWS)
    assert run.findings == [("shipped", "missing", 1), (None, "sql", 2)]
    assert [sample["row"] for sample in run.check(type="missing")["samples"]] == [2]


def test_a_variable_sets_a_threshold(project):
    contract = soda(
        "name: v", checks="row_count: {threshold: {must_be: '${var.N}'}}", top="variables: {N: {default: 1}}"
    )
    assert project.verify(contract, "v\nx\n").status == 0
    assert project.verify(contract, "v\nx\n", "--set=N=2").status == 1


def test_a_rule_that_cannot_run_warns_and_prose_does_not(project):
    prose = dcs("v: {type: string}", model="quality: [{type: text, description: Signed off.}]")
    assert project.verify(prose, "v\nx\n").outcome == "passed"
    run = project.verify(odcs("name: v, quality: [{type: custom, engine: other, implementation: x}]"), "v\nx\n")
    assert (run.status, run.outcome) == (0, "warned")
    assert "other" in run.check(outcome="skipped")["message"]


@pytest.mark.parametrize(("checks", "finding"), [("", ("v", "type", 1)), ("schema: {}", (None, "schema", 1))])
def test_a_filter_cannot_hide_a_cell_that_it_could_not_read(text_data, checks, finding):
    contract = soda("name: v, data_type: integer", "name: w, data_type: integer", checks=checks, top="filter: v > 0")
    types = {"v": "INTEGER", "w": "INTEGER"}
    assert text_data.verify(contract, types, [(1, 1), (0, "left out")]).outcome == "passed"
    assert text_data.verify(contract, types, [(1, 1), (0, "left out"), ("x", 1)]).findings == [finding]


def test_a_condition_does_not_take_a_cell_that_does_not_fit_for_a_null(text_data):
    contract = odcs(
        "name: v, logicalType: integer",
        "name: w, required: true, customProperties: [{property: when, value: v IS NULL}]",
    )
    run = text_data.verify(contract, {"v": "INTEGER", "w": "INTEGER"}, [("x", None), (None, 1)])
    assert run.findings == [("v", "type", 1)]
