"""Lint contracts that other people wrote, and expect errors only in those that are really wrong.

Usage: lint_corpus.py TROTH FOLDER...
"""

import json
import subprocess
import sys
from pathlib import Path

# By file name, with what is wrong in each.
REALLY_WRONG = {
    "mohamed-boughattas_renewable-energy-pipeline__raw_monthly_emissions.yml": 'valid_min is "2000-01", not a number',
}


def fault(troth: str, contract: Path) -> str | None:
    run = subprocess.run([troth, "lint", contract, "--format", "json"], capture_output=True, text=True, timeout=60)
    if run.returncode not in (0, 1):
        return f"exit {run.returncode}: {run.stderr.strip()}"
    errors = [found for found in json.loads(run.stdout)["diagnostics"] if found["severity"] == "error"]
    if contract.name in REALLY_WRONG:
        return None if errors else f"no error, although {REALLY_WRONG[contract.name]}"
    return "; ".join(f"line {error['line']}: {error['message']}" for error in errors) or None


def main(troth: str, folders: list[str]) -> int:
    contracts = [path for folder in folders for path in sorted(Path(folder).glob("*.y*ml"))]
    faults = [f"{contract.name}: {found}" for contract in contracts if (found := fault(troth, contract))]
    print(*faults, f"{len(contracts) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults or not contracts else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
