"""A rule must mean the same in every form of data."""

import pytest
from support.data import Data


@pytest.fixture(params=["csv", "jsonl", "parquet", "duckdb", "csv --plain-sql"])
def data(request, project, duckdb):
    return Data(project, duckdb, request.param)


@pytest.fixture(params=["csv", "jsonl"])
def text_data(request, project, duckdb):
    return Data(project, duckdb, request.param)


@pytest.fixture
def parquet(project, duckdb):
    return Data(project, duckdb, "parquet")
