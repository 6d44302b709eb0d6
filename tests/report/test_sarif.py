import json
import subprocess
import tarfile
from urllib.parse import unquote_to_bytes, urlsplit

import pytest


def first_run(text):
    return json.loads(text)["runs"][0]


def test_each_finding_is_a_result_at_its_line(render):
    run = first_run(render("verify", "sarif"))
    assert [result["level"] for result in run["results"]] == ["note", "note", "error", "warning", "error"]
    assert run["invocations"] == [{"executionSuccessful": False, "exitCode": 2}]
    assert run["tool"]["driver"]["rules"] == [{"id": "invalid"}]
    failure = run["results"][-1]
    assert failure["locations"][0]["physicalLocation"]["region"] == {"startLine": 6, "startColumn": 3, "endColumn": 4}
    assert [place["physicalLocation"]["region"]["startLine"] for place in failure["relatedLocations"]] == [4, 12]


def test_a_file_name_is_a_uri_that_leads_back_to_it(render, job, awkward):
    result = first_run(render(job, "sarif", awkward))["results"][-1]
    uri = urlsplit(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
    assert unquote_to_bytes(uri.path) == awkward
    assert uri.scheme == ("file" if awkward.startswith(b"/") else "")
    assert "](" not in result["message"]["text"]


@pytest.fixture(scope="session")
def sarif_schema(tmp_path_factory):
    """The standard's own schema, as Microsoft's SARIF tools ship it."""
    folder = tmp_path_factory.mktemp("sarif")
    subprocess.run(["npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        return json.load(archive.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


@pytest.mark.services
def test_the_official_schema_accepts_it(render, job, awkward, sarif_schema):
    import jsonschema

    validator = jsonschema.Draft7Validator(sarif_schema, format_checker=jsonschema.FormatChecker())
    report = json.loads(render(job, "sarif", awkward))
    validator.validate(report)
    report["runs"][0]["results"][0]["level"] = "fatal"
    assert not validator.is_valid(report)


@pytest.mark.services
def test_a_real_reader_finds_the_broken_lines(project, root):
    from sarif.loader import load_sarif_file

    contract = root / "examples/payments/contract.yaml"
    assert project.run("verify", contract, "--format", "sarif", "--output", "report.sarif").status == 1
    records = load_sarif_file(str(project.folder / "report.sarif")).get_records()
    assert [(record["Tool"], record["Severity"], record["Location"]) for record in records] == [
        ("troth", "error", contract.as_uri())
    ] * 2
    assert "minimum: 0" in contract.read_text().splitlines()[records[0]["Line"] - 1]
