"""Sensitive values and secrets stay out of results, wherever they would have appeared."""

import pytest
from support.contracts import odcs, soda

SECRET = "4111111111111111"
CARD = "name: card, classification: restricted, logicalType: string"


def custom(holds):
    return f'quality: [{{type: custom, engine: troth, implementation: {{holds: "{holds}"}}}}]'


@pytest.mark.parametrize(
    ("contract", "rows"),
    [
        (odcs(f"{CARD}, logicalTypeOptions: {{maxLength: 4}}"), f"id,card\n1,{SECRET}\n"),
        (odcs("name: id, primaryKey: true", f"{CARD}, primaryKey: true"), f"id,card\n1,{SECRET}\n1,{SECRET}\n"),
        (odcs(CARD), f'id,card\n1,2\n1,{SECRET},"a"\n'),
        (odcs(CARD, dataset=custom("card = id::TEXT")), f"id,card\n1,{SECRET}\n"),
        (odcs(CARD, dataset=custom("card::INT > 0")), f"id,card\n1,{SECRET}\n"),
        (odcs(CARD, dataset=custom("abs(card::BIGINT::INT) > 0")), f"id,card\n1,{SECRET}\n"),
        (
            odcs(f"name: v, logicalTypeOptions: {{maxProperties: 0}}, properties: [{{{CARD}}}]"),
            f'v\n"{{""card"":""{SECRET}""}}"\n',
        ),
        (
            soda(
                "name: card, attributes: {classification: pii},"
                " checks: [aggregate: {function: max, threshold: {must_be: 0}}]",
                checks="failed_rows: {query: 'SELECT id, card, card AS again FROM data'}",
            ),
            f"id,card\n1,{SECRET}\n",
        ),
    ],
)
def test_a_sensitive_value_is_never_shown(project, contract, rows):
    run = project.verify(contract, rows)
    assert run.findings
    assert "***" in run.stdout
    assert SECRET not in run.stdout + run.stderr


def test_a_secret_from_the_environment_is_never_shown(project):
    contract = soda("name: v, checks: [missing: {}]", top="filter: k = '${env.API_TOKEN}'")
    run = project.verify(contract, "k,v\nhunter2,\n", "--explain", env={"API_TOKEN": "hunter2"})
    assert run.findings == [("v", "missing", 1)]
    assert "hunter2" not in run.stdout + run.stderr


def test_a_query_that_may_give_a_sensitive_value_is_masked_but_a_count_is_not(project):
    rules = [
        f"{{type: sql, query: 'SELECT {what}({{property}}) FROM {{object}}', mustBe: 0}}" for what in ("max", "count")
    ]
    run = project.verify(odcs(f"{CARD}, quality: [{', '.join(rules)}]"), f"card\n{SECRET}\n")
    assert [check["value"] for check in run.checks(outcome="failed")] == [None, 1]
    assert SECRET not in run.stdout
