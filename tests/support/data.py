"""The same rows in every form that Troth reads."""

import csv
import io
import json
from decimal import Decimal


def to_json(value):
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{to_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(to_json, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def to_sql(value):
    if value is None:
        return "NULL"
    if isinstance(value, dict | list):
        return to_sql(to_json(value)) + "::JSON"
    return "'" + str(value).replace("'", "''") + "'"


def as_csv(names, rows):
    text = io.StringIO()
    cells = [[to_json(cell) if isinstance(cell, dict | list | bool) else cell for cell in row] for row in rows]
    csv.writer(text, lineterminator="\n").writerows([names, *cells])
    return text.getvalue().encode()


class Data:
    """Saves rows in one form and verifies them."""

    def __init__(self, project, duckdb, form):
        self.project, self.duckdb = project, duckdb
        self.ending, *self.flags = form.split()
        self.typed = self.ending in ("parquet", "duckdb")

    def save(self, types, rows, dataset="data"):
        """`types` gives each column's type in SQL, which only the typed forms keep."""
        name = f"{dataset}.{self.ending}"
        (self.project.folder / name).unlink(missing_ok=True)
        if self.ending == "csv":
            self.project.write(name, as_csv(list(types), rows))
        elif self.ending == "jsonl":
            self.project.write(name, "".join(to_json(dict(zip(types, r, strict=True))) + "\n" for r in rows).encode())
        else:
            columns = ", ".join('"' + column.replace('"', '""') + f'" {kind}' for column, kind in types.items())
            inserts = "".join(f"INSERT INTO {dataset} VALUES ({', '.join(map(to_sql, row))});" for row in rows)
            opening = f"ATTACH '{name}' AS stored; USE stored;" if self.ending == "duckdb" else ""
            closing = f"COPY {dataset} TO '{name}'" if self.ending == "parquet" else ""
            self.duckdb(f"{opening} CREATE TABLE {dataset} ({columns}); {inserts} {closing}")
        return name

    def verify(self, contract, types, rows, *arguments):
        self.project.write("contract.yaml", contract)
        name = self.save(types, rows)
        return self.project.run("verify", "contract.yaml", "--data", name, "--format", "json", *self.flags, *arguments)

    def verify_column(self, contract, kind, values, *arguments):
        """One column, `v`, beside a row number that keeps a null from being a blank line."""
        return self.verify(contract, {"n": "INTEGER", "v": kind}, list(enumerate(values)), *arguments)
