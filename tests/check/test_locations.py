"""Finding each dataset's data, and Parquet and DuckDB files."""

import pytest
from support.contracts import odcs, soda

ORDERS = odcs("name: v, required: true", name="orders")
SHOP = ORDERS + "  - name: users\n    properties: [{name: v, unique: true}]\n"
BOTH = [("v", "duplicate", 1), ("v", "missing", 1)]


def verify(project, *arguments):
    return project.run("verify", *arguments, "--format=json")


@pytest.fixture
def shop(project):
    project.write("shop.yaml", SHOP)
    project.write("lake/orders.csv", "n,v\n1,\n")
    project.write("lake/users.csv", "v\n1\n1\n")
    return project


@pytest.mark.parametrize(
    "paths",
    [["lake"], ["lake/{model}.csv"], ["lake/users.csv", "lake/orders.csv"], ["users=lake/users.csv", "orders=lake/o*"]],
)
def test_each_dataset_finds_its_data(shop, paths):
    assert verify(shop, "shop.yaml", *(f"--data={path}" for path in paths)).findings == BOTH


def test_a_servers_path_is_relative_to_the_contract(shop):
    servers = (
        "servers: [{server: a, type: local, format: csv, path: '../lake/{model}.csv'}, {server: b, type: postgres}]"
    )
    shop.write("contracts/shop.yaml", SHOP + servers)
    assert verify(shop, "contracts").findings == BOTH
    for server, cause in [("b", "postgres"), ("c", "it has a, b")]:
        run = verify(shop, "contracts", "--server", server)
        assert run.status == 2
        assert cause in run.stderr


def test_a_dataset_without_data_is_an_error_unless_left_out(shop):
    run = verify(shop, "shop.yaml", "--data=lake/orders.csv")
    assert (run.status, run.findings) == (2, [("v", "missing", 1), (None, "readable", None)])
    assert "--data users=PATH" in run.stderr
    assert verify(shop, "shop.yaml", "--data=lake/orders.csv", "--dataset=orders").status == 1


@pytest.mark.parametrize("flag", ["--dataset=user", "--data=user=lake/users.csv"])
def test_a_mistyped_dataset_name_is_refused(shop, flag):
    run = verify(shop, "shop.yaml", "--data=lake", flag)
    assert run.status == 2
    assert 'did you mean "users"' in run.stderr


def test_two_contracts_share_standard_input(project):
    project.write("a.yaml", ORDERS)
    project.write("b.yaml", soda("name: v, checks: [duplicate: {}]"))
    run = project.run("verify", "a.yaml", "b.yaml", "--data=-", "--format=json", stdin=b"n,v\n1,\n2,x\n3,x\n")
    assert run.findings == BOTH


def test_partitions_of_parquet_are_columns_and_rows_know_their_file(project, duckdb):
    duckdb(
        "COPY (SELECT i // 3 AS part, DATE '2024-01-01' AS day, if(i = 7, 1, i) AS v FROM range(9) t(i))"
        " TO 'orders' (FORMAT parquet, PARTITION_BY (day, part))"
    )
    contract = odcs(
        "name: v, unique: true",
        "name: day, logicalType: date",
        "name: part, logicalType: integer, logicalTypeOptions: {maximum: 1}",
    )
    project.write("contract.yaml", contract)
    run = verify(project, "contract.yaml", "--data=orders")
    assert run.findings == [("part", "maximum", 3), ("v", "duplicate", 1)]
    (sample,) = run.check(type="duplicate")["samples"]
    assert ("part=2" in sample["file"], sample["row"], "part=0" in sample["note"]) == (True, 2, True)


def test_every_parquet_file_is_held_to_the_contract(project, duckdb):
    duckdb("COPY (SELECT 'a' AS v, 1 AS w) TO 'a[1].parquet'; COPY (SELECT 1 AS v) TO 'a1.parquet'")
    project.write("contract.yaml", odcs("name: v, logicalType: string", "name: w, required: true"))
    assert verify(project, "contract.yaml", "--data=a[1].parquet").outcome == "passed"
    run = verify(project, "contract.yaml", "--data=*.parquet")
    assert run.findings == [("v", "type", None), ("w", "present", None)]
    assert all("a1.parquet" in check["message"] for check in run.checks(outcome="failed"))


@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_a_damaged_parquet_file_is_an_error(project, duckdb, damage):
    duckdb("COPY (SELECT md5(i::TEXT) AS v FROM range(9999) t(i)) TO 'orders.parquet'")
    whole = (project.folder / "orders.parquet").read_bytes()
    damaged = whole[:-20] if damage == "cut short" else whole[:4] + b"\xff" * 500 + whole[504:]
    run = project.verify(odcs("name: v, unique: true"), damaged, name="orders.parquet")
    assert (run.status, run.findings) == (2, [(None, "readable", None)])


def test_a_database_gives_the_table_of_the_named_schema(project, duckdb):
    duckdb(
        "ATTACH 'shop.duckdb'; USE shop; CREATE SCHEMA sales; CREATE TABLE orders AS SELECT 1 AS v;"
        "CREATE VIEW sales.orders AS SELECT NULL AS v; CREATE TABLE sales.limits AS SELECT 5 AS most"
    )
    before = (project.folder / "shop.duckdb").read_bytes()
    check = "metric: {query: SELECT most FROM limits, threshold: {must_be: 5}}"
    project.write("main.yaml", ORDERS)
    project.write(
        "sales.yaml", soda("name: v, checks: [missing: {}]", checks=check, name="orders").replace("main", "sales")
    )
    project.write("typo.yaml", ORDERS.replace("orders", "order"))
    assert verify(project, "main.yaml", "--data=shop.duckdb").outcome == "passed"
    assert verify(project, "sales.yaml", "--data=shop.duckdb").findings == [("v", "missing", 1)]
    assert 'did you mean "orders"' in verify(project, "typo.yaml", "--data=shop.duckdb").stderr
    assert (project.folder / "shop.duckdb").read_bytes() == before


@pytest.mark.parametrize("name", ["orders.jsonl", "orders_2.csv", "Orders (1).csv", "orders-2024/part.csv"])
def test_one_of_several_files_named_after_a_dataset_never_stands_for_all(shop, name):
    shop.write("lake/orders_archive.csv", "v\n1\n")
    assert verify(shop, "shop.yaml", "--data=lake").findings == BOTH
    shop.write(f"lake/{name}", "v\n1\n")
    run = verify(shop, "shop.yaml", "--data=lake")
    assert run.status == 2
    assert f"lake/{name.split('/')[0]}" in run.stderr


def test_a_numbered_name_may_be_another_datasets(shop):
    shop.write("second.yaml", odcs("name: v", name="orders_2"))
    shop.write("lake/orders_2.csv", "v\n1\n")
    assert verify(shop, "shop.yaml", "second.yaml", "--data=lake").findings == BOTH
