"""Running the gate, and reading what it wrote with other readers than its own."""

import csv
import json
from decimal import Decimal

import pytest


class Gate:
    def __init__(self, project, duckdb):
        self.project, self.duckdb, self.folder = project, duckdb, project.folder

    def run(self, contract, data, *arguments, accept="good.csv", reject="bad.csv", **options):
        self.project.write("contract.yaml", contract)
        files = [f"--data={data}", f"--accept={accept}", f"--reject={reject}"]
        return self.project.run("gate", "contract.yaml", *files, "--format=json", *arguments, **options)

    def split(self, contract, content, *arguments, ending="csv"):
        """Gates text into its own format, and returns the two files' bytes."""
        self.project.write(f"data.{ending}", content)
        run = self.run(contract, f"data.{ending}", *arguments, accept=f"good.{ending}", reject=f"bad.{ending}")
        assert run.status == 0, run.stdout
        return (self.folder / f"good.{ending}").read_bytes(), (self.folder / f"bad.{ending}").read_bytes()

    def rows(self, name):
        path = self.folder / name
        if path.suffix in (".csv", ".tsv"):
            with path.open(newline="", encoding="utf-8-sig") as file:
                table = csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ",")
                return [{key: cell or None for key, cell in row.items()} for row in table]
        if path.suffix == ".parquet":
            lines = self.duckdb(f"SELECT to_json(t)::VARCHAR FROM '{name}' AS t")
        else:
            lines = path.read_bytes().splitlines()
        return [json.loads(line, parse_float=Decimal) for line in lines]

    def column(self, name, column):
        return [None if row.get(column) is None else str(row[column]) for row in self.rows(name)]

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def gate(project, duckdb):
    return Gate(project, duckdb)
