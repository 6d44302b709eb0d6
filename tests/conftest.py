"""Fixtures that run the built program as a user would."""

import json
import os
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TROTH_BUILD", ROOT / "build")).resolve()


@dataclass
class Run:
    """One finished run of the program."""

    status: int
    stdout: str
    stderr: str

    @property
    def report(self):
        return json.loads(self.stdout)

    @property
    def outcome(self):
        return self.report["outcome"]

    def checks(self, **wanted):
        return [c for c in self.report["checks"] if all(c[key] == value for key, value in wanted.items())]

    def check(self, **wanted):
        found = self.checks(**wanted)
        assert len(found) == 1, f"{len(found)} checks match {wanted}:\n{self.stdout}"
        return found[0]

    @property
    def findings(self):
        """(column, type, value) of every check that failed, warned or ended in error."""
        bad = [c for c in self.report["checks"] if c["outcome"] not in ("passed", "skipped")]
        return sorted(((c["column"], c["type"], c["value"]) for c in bad), key=repr)


class Project:
    """An empty folder to write files in and run the program from."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        """Write bytes as they are, and text without its common indent."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    def run(self, *arguments, stdin=b"", env=None):
        done = subprocess.run(
            [BUILD / "troth", *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            env={**os.environ, **(env or {})},
            timeout=300,
            check=False,
        )
        assert done.returncode in (0, 1, 2), done.stderr.decode(errors="replace")
        assert b"Sanitizer" not in done.stderr and b"runtime error:" not in done.stderr, done.stderr.decode()
        return Run(done.returncode, done.stdout.decode(), done.stderr.decode())

    def verify(self, contract, data, *arguments, name="data.csv", **options):
        """Write a contract and one data file, and verify with a JSON report."""
        self.write("contract.yaml", contract)
        self.write(name, data)
        return self.run("verify", "contract.yaml", "--data", name, "--format", "json", *arguments, **options)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if a test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def duckdb(project, build):
    def run(statements):
        done = subprocess.run(
            [build / "tests/driver_duckdb"], cwd=project.folder, input=statements.encode(), capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().splitlines()

    return run
