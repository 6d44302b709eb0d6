"""The types that a draft gives to columns, and data that is hard to describe."""

import pytest

CSV_TYPES = [
    (["1", "-20", " 3 "], "integer"),
    (["1", "2.50", "1e3"], "number"),
    (["1.0", "2.0", "3.0"], "number"),
    (["1.5", "NaN", "2"], "number"),
    (["0870", "1234", "5003"], "string"),
    (["+4712345678", "4712345679", "4712345670"], "string"),
    (["9223372036854775807", "9223372036854775806", "9999999999999999999"], "string"),
    (["true", "FALSE", "true"], "boolean"),
    (["Y", "N", "N"], "boolean"),
    (["NO", "NO", "NO"], "string"),
    (["0", "1", "1"], "integer"),
    (["2024-03-10", "2024-02-29", ""], "date"),
    (["2024-03-10", "2024-03-10T12:00:00+02:00", "2024-03-10 12:00"], "timestamp"),
    (["06:00", "23:59:59", "12:30"], "time"),
    (["01/02/2024", "03/04/2024", "12/12/2024"], "string"),
    (["13/02/2024", "02/13/2024", "01/01/2024"], "string"),
    (["", "", ""], None),
]


def test_csv_columns_get_types_from_their_cells(draft_columns):
    made = draft_columns({f"c{index}": cells for index, (cells, _) in enumerate(CSV_TYPES)})
    assert list(made.types().values()) == [kind for _, kind in CSV_TYPES]
    assert "both dd/MM/yyyy and MM/dd/yyyy fit" in made.text


@pytest.mark.parametrize(
    ("cells", "spelling"),
    [
        (["01/02/2024", "13/02/2024"], "dd/MM/yyyy"),
        (["1/2/2024 9:05", "2/13/2024 10:00"], "M/d/yyyy H:mm"),
        (["3 Mar 2024", "14 Feb 2024"], "d MMM yyyy"),
    ],
)
def test_a_date_format_is_given_when_the_cells_prove_it(draft_columns, cells, spelling):
    assert draft_columns({"n": [1, 2], "day": cells}).options_of("day") == {"format": spelling}


@pytest.mark.parametrize("name", ["data.csv", "data.jsonl"])
def test_the_last_of_many_rows_counts(draft_columns, name):
    many = list(range(60_000))
    made = draft_columns({"a": [*many, 0.123456789], "b": [*many, None], "c": [*many, "x"]}, name=name)
    assert made.types() == {"a": "number", "b": "integer", "c": "string" if name == "data.csv" else None}
    assert made.having("required") == ["a", "c"]
    assert ("60,000 of 60,001 values are numbers" if name == "data.csv" else "1 string, 60,000 numbers") in made.text


def test_json_kinds_are_respected(draft_columns):
    columns = {"a": ["1", "2"], "b": [2**63 + 1, 2], "c": [True, False], "d": [1, "1"], "e": ["2024-03-10"] * 2}
    made = draft_columns(columns, name="data.jsonl")
    assert made.types() == {"a": "string", "b": "integer", "c": "boolean", "d": None, "e": "date"}


def test_keys_that_come_late_are_described(draft, save):
    rows = [{"a": {"b": row}} for row in range(100_000)] + [{"a": {"b": 1, "c": "x"}, "late": [1.5]}]
    made = draft(save("data.jsonl", rows)).passing()
    assert made.types() == {"a": "object", "a.b": "integer", "a.c": "string", "late": "array", "late[]": "number"}
    assert made.having("required") == ["a", "a.b"]


@pytest.mark.parametrize("ending", ["jsonl", "parquet", "duckdb"])
def test_nested_values_are_described_at_depth(draft, duckdb, ending):
    rows = """SELECT {'geo': {'x': i + 0.5}, 'tags': ['a', NULL]} AS place,
                     [{'parts': [[i]], 'note': NULL::INT}] AS lines,
                     MAP {'2024-0' || i: i} AS by_month FROM range(1, 6) AS t(i)"""
    stored = f"ATTACH 'data.duckdb' AS d; CREATE TABLE d.data AS {rows}"
    duckdb(stored if ending == "duckdb" else f"COPY ({rows}) TO 'data.{ending}'")
    made = draft(f"data.{ending}").passing()
    assert made.types() == {
        "place": "object",
        "place.geo": "object",
        "place.geo.x": "number",
        "place.tags": "array",
        "place.tags[]": "string",
        "lines": "array",
        "lines[]": "object",
        "lines[].parts": "array",
        "lines[].parts[]": "array",
        "lines[].parts[][]": "integer",
        "lines[].note": None if ending == "jsonl" else "integer",
        "by_month": "object",
    }
    assert {"place.geo.x", "lines[].parts"} < set(made.having("required"))
    assert "2024-0" not in made.text and ("A map" if ending == "jsonl" else "MAP(VARCHAR, BIGINT)") in made.text


def test_every_type_of_a_database_passes(draft, duckdb):
    duckdb("""ATTACH 'all.duckdb' AS d;
              CREATE TABLE d.every AS SELECT t.* FROM test_all_types() AS t, range(20)""")
    types = draft("all.duckdb").passing().types()
    assert (types["uuid"], types["dec38_10"], types["timestamp_tz"]) == ("string", "number", "timestamp")


AWKWARD = [
    'say "hi"',
    "a # b",
    "k: v",
    "two\nlines",
    "bell\a\x7f\x85\u2028",
    "NO",
    "010",
    "${X}",
    "${X:-y}",
    "~",
    "é\\",
]


@pytest.mark.parametrize("name", ["data.csv", "data.jsonl"])
def test_any_name_or_value_stays_text(draft_columns, name):
    columns = {column: ["x"] * 110 for column in [*AWKWARD, "a", "A"]} | {"status": AWKWARD * 10}
    made = draft_columns(columns, name=name)
    escaped = {"${X:-y}": "${DOLLAR_SIGN:-$}{X:-y}"}
    assert list(made.columns) == [escaped.get(column, column) for column in columns]
    assert made.value_lists() == {"status": sorted(escaped.get(value, value) for value in AWKWARD)}


def test_an_awkward_file_name_is_found_through_the_server(draft, save):
    made = draft(save("no: ${HOME} #1\n.csv", [{"a": 1}])).passing()
    assert made.document["schema"][0]["name"] == "no: ${HOME} #1\n"


def test_empty_and_repeated_header_names(project, draft):
    project.write("data.csv", "a,,twin,twin,line,line_2\n1,2,3,4,5,6\n")
    made = draft("data.csv").passing()
    assert list(made.columns) == ["a", "column_2", "line", "line_2"]
    assert 'the header repeats "twin"' in made.text


@pytest.mark.parametrize(
    ("header", "types"),
    [
        ("a,a,A,a_2", {"A": "boolean", "a_2": "date"}),
        ("a,a_2,a_2,b", {"a": "integer", "b": "date"}),
        ("a,a,a_2,a_3", {"a_2": "boolean", "a_3": "date"}),
        ("É,é,b,b", {"É": "integer", "é": "string"}),
    ],
)
def test_a_repeated_name_leaves_the_other_columns_their_own(project, draft, header, types):
    project.write("data.csv", f"{header}\n1,x,true,2024-03-10\n")
    assert draft("data.csv").passing().types() == types


def test_no_rows_and_one_row_give_few_rules(project, draft):
    project.write("none.csv", "id,status\n")
    project.write("one.csv", "id,status\n1,open\n")
    assert list(draft("none.csv").passing().columns.values()) == [{"name": "id"}, {"name": "status"}]
    project.write("none.jsonl", "")
    assert draft("none.jsonl").passing().columns == {}
    one = draft("one.csv").passing()
    assert one.columns["id"] == {"name": "id", "logicalType": "integer"} and "too few rows" in one.text


def test_broken_rows_are_left_out_and_named(project, draft):
    project.write("data.csv", "a,b\n1,2\n3,4\nx\n5,6\n")
    made = draft("data.csv")
    assert made.types() == {"a": "integer", "b": "integer"} and made.having("required") == ["a", "b"]
    assert "1 broken row" in made.text and made.verify().findings == [(None, "readable", 1)]


def test_files_that_differ(project, draft):
    project.write("parts/day=2024-03-10/a.csv", "a,b\n1,2\n")
    project.write("parts/day=2024-03-11/a.csv", "a\n1\n")
    made = draft("parts").passing()
    assert made.types() == {"a": "integer", "b": "integer", "day": "date"}
    assert made.having("customProperties") == ["b"]


def test_reading_options_are_used_and_named(project, draft):
    project.write("data.csv", "größe:b\n1.234,5:NA\n2,5:7\n".encode("latin-1"))
    options = ["--encoding", "latin1", "--delimiter", ":", "--decimal", ",", "--thousands", ".", "--null", "NA"]
    made = draft("data.csv", *options).passing()
    assert made.types() == {"größe": "number", "b": "integer"}
    assert "--encoding 'latin1' --delimiter ':' --decimal ',' --thousands '.' --null 'NA'" in made.text
    assert "draft again with --null 'NA'" in draft("data.csv", *options[:-2]).text
