"""A run is kept going by leaving its standard input open."""

import json
import signal

import pytest

HEADER, ROW = b"payment_id,amount,currency\n", b"p,1,EUR\n"
FROM_A_PIPE = ["verify", "contract.yaml", "--data", "-", "--data-format", "csv"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_run_and_leaves_nothing_behind(start, tmp_path_factory, number):
    temporary = tmp_path_factory.mktemp("temporary")
    child = start(*FROM_A_PIPE, "--format", "json", env={"TMPDIR": str(temporary)})
    # More than a pipe holds, so the program is at work when this returns.
    child.stdin.write(HEADER + ROW * 1_000_000)
    child.stdin.flush()
    assert list(temporary.iterdir())
    child.send_signal(number)
    assert child.wait(timeout=120) == -number
    report = json.load(child.stdout)
    assert (report["outcome"], report["checks"], report["diagnostics"][0]["code"]) == ("error", [], "cancelled")
    assert b"stopped before the end" in child.stderr.read()
    assert not list(temporary.iterdir())


def test_progress_is_shown_only_on_a_terminal_and_then_erased(start, terminal):
    # The one with no terminal starts first, so it has run long enough to draw by the time that the other does.
    piped = start(*FROM_A_PIPE)
    piped.stdin.write(HEADER + ROW * 100_000)
    watched = start(*FROM_A_PIPE, stderr=terminal.device)
    watched.stdin.write(HEADER)
    for _ in range(1200):
        for child in piped, watched:
            child.stdin.write(ROW)
            child.stdin.flush()
        if terminal.read(wait=0.1):
            break
    assert "reading the input" in terminal.read()
    assert b"\x1b" not in watched.communicate()[0]
    assert terminal.read(wait=60).endswith("\r\x1b[K")
    assert piped.communicate()[1] == b""


def test_a_signal_stops_a_query_that_would_not_end(start, payments, terminal):
    endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
    contract = (payments.folder / "contract.yaml").read_text()
    payments.write("contract.yaml", contract + f"          - {{type: sql, query: '{endless}', mustBe: 0}}\n")
    child = start("verify", "contract.yaml", stderr=terminal.device)
    assert "\x1b[K" in terminal.read(wait=120)
    child.send_signal(signal.SIGINT)
    assert (child.wait(timeout=120), child.stdout.read()) == (-signal.SIGINT, b"")
