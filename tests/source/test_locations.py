"""Globs, folders, pipes and compression."""

import gzip
import os
import threading

import pytest

from tests.source.samples import CSV, HEADER, JSON_LINES, ROWS, assert_refused, faults


def zstd_frame(data):
    """One frame of one uncompressed block, which needs no library. It holds fewer than 256 bytes."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + (len(data) << 3 | 1).to_bytes(3, "little") + data


PACKERS = {"gz": gzip.compress, "zst": zstd_frame}


@pytest.mark.parametrize("ending", PACKERS)
def test_compressed_files_are_read_to_their_last_member(verify, ending):
    pack = PACKERS[ending]
    assert faults(verify(pack(CSV[:30]) + pack(CSV[30:]), name=f"data.csv.{ending}")) == [("amount", 2, 3)]


@pytest.mark.parametrize("ending", PACKERS)
def test_a_truncated_compressed_file_is_refused(verify, ending):
    assert_refused(verify(PACKERS[ending](CSV)[:-3], name=f"data.csv.{ending}"), "truncated")


def test_damage_far_into_a_compressed_file_is_refused(verify):
    packed = gzip.compress(HEADER + ROWS[0] * 200_000)
    assert_refused(verify(packed[:-8] + b"\0\0\0\0" + packed[-4:], name="data.csv.gz"), "damaged")


@pytest.mark.parametrize(("data", "line"), [(CSV, 3), (JSON_LINES, 2), (gzip.compress(JSON_LINES), 2)])
def test_standard_input_is_known_by_its_first_bytes(verify_location, data, line):
    assert faults(verify_location("-", stdin=data)) == [("amount", 2, line)]


def test_a_named_pipe_is_read(project, verify_location):
    os.mkfifo(project.folder / "pipe")
    threading.Thread(target=(project.folder / "pipe").write_bytes, args=[CSV], daemon=True).start()
    assert faults(verify_location("pipe")) == [("amount", 2, 3)]


def test_the_given_format_overrides_the_name(verify):
    assert faults(verify(JSON_LINES, "--data-format", "jsonl", name="data.csv")) == [("amount", 2, 2)]


def test_a_file_whose_name_looks_like_a_glob_is_that_file(project, verify):
    project.write("data1.csv", HEADER)
    assert faults(verify(CSV, name="data[1].csv")) == [("amount", 2, 3)]


@pytest.mark.parametrize("location", ["orders", "orders/", "orders/**/*.csv*", "ord*", "orders/**", "orders/*"])
def test_each_file_has_its_own_header_and_dialect(project, verify_location, location):
    project.write("orders/a.csv", HEADER + ROWS[0])
    project.write("orders/more/b.csv.gz", gzip.compress(b"Day;amount;code;id\n;-4,5;0871;2\n;1;0872;3\n"))
    for name in ["_SUCCESS", ".a.csv.crc", "README.md", "_temporary/c.csv"]:
        project.write(f"orders/{name}", b"")
    run = verify_location(location)
    assert faults(run) == [("amount", 1, 2)]
    assert run.check(outcome="failed")["samples"][0]["file"].endswith("more/b.csv.gz")


def test_every_file_must_have_the_column(project, verify_location):
    project.write("orders/a.csv", HEADER + ROWS[0] + ROWS[2])
    project.write("orders/b.csv", "id,amount,day\n2,1,\n")
    run = verify_location("orders")
    assert [column for column, _, _ in faults(run)] == ["code"]
    assert "b.csv" in run.check(outcome="failed")["message"]


@pytest.mark.parametrize(("name", "data"), [("part.csv", "id\n1\n"), ("part.json", '{"id": 1}\n')])
def test_partitions_are_typed_columns(project, verify_location, name, data):
    for folder in ["year=2024/city=S%C3%A3o", "year=never/city=Rio", "year=2025/city=__HIVE_DEFAULT_PARTITION__"]:
        project.write(f"orders/{folder}/{name}", data)
    city = "{name: city, logicalType: string, required: true, logicalTypeOptions: {maxLength: 3}}"
    run = verify_location("orders", columns=["{name: id}", "{name: year, logicalType: integer}", city])
    assert [(column, value) for column, _, value in run.findings] == [("city", 1), ("year", 1)]


@pytest.mark.parametrize("location", ["lake/table", "lake", "lake/table/day=1", "lake/*/*/*.csv", "**/*.csv"])
@pytest.mark.parametrize(("marker", "name"), [("_delta_log/0.json", "Delta"), ("metadata/v1.metadata.json", "Iceberg")])
def test_delta_and_iceberg_tables_are_refused_by_name(project, verify_location, location, marker, name):
    project.write("lake/table/day=1/part.csv", CSV)
    project.write(f"lake/table/{marker}", "{}")
    assert_refused(verify_location(location), f"{name} table")


@pytest.mark.parametrize(
    ("location", "phrase"),
    [
        ("absent.csv", "No such file"),
        ("*.tsv", "no file matches"),
        ("empty", "no data file"),
        ("mixed", "mixed formats"),
        ("book.xlsx", "Excel"),
        ("zipped.csv", "zip archive"),
        ("events.avro", "Avro"),
        ("s3://bucket/orders.csv", "not yet supported"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(project, verify_location, location, phrase):
    files = {"empty/_SUCCESS": b"", "mixed/a.csv": CSV, "mixed/b.json": JSON_LINES, "events.avro": b"Obj\x01"}
    for name, data in {**files, "book.xlsx": b"PK\x03\x04", "zipped.csv": b"PK\x03\x04"}.items():
        project.write(name, data)
    assert_refused(verify_location(location), phrase)
