import re

VERIFY = """\
SELECT 'x';

FAILED    orders.x: said x
    name  x
    rule  x:6  x
   where  x
    data  line 4   x          x
          line 12  " padded"
          row 20   (null)
                   ""
          and 1,000 more rows
    help  x

WARNED    orders.phone: said x
    rule  x:5  x

ERROR     orders: said x
    rule  x:4  x

SKIPPED   orders (2 checks): said x  (city, zip)

contract  x (x x)
 dataset  orders: x, 2,000 rows, 2 blank lines skipped
    note  x
   owner  x
    note  `troth lint` has 1 warning about the contract's wording

ERROR     6 checks: 1 failed, 1 could not run, 1 warned, 2 skipped, 1 passed
"""

LINT = """\
warning[no-owner]: said 値
  --> 値:18:3
18 | 値
   | ^^
   = help: 値

error[unknown-key]: said 値
  --> 値:18:3
18 | 値
   | ^^
   = help: 値

FAILED    1 error and 1 warning in 1 contract
"""


def test_failures_come_first_and_one_line_closes(render):
    assert render("verify", "terminal") == VERIFY


def test_lint_underlines_the_place_even_in_wide_characters(render):
    assert render("lint", "terminal", "値") == LINT


def test_verbose_lists_every_check_by_itself(render):
    report = render("verify", "terminal", verbose=True)
    assert "PASSED    orders.id: said x  (x:1)\n" in report
    assert "SKIPPED   orders.city: said x  (x:2)\nSKIPPED   orders.zip: said x  (x:3)\n" in report


def test_colour_changes_nothing_else(render, job):
    coloured = render(job, "terminal", color=True)
    assert "\x1b[1;31mFAILED\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[0-9;]+m", "", coloured) == render(job, "terminal")


def test_users_text_cannot_steer_the_terminal(render, job, awkward):
    assert render(job, "terminal", awkward).replace("\n", "").isprintable()


def test_users_text_cannot_forge_a_line(render):
    report = render("lint", "terminal", "x\nPASSED    no problems")
    assert not [line for line in report.splitlines() if line.startswith("PASSED")]
    assert r"x\nPASSED" in report
