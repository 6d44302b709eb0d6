"""What the two files hold."""

import gzip
import json
from decimal import Decimal

import pytest
from support.contracts import dcs, odcs, soda

POSITIVE = odcs("name: zip", "name: v, logicalType: number, logicalTypeOptions: {minimum: 0}")
REASON = b"data.v.minimum: is below the minimum of 0"


@pytest.mark.parametrize(
    ("header", "good", "bad", "rejected"),
    [
        (b"zip,v\n", [b"0870,19.90\n", b'"a\n""b""", 1e2'], b"x,-1.0\n", b"x,-1.0,2,"),
        (b"\xef\xbb\xbf Zip ,V\r\n", [b'"",1\r\n', b"b,2\n"], b'"x",-1\r\n', b'"x",-1,2,'),
        (b"zip;v;\n", [b"a;19,90;\n", b"b;2;\n"], b"x;-1,5;\n", b"x;-1,5;2;"),
    ],
)
def test_csv_keeps_its_bytes(gate, header, good, bad, rejected):
    accepted, set_aside = gate.split(POSITIVE, header + good[0] + bad + good[1])
    assert accepted == header + b"".join(good)
    assert set_aside.splitlines()[1:] == [rejected + REASON]


def test_titles_and_blank_lines_are_not_rows(gate):
    assert gate.split(POSITIVE, b"Monthly report\n\nzip,v\na,1\n\n,\nb,2\n")[0] == b"zip,v\na,1\nb,2\n"


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_text_keeps_its_encoding_and_comes_back_in_it(gate, encoding):
    accepted, rejected = gate.split(POSITIVE, "zip,v\nÅs,1\nMalmö,-1\n".encode(encoding), "--encoding", encoding)
    assert accepted.decode(encoding) == "zip,v\nÅs,1\n"
    mended = rejected.decode(encoding).replace("-1", "2").encode(encoding)
    assert gate.split(POSITIVE, mended, "--encoding", encoding)[0].decode(encoding) == "zip,v\nMalmö,2\n"


def test_json_lines_keep_their_bytes_and_a_broken_one_its_text(gate):
    good = b'{ "v": 19.90, "zip": "\\u00e5", "more": {"a": [1.0]} }\r\n'
    accepted, rejected = gate.split(POSITIVE, good + b'{"v": -1.50 }\n{"v": 1,\n[1]\n', ending="jsonl")
    assert accepted == good
    assert rejected.startswith(b'{"v": -1.50,"_troth_row":2,"_troth_reasons":"' + REASON + b'"}\n')
    assert [json.loads(line).get("_troth_raw") for line in rejected.splitlines()] == [None, '{"v": 1,', "[1]"]


def test_an_array_of_json_becomes_lines(gate):
    records = [{"zip": "a  b", "v": 1}, {"zip": None, "v": -1}, {}]
    gate.split(POSITIVE, json.dumps(records, indent=2).encode(), ending="json")
    assert gate.rows("good.json") == [records[0], {}]
    assert gate.column("bad.json", "v") == ["-1"]


def test_compressed_input_and_standard_input_are_read(gate):
    assert gate.run(POSITIVE, "-", stdin=gzip.compress(b"zip,v\na,1\nb,-1\n")).status == 0
    assert (gate.column("good.csv", "zip"), gate.column("bad.csv", "zip")) == (["a"], ["b"])


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize(
    "files",
    [
        {"in/day=1/a.csv": "zip,v\na,1.5", "in/day=2/b.csv": "v;zip\n-1;b\n2,5;c\n"},
        {"in/day=1/a.jsonl": '{"zip":"a","v":1.5}', "in/day=2/b.jsonl": '{"v":-1,"zip":"b"}\n{"v":2.5,"zip":"c"}\n'},
    ],
)
def test_unlike_files_and_their_partitions_become_one_table(gate, files, ending):
    for name, content in files.items():
        gate.project.write(name, content)
    assert gate.run(POSITIVE, "in", accept=f"good.{ending}", reject=f"bad.{ending}").status == 0
    rows = [(row["zip"], str(row["v"]), str(row["day"])) for row in gate.rows(f"good.{ending}")]
    assert rows == [("a", "1.5", "1"), ("c", "2.5", "2")]
    (bad,) = gate.rows(f"bad.{ending}")
    assert (bad["zip"], int(bad["_troth_row"]), bad["_troth_file"]) == ("b", 1, list(files)[1])


def test_a_last_line_with_no_end_does_not_run_into_the_next_file(gate):
    gate.project.write("in/a.csv", "zip,v\na,1")
    gate.project.write("in/b.csv", "zip,v\nb,2")
    gate.run(POSITIVE, "in")
    assert (gate.folder / "good.csv").read_bytes() == b"zip,v\na,1\nb,2"


TYPED = dcs(
    "id: {type: long}",
    "price: {type: decimal, precision: 9, scale: 2}",
    "paid: {type: boolean}",
    "at: {type: timestamp}",
    "tags: {type: array, items: {type: string}}",
)
TYPED_CSV = 'id,price,paid,at,tags,zip\n007,19.90,yes,2024-01-01 14:00:00+02,"[""a""]",0870\n'


def test_csv_gets_the_contracts_types_in_json_and_parquet(gate):
    gate.project.write("data.csv", TYPED_CSV)
    gate.run(TYPED, "data.csv", accept="good.jsonl")
    assert (gate.folder / "good.jsonl").read_text() == (
        '{"id":7,"price":19.90,"paid":true,"at":"2024-01-01 14:00:00+02","tags":["a"],"zip":"0870"}\n'
    )
    gate.run(TYPED, "data.csv", accept="good.parquet")
    types = gate.duckdb("SELECT column_type FROM (DESCRIBE 'good.parquet')")
    assert types == ["BIGINT", "DECIMAL(9,2)", "BOOLEAN", "TIMESTAMP WITH TIME ZONE", "VARCHAR[]", "VARCHAR"]
    assert gate.duckdb("SELECT epoch(\"at\")::BIGINT || zip FROM 'good.parquet'") == ["17041104000870"]


@pytest.mark.parametrize(
    ("declared", "written"),
    [
        ("logicalType: number", "0.12345678901234567890123456789012345678901"),
        ("logicalType: timestamp", '"2024-01-01T00:00:00.123456789"'),
        ("logicalType: object, properties: [{name: a, logicalType: integer}]", '{"a":1,"undeclared":2}'),
    ],
)
def test_a_column_is_text_in_parquet_where_its_type_would_change_a_value(gate, declared, written):
    gate.project.write("data.jsonl", f'{{"v":{written}}}\n')
    run = gate.run(odcs(f"name: v, {declared}"), "data.jsonl", accept="good.parquet")
    assert gate.column("good.parquet", "v") == [written.strip('"')]
    assert '"v" is text' in run.report["gate"]["notes"][0]


def test_undeclared_json_keeps_its_kinds_in_parquet(gate):
    gate.project.write("data.jsonl", '{"v":1,"zip":"0870","n":12345678901234567,"ok":true,"day":"2024-01-01"}\n')
    gate.run(POSITIVE, "data.jsonl", accept="good.parquet")
    assert gate.rows("good.parquet") == [
        {"v": 1, "zip": "0870", "n": 12345678901234567, "ok": True, "day": "2024-01-01"}
    ]


def test_typed_data_keeps_its_types_and_digits(gate):
    gate.duckdb(
        "COPY (SELECT 0.50::DECIMAL(2,2) AS v, 'x' AS zip, 1234567890123456789.123::DECIMAL(30,3) AS big,"
        " 'nan'::DOUBLE AS odd, {'a': [1, 2]} AS deep, 3::UTINYINT AS small) TO 'data.parquet'"
    )
    for ending in ("parquet", "jsonl", "csv"):
        assert gate.run(POSITIVE, "data.parquet", accept=f"good.{ending}").status == 0
    describe = "SELECT column_name || column_type FROM (DESCRIBE '{}.parquet')"
    assert gate.duckdb(describe.format("good")) == gate.duckdb(describe.format("data"))
    big = Decimal("1234567890123456789.123")
    assert gate.rows("good.jsonl") == [
        {"v": Decimal("0.50"), "zip": "x", "big": big, "odd": "nan", "deep": {"a": [1, 2]}, "small": 3}
    ]
    assert (gate.column("good.csv", "deep"), gate.column("good.csv", "big")) == (['{"a":[1,2]}'], [str(big)])


def test_a_view_is_read_once_so_that_its_rows_keep_their_verdicts(gate):
    gate.duckdb(
        "ATTACH 'shop.duckdb'; CREATE VIEW shop.data AS SELECT 'x' AS zip, i - 50 AS v FROM range(100) t(i)"
        " ORDER BY random()"
    )
    assert gate.run(POSITIVE, "shop.duckdb").status == 0
    assert sorted(map(int, gate.column("good.csv", "v"))) == list(range(50))


def test_a_reason_is_never_a_formula(gate):
    gate.split(odcs("name: v, required: true", name="'=cmd'"), "n,v\n1,\n")
    assert gate.column("bad.csv", "_troth_reasons") == ["'=cmd.v.missing: has no value"]


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_keys_that_cannot_be_column_names_get_others_and_the_contracts_keep_theirs(gate, ending):
    gate.project.write("data.jsonl", '{"ZIP":"a","zip":"b","":"c","v":1}\n')
    run = gate.run(POSITIVE, "data.jsonl", accept=f"good.{ending}")
    assert [gate.column(f"good.{ending}", name) for name in ("ZIP_1", "zip", "column_1")] == [["a"], ["b"], ["c"]]
    assert f'"ZIP" is named "ZIP_1" in good.{ending}' in run.report["gate"]["notes"]


def test_a_records_own_key_wins_over_its_folders(gate):
    gate.project.write("in/zip=z/a.jsonl", '{"zip":"a","v":1}\n{"v":2}\n')
    gate.run(POSITIVE, "in", accept="good.jsonl")
    assert (gate.folder / "good.jsonl").read_text() == '{"zip":"a","v":1}\n{"v":2,"zip":"z"}\n'


def test_a_column_that_only_sql_reads_as_a_number_stays_a_string(gate):
    gate.project.write("data.csv", "id,zip\na,1870\nb,-1\n")
    gate.run(soda("name: id", checks="failed_rows: {expression: 'zip < 0'}"), "data.csv", accept="good.jsonl")
    assert gate.rows("good.jsonl") == [{"id": "a", "zip": "1870"}]


def test_a_decimal_comma_becomes_a_point_and_the_digits_stay(gate):
    gate.project.write("data.csv", "zip;v\na;19,90\n")
    gate.run(POSITIVE, "data.csv", accept="good.jsonl")
    assert (gate.folder / "good.jsonl").read_text() == '{"zip":"a","v":19.90}\n'


def test_numbers_that_json_lacks_are_strings_at_any_depth(gate):
    gate.duckdb(
        """COPY (SELECT 'x' AS zip, 1 AS v, {'NaN': ['nan', '-inf', '1.5']::DOUBLE[], 'note': 'a "NaN'} AS deep)"""
        " TO 'data.parquet'"
    )
    gate.run(POSITIVE, "data.parquet", accept="good.jsonl")
    assert gate.rows("good.jsonl")[0]["deep"] == {"NaN": ["NaN", "-Infinity", Decimal("1.5")], "note": 'a "NaN'}


def test_an_undeclared_partition_of_parquet_keeps_its_leading_zero(gate):
    gate.duckdb("COPY (SELECT 'a' AS zip, 1 AS v, '01' AS month) TO 'in' (FORMAT parquet, PARTITION_BY month)")
    assert gate.run(POSITIVE, "in").status == 0
    assert gate.column("good.csv", "month") == ["01"]
