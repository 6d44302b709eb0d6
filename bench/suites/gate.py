"""`troth gate` beside DuckDB copying the same file and checking nothing."""

import json
from functools import partial

from bench import tables
from bench.case import Case, Suite, memory_under, takes_at_most
from bench.measure import Job
from bench.tables import Table
from bench.workspace import Workspace, duckdb_command

GATE, COPY = "troth gate", "DuckDB's copy"


def gate(workspace: Workspace, table: Table) -> Job:
    good, bad = table.path.with_stem("good"), table.path.with_stem("bad")

    def answer(output: str) -> tuple[int, int]:
        parted = json.loads(output)["gate"]
        return parted["accepted"], parted["rejected"]

    command = [str(workspace.troth), "gate", "orders.odcs.yaml", "--server", table.format, "--format", "json"]
    command += ["--accept", good.name, "--reject", bad.name]
    faults = sum(table.faults.values())
    return Job(command, table.path, answer, (table.rows - faults, faults), writes=(good, bad))


def plain_copy(table: Table) -> Job:
    copy = table.path.with_stem("copy")
    command = duckdb_command(f"COPY (FROM '{table.path.name}') TO '{copy.name}'")
    return Job(command, table.path, int, table.rows, writes=(copy,))


def split(workspace: Workspace, data_format: str, of_copy: float) -> Case:
    table = tables.orders(workspace, data_format, workspace.rows)
    jobs = {GATE: gate(workspace, table), COPY: plain_copy(table)}
    return Case(jobs, [takes_at_most(GATE, COPY, of_copy), memory_under(GATE, 600)])


SUITE: Suite = {
    "csv": partial(split, data_format="csv", of_copy=0.75),
    "parquet": partial(split, data_format="parquet", of_copy=2),
}
