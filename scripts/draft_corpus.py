"""Draft a contract from each data file that other people wrote, and hold the draft to what it promises.

Usage: draft_corpus.py TROTH ODCS_SCHEMA FOLDER...
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema  # type: ignore[import-untyped]
import yaml  # type: ignore[import-untyped]


def fault(troth: str, schema: object, data: Path, draft: Path) -> str | None:
    commands: list[list[str | Path]] = [
        ["draft", "--data", data, "--output", draft],
        ["lint", draft, "--strict"],
        ["verify", draft, "--strict"],
        ["verify", draft, "--strict", "--data", data],
    ]
    for command in commands:
        run = subprocess.run([troth, *command], capture_output=True, text=True, timeout=60)
        if run.returncode:
            return f"{command[0]} exits {run.returncode}: {run.stdout}{run.stderr}"
    errors = jsonschema.Draft201909Validator(schema).iter_errors(yaml.safe_load(draft.read_text()))
    return "; ".join(f"{error.json_path}: {error.message}" for error in errors) or None


def main(troth: str, schema_path: str, folders: list[str]) -> int:
    schema = json.loads(Path(schema_path).read_text())
    paths = [path for folder in folders for path in sorted(Path(folder).rglob("*"))]
    files = [path for path in paths if path.suffix in (".csv", ".json", ".jsonl", ".parquet")]
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.yaml")
        faults = [f"{data}: {found}" for data in files if (found := fault(troth, schema, data, draft))]
    for found in faults:
        print(found)
    print(f"{len(files) - len(faults)} drafts hold, {len(faults)} do not")
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2], sys.argv[3:]))
