"""Drafting, and holding every draft to what all of them promise."""

import csv
import io
import json

import pytest
import yaml


class Draft:
    """A draft that lints clean, saved as draft.yaml."""

    def __init__(self, project, data, *options):
        self.project, self.data, self.options = project, data, options
        run = project.run("draft", "--data", data, *options)
        assert (run.status, run.stderr) == (0, "")
        self.text = run.stdout
        project.write("draft.yaml", self.text.encode())
        assert project.run("lint", "draft.yaml", "--format", "json").report["diagnostics"] == []
        self.document = yaml.safe_load(self.text)
        self.columns = properties_of(self.document["schema"][0])

    def verify(self, *arguments):
        return self.project.run("verify", "draft.yaml", "--format", "json", *self.options, *arguments)

    def passing(self):
        for run in (self.verify(), self.verify("--data", self.data)):
            assert (run.outcome, run.findings) == ("passed", []), self.text
        return self

    def types(self):
        return {name: column.get("logicalType") for name, column in self.columns.items()}

    def having(self, key):
        return [name for name, column in self.columns.items() if key in column]

    def options_of(self, name):
        return self.columns[name].get("logicalTypeOptions", {})

    def value_lists(self):
        rules = [(name, rule) for name, column in self.columns.items() for rule in column.get("quality", [])]
        return {
            name: sorted(values) for name, rule in rules if (values := rule.get("arguments", {}).get("validValues"))
        }


def properties_of(holder, prefix=""):
    """Every place at any depth, by its path."""
    places = {f"{prefix}{'.' if prefix else ''}{part['name']}": part for part in holder.get("properties", [])}
    if "items" in holder:
        places[f"{prefix}[]"] = holder["items"]
    return places | {path: part for at, place in places.items() for path, part in properties_of(place, at).items()}


@pytest.fixture
def save(project):
    """Writes rows, which are dictionaries, as CSV or JSON Lines."""

    def write(name, rows):
        text = io.StringIO()
        if name.endswith(".csv"):
            csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
        else:
            text.writelines(json.dumps(row) + "\n" for row in rows)
        project.write(name, text.getvalue().encode())
        return name

    return write


@pytest.fixture
def draft(project):
    return lambda data, *options: Draft(project, data, *options)


@pytest.fixture
def draft_columns(draft, save):
    """Drafts from lists of values, and checks that the draft passes on them."""

    def run(columns, *options, name="data.csv"):
        rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
        return draft(save(name, rows), *options).passing()

    return run
