"""One small contract and its data, which the tests save in many ways."""

import pytest

CONTRACT = """
apiVersion: v3.1.0
kind: DataContract
id: orders
version: 1.0.0
status: active
schema:
  - name: orders
    quality:
      - {metric: rowCount, mustBe: 3}
    properties:
"""

ORDER_COLUMNS = [
    "{name: id, logicalType: integer, required: true, unique: true}",
    "{name: code, logicalType: string, required: true, logicalTypeOptions: {minLength: 4}}",
    "{name: amount, logicalType: number, required: true, logicalTypeOptions: {minimum: 0, maximum: 2000}}",
    "{name: day, logicalType: date}",
]


@pytest.fixture
def contract():
    """Gives a contract for three rows of the given columns, or else of the orders' columns."""
    return lambda *columns: CONTRACT + "".join(f"      - {column}\n" for column in columns or ORDER_COLUMNS)


@pytest.fixture
def verify(project, contract):
    return lambda data, *arguments, **options: project.verify(contract(), data, *arguments, **options)


@pytest.fixture
def verify_location(project, contract):
    def run(location, *arguments, columns=(), **options):
        project.write("contract.yaml", contract(*columns))
        return project.run("verify", "contract.yaml", "--data", location, "--format", "json", *arguments, **options)

    return run
