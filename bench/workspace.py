"""What a run of the benchmark works with: the program, the other tools and a folder for data."""

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent

# Each has a venv of its own, so that no tool holds another back on an old DuckDB. The first package names the tool.
REQUIREMENTS = {
    "duckdb": ["duckdb"],
    "soda": ["soda-core", "soda-duckdb"],
    "datacontract": ["datacontract-cli[csv,parquet]"],
}


@dataclass(frozen=True)
class Workspace:
    troth: Path
    data: Path
    rows: int


@cache
def installed(tool: str) -> Path:
    """The folder of a tool's programs. Installs the tool if need be, and says which version it is."""
    subprocess.run([ROOT / "scripts/venv", tool, *REQUIREMENTS[tool]], check=True)
    programs = ROOT / ".deps/venvs" / tool / "bin"
    packages = {REQUIREMENTS[tool][0].partition("[")[0]: None, "duckdb": None}
    show = (
        "import importlib.metadata as m, sys; print('using', ' on '.join(f'{p} {m.version(p)}' for p in sys.argv[1:]))"
    )
    subprocess.run([programs / "python", "-c", show, *packages], check=True)
    return programs


def duckdb_command(sql: str) -> list[str]:
    """Runs the statements in a process of their own, and prints the first cell of the last one's result."""
    program = "import duckdb, sys; print(duckdb.execute(sys.argv[1]).fetchone()[0])"
    return [str(installed("duckdb") / "python"), "-c", program, f"SET enable_progress_bar = false; {sql}"]
