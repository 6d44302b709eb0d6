"""`troth verify` beside soda-core, datacontract-cli and DuckDB's bare read."""

from functools import partial

from bench import checkers, tables
from bench.case import Case, Suite, faster_than, memory_under, takes_at_most
from bench.measure import Job
from bench.tables import Table
from bench.workspace import Workspace

TROTH, SAMPLED, READ = "troth", "troth with samples", "DuckDB's read"
PEERS = {"soda-core": checkers.soda, "datacontract-cli": checkers.datacontract}
SAMPLES_COST = takes_at_most(SAMPLED, TROTH, 1.3)


def own_jobs(workspace: Workspace, table: Table) -> dict[str, Job]:
    return {TROTH: checkers.troth(workspace, table, samples=0), SAMPLED: checkers.troth(workspace, table, samples=5)}


def peer_jobs(table: Table) -> dict[str, Job]:
    return {name: job(table) for name, job in PEERS.items()}


def large(workspace: Workspace, data_format: str, of_read: float, over_peers: float | None = None) -> Case:
    table = tables.orders(workspace, data_format, workspace.rows)
    jobs = own_jobs(workspace, table) | {READ: checkers.duckdb_read(table)}
    targets = [takes_at_most(TROTH, READ, of_read), memory_under(TROTH, 400), SAMPLES_COST]
    if over_peers is None:
        return Case(jobs, targets)
    return Case(jobs | peer_jobs(table), [faster_than(TROTH, list(PEERS), over_peers), *targets])


def small(workspace: Workspace) -> Case:
    table = tables.orders(workspace, "csv", 1000)
    jobs = {TROTH: checkers.troth(workspace, table, samples=0)} | peer_jobs(table)
    return Case(jobs, [faster_than(TROTH, list(PEERS), 10)])


def last_row(workspace: Workspace, data_format: str) -> Case:
    table = tables.orders_bad_in_last_row(workspace, data_format, workspace.rows)
    return Case(own_jobs(workspace, table), [SAMPLES_COST])


def scaling(workspace: Workspace, data_format: str) -> Case:
    sizes = {TROTH: workspace.rows, "troth on a tenth": workspace.rows // 10}
    jobs = {
        name: checkers.troth(workspace, tables.orders(workspace, data_format, rows), samples=0)
        for name, rows in sizes.items()
    }
    return Case(jobs, [takes_at_most(TROTH, "troth on a tenth", 11)])


SUITE: Suite = {
    "csv": partial(large, data_format="csv", of_read=0.75, over_peers=6),
    "parquet": partial(large, data_format="parquet", of_read=2, over_peers=4.5),
    "jsonl": partial(large, data_format="jsonl", of_read=1.25),
    "small": small,
    "last-row.csv": partial(last_row, data_format="csv"),
    "last-row.parquet": partial(last_row, data_format="parquet"),
    "scaling.csv": partial(scaling, data_format="csv"),
    "scaling.parquet": partial(scaling, data_format="parquet"),
}
