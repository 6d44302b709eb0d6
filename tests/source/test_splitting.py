"""Seeded property tests: whatever the block size and the instructions used, we read what Python's own parsers do."""

import csv
import gzip
import io
import json
import random
import subprocess

import pytest

PATHS = [[], ["-p"]]
BLOCK_SIZES = [1, 61, 64, 4099, 0]


def query(build, location, options, *queries):
    done = subprocess.run(
        [build / "tests/driver_rows", *map(str, options), location, *queries], capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return [json.loads(line) for line in done.stdout.splitlines()]


def rows_query(columns, source="troth_rows(0)"):
    cells = ", ".join(f"_troth_{index}_text" for index in range(columns))
    return (
        f"SELECT json_array(_troth_line, CASE WHEN NOT _troth_broken THEN [{cells}] END)::VARCHAR "
        f"FROM {source} ORDER BY _troth_position"
    )


def random_cell(chance, delimiter):
    def some(pieces):
        return "".join(chance.choices(pieces, k=chance.choice([0, 1, 2, 5, 40])))

    plain = ["a", "7", " ", "é", "日", "\\"]
    kind = chance.random()
    if kind < 0.35:
        return some(plain)
    if kind < 0.5:
        return "5" + some([*plain, '"', '""'])
    if kind < 0.6:
        return '"' + some([*plain, delimiter, '""']) + '"x' + some([*plain, '"'])
    return '"' + some([*plain, delimiter, '""', "\n", "\r\n", "\r"]) + '"'


def random_csv(chance, delimiter):
    lines = [delimiter.join("abc"), delimiter.join("123")]
    for _ in range(chance.randint(0, 60)):
        count = chance.choices([3, 2, 0, 4], [20, 1, 2, 1])[0]
        cells = [random_cell(chance, delimiter) for _ in range(min(count, 3))] + ["surplus"] * (count > 3)
        lines.append(delimiter.join(cells))
    endings = chance.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])
    return "".join(line + chance.choice(endings) for line in lines[:-1]) + lines[-1] + chance.choice(["", *endings])


def python_rows(text, delimiter):
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    next(reader)
    line = reader.line_num + 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def expected_csv_rows(text, delimiter):
    written = io.StringIO(text, newline="").readlines()
    for line, cells in python_rows(text, delimiter):
        # Spaces in quotes are a value, and spaces alone are not.
        blank = not "".join(cells).strip() and not written[line - 1].replace('""', "").strip(" \r\n" + delimiter)
        if not blank:
            yield [line, [cell or None for cell in cells] if len(cells) == 3 else None]


@pytest.mark.parametrize("path", PATHS, ids=["vectors", "portable"])
@pytest.mark.parametrize("block_size", BLOCK_SIZES)
def test_csv_cells_and_lines_are_those_of_python(build, tmp_path, path, block_size):
    chance = random.Random(block_size)
    expected = []
    for number in range(60):
        delimiter = chance.choice(",;\t|")
        text = random_csv(chance, delimiter)
        (tmp_path / f"{number:02}.csv").write_bytes(text.encode())
        expected += expected_csv_rows(text, delimiter)
    fields = ["-fa:string", "-fb:string", "-fc:string"]
    assert query(build, tmp_path, [*path, "-b", block_size, *fields], rows_query(3)) == expected


def random_json_value(chance, depth=0):
    kind = chance.randrange(9 if depth < 2 and chance.random() < 0.3 else 6)
    if kind < 2:
        return "".join(chance.choices(["a", "é", " ", "{", "]", ",", ":"], k=chance.choice([0, 3, 30])))
    if kind < 6:
        return chance.choice([None, True, False, 0, -12, 1.5, 1e30, 10**30])
    if kind == 6:
        return "".join(chance.choices(['"', "\\", "\n", "😀", "}"], k=chance.randint(1, 70)))
    items = [random_json_value(chance, depth + 1) for _ in range(chance.randint(0, 3))]
    return items if kind == 7 else {f'k"{index}': item for index, item in enumerate(items)}


def random_record(chance):
    return {key: random_json_value(chance) for key in chance.sample("abc", chance.randint(1, 3))}


def damaged(chance, line):
    at = chance.randrange(len(line))
    return line[:at] + chance.choice(["", *'{}[]",:\\ \t0.e-t', "\x01"]) + line[at + chance.randint(0, 1) :]


def python_record(line):
    """The record, or None if it is broken. Half of a surrogate pair is no text, so it breaks a record too."""
    try:
        record = json.loads(line)
        json.dumps(record, ensure_ascii=False).encode()
    except ValueError:
        return None
    return record if isinstance(record, dict) else None


def assert_same_record(cells, record):
    assert (cells is None) == (record is None)
    for key, cell in zip("abc", cells or [], strict=False):
        value = record.get(key)
        assert (cell if cell is None or isinstance(value, str) else json.loads(cell)) == value


def read_json(build, file, options):
    """Each row's line and its cells in the order a, b, c, which the first record sets."""
    return query(build, file, [*options, "-fa:any", "-fb:any", "-fc:any"], rows_query(3))


FIRST_RECORD = {"a": 1, "b": 2, "c": 3}


@pytest.mark.parametrize("path", PATHS, ids=["tuned", "portable"])
def test_a_json_line_is_broken_just_when_python_refuses_it(build, tmp_path, path):
    chance = random.Random(7)
    lines = [json.dumps(FIRST_RECORD)]
    for _ in range(8000):
        style = {"ensure_ascii": chance.random() < 0.2, "separators": chance.choice([(",", ":"), (", ", " : ")])}
        line = json.dumps(random_record(chance), **style)
        lines.append(damaged(chance, line) if chance.random() < 0.6 else line)
    (tmp_path / "data.jsonl").write_bytes("\n".join(lines).encode())
    rows = read_json(build, tmp_path / "data.jsonl", [*path, "-b", 4099])
    assert [number for number, _ in rows] == list(range(1, len(lines) + 1))
    for (_, cells), line in zip(rows, lines, strict=True):
        assert_same_record(cells, python_record(line))


@pytest.mark.parametrize("path", PATHS, ids=["vectors", "portable"])
@pytest.mark.parametrize("block_size", [1, 61, 0])
@pytest.mark.parametrize(
    ("opening", "joint", "closing", "indent"), [("[", ",", "]", None), ("[\n", ",\n", "\n]\n", 2), ("", "\n", "", 2)]
)
def test_json_records_are_found_in_arrays_and_sequences(
    build, tmp_path, path, block_size, opening, joint, closing, indent
):
    chance = random.Random(block_size)
    records = [FIRST_RECORD] + [random_record(chance) for _ in range(300)]
    texts = [json.dumps(record, indent=indent) for record in records]
    (tmp_path / "data.json").write_text(opening + joint.join(texts) + closing)
    rows = read_json(build, tmp_path / "data.json", [*path, "-b", block_size])
    assert len(rows) == len(records)
    expected_line = 1 + opening.count("\n")
    for (line, cells), record, text in zip(rows, records, texts, strict=True):
        assert line == expected_line
        assert_same_record(cells, record)
        expected_line += (text + joint).count("\n")


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("scan_first", [True, False])
def test_chosen_positions_give_the_rows_of_a_whole_scan(build, tmp_path, pack, scan_first):
    for name in "12":
        text = "a\r\n" + "".join(f'"{name}\n{number}"\r\n' for number in range(3000))
        (tmp_path / f"{name}.csv").write_bytes(pack(text.encode()))
    select = "SELECT json_array(_troth_position, _troth_line, _troth_0_text, _troth_row)::VARCHAR FROM {} ORDER BY {}"
    whole_scan = select.format("troth_rows(0)", "_troth_position")
    everything = query(build, tmp_path, ["-b", 500], whole_scan, whole_scan)[6000:]
    assert [row[3] for row in everything] == [*range(1, 3001)] * 2
    chosen = [everything[index] for index in (0, 1, 1500, 2999, 3000, 5999)]
    positions = [row[0] for row in reversed(chosen)] + [chosen[0][0], 2**43, -1]
    samples = select.format(f'troth_rows(0, "only" := {positions})', "_troth_position")
    if scan_first:
        assert query(build, tmp_path, ["-b", 500], "SELECT count(*) FROM troth_rows(0)", samples) == [6000, *chosen]
    else:
        assert query(build, tmp_path, ["-b", 500], samples) == [[*row[:3], None] for row in chosen]


def test_lists_longer_than_a_vector_keep_their_items_and_nulls(build, tmp_path):
    items = [[number if number % 7 else None for number in range(5000)], [], None, [1]]
    (tmp_path / "data.jsonl").write_text("".join(json.dumps({"a": [item]}) + "\n" for item in items * 3))
    sql = (
        "SELECT json_array(list_transform(_troth_0_value[1].value, lambda cell: cell.value))::VARCHAR "
        "FROM troth_rows(0) ORDER BY _troth_position"
    )
    assert query(build, tmp_path / "data.jsonl", ["-fa:[[integer"], sql) == [[item] for item in items * 3]
