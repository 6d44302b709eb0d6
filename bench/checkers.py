"""How each tool is run on a table, and how its findings are read."""

import json
import re
from collections import Counter

from bench.measure import Job
from bench.tables import Table
from bench.workspace import Workspace, duckdb_command, installed

NO_TELEMETRY = {"SODA_CORE_TELEMETRY_ENABLED": "false", "DO_NOT_TRACK": "1"}
# A failed check in Soda's table: its column, which only a column's first check repeats, and its first diagnostic.
SODA_ROW = re.compile(r"^\| (?P<column>\w*) .*?(?P<outcome>PASSED|FAILED) *\| *(?:\w+: (?P<count>\d+))?", re.MULTILINE)


def troth(workspace: Workspace, table: Table, samples: int) -> Job:
    def answer(output: str) -> dict[str, tuple[int, int]]:
        failed = [check for check in json.loads(output)["checks"] if check["outcome"] != "passed"]
        return {check["column"]: (check["value"], len(check["samples"])) for check in failed}

    command = [str(workspace.troth), "verify", "orders.odcs.yaml", "--server", table.format]
    expected = {column: (count, min(count, samples)) for column, count in table.faults.items()}
    return Job([*command, "--samples", str(samples), "--format", "json"], table.path, answer, expected)


def soda_faults(output: str) -> dict[str, int]:
    faults: Counter[str] = Counter()
    column = ""
    for row in SODA_ROW.finditer(output):
        column = row["column"] or column
        if row["outcome"] == "FAILED":
            faults[column] += int(row["count"] or 1)
    return dict(faults)


def soda(table: Table) -> Job:
    source = table.path.with_name(f"soda-{table.format}.yaml")
    source.write_text(f"type: duckdb\nname: bench\nconnection:\n  database: {table.path.name}\n")
    command = [str(installed("soda") / "soda"), "contract", "verify", "-ds", source.name, "-c", "orders.soda.yaml"]
    return Job(command, table.path, soda_faults, table.faults, NO_TELEMETRY)


def datacontract(table: Table) -> Job:
    report = table.path.with_name("datacontract-report.json")

    def answer(_output: str) -> dict[str, int]:
        checks = json.loads(report.read_text())["checks"]
        report.unlink()  # Or a run that crashed would be credited with this one's findings.
        return {
            check["field"]: (check["diagnostics"] or {})["value"] for check in checks if check["result"] == "failed"
        }

    command = [str(installed("datacontract") / "datacontract"), "test", "orders.odcs.yaml", "--server", table.format]
    command += ["--output", report.name, "--output-format", "json"]
    return Job(command, table.path, answer, table.faults, NO_TELEMETRY)


def duckdb_read(table: Table) -> Job:
    """Every column read once, and nothing checked. Parquet's footer could answer a count, so there it is a hash."""
    touch = "max(hash(COLUMNS(*)))" if table.format == "parquet" else "count(COLUMNS(*))"
    return Job(duckdb_command(f"SELECT count(*), {touch} FROM '{table.path.name}'"), table.path, int, table.rows)
