"""The benchmark's data files, made once, and the faults that are planted in them."""

import hashlib
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.workspace import BENCH, Workspace, duckdb_command

COPY_FORMATS = {"csv": "csv", "parquet": "parquet", "jsonl": "json"}
# As in orders.sql: each column's first faulty row from 0, and the distance to the next.
PLANTED = {
    "order_id": (99_999, 100_000),
    "email": (11, 50_000),
    "status": (13, 250_000),
    "amount": (17, 200_000),
    "currency": (19, 500_000),
}


@dataclass(frozen=True)
class Table:
    path: Path  # The contracts lie beside it.
    rows: int
    faults: dict[str, int]  # Bad rows by column.

    @property
    def format(self) -> str:
        return self.path.suffix.removeprefix(".")


def generate(workspace: Workspace, view: str, data_format: str, rows: int) -> Path:
    definitions = (BENCH / "orders.sql").read_text() + (BENCH / "last_row.sql").read_text()
    # A change to the definitions must not meet files that were made before it.
    folder = workspace.data / f"{view}-{rows}-{hashlib.sha256(definitions.encode()).hexdigest()[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    for contract in BENCH.glob("orders.*.yaml"):
        shutil.copyfile(contract, folder / contract.name)
    path = folder / f"orders.{data_format}"
    if not path.exists():
        print(f"generating {path}")
        copy = f"SET VARIABLE rows = {rows}; {definitions} COPY {view} TO 'part' (FORMAT {COPY_FORMATS[data_format]})"
        subprocess.run(duckdb_command(copy), cwd=folder, check=True, stdout=subprocess.DEVNULL)
        (folder / "part").rename(path)
    return path


def orders(workspace: Workspace, data_format: str, rows: int) -> Table:
    faults = {column: len(range(first, rows, step)) for column, (first, step) in PLANTED.items() if first < rows}
    return Table(generate(workspace, "orders", data_format, rows), rows, faults)


def orders_bad_in_last_row(workspace: Workspace, data_format: str, rows: int) -> Table:
    return Table(generate(workspace, "last_row", data_format, rows), rows, {"amount": 1})
