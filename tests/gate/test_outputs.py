"""Outputs appear whole or not at all, and never replace an input."""

import fcntl
import resource
import signal
import subprocess
import time

import pytest
from support.contracts import odcs

REQUIRED = odcs("name: v, required: true")


def command(build, accept):
    return [build / "troth", "gate", "contract.yaml", "--data=data.csv", f"--accept={accept}", "--reject=bad.csv"]


def prepare(gate, rows):
    gate.project.write("contract.yaml", REQUIRED)
    gate.duckdb(f"COPY (SELECT i AS n, if(i = 5, NULL, md5(i::TEXT)) AS v FROM range({rows}) t(i)) TO 'data.csv'")


@pytest.mark.parametrize(
    ("accept", "reject", "cause"),
    [
        ("data.csv", "bad.csv", "overwrite an input"),
        ("good.csv", "./sub/../data.csv", "overwrite an input"),
        ("link.csv", "bad.csv", "overwrite an input"),
        ("hard.csv", "bad.csv", "overwrite an input"),
        ("same.csv", "./same.csv", "same file"),
        ("good.xlsx", "bad.csv", "must end in"),
        ("gone/good.csv", "bad.csv", "folder does not exist"),
        ("folder.csv", "bad.csv", "not a plain file"),
    ],
)
def test_an_unfit_output_is_refused(gate, accept, reject, cause):
    data = gate.project.write("data.csv", "n,v\n1,\n")
    gate.project.write("contract.yaml", REQUIRED)
    (gate.folder / "link.csv").symlink_to(data)
    (gate.folder / "hard.csv").hardlink_to(data)
    (gate.folder / "sub").mkdir()
    (gate.folder / "folder.csv").mkdir()
    before = gate.files()
    run = gate.run(REQUIRED, "data.csv", accept=accept, reject=reject)
    assert (run.status, gate.files(), data.read_text()) == (2, before, "n,v\n1,\n")
    assert cause in run.stderr


def test_redirected_input_and_the_report_are_not_overwritten_either(gate, build):
    prepare(gate, 9)
    with (gate.folder / "data.csv").open() as data:
        arguments = [part if part != "--data=data.csv" else "--data=-" for part in command(build, "data.csv")]
        assert subprocess.run(arguments, cwd=gate.folder, stdin=data, capture_output=True).returncode == 2
    assert gate.run(REQUIRED, "data.csv", "--output=./good.csv").status == 2
    assert (gate.files(), len(gate.rows("data.csv"))) == (["contract.yaml", "data.csv"], 9)


@pytest.mark.parametrize("accept", ["good.csv", "good.jsonl", "good.parquet"])
def test_a_disk_that_fills_leaves_the_old_files_and_nothing_else(gate, build, accept):
    prepare(gate, 50_000)
    gate.project.write(accept, "from before")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = subprocess.run(command(build, accept), cwd=gate.folder, capture_output=True, preexec_fn=limit_files)
    assert (done.returncode, gate.files()) == (2, ["contract.yaml", "data.csv", accept])
    assert f"cannot write {accept}" in done.stderr.decode()
    assert (gate.folder / accept).read_text() == "from before"


@pytest.mark.parametrize("accept", ["good.csv", "good.parquet"])
@pytest.mark.parametrize("ending_signal", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_killed_while_writing_leaves_no_part_of_a_file(gate, build, accept, ending_signal):
    prepare(gate, 1_500_000)
    partial = gate.folder / f".{accept}.troth-partial"
    running = subprocess.Popen(command(build, accept), cwd=gate.folder, stdout=subprocess.DEVNULL, env={"TMPDIR": "."})
    while running.poll() is None and not (partial.exists() and partial.stat().st_size > 100):
        time.sleep(0.001)
    running.send_signal(ending_signal)
    running.wait()

    count = f"SELECT count(*)::TEXT FROM '{accept}'"
    assert accept not in gate.files() or gate.duckdb(count) == ["1499999"]
    assert ending_signal == signal.SIGKILL or not partial.exists()
    assert gate.run(REQUIRED, "data.csv", accept=accept).status == 0
    assert (gate.duckdb(count), partial.exists()) == (["1499999"], False)


def test_two_gates_cannot_write_one_file(gate):
    prepare(gate, 9)
    with (gate.folder / ".good.csv.troth-partial").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        run = gate.run(REQUIRED, "data.csv")
    assert (run.status, ".good.csv.troth-partial" in gate.files()) == (2, True)
    assert "another gate" in run.stderr


def test_a_replaced_file_keeps_its_permissions(gate):
    prepare(gate, 9)
    gate.project.write("bad.csv", "old").chmod(0o600)
    assert gate.run(REQUIRED, "data.csv").status == 0
    assert (gate.folder / "bad.csv").stat().st_mode & 0o777 == 0o600


def test_the_exit_status_says_that_the_files_are_there_even_if_the_report_is_lost(gate):
    prepare(gate, 9)
    run = gate.run(REQUIRED, "data.csv", "--output=gone/report.json")
    assert (run.status, len(gate.rows("good.csv"))) == (0, 8)
    assert "cannot write to gone/report.json" in run.stderr
