from junitparser import JUnitXml


def read(text):
    return JUnitXml.fromstring(text.encode())


def endings(report):
    return [type(case.result[0]).__name__ if case.result else "Pass" for suite in report for case in suite]


def test_each_check_is_a_case_and_the_totals_agree_with_the_parser(render):
    report = read(render("verify", "junit"))
    assert endings(report) == ["Pass", "Skipped", "Skipped", "Error", "Pass", "Failure"]
    stated = (report.tests, report.failures, report.errors, report.skipped)
    report.update_statistics()
    assert stated == (report.tests, report.failures, report.errors, report.skipped) == (6, 1, 1, 2)


def test_a_failure_names_its_rows_and_a_warning_is_output(render):
    *_, warning, failure = next(iter(read(render("verify", "junit"))))
    assert warning.system_out.startswith("warning: said x")
    assert (failure.classname, failure.name, failure.result[0].message) == ("orders.x", "x:6", "said x")
    assert "x line 4: x (x)\n" in failure.result[0].text


def test_a_warning_fails_under_strict(render):
    assert endings(read(render("strict", "junit")))[4] == "Failure"


def test_lint_has_a_case_for_each_diagnostic(render):
    assert endings(read(render("lint", "junit"))) == ["Pass", "Failure"]


def test_users_text_leaves_the_document_well_formed(render, job, awkward):
    assert endings(read(render(job, "junit", awkward))) == endings(read(render(job, "junit")))
