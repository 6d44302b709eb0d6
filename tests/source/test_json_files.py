"""JSON as people save it, and as it breaks."""

import json

import pytest

from tests.source.samples import JSON_LINES, RECORDS, assert_refused, faults

LINES = JSON_LINES.splitlines(keepends=True)
ARRAY = json.dumps(RECORDS).encode()

# Each with the line that the second record then starts on.
SAVED_AS = {
    "lines": (JSON_LINES, 2),
    "byte order mark and CRLF": (b"\xef\xbb\xbf" + JSON_LINES.replace(b"\n", b"\r\n"), 2),
    "blank lines": (b"\n" + b" \n".join(LINES).rstrip(), 4),
    "escaped keys": (JSON_LINES.replace(b'"id"', b'"\\u0069d"'), 2),
    "an array on one line": (ARRAY, 1),
    "an array with a record on each line": (b"[" + JSON_LINES.rstrip().replace(b"\n", b",\n") + b"]", 2),
    "a pretty array": (json.dumps(RECORDS, indent=2).encode(), 8),
    "pretty objects": ("\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(), 7),
}


@pytest.mark.parametrize("name", ["data.json", "data.jsonl", "data"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_is_saved_the_result_is_the_same(verify, way, name):
    data, line = SAVED_AS[way]
    assert faults(verify(data, name=name)) == [("amount", 2, line)]


@pytest.mark.parametrize(
    "line",
    [
        b'{"id": 1, "code": "08',
        b"{",
        b"[1, 2]",
        b"[INFO] started",
        b"null",
        b'{"id": 1.2.3}',
        b'{"other": tru}',
        b'{"other": [1,,2]}',
        b'{"id": 1} {"id": 4}',
        b'{"other": ' + b"[" * 5000 + b"]" * 5000 + b"}",
    ],
    ids=lambda line: line[:20].decode(),
)
def test_a_broken_first_line_is_one_violation(verify, line):
    run = verify(line + b"\n" + LINES[1] + LINES[2], name="data.json")
    assert set(faults(run)) == {(None, 1, 1), ("amount", 2, 2)}


def test_kinds_are_strict(verify):
    run = verify(JSON_LINES.replace(b'"id": 1', b'"id": "1"').replace(b'"0872"', b"8720"), name="data.jsonl")
    assert faults(run) == [("amount", 2, 2), ("code", 3, 3), ("id", 1, 1)]
    assert "without quotes" in run.stdout


def test_an_absent_key_is_null_and_an_empty_string_is_not(project, contract):
    run = project.verify(contract("{name: a, required: true}"), '{"a": ""}\n{}\n{"a": null}\n', name="data.jsonl")
    assert faults(run) == [("a", 2, 2), ("a", 3, 3)]


def test_numbers_do_not_pass_through_a_double(project, contract):
    data = '{"a": 9007199254740992}\n{"a": 9007199254740993}\n{"a": 9007199254740992.5}\n'
    assert faults(project.verify(contract("{name: a, logicalType: number, unique: true}"), data, name="a.json")) == []


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("data.jsonl", '{"a": {"b": [1]}}\n{"a": null}\n{"a": {"b": [2, "3"]}}\n'),
        ("data.csv", '\na,z\n"{""b"": [1]}",1\n,1\n"{""b"": [2, ""3""]}",1\n'),
    ],
)
def test_nested_values_are_read_by_their_own_types(project, contract, name, data):
    column = (
        "{name: a, logicalType: object, properties: [{name: b, logicalType: array, items: {logicalType: integer}}]}"
    )
    assert [row for _, row, _ in faults(project.verify(contract(column), data, name=name))] == [3]


def test_records_wrapped_in_an_object_are_pointed_out(verify):
    run = verify(json.dumps({"data": RECORDS}), name="data.json")
    assert run.status == 1 and "read as one record" in run.stdout


def test_keys_without_end_are_bounded(project, contract):
    data = "".join(f'{{"a": 1, "key{number}": 2}}\n' for number in range(30_000))
    run = project.verify(contract("{name: a, required: true}"), data, name="data.jsonl")
    assert [value for _, _, value in run.findings] == [30_000]
    assert "the limit is 1000 keys" in run.stdout


@pytest.mark.parametrize(
    ("data", "phrase"),
    [
        (ARRAY[:-1], "truncated"),
        (ARRAY[:-30], "truncated"),
        (b"[\n" + JSON_LINES.replace(b"\n", b",\n"), "truncated"),
        (json.dumps(RECORDS[0], indent=2).encode()[:-1], "truncated"),
        (ARRAY + b"\n" + ARRAY, "line 2: there is more text after"),
        (b"// orders\n" + json.dumps(RECORDS, indent=2).encode(), "line 1: there is text before"),
        (JSON_LINES.replace(b"0872", b"\xe9872"), "line 3: the text is not UTF-8"),
    ],
    ids=["no bracket", "half a record", "after a comma", "pretty object", "two arrays", "comment", "encoding"],
)
def test_an_unreadable_file_is_refused_with_the_cause(verify, data, phrase):
    assert_refused(verify(data, name="data.json"), phrase)
