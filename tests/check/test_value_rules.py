"""Each rule on one value: values that keep it, values that break it, and the same verdict in every form of data."""

from decimal import Decimal as D

import pytest
from support.contracts import dcs, odcs, soda


def option(logical, options, version="3.1.0"):
    return odcs(f"name: v, logicalType: {logical}, logicalTypeOptions: {{{options}}}", version=version)


def invalid(keys):
    return soda(f"name: v, checks: [invalid: {{{keys}}}]")


def library(rule):
    return odcs(f"name: v, logicalType: string, quality: [{{{rule}, mustBe: 0}}]")


TEXT, WHOLE, MONEY = "VARCHAR", "BIGINT", "DECIMAL(12,3)"
UUID = "243c25e5-a081-43a9-aeab-6d5d5b6cb5e2"
LONG = "0." + "1234567890" * 3

# name: (contract, the check's type, the column's type where data has one, good values, bad values)
CASES = {
    "enum": (odcs("name: v, enum: [{value: NO}, {value: SE}]", version="3.2.0"), "values", TEXT, ["NO"], ["no", "DK"]),
    "dcs enum": (dcs("v: {type: int, enum: [1, 20]}"), "values", WHOLE, [1, 20], [2]),
    "quotes in values": (
        library("metric: invalidValues, arguments: {validValues: [\"peter's\", 'a\\b', 'a rather long value']}"),
        "values",
        TEXT,
        ["peter's", "a\\b", "a rather long value"],
        ["peters", "ab", "a raTher long value"],
    ),
    "many values": (invalid(f"valid_values: {[f'k{n}' for n in range(900)]}"), "values", TEXT, ["k899"], ["k900"]),
    "untyped numbers": (invalid("valid_values: [1, 2.5]"), "values", MONEY, [D("1.0"), D("2.50")], [D("2.51")]),
    "untyped booleans": (invalid("valid_values: [true]"), "values", "BOOLEAN", [True], [False]),
    "no valid value": (invalid("valid_values: []"), "values", TEXT, [], ["a"]),
    "deny list": (invalid("invalid_values: [x, null]"), "forbidden_values", TEXT, ["X"], ["x"]),
    "pattern": (option("string", r"pattern: '^\d+$'"), "pattern", TEXT, ["007"], ["7a", "7\n", "٣"]),
    "unanchored": (option("string", 'pattern: "o\'c"'), "pattern", TEXT, ["5 o'clock"], ["oclock"]),
    "deny pattern": (invalid("invalid_format: {name: n, regex: test}"), "forbidden_pattern", TEXT, ["a"], ["a test"]),
    "min length": (option("string", "minLength: 2"), "min_length", TEXT, ["Ås"], ["Å"]),
    "max length": (option("string", "maxLength: 5"), "max_length", TEXT, ["Malmö"], ["Malmöö"]),
    "length": (invalid("valid_length: 2"), "length", TEXT, ["Ås"], ["A", "Ase"]),
    "minimum zero": (option("number", "minimum: 0"), "minimum", MONEY, [0, D("0.001")], [D("-0.001")]),
    "maximum": (option("number", "maximum: 0.99"), "maximum", "DOUBLE", [D("0.99")], [D("0.991")]),
    "single float": (dcs("v: {type: float, maximum: 0.1}"), "maximum", "FLOAT", [D("0.1")], [D("0.11")]),
    "exclusive": (option("integer", "exclusiveMinimum: 0"), "minimum", WHOLE, [1], [0, -1]),
    "exclusive flag": (option("integer", "maximum: 9, exclusiveMaximum: true", "3.0.2"), "maximum", WHOLE, [8], [9]),
    "finer bound": (option("number", f"minimum: {LONG}"), "minimum", MONEY, [D("0.124"), 10**8], [D("0.123")]),
    "negative bound": (option("number", "exclusiveMaximum: -1.5"), "maximum", WHOLE, [-2], [-1]),
    "huge bound": (option("integer", "minimum: -1e60, maximum: 5"), "maximum", WHOLE, [-(2**63), 5], [2**63 - 1]),
    "19 digits": (option("integer", f"maximum: {2**53}"), "maximum", WHOLE, [2**53], [2**53 + 1, 2**63 - 1]),
    "long decimal": (option("number", f"maximum: {LONG}"), "maximum", "DECIMAL(38,33)", [D(LONG)], [D(LONG + "001")]),
    "range": (invalid("valid_min: 1, valid_max: 9"), "invalid", WHOLE, [1, 9], [0, 10]),
    "multiple": (option("integer", "multipleOf: 2"), "multiple_of", WHOLE, [0, -4], [9007199254740993]),
    "tenths": (option("number", "multipleOf: 0.1"), "multiple_of", MONEY, [D("0.3"), 7], [D("0.35")]),
    "float tenths": (option("number", "multipleOf: 0.1"), "multiple_of", "DOUBLE", [D("0.3")], [D("0.35")]),
    "scale": (dcs("v: {type: decimal, precision: 6, scale: 2}"), "type", MONEY, [D("12.340")], [D("12.345")]),
    "precision": (
        odcs("name: v, logicalType: number, physicalType: 'decimal(6,2)'"),
        "type",
        MONEY,
        [D("9999.99"), D("-9999.99")],
        [10000, -10000],
    ),
    "digits": (dcs("v: {type: decimal, precision: 3}"), "type", MONEY, [D("1.25"), 999], [D("10.25"), 1000]),
    "varchar": (odcs("name: v, physicalType: varchar(3)"), "type", TEXT, ["åäö"], ["abcd"]),
    "width": (option("integer", "format: u8"), "format", WHOLE, [0, 255], [-1, 256]),
    "first date": (option("date", "minimum: '2023-01-01'"), "minimum", "DATE", ["2023-01-01"], ["2022-12-31"]),
    "last instant": (
        option("timestamp", "maximum: '2024-01-01T12:00:00Z'"),
        "maximum",
        "TIMESTAMPTZ",
        ["2024-01-01 14:00:00+02"],
        ["2024-01-01 11:00:01-01"],
    ),
    "default zone": (
        option("timestamp", "maximum: '2024-01-01T12:00:00Z', defaultTimezone: Europe/Oslo"),
        "maximum",
        "TIMESTAMP",
        ["2024-01-01 13:00:00"],
        ["2024-01-01 13:00:01"],
    ),
    "time": (option("time", "exclusiveMaximum: '17:00:00'"), "maximum", "TIME", ["16:59:59"], ["17:00:00"]),
    "date format": (
        odcs("name: v, logicalType: date, physicalType: string, logicalTypeOptions: {format: dd/MM/yyyy}"),
        "type",
        TEXT,
        ["31/01/2024"],
        ["01/31/2024", "2024-01-31", "30/02/2024"],
    ),
    "email": (option("string", "format: email"), "format", TEXT, ["a.b+c@shop.example"], ["a@", "a b@shop.example"]),
    "uuid": (option("string", "format: uuid"), "format", TEXT, [UUID, UUID.upper()], [UUID[:-1], UUID + "0"]),
    "uri": (option("string", "format: uri"), "format", TEXT, ["https://a.example/b?c=d", "urn:x:1"], ["a b", "/b"]),
    "hostname": (option("string", "format: hostname"), "format", TEXT, ["db-1.example"], ["-a.example", "a..b"]),
    "ipv4": (option("string", "format: ipv4"), "format", TEXT, ["192.0.2.255"], ["192.0.2.256", "1.2.3"]),
    "ipv6": (option("string", "format: ipv6"), "format", TEXT, ["::1", "2001:db8::8"], ["2001:::8", "1::2::3"]),
    "country": (option("string", "format: country"), "format", TEXT, ["NO", "JP"], ["UK", "no"]),
    "currency": (option("string", "format: currency"), "format", TEXT, ["NOK"], ["ZZZ"]),
    "min items": (option("array", "minItems: 2"), "min_items", "INTEGER[]", [[1, 1]], [[], [1]]),
    "max items": (option("array", "maxItems: 1"), "max_items", "INTEGER[]", [[]], [[1, 2]]),
    "unique items": (option("array", "uniqueItems: true"), "unique_items", "VARCHAR[]", [["a", "A"], []], [["a", "a"]]),
    "dimensions": (option("vector", "dimensions: 2", "3.2.0"), "item_count", "FLOAT[]", [[1, 2]], [[1, 2, 3]]),
    "normalized": (
        option("vector", "dimensions: 2, normalized: true", "3.2.0"),
        "normalized",
        "FLOAT[2]",
        [[D("0.6"), D("0.8")]],
        [[1, 1]],
    ),
    "min properties": (option("object", "minProperties: 1"), "min_properties", "MAP(TEXT,INT)", [{"a": 1}], [{}]),
    "max properties": (
        option("object", "maxProperties: 1"),
        "max_properties",
        "MAP(TEXT,INT)",
        [{"a": 1}],
        [{"a": 1, "b": 2}],
    ),
    "required properties": (
        option("object", "required: [a]"),
        "required_properties",
        "STRUCT(a INT)",
        [{"a": 1}],
        [{"a": None}],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_rule_passes_good_values_and_names_each_bad_one(data, name):
    contract, check_type, kind, good, bad = CASES[name]
    good = [*good, None]
    assert data.verify_column(contract, kind, good).outcome == "passed"

    run = data.verify_column(contract, kind, good + bad)
    assert (run.status, run.findings) == (1, [("v", check_type, len(bad))])
    rows = [sample["row"] for sample in run.check(outcome="failed")["samples"]]
    assert rows == list(range(len(good) + 1, len(good + bad) + 1))


@pytest.mark.parametrize(
    ("contract", "expected"),
    [
        (odcs("name: v, required: true"), 1),
        (library("metric: nullValues"), 1),
        (library("metric: missingValues, arguments: {missingValues: [N/A]}"), 2),
        (soda("name: v, checks: [missing: {missing_values: [N/A], missing_format: {name: d, regex: '^-+$'}}]"), 3),
    ],
)
def test_missing_counts_nulls_and_sentinels(data, contract, expected):
    assert data.verify_column(contract, TEXT, ["n/a", " "]).outcome == "passed"
    assert data.verify_column(contract, TEXT, ["a", None, "N/A", "--"]).findings == [("v", "missing", expected)]


def test_a_sentinel_is_missing_and_neither_invalid_nor_mistyped(text_data):
    contract = soda("name: v, missing_values: [N/A, -999], valid_min: 0, checks: [missing: {}, invalid: {}]")
    run = text_data.verify_column(contract, WHOLE, [1, "N/A", D("-999.0"), -1])
    assert run.findings == [("v", "minimum", 1), ("v", "missing", 2)]


def test_a_cell_that_does_not_fit_breaks_only_its_type(text_data):
    contract = odcs(
        "name: v, logicalType: integer, required: true, unique: true, logicalTypeOptions: {minimum: 1}",
        dataset="quality: [{type: custom, engine: troth, implementation: {holds: v IS NOT NULL}}]",
    )
    run = text_data.verify_column(contract, WHOLE, [1, "abc", "abc", D("1.5")])
    assert run.findings == [("v", "type", 3)]


def test_an_untyped_column_is_read_as_its_rules_need(text_data):
    run = text_data.verify_column(invalid("valid_min: 5"), WHOLE, [10, 4, "ten"])
    assert run.findings == [("v", "minimum", 1), ("v", "type", 1)]


def test_nan_is_within_no_bounds(parquet):
    run = parquet.verify_column(option("number", "minimum: 0, maximum: 1"), "DOUBLE", [D("0.5"), "nan"])
    assert run.findings == [("v", "maximum", 1), ("v", "minimum", 1)]


def test_a_lookahead_runs_and_a_runaway_pattern_is_one_error(project):
    contract = odcs(
        r"name: a, logicalType: string, logicalTypeOptions: {pattern: '^(?=.*\d)\w+$'}",
        "name: b, logicalType: string, logicalTypeOptions: {pattern: '^(?!b)(a+)+$'}",
    )
    run = project.verify(contract, f"a,b\nx1,a\nxy,{'a' * 60}b\n")
    assert (run.status, run.findings) == (2, [("a", "pattern", 1), ("b", "pattern", None)])
    assert "backtracks" in run.check(outcome="error")["message"]


def test_a_rule_that_cannot_be_measured_is_an_error(parquet):
    run = parquet.verify_column(invalid("valid_min: 1"), TEXT, ["5"])
    assert run.status == 2
    assert "needs a number" in run.check(outcome="error")["message"]


def test_numbers_that_outgrow_the_first_block_stay_exact(project):
    contract = option("number", "maximum: 1.5")
    run = project.verify(contract, "v\n" + "1.5\n" * 400_000 + "1.5000000000000000000000001\n1.25\n")
    assert run.findings == [("v", "maximum", 1)]
    assert run.check(outcome="failed")["samples"][0]["line"] == 400_002


@pytest.mark.parametrize(
    ("logical", "kind", "spell"),
    [
        ("string", "VARCHAR", lambda number: "é" * (number % 3) + str(number)),
        ("integer", "BIGINT", lambda number: number - 1500),
        ("number", "DECIMAL(9,2)", lambda number: D(number * 10).scaleb(-2)),
    ],
)
def test_a_long_list_finds_each_of_its_values_and_no_other(data, logical, kind, spell):
    listed = ", ".join(str(spell(number)) for number in range(6000, 0, -2))
    rule = f"quality: [{{metric: invalidValues, mustBe: 0, arguments: {{validValues: [{listed}]}}}}]"
    contract = odcs(f"name: v, logicalType: {logical}, {rule}")
    good = [spell(number) for number in (2, 4, 10, 100, 1500, 3000, 5998, 6000)]
    bad = [spell(number) for number in (0, 1, 101, 6001, 60000)]
    assert data.verify_column(contract, kind, [*good, None, *bad]).findings == [("v", "values", 5)]


def test_a_number_that_is_kept_as_a_string_is_still_held_to_its_rules(parquet):
    contract = odcs(
        "name: v, logicalType: integer, physicalType: varchar, unique: true, "
        "logicalTypeOptions: {maximum: 9007199254740992}"
    )
    assert parquet.verify_column(contract, TEXT, ["007", "9007199254740992", None]).outcome == "passed"
    run = parquet.verify_column(contract, TEXT, ["007", "7", "9007199254740993", "1.5", "abc"])
    assert run.findings == [("v", "duplicate", 1), ("v", "maximum", 1), ("v", "type", 2)]
