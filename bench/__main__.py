"""Measure Troth against its targets. Exits 1 if one is missed, and 2 if a tool gives a wrong answer."""

import argparse
import importlib
import os
import pkgutil
import sys
from pathlib import Path

from bench import suites
from bench.case import Case, Suite, Verdict
from bench.measure import WrongAnswerError, measure
from bench.workspace import BENCH, ROOT, Workspace


def all_cases() -> Suite:
    """Each file in suites/ is a suite, and its cases are named FILE.CASE."""
    return {
        f"{module.name}.{name}": case
        for module in pkgutil.iter_modules(suites.__path__)
        for name, case in importlib.import_module(f"bench.suites.{module.name}").SUITE.items()
    }


def is_within(name: str, part: str) -> bool:
    return f"{name}.".startswith(f"{part}.")


def parse_arguments(cases: Suite) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__, epilog=f"cases: {', '.join(cases)}")
    parser.add_argument("--only", nargs="+", action="extend", metavar="NAME", help="suites or cases to run")
    parser.add_argument("--rows", type=int, default=10_000_000, help="targets are set for the default, 10000000")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each job to take the median of")
    parser.add_argument("--data", type=Path, default=BENCH / "data", help="the folder for generated data")
    parser.add_argument("--troth", type=Path, default=ROOT / "build/troth", help="the program to measure")
    arguments = parser.parse_args()
    if arguments.rows < 1000 or arguments.repeats < 1:
        parser.error("--rows is at least 1000, and --repeats at least 1")
    for part in arguments.only or []:
        if not any(is_within(name, part) for name in cases):
            parser.error(f"there is no {part}; the cases are {', '.join(cases)}")
    return arguments


def run_case(case: Case, repeats: int) -> list[Verdict]:
    measured = measure(case.jobs, repeats)
    for name, measurement in measured.items():
        print(f"  {name:<22}{measurement.seconds:8.3f} s{measurement.megabytes:8.0f} MB")
    verdicts = [target(measured) for target in case.targets]
    for verdict in verdicts:
        print(f"  {'met' if verdict.met else 'MISSED':<8}{verdict.text}", flush=True)
    return verdicts


def main() -> int:
    cases = all_cases()
    arguments = parse_arguments(cases)
    workspace = Workspace(arguments.troth.resolve(), arguments.data.resolve(), arguments.rows)
    print(f"{workspace.rows:,} rows, {len(os.sched_getaffinity(0))} cores, median of {arguments.repeats}")
    verdicts: list[Verdict] = []
    for name, build in cases.items():
        if arguments.only and not any(is_within(name, part) for part in arguments.only):
            continue
        print(f"\n{name}", flush=True)
        try:
            verdicts += run_case(build(workspace), arguments.repeats)
        except WrongAnswerError as error:
            print(f"bench: {error}", file=sys.stderr)
            return 2
    missed = sum(not verdict.met for verdict in verdicts)
    print(f"\n{len(verdicts) - missed} targets met, {missed} missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
