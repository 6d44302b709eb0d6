"""Where `troth draft` finds its data and puts its contracts."""

import pytest
import yaml

CSV = "id,amount\n1,2.5\n2,3.5\n3,4.5\n"


@pytest.fixture
def shop(duckdb):
    duckdb("""ATTACH 'shop.duckdb' AS d; USE d; CREATE SCHEMA old; CREATE TABLE orders AS SELECT 1 AS a;
              CREATE TABLE old.orders AS SELECT 'x' AS b; CREATE VIEW "../up" AS FROM orders""")
    return "shop.duckdb"


def test_standard_input_has_no_server(project):
    document = yaml.safe_load(project.run("draft", "--data", "sales=-", stdin=CSV.encode()).stdout)
    assert "servers" not in document and document["schema"][0]["name"] == "sales"


def test_a_glob_is_named_after_its_folder(project, draft):
    project.write("sales/2024-01.csv", CSV)
    assert draft("sales/*.csv").passing().document["id"] == "sales"


def test_a_folder_is_all_its_files(project, draft):
    project.write("sales/sales.csv", CSV)
    project.write("sales/more/sales_2.csv", CSV)
    assert draft("sales").verify().check(type="row_count")["value"] == 6


def test_output_gets_a_path_from_its_own_folder(project):
    project.write("data/sales.csv", CSV)
    contract = project.write("contracts/sales.yaml", "old")
    run = project.run("draft", "--data", "data/sales.csv", "--output", "contracts/sales.yaml")
    assert (run.status, run.stdout) == (0, "") and "path: ../data/sales.csv" in contract.read_text()
    assert project.run("verify", "contracts").status == 0


@pytest.mark.parametrize("data", ["data/sales.csv", "data", "**/*.csv", "named=data", "absent.csv"])
def test_output_never_replaces_the_data_nor_is_written_on_failure(project, data):
    path = project.write("data/sales.csv", CSV)
    run = project.run("draft", "--data", data, "--output", "data/sales.csv")
    assert (run.status, run.stdout, path.read_text()) == (2, "", CSV)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "pass --data PATH"),
        ("a.csv", "troth draft --data a.csv"),
        ("--data absent.csv", "cannot open absent.csv"),
        ("--data a.csv --data a.csv", "more than once"),
        ("--data a.csv --all", "--all needs --out"),
        ("--data a.csv --out x", "--out goes with --all"),
        ("--data a.csv --format json", "not of `draft`"),
        ("--data a.csv --all --out a.csv/x", "cannot make the folder"),
        ("--data a.csv --data-format duckdb", "a.csv"),
        ("--data rows.csv", "add a header line"),
    ],
)
def test_mistakes_are_named(project, arguments, message):
    project.write("a.csv", CSV)
    project.write("rows.csv", "1,ada@mail.example\n2,emre@mail.example\n")
    run = project.run("draft", *arguments.split())
    assert (run.status, run.stdout) == (2, "") and message in run.stderr


def test_a_table_of_a_database_must_be_chosen(project, draft, shop):
    for extra in ([], ["--dataset", "nothing"]):
        run = project.run("draft", "--data", shop, *extra)
        assert run.status == 2 and "../up, orders, old.orders" in run.stderr
    assert draft(shop, "--dataset", "orders").passing().types() == {"a": "integer"}
    project.write("old.yaml", project.run("draft", "--data", shop, "--dataset", "old.orders").stdout)
    assert project.run("verify", "old.yaml", "--format", "json").check(column="b", type="type")["outcome"] == "passed"


def test_all_of_a_database(project, shop):
    assert project.run("draft", "--data", shop, "--all", "--out", "deep/out").status == 0
    names = sorted(path.name for path in (project.folder / "deep/out").iterdir())
    assert names == ["_._up.odcs.yaml", "old.orders.odcs.yaml", "orders.odcs.yaml"]
    assert project.run("verify", "deep/out", "--strict").status == 0
    assert project.run("lint", "deep/out", "--strict").status == 0


def test_all_of_a_folder(project):
    for name in ("sales.csv", "Sales.tsv", "parts/day=1/a.csv", "README.md", ".hidden.csv"):
        project.write(f"data/{name}", CSV)
    project.write("data/broken.csv", 'a,b\n1,"never closed\n')
    kept = project.write("data/out/parts.odcs.yaml", "mine")
    arguments = ["draft", "--data", "data", "--all", "--out", "data/out"]
    run = project.run(*arguments)
    assert run.status == 2 and run.stderr.startswith("troth: broken: failed: ") and kept.read_text() == "mine"
    assert run.stdout.splitlines() == [
        "Sales: wrote data/out/Sales.odcs.yaml",
        "parts: kept the existing data/out/parts.odcs.yaml",
        "sales: wrote data/out/sales-2.odcs.yaml",
    ]
    kept.unlink()
    (project.folder / "data/broken.csv").unlink()
    assert project.run(*arguments).status == 0 and len(list(kept.parent.iterdir())) == 3
    assert project.run("verify", "data/out", "--format", "json").outcome == "passed"
    project.write("data/sales.csv", "id,amount\nx,\n")
    assert project.run("verify", "data/out", "--format", "json").outcome == "warned"


@pytest.mark.parametrize("value", ["1980-02-0{}", "+47 912 33 44{}", "10.0.0.{}", "123-45-678{}"])
def test_a_first_row_of_data_is_not_taken_for_names(project, value):
    project.write("rows.csv", "".join(f"Oddvar,{value.format(row)}\n" for row in range(1, 5)))
    run = project.run("draft", "--data", "rows.csv")
    assert (run.status, run.stdout) == (2, "") and "add a header line" in run.stderr


def test_dates_may_head_columns_of_numbers(project, draft):
    project.write("pivot.csv", "shop,2024-03-10\nnorth,1\nsouth,2\n")
    assert draft("pivot.csv").passing().types() == {"shop": "string", "2024-03-10": "integer"}
