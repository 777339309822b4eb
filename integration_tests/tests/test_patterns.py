"""The spend outside dbt, by asset and pattern. Ten busy minutes cost 10.00."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal as D

import pytest

from harness import REPOSITORY
from harness.command import run_command
from harness.history import default_comment
from harness.release import SECOND_RELEASE, released_package
from harness.rows import index, pick, totals
from harness.runs import Runs
from histories.tools import FORMATS, PRIVATE, UUID, WORKBOOK, hex_project, metabase

pytestmark = pytest.mark.engines("duckdb")
FIRST, CLOCK, DAY = datetime(2026, 1, 1), datetime(2026, 2, 20, 12), timedelta(days=1)
SPIKE, CROWDED = date(2026, 2, 17), date(2026, 1, 15)
SALES, WALL, BOARD = (f"metabase:dashboard:{number}" for number in (1, 12, 3))
PRICES = [{"unit": "credit", "price": 10}]


def exposure(name, owner="A Person", **fields):
    return {"name": name, "type": "dashboard", "owner": {"name": owner}} | fields


def team(name, **meta):
    return {"meta": {"team": name} | meta}


EXPOSURES = [
    exposure("sales", "Sales", label="Sales <today>", url="https://mb.example/dashboard/1-x?id=12"),
    exposure("board", config=team("board", asset_id=3)),
    exposure("notebook", url=f"https://app.hex.tech/co/hex/{UUID.upper()}/draft/logic"),
    # The same project, with its id in base 62.
    exposure("published", url="https://app.hex.tech/co/app/Pay-0LZgy4NHEFyNYmN8uMjWnw/latest"),
    exposure("book", url=f"https://s.example/workbook/Pay-{WORKBOOK}", config=team("people")),
    exposure("in_looker", "sales", url="https://looker.example/dashboards/12"),
    exposure("in_redash", "sales", url="https://redash.example/dashboard/12-kpis"),
    exposure("in_superset", "sales", url="https://bi.example/superset/dashboard/12/"),
]
FILES = {
    "models/orders.sql": "{{ config(meta={'team': 'sales'}) }} select 1 as id",
    "models/exposures.yml": {"exposures": EXPOSURES},
}
RULES = [
    {"name": "for the chair", "match": {"asset_id": "3"}, "set": {"team": "chair"}},
    {"name": "bi", "match": {"user_name": "METABASE"}, "set": {"team": "bi"}},
]


def history():
    runs = Runs()

    def ask(start, minutes, text, shape, user="METABASE"):
        return runs.query(start, minutes, text=text, shape=shape, user=user)

    for day in (FIRST + number * DAY for number in range(50)):
        start = ask(day.replace(hour=8), 10, metabase(1), "total")
        start = ask(start, 600 if day.date() == SPIKE else 5, metabase(12), "map")
        start = ask(start, 2, metabase(12), "count")
        start = ask(start, 3, metabase(3), "total")
        start = ask(start, 1, metabase(card=3), "total")
        start = ask(start, 4, hex_project(UUID), "cell", "HEX")
        start = ask(start, 6, default_comment("model.shop.orders"), "built", "DBT")
        if day.date() == CROWDED:
            for number in range(600):
                start = ask(start, 0.01, "select 1", f"once {number}", "ANALYST")
            for sent in FORMATS.values():
                start = runs.query(start, 0.01, text=sent.text, tags=sent.tags, user=sent.user)
            ask(day.replace(hour=23, minute=50), 30, "select 2", "overnight", "ANALYST")
    return runs


@pytest.fixture(scope="module")
def project(engine, new_project):
    runs = history()
    engine.load(runs.queries, runs.hours())
    project = new_project(FILES, prices=PRICES, rules=RULES, closed_through="2026-01")
    project.attribute(CLOCK)
    return project


def on_day(project, day):
    return [row for row in project.mart("patterns") if row["usage_date"] == day]


def test_a_day_has_each_assets_patterns_with_their_owner_and_name(project):
    rows = index(on_day(project, date(2026, 2, 2)), ("asset_id", "pattern_id"))
    assert {key: pick(row, "team", "asset_name", "cost") for key, row in rows.items()} == {
        # An exposure outranks a rule, unless the rule names the asset. A person is no team.
        (SALES, "total"): ("sales", "Sales <today>", 10),
        (BOARD, "total"): ("chair", "board", 3),
        ("metabase:question:3", "total"): ("bi", None, 1),
        (WALL, "map"): ("bi", None, 5),
        (WALL, "count"): ("bi", None, 2),
        (f"hex:project:{UUID}", "cell"): (None, "notebook", 4),
    }
    queries = index(project.mart("queries"), "query_id")
    for key, row in rows.items():
        assert pick(queries[row["example_query_id"]], "asset_id", "pattern_id") == key
    assert queries[rows[SALES, "total"]["example_query_id"]]["owner_source"] == "exposure"


def test_patterns_that_ran_once_are_one_row(project):
    rows = [row for row in on_day(project, CROWDED) if row["tool"] is None]
    found = {row["pattern_id"]: (row["query_count"], round(row["cost"], 2)) for row in rows}
    strangers = [s for s in FORMATS.values() if not s.sender or s.columns]
    count = 600 + len(strangers)
    assert found == {None: (count, D(count) / 100), "overnight": (1, 10)}
    next_day = index(on_day(project, CROWDED + DAY), ("asset_id", "pattern_id"))
    assert pick(next_day[None, "overnight"], "query_count", "cost") == (0, 20)


@pytest.mark.parametrize("column", ["cost", "query_count"])
def test_it_adds_up_to_the_other_queries(project, column):
    others = [row for row in project.mart("daily_costs") if row["category"] == "other_query"]
    key = "usage_date", "team", "tool"
    assert totals(project.mart("patterns"), key, column) == totals(others, key, column)


def test_an_exposure_has_what_its_queries_cost(project):
    rows = index(project.mart("exposure_costs"), "exposure_name")
    assert {name: pick(row, "team", "monthly_query_cost") for name, row in rows.items()} == {
        "sales": ("sales", 300),
        "board": ("board", 90),
        "notebook": (None, 120),
        "published": (None, 120),
        "book": ("people", 0),
        "in_looker": ("sales", None),
        "in_redash": ("sales", None),
        "in_superset": ("sales", None),
    }


def test_an_anomaly_and_a_change_name_the_asset_and_the_pattern(project):
    anomaly = index(project.mart("anomalies"), "usage_date")[SPIKE]
    assert pick(anomaly, "tool", "asset_id", "pattern_id") == ("metabase", WALL, "map")
    moved = [row for row in project.mart("cost_changes") if row["category"] == "other_query"]
    assert [(*pick(row, "asset_id", "pattern_id"), round(row["amount"])) for row in moved] == [
        (WALL, "map", 595)
    ]


def test_an_alert_and_explain_name_the_asset(project):
    alerts = run_command(project, "alerts", "--since", SPIKE, clock=CLOCK).stdout
    assert f"The largest change is {WALL} (bi)." in alerts
    explained = run_command(project, "explain", "exposure.shop.sales", clock=CLOCK).stdout
    assert "A month of its own queries 300.00 USD" in " ".join(explained.split())


def test_no_table_export_or_page_has_text_or_a_person(engine, project, tmp_path):
    schema = f"{project.schema}_cost_attribution"
    tables = engine.rows(f"from information_schema.tables where table_schema = '{schema}'")
    found = {row["table_name"]: str(project.table(row["table_name"])) for row in tables}
    for name, *arguments in [
        ("report", "--days", "60"),
        ("export", "focus", "--month", "2026-01"),
        ("export", "owed", "--month", "2026-01"),
    ]:
        path = tmp_path / f"{name}{arguments[0]}.{'html' if name == 'report' else 'csv'}"
        result = run_command(project, name, *arguments, "--output", path, clock=CLOCK)
        assert result.exit_code == 0, result.stderr
        found[path.name] = path.read_text()
    assert WALL in found["cost_attribution__patterns"]
    planted = [text.lower() for text in (*PRIVATE, "A Person")]
    assert [
        (n, text) for n, held in found.items() for text in planted if text in held.lower()
    ] == []


def adjustments(project):
    rows = [row for row in project.mart("statements") if row["reason"]]
    return {team: cost for team, cost in totals(rows, "team", "direct_cost").items() if cost}


@pytest.fixture(scope="module")
def next_night(engine, project):
    runs = history()
    # The board's query is the fourth of the first day, and took one minute less.
    runs.queries[3] = replace(runs.queries[3], execution_ms=120_000, work=D("0.2"))
    hours = runs.hours()
    hours[0] = replace(hours[0], quantity=hours[0].quantity - D("0.1"))
    for day in CLOCK, CLOCK + DAY:
        runs.query(day - timedelta(hours=6), 10, text=metabase(1), user="METABASE")
    engine.load(runs.queries, hours + runs.hours()[-2:])
    project.write({"models/exposures.yml": {"exposures": EXPOSURES[1:]}})
    project.marts = ["statements", "patterns"]
    project.attribute(CLOCK + DAY)
    return project


def test_a_late_correction_goes_to_the_team_of_its_own_dashboard(next_night):
    assert adjustments(next_night) == {"chair": -1}


def test_a_deleted_exposure_keeps_the_days_until_then(next_night):
    days = CLOCK.date(), CLOCK.date() + DAY
    assert [totals(on_day(next_night, day), "team") for day in days] == [{"sales": 10}, {"bi": 10}]


@pytest.mark.slow
def test_the_upgrade_finds_assets_and_moves_nothing_in_a_closed_month(
    engine, new_project, tmp_path
):
    runs = history()
    engine.load(runs.queries, runs.hours())
    project = new_project(FILES, prices=PRICES, rules=RULES[1:], closed_through="2026-01")
    project.package, project.marts = released_package(tmp_path, SECOND_RELEASE), ["statements"]
    project.attribute(CLOCK)
    closed = [row for row in project.mart("statements") if row["status"] == "closed"]

    project.package, project.marts = REPOSITORY, ["statements", "patterns"]
    for flags in [], ["--full-refresh"]:
        project.attribute(CLOCK + DAY, *flags)
        assert adjustments(project) == {}
    now = [row for row in project.mart("statements") if row["status"] == "closed"]
    assert totals(now, "team", "total_cost") == totals(closed, "team", "total_cost")
    assert totals(on_day(project, FIRST.date()), "asset_id")[SALES] == 10
