"""What a draft proposes beyond types, and that it holds for data that it has not seen."""

import random
import re

import pytest

from tests.monitor import samples


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "key", "lists", "personal"),
    [
        (
            "customers.csv",
            ["CustomerID"],
            ["plan"],
            ["Name", "contact", "Phone", "zip", "gender", "date_of_birth"],
        ),
        ("readings.csv", [], [], []),
        ("events.jsonl", ["event_id"], ["type", "client.os"], ["user.name", "client.ip"]),
        ("tickets.csv", ["ticket_no"], ["priority", "status"], []),
    ],
)
def test_a_draft_from_one_half_passes_on_the_other(draft, save, seed, name, key, lists, personal):
    generator = random.Random(seed)
    rows = [getattr(samples, name.split(".")[0])(generator, row) for row in range(1000)]
    made = draft(save(name, rows[:500])).passing()
    assert made.verify("--data", save(f"later/{name}", rows[500:])).findings == []
    assert (made.having("primaryKey"), list(made.value_lists()), made.having("classification")) == (
        key,
        lists,
        personal,
    )
    assert not re.search("|".join([*samples.FIRST_NAMES, *samples.LAST_NAMES, r"@|\+47|19\d\d-|male"]), made.text)


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_the_benchmark_table(draft, duckdb, root, ending):
    changes = {
        "orders": "* FROM first",
        "later": "* FROM second",
        "renamed": "* RENAME (amount AS total) FROM second",
        "francs": "* REPLACE (if(second(created_at) = 0 AND minute(created_at) = 0 AND hour(created_at) = 2, "
        "'CHF', currency) AS currency) FROM second",
    }
    duckdb(
        f"SET VARIABLE rows = 10000; {(root / 'bench/orders.sql').read_text()}"
        "CREATE TABLE first AS FROM orders LIMIT 5000; CREATE TABLE second AS FROM orders OFFSET 5000;"
        + "".join(f"COPY (SELECT {query}) TO '{name}.{ending}';" for name, query in changes.items())
    )
    made = draft(f"orders.{ending}").passing()
    assert made.verify("--data", f"later.{ending}").outcome == "passed"
    assert made.verify("--data", f"renamed.{ending}").findings == [("amount", "present", None)]
    assert made.verify("--data", f"francs.{ending}").findings == [("currency", "values", 1)]
    assert list(made.value_lists()) == ["status", "currency"] and made.having("primaryKey") == ["order_id"]
    assert [made.options_of(name) for name in ("order_id", "country")] == [{"format": "uuid"}, {"format": "country"}]
    assert "ZZZ  # only 1 of 5,000 values" in made.text and "Negative in only 1 of 5,000" in made.text
    assert "maximum" not in made.text
    assert made.project.run("draft", "--data", made.data, "--threads", "1").stdout == made.text


def test_rules_that_nearly_hold_get_a_tolerance(draft_columns, save):
    ids = [*range(999), 0]
    emails = [None, "not an address", *(f"u{row}@mail.example" for row in range(998))]
    made = draft_columns({"id": ids, "email": emails})
    assert made.having("primaryKey") == [] and made.having("required") == ["id"]
    worse = [{"id": row // 2, "email": ["junk", None][row % 2]} for row in range(1000)]
    found = made.verify("--data", save("worse.csv", worse)).findings
    assert [finding[:2] for finding in found] == [("email", "missing"), ("email", "pattern"), ("id", "duplicate")]


@pytest.mark.parametrize(
    ("name", "values", "listed"),
    [
        ("status", ["open", "shut"] * 20, True),
        ("status", ["ok"] * 980 + ["failed"] * 20, True),
        ("status", ["open", "shut"] * 5, False),
        ("status", ["open"] * 100, False),
        ("status", ["a"] * 60 + ["b"] * 20 + ["c"] * 6 + ["d", "d", "e"], False),
        ("currency", ["USD"] * 100, True),
        ("store_id", ["north", "south"] * 50, False),
        ("x", ["Ada Okafor", "Emre Tanaka"] * 50, False),
        ("x", ["v1", "v2"] * 50, False),
        ("x", ["Oddvar", "Thandiwe", "Øystein"] * 50, False),
        ("x", ["太郎", "花子"] * 50, False),
        ("x", ["anna", "oddvar"] * 50, False),
        ("x", ["SMITH", "OKAFOR"] * 50, False),
        ("role", ["Anna", "Peter", "Oddvar"] * 50, False),
        ("x", ["Low", "High", "Extreme"] * 50, True),
        ("x", ["dine_in", "takeaway"] * 50, True),
        ("species", ["Adelie", "Gentoo"] * 50, True),
        ("x", ["jan", "feb", "mar"] * 50, False),
        ("phase", ["Q1", "Q2"] * 50, False),
    ],
)
def test_values_are_listed_only_when_the_set_is_closed(draft_columns, name, values, listed):
    assert draft_columns({name: values}).value_lists() == ({name: sorted(set(values))} if listed else {})


def test_bounds_follow_from_what_a_column_is(draft_columns):
    made = draft_columns({name: [row + 0.5 for row in range(20)] for name in ("price", "balance", "latitude", "other")})
    bounds = [made.options_of(name) for name in made.columns]
    assert bounds == [{"minimum": 0}, {}, {"minimum": -90, "maximum": 90}, {}]


def test_another_tables_key_is_not_taken_for_ours(draft_columns):
    made = draft_columns({"customer_id": range(200), "order_id": range(200)}, name="orders.csv")
    assert made.having("primaryKey") == ["order_id"] and made.having("unique") == []


def test_freshness_is_enforced_only_on_current_data(draft_columns):
    times = [f"2024-03-10 0{hour}:00:00" for hour in range(9)]
    columns = {"born_on": ["2024-03-10"] * 9, "expires_at": times, "created_at": times}
    current = draft_columns(columns, "--now", "2024-03-10T12:00:00Z")
    level = {"property": "freshness", "element": "data.created_at", "value": 1, "unit": "d"}
    assert current.document["slaProperties"] == [level]
    assert current.verify("--now", "2024-03-12T12:00:00Z").check(type="freshness")["outcome"] == "failed"
    for now in ("2025-01-01", "2024-01-01"):
        other = draft_columns(columns, "--now", now)
        assert "slaProperties" not in other.document and "#     element: data.created_at" in other.text


def test_a_list_that_is_withheld_is_counted(draft_columns):
    assert "Only 2 distinct values, not listed" in draft_columns({"x": ["Oddvar", "Thandiwe"] * 50}).text


def test_people_as_keys_make_a_map(draft_columns):
    made = draft_columns({"scores": [{"Anna": 1, "Oddvar": 2}] * 5}, name="data.jsonl")
    assert made.types() == {"scores": "object"} and "Oddvar" not in made.text


def test_a_leading_code_is_the_key_of_a_small_table(draft_columns):
    codes, names = list("ABCDEF"), list("uvwxyz")
    assert draft_columns({"code": codes, "label": names}).having("primaryKey") == ["code"]
    assert draft_columns({"label": names, "code": codes}).having("primaryKey") == []


def test_names_in_other_languages(draft_columns):
    columns = {
        "Kundennummer": range(40),
        "apellido": ["okafor", "berg"] * 20,
        "Lieferadresse": ["ring", "markt"] * 20,
        "Geburtsdatum": ["1980-01-02"] * 40,
        "Rechnungsbetrag": range(40),
        "Zahlart": ["Karte", "Rechnung"] * 20,
        "geändert_am": ["2024-03-10 08:00:00"] * 40,
    }
    made = draft_columns(columns, "--now", "2024-03-10T12:00:00Z")
    assert made.having("primaryKey") == ["Kundennummer"]
    assert made.having("classification") == ["apellido", "Lieferadresse", "Geburtsdatum"]
    assert made.value_lists() == {"Zahlart": ["Karte", "Rechnung"]}
    assert (made.types()["Rechnungsbetrag"], made.options_of("Rechnungsbetrag")) == ("number", {"minimum": 0})
    assert "geändert_am" in made.document["slaProperties"][0]["element"]
