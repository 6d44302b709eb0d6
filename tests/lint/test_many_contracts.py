"""Folders of contracts, and what shows only when they are read together."""

import time


def contract(dataset, owner, column="{name: id}"):
    return f"dataset: {dataset}\ncheck_attributes: {{owner: {owner}}}\ncolumns: [{column}]\n"


def lint(project, *paths):
    found = project.run("lint", *paths, "--format", "json").report["diagnostics"]
    return [(d["file"], d["code"]) for d in found], found


def test_two_owners_of_one_dataset_are_named_across_formats(project):
    project.write("all/a.yaml", contract("db/shop/orders", "sales"))
    project.write("all/b.yaml", contract("db/archive/orders", "records"))
    project.write("all/c.yaml", contract("db/shop/orders", "Sales"))
    project.write("all/d.yaml", "subject: orders-value\nowner: finance\nsemantics: {ID: {type: int}}\n")
    places, [found] = lint(project, "all")
    assert places == [("all/d.yaml", "rival-owners")]
    assert all(words in found["message"] for words in ("finance", "sales", "all/a.yaml", 'column "ID"'))


def test_a_reference_is_settled_by_another_contract(project):
    reference = "{name: c, checks: [invalid: {valid_reference_data: {dataset: db/customers, column: id}}]}"
    project.write("orders.yaml", contract("db/orders", "sales", reference))
    project.write("customers.yaml", contract("db/customers", "crm"))
    assert lint(project, "orders.yaml")[0] == [("orders.yaml", "dangling-reference")]
    assert lint(project, "orders.yaml", "customers.yaml")[0] == []


def test_a_folder_passes_over_other_files_but_not_a_broken_contract(project):
    project.write("all/good.yml", contract("db/orders", "sales"))
    project.write("all/deep/broken.yaml", "dataset: db/t\ncolumns: [\n")
    project.write("all/deep/wide.yaml", contract("db/t", "sales").encode("utf-16"))
    project.write("all/.hidden/old.yaml", "checks for orders: []\n")
    project.write("all/dbt.yml", "version: 2\nmodels: [{name: orders}]\n")
    project.write("all/chart.yaml", "name: {{ .Release.Name }}\n")
    project.write("all/rows.json", '{"id": 1}\n{"id": 2}\n')
    assert lint(project, "all")[0] == [("all/deep/broken.yaml", "syntax"), ("all/deep/wide.yaml", "encoding")]


def test_nothing_to_read_is_an_error(project):
    project.write("all/notes.yaml", "a: 1\n")
    project.write("empty.yaml", "")
    assert lint(project, "all", "empty.yaml", "gone.yaml")[0] == [
        ("all", "no-contracts"),
        ("empty.yaml", "empty-file"),
        ("gone.yaml", "unreadable-file"),
    ]


def test_cost_grows_in_step_with_the_columns(project):
    def seconds(count):
        column = "{name: c%d, checks: [missing: ~, missing: {qualifier: q}, invalid: {valid_min: 0, valid_max: 9}]}"
        project.write("wide.yaml", contract("db/t", "sales", ", ".join(column % n for n in range(count))))
        start = time.monotonic()
        assert lint(project, "wide.yaml")[0] == []
        return time.monotonic() - start

    assert min(seconds(20_000) for _ in range(2)) < 30 * seconds(2_000)
