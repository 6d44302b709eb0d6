"""Timing whole processes, and making sure that each did the work."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path


class WrongAnswerError(Exception):
    """A tool did not find what is in the data, so its time means nothing."""


@dataclass(frozen=True)
class Job:
    command: list[str]
    data: Path  # It runs in this file's folder, with the file in the page cache.
    answer: Callable[[str], object]  # What it found, from its standard output.
    expected: object
    environment: Mapping[str, str] = field(default_factory=dict)
    writes: tuple[Path, ...] = ()  # Removed after each run, so that the next does not wait for the disk.


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float


def warm(path: Path) -> None:
    with path.open("rb") as file:
        while file.read(1 << 20):
            pass


def run_once(name: str, job: Job) -> Measurement:
    environment = {**os.environ, **job.environment}
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        started = time.perf_counter()
        with subprocess.Popen(job.command, cwd=job.data.parent, env=environment, stdout=stdout, stderr=stderr) as child:
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
            child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        try:
            answer = job.answer(stdout.read())
        except (ValueError, KeyError, OSError) as error:
            answer = f"no answer ({error!r})"
        for path in job.writes:
            path.unlink(missing_ok=True)
        if answer != job.expected:
            complaint = stderr.read()[-2000:]
            raise WrongAnswerError(f"{name} gave {answer} and exit {child.returncode}, not {job.expected}\n{complaint}")
    return Measurement(seconds, usage.ru_maxrss * 1024 / 1e6)


def measure(jobs: Mapping[str, Job], repeats: int) -> dict[str, Measurement]:
    """Median time and highest memory of each job. They take turns, so that a slow spell is shared among them."""
    for path in {job.data for job in jobs.values()}:
        warm(path)
    rounds = [{name: run_once(name, job) for name, job in jobs.items()} for _ in range(repeats)]
    return {
        name: Measurement(
            statistics.median(each[name].seconds for each in rounds), max(each[name].megabytes for each in rounds)
        )
        for name in jobs
    }
