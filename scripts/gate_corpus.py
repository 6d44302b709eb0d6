"""Pass each CSV file of csv-spectrum through the gate, and compare the values that come out with the expected ones.

Usage: gate_corpus.py TROTH FOLDER
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def fault(troth: Path, data: Path, expected: list[dict[str, str]]) -> str | None:
    columns = [{"name": name, "data_type": "string"} for name in expected[0]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "contract.json").write_text(json.dumps({"dataset": "local/main/data", "columns": columns}))
        for accepted in ("good.csv", "good.jsonl"):
            command = [
                str(troth),
                "gate",
                "contract.json",
                f"--data={data}",
                f"--accept={accepted}",
                "--reject=bad.csv",
            ]
            run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
            if run.returncode:
                return f"exit {run.returncode}: {run.stdout.strip()} {run.stderr.strip()}"
        if (folder / "good.csv").read_bytes() != data.read_bytes():
            return "its bytes changed"
        records = [json.loads(line) for line in (folder / "good.jsonl").read_bytes().splitlines()]
    # An empty cell is null to Troth.
    found = [{key: value or "" for key, value in record.items()} for record in records]
    return None if found == expected else f"expected {expected}, got {found}"


def main(troth: Path, folder: Path) -> int:
    files = sorted(folder.glob("csvs/*.csv"))
    faults = [
        f"{data.name}: {found}"
        for data in files
        if (found := fault(troth, data, json.loads((folder / "json" / f"{data.stem}.json").read_text())))
    ]
    print(*faults, f"{len(files) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
