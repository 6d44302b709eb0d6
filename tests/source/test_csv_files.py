"""CSV as people save it, and as it breaks."""

import json

import pytest

from tests.source.samples import CSV, HEADER, ROWS, assert_refused, faults

SEMICOLONS = CSV.replace(b",", b";")
PADDED_ROWS = b"".join(ROWS).replace(b"\n", b",\n")

# Each with the line that the second row is then on.
SAVED_AS = {
    "clean": (CSV, 3),
    "byte order mark": (b"\xef\xbb\xbf" + CSV, 3),
    "CRLF": (CSV.replace(b"\n", b"\r\n"), 3),
    "lone CR": (CSV.replace(b"\n", b"\r"), 3),
    "mixed line ends": (CSV.replace(b"\n", b"\r\n", 2), 3),
    "no last line end": (CSV.rstrip(), 3),
    "semicolons": (SEMICOLONS, 3),
    "decimal commas": (SEMICOLONS.replace(b".", b","), 3),
    "tabs": (CSV.replace(b",", b"\t"), 3),
    "bars": (CSV.replace(b",", b"|"), 3),
    "Excel's sep line": (b"sep=;\r\n" + SEMICOLONS, 4),
    "all quoted": (b'"' + CSV.replace(b",", b'","').replace(b"\n", b'"\n"')[:-1], 3),
    "blank rows": (b"\n" + HEADER + b",,,\n  \n" + b"\n".join(ROWS) + b'"","","",""\n\n', 7),
    "titles": (b"Orders; March\nExported by,Ann\n\n" + CSV, 6),
    "padded titles": (b"Orders,,,\n,,,\n" + CSV, 5),
    "other case and spaces": (CSV.replace(HEADER, ' ID,"Code" ,AMOUNT\u00a0, Day\n'.encode()), 3),
    "trailing separators": (CSV.replace(b"\n", b",\n"), 3),
    "trailing separator on the header": (CSV.replace(b"\n", b",\n", 1), 3),
    "trailing separator on the rows": (HEADER + PADDED_ROWS, 3),
    "padded numbers and dates": (CSV.replace(b",19.90,", b", 19.90 , "), 3),
    "unnamed and repeated columns": (b",x,x," + HEADER + b"".join(b"0,1,2," + row for row in ROWS), 3),
    "a line end in quotes": (CSV.replace(b"0870", b'"08\r\n70"'), 4),
    "a quote in a cell": (CSV.replace(b"0870", b'5" nail'), 3),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_is_saved_the_result_is_the_same(verify, way):
    data, line = SAVED_AS[way]
    assert faults(verify(data)) == [("amount", 2, line)]


def test_what_was_assumed_is_reported(verify):
    run = verify(b"Orders\n" + SEMICOLONS.replace(b".", b","))
    assert "read with ';' and decimal commas" in run.stdout
    assert "header on line 2" in run.stdout


def test_rows_above_a_header_are_not_taken_for_titles(verify):
    run = verify(ROWS[0] + CSV)
    assert {column for column, _, _ in faults(run)} >= {"id", "code", "amount"}


NEEDS_AN_OPTION = {
    "thousands": (CSV.replace(b"1250", b'"1,250.00"'), "--thousands", ["--thousands", ","]),
    "ambiguous point": (SEMICOLONS.replace(b".", b",").replace(b"1250", b"1.250"), "--thousands", ["--thousands", "."]),
    "decimal comma": (CSV.replace(b",", b"\t").replace(b".", b","), "--decimal", ["--decimal", ","]),
    "null word": (CSV.replace(b"-4.5,", b"-4.5,N/A"), "--null", ["--null", "N/A"]),
    "delimiter": (CSV.replace(b",", b"^"), "--delimiter", ["--delimiter", "^"]),
    "windows-1252": (CSV.replace(b"0871", b"\xe9871"), "line 3", ["--encoding", "windows-1252"]),
    "UTF-16": (CSV.decode().encode("utf-16"), "--encoding utf-16", ["--encoding", "utf-16"]),
    "UTF-16 without a mark": (CSV.decode().encode("utf-16-le"), "--encoding", ["--encoding", "utf-16le"]),
}


@pytest.mark.parametrize("way", NEEDS_AN_OPTION)
def test_the_message_names_the_option_that_settles_it(verify, way):
    data, phrase, option = NEEDS_AN_OPTION[way]
    without = verify(data)
    assert without.status != 0 and phrase in without.stdout + without.stderr
    assert faults(verify(data, *option)) == [("amount", 2, 3)]


@pytest.mark.parametrize(
    ("amount", "cause"),
    [("(4.5)", "brackets"), ("4.5-", "at the end"), ("\u22124.5", "U+2212"), ("4.5 kg", "unit"), ("#REF!", "error")],
)
def test_a_number_formatted_for_display_is_a_violation_with_its_cause(verify, amount, cause):
    run = verify(CSV.replace(b"-4.5", amount.encode()))
    assert run.findings == [("amount", "type", 1)]
    assert cause in json.dumps(run.check(outcome="failed"))


def test_day_and_month_are_never_guessed(project, contract):
    data = "day\n01/02/2024\n03/04/2024\n05/06/2024\n"
    run = project.verify(contract("{name: day, logicalType: date}"), data)
    assert len(faults(run)) == 3 and "dd/MM/yyyy or MM/dd/yyyy" in run.stdout
    declared = contract("{name: day, logicalType: date, logicalTypeOptions: {format: dd/MM/yyyy}}")
    assert faults(project.verify(declared, data)) == []


@pytest.mark.parametrize(
    ("row", "column"),
    [(b"abc,0872,1,\n", "id"), (b"3,0872\n", None), (b"3,0872,1,,x\n", None), (b"3,Smith,0872,1,\n", None)],
)
def test_a_bad_cell_or_ragged_row_is_one_violation(verify, row, column):
    assert set(faults(verify(HEADER + ROWS[0] + ROWS[1] + row))) == {("amount", 2, 3), (column, 3, 4)}


def test_empty_cells_are_null_and_a_space_is_not(project, contract):
    columns = ["{name: a, logicalType: string, required: true}", "{name: b}"]
    assert faults(project.verify(contract(*columns), b'a,b\n,1\n"",2\n ,3\n')) == [("a", 1, 2), ("a", 2, 3)]


def test_in_a_one_column_file_a_blank_line_is_a_null_unless_it_ends_the_file(project, contract):
    run = project.verify(contract("{name: a, required: true}"), b"a\r\n1\r\n\r\n2\r\n\r\n\r\n")
    assert faults(run) == [("a", 2, 3)]


@pytest.mark.parametrize(
    "values",
    [
        ["9007199254740992", "9007199254740993", "9223372036854775807"],
        ["1" * 45, "1" * 44 + "2", "1"],
        ["0.1", "0.10000000000000000000000001", "0.10000000000000000000000002"],
    ],
)
def test_long_numbers_stay_distinct(project, contract, values):
    unique = contract("{name: a, logicalType: number, unique: true}")
    assert faults(project.verify(unique, "\n".join(["a", *values]))) == []
    assert project.verify(unique, "\n".join(["a", *values[:2], "0" + values[1]])).status == 1


@pytest.mark.parametrize(
    ("data", "phrases"),
    [
        (CSV.replace(b"0871", b'"0871'), ["line 3", "unclosed quote"]),
        (CSV.replace(b"0870", b'"0870').replace(b"0872", b'"0872"'), ["line 2", "unclosed quote"]),
        (CSV.replace(b"code", b'"code'), ["line 1", "unclosed quote"]),
        (CSV.replace(b"day", b"id"), ['"id', "twice"]),
        (b"", ["data.csv", "empty"]),
        (b",".join(b"c%d" % number for number in range(10001)) + b"\n", ["10001 columns"]),
    ],
    ids=["quote", "quote closed by another", "quote in header", "repeated column", "no bytes", "too many columns"],
)
def test_an_unreadable_file_is_refused_with_the_cause(verify, data, phrases):
    assert_refused(verify(data), *phrases)


def test_an_unclosed_quote_is_found_without_reading_the_rest(verify):
    data = HEADER + ROWS[0] * 100_000 + b'2,"0871,1,\n' + ROWS[2] * 3_200_000
    assert_refused(verify(data), "line 100002", "64 MB")


def test_a_header_alone_is_no_rows(verify):
    assert [value for _, _, value in verify(HEADER).findings] == [0]
