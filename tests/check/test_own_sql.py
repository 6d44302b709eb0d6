"""A contract's own SQL: what it sees, and what it may not do."""

from decimal import Decimal as D

import pytest
from support.contracts import odcs, soda

PRICES = {"gross": "INTEGER", "net": "INTEGER"}


def query(text, operator="mustBe: 0"):
    return odcs("name: v, required: true", dataset=f'quality: [{{type: sql, query: "{text}", {operator}}}]')


@pytest.mark.parametrize(
    ("contract", "check_type"),
    [
        (soda("name: net", checks="failed_rows: {expression: net > gross}"), "failed_rows"),
        (
            odcs(
                "name: net", dataset="quality: [{type: custom, engine: troth, implementation: {holds: net <= gross}}]"
            ),
            "holds",
        ),
    ],
)
def test_a_rule_across_columns_names_its_rows_and_null_breaks_nothing(data, contract, check_type):
    good = [(100, 99), (None, 5), (10, 9)]
    assert data.verify(contract, PRICES, good).outcome == "passed"
    run = data.verify(contract, PRICES, [*good, (9, 10)])
    assert run.findings == [(None, check_type, 1)]
    assert [(s["row"], s["value"]) for s in run.check(type=check_type)["samples"]] == [(4, "gross=9, net=10")]


def test_a_query_of_failed_rows_counts_and_shows_them(data):
    check = (
        "failed_rows: {query: 'SELECT * FROM data WHERE net > 5;', rows_tested_query: SELECT count(*) FROM main.data,"
        " threshold: {metric: percent, must_be_less_than: 50}}"
    )
    assert data.verify(soda("name: net", checks=check), PRICES, [(1, 1), (1, 1), (1, 6)]).outcome == "passed"
    failed = data.verify(soda("name: net", checks=check), PRICES, [(1, 1), (1, 6)]).check(outcome="failed")
    assert (failed["value"], failed["samples"][0]["value"]) == (50, "gross=1, net=6")


def test_a_column_expression_stands_in_for_the_column(data):
    contract = soda("name: margin, column_expression: gross - net, checks: [missing: {}, invalid: {valid_min: 0}]")
    assert data.verify(contract, PRICES, [(10, 9)]).outcome == "passed"
    run = data.verify(contract, PRICES, [(9, 10), (None, 1)])
    assert run.findings == [("margin", "minimum", 1), ("margin", "missing", 1)]


@pytest.mark.parametrize(
    ("text", "outcome", "value"),
    [
        ("SELECT sum(v * v * v * 10000000000) FROM ${model} -- large", "failed", 350000000),
        ("SELECT bool_or(v > 0.25) FROM {schema}.{table}", "failed", 1),
        ("SELECT count(*) FROM {object} WHERE v + 0.1 = 0.4 AND v > 1;", "passed", 0),
        ("SELECT max(v) FROM data WHERE false", "failed", None),
        ("SELECT v FROM data WHERE false", "failed", None),
        ("SELECT 'text'", "error", None),
    ],
)
def test_a_query_gives_its_first_cell(data, text, outcome, value):
    check = data.verify_column(query(text), "DECIMAL(38,1)", [D("0.2"), D("0.3")]).check(type="sql")
    assert (check["outcome"], check["value"]) == (outcome, value)


def test_an_untyped_column_is_a_number_only_if_every_cell_is_one(project):
    contract = query("SELECT count(*) FROM data WHERE typeof(v) = 'VARCHAR'")
    rows = "v\n" + "1\n" * 400_000
    assert project.verify(contract, rows).outcome == "passed"
    assert project.verify(contract, rows + "0870\n").findings == [(None, "sql", 400_001)]


def test_a_broken_row_is_hidden_from_sql(project):
    contract = soda(
        "name: v, checks: [missing: {}]",
        checks="failed_rows: {expression: v IS NULL}, metric: {expression: count(*), threshold: {must_be: 1}},"
        " failed_rows: {qualifier: q, query: SELECT * FROM data WHERE v IS NULL}",
    )
    assert project.verify(contract, "n,v\n1,a\n2,b,c\n").findings == [(None, "readable", 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("DROP TABLE data", "one SELECT"),
        ("COPY (SELECT 1) TO 'written.csv'", "one SELECT"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("SELECT 1); COPY (SELECT 1) TO 'written.csv'; SELECT (1", "syntax error"),
        ("SELECT count(*) FROM read_csv('other.csv')", "read_csv"),
        ("SELECT count(*) FROM 'other.csv'", "other.csv"),
        ("SELECT count(*) FROM './other.csv'", "other.csv"),
        ("SELECT (SELECT count(*) FROM enable_logging())", "enable_logging"),
        ("SELECT count(troth_tally(1)) FROM data", "troth_tally"),
        ("SELECT count(*) FROM data WHERE w > 1", '"w"'),
        ("SELECT count(*) FROM data WHERE v = $1", "parameter"),
    ],
)
def test_sql_that_writes_or_strays_is_an_error_and_the_rest_still_runs(data, text, cause):
    data.project.write("other.csv", "a\n1\n")
    run = data.verify_column(query(text), "INTEGER", [1, None])
    assert (run.status, run.findings) == (2, [("v", "missing", 1), (None, "sql", None)])
    assert cause in run.check(type="sql")["message"]
    assert not (data.project.folder / "written.csv").exists()


@pytest.mark.parametrize("condition", ["v > 0) OR (true", "v > 0 FROM data", "v + 1", "v IN (FROM read_text('x'))"])
def test_a_condition_is_one_boolean_expression(project, condition):
    run = project.verify(soda("name: v", checks=f'failed_rows: {{expression: "{condition}"}}'), "v\n1\n")
    assert (run.status, run.findings) == (2, [(None, "failed_rows", None)])


def test_a_rule_that_fails_on_a_value_spoils_no_other(data):
    contract = soda("name: v, checks: [missing: {}, duplicate: {}]", checks="failed_rows: {expression: 'v::INT > 1'}")
    run = data.verify_column(contract, "VARCHAR", ["x", "x", None])
    assert run.findings == [("v", "duplicate", 1), ("v", "missing", 1), (None, "failed_rows", None)]


def test_a_faulty_where_is_an_error(data):
    for where in ["w = 1", "1; DROP TABLE data"]:
        run = data.verify_column(query("SELECT 0"), "INTEGER", [1], "--where", where)
        assert run.status == 2
        assert "--where" in run.stderr


@pytest.mark.parametrize(
    "check",
    [
        "metric: {expression: 'max(COLUMNS(''gross|net''))', threshold: {must_be: 0}}",
        "failed_rows: {expression: 'COLUMNS(''gross|net'') < 0'}",
    ],
)
def test_an_expression_that_stands_for_several_spoils_no_other_rule(data, check):
    others = (
        "metric: {qualifier: total, expression: sum(net), threshold: {must_be: 0}}, "
        "failed_rows: {qualifier: some, expression: 'EXISTS (SELECT * FROM data)'}"
    )
    run = data.verify(soda("name: net", checks=f"{check}, {others}"), PRICES, [(10, 9), (8, 7)])
    assert "name its columns" in run.check(outcome="error")["message"]
    assert [failed["value"] for failed in run.checks(outcome="failed")] == [16, 2]


def test_a_column_with_an_expression_is_still_declared(data):
    contract = soda("name: gross, column_expression: abs(gross)", "name: net", checks="schema: {}")
    assert data.verify(contract, PRICES, [(10, 9)]).outcome == "passed"


def test_the_type_of_a_column_with_an_expression_is_listed_as_not_enforced(project):
    run = project.verify(soda("name: v, data_type: date, column_expression: abs(v), checks: [missing: {}]"), "v\n1\n")
    assert run.check(column="v", type="type")["outcome"] == "skipped"


def test_a_query_on_a_table_that_was_not_given_says_how_to_give_it(project):
    contract = soda("name: v", checks="failed_rows: {query: SELECT * FROM users}")
    assert "--data users=PATH" in project.verify(contract, "v\n1\n").check(outcome="error")["help"]
    project.write("users.csv", "id\n1\n")
    assert project.verify(contract, "v\n1\n", "--data=users=users.csv").findings == [(None, "failed_rows", 1)]


def test_a_query_may_use_the_datasets_full_name(text_data):
    check = "metric: {query: SELECT sum(v) FROM lake.sales.data, threshold: {must_be: 0}}"
    contract = soda("name: v", checks=check).replace("local/main", "local/lake/sales")
    assert text_data.verify_column(contract, "INTEGER", [1, 2]).findings == [(None, "sql", 3)]


def test_a_median_is_not_rounded_to_the_scale_of_the_cells(text_data):
    run = text_data.verify_column(query("SELECT median(v) FROM data"), "DOUBLE", [D("0.1"), D("0.2")])
    assert run.findings == [(None, "sql", 0.15)]
