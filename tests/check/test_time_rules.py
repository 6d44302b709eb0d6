"""Freshness, retention, latency and the daily deadline."""

import pytest
from support.contracts import dcs, odcs, soda

NOW = "--now=2024-03-10T12:00:00Z"


def level(entry, column="logicalType: timestamp"):
    return odcs(f"name: v, {column}", top=f"slaProperties: [{{element: data.v, {entry}}}]")


FRESH = level("property: freshness, value: 2, unit: h")


@pytest.mark.parametrize(
    ("contract", "kind", "fresh", "stale", "age"),
    [
        (FRESH, "TIMESTAMP", "2024-03-10 10:00:01", "2024-03-10 10:00:00", 2),
        (FRESH, "TIMESTAMPTZ", "2024-03-10 06:00:00-05", "2024-03-10 11:30:00+02", 2.5),
        (level("property: latency, value: 1, unit: d", "logicalType: date"), "DATE", "2024-03-10", "2024-03-09", 1.5),
        (FRESH.replace("timestamp", "string"), "VARCHAR", "2024-03-10T11:00:00Z", "2024-03-10T11:00:00+02:00", 3),
        (
            FRESH.replace("timestamp", "timestamp, customProperties: [{property: timezone, value: Asia/Tokyo}]"),
            "TIMESTAMP",
            "2024-03-10 20:00:00",
            "2024-03-10 12:00:00",
            9,
        ),
        (
            dcs("v: {type: timestamp}", top="servicelevels: {freshness: {threshold: 2h, timestampField: data.v}}"),
            "TIMESTAMP",
            "2024-03-10 11:00:00",
            "2024-03-10 08:00:00",
            4,
        ),
    ],
)
def test_freshness_is_the_age_of_the_newest_value(data, contract, kind, fresh, stale, age):
    assert data.verify_column(contract, kind, [stale, fresh, None], NOW).outcome == "passed"
    assert data.verify_column(contract, kind, [stale, None], NOW).findings == [("v", "freshness", age)]


def test_the_machines_zone_makes_no_difference(project):
    contract = soda(
        "name: v", checks="failed_rows: {expression: \"v::TIMESTAMPTZ <> TIMESTAMPTZ '2024-01-01 00:00:00Z'\"}"
    )
    assert project.verify(contract, "v\n2024-01-01 00:00:00\n", env={"TZ": "Asia/Tokyo"}).outcome == "passed"


def test_a_future_time_passes_but_is_flagged(project):
    check = project.verify(FRESH, "v\n2024-03-10 13:00:00\n", NOW).check(type="freshness")
    assert (check["outcome"], check["value"]) == ("passed", -1)
    assert "in the future" in check["message"]
    assert "13:00:00 UTC" in check["message"]


def test_retention_names_the_rows_that_are_too_old(data):
    contract = level("property: retention, value: 30, unit: d")
    assert data.verify_column(contract, "TIMESTAMP", ["2024-02-09 12:00:01"], NOW).outcome == "passed"
    run = data.verify_column(contract, "TIMESTAMP", ["2024-03-01 00:00:00", "2024-01-30 12:00:00"], NOW)
    assert run.findings == [("v", "retention", 40)]
    assert [sample["row"] for sample in run.check(type="retention")["samples"]] == [2]


def test_latency_is_the_longest_time_within_a_row(data):
    contract = dcs(
        "a: {type: timestamp}",
        "b: {type: timestamp}",
        top="servicelevels: {latency: {threshold: 1h, sourceTimestampField: data.a, processedTimestampField: data.b}}",
    )
    types, good = {"a": "TIMESTAMP", "b": "TIMESTAMP"}, ("2024-01-01 10:00:00", "2024-01-01 11:00:00")
    assert data.verify(contract, types, [good]).outcome == "passed"
    check = data.verify(contract, types, [good, ("2024-01-01 10:00:00", "2024-01-01 11:30:00")]).check(outcome="failed")
    assert (check["type"], check["value"], [sample["row"] for sample in check["samples"]]) == ("latency", 1.5, [2])


@pytest.mark.parametrize(
    ("deadline", "now", "loaded", "late"),
    [
        ("06:00 UTC", "2024-03-10T07:00:00Z", "2024-03-10 06:00:00", 0),
        ("06:00 UTC", "2024-03-10T07:00:00Z", "2024-03-10 06:20:00", 20),
        ("06:00 UTC", "2024-03-10T07:00:00Z", "2024-03-09 05:00:00", 60),
        ("06:00 UTC", "2024-03-10T05:00:00Z", "2024-03-09 05:00:00", 0),
        ("06:00 UTC", "2024-03-10T05:00:00Z", "2024-03-10 04:00:00", 0),
        ("06:00 UTC", "2024-03-10T05:00:00Z", "2024-03-08 05:00:00", 23 * 60),
        ("09:00-08:00", "2024-03-10T18:00:00Z", "2024-03-10 17:05:00", 5),
        ("06:00 Europe/Oslo", "2024-07-01T12:00:00Z", "2024-07-01 04:30:00", 30),
    ],
)
def test_a_deadline_is_the_last_one_that_has_passed(project, deadline, now, loaded, late):
    contract = level(f"property: timeOfAvailability, value: '{deadline}'")
    check = project.verify(contract, f"v\n2024-01-01 05:00:00\n{loaded}\n", "--now", now).check(type="deadline")
    assert (check["outcome"], check["value"]) == ("failed" if late else "passed", late)
