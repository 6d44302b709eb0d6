"""The benchmark's judgement, on made-up figures."""

import sys

import pytest

from bench.case import faster_than, memory_under, takes_at_most
from bench.checkers import soda_faults
from bench.measure import Job, Measurement, WrongAnswerError, measure

MEASURED = {"ours": Measurement(2, 300), "quick": Measurement(10, 900), "slow": Measurement(40, 900)}


@pytest.mark.parametrize(
    ("met", "missed"),
    [
        (faster_than("ours", ["slow", "quick"], 5), faster_than("ours", ["slow", "quick"], 6)),
        (takes_at_most("ours", "quick", 0.2), takes_at_most("ours", "quick", 0.19)),
        (memory_under("ours", 400), memory_under("ours", 300)),
    ],
)
def test_a_target_can_be_met_and_missed(met, missed):
    assert met(MEASURED).met and not missed(MEASURED).met


def test_a_time_counts_only_with_the_right_answer(project):
    data = project.write("data", "")
    command = [sys.executable, "-c", "print(len(b'x' * 100_000_000))"]
    assert measure({"right": Job(command, data, int, 100_000_000)}, 1)["right"].megabytes > 100
    with pytest.raises(WrongAnswerError, match="wrong gave 100000000"):
        measure({"wrong": Job(command, data, int, 7)}, 1)


def test_a_failed_check_in_a_table_belongs_to_the_last_column_named():
    table = (
        "| amount | first  | ✅ PASSED | missing_count: 0 |\n"
        "|        | second | ❌ FAILED | invalid_count: 50 |\n"
        "|        |        |           | rows_tested: 1000 |\n"
    )
    assert soda_faults(table) == {"amount": 50}
