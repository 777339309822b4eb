"""A tagged project through the real adapter, and its statements through the attribution models.

The statements are those that dbt sent. Their times and the bill are simulated.
"""

from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from cost_attribution.report.marts import Request, read_marts
from cost_attribution.report.page import render_page
from harness.command import inside
from harness.history import Hour, Query, replay
from harness.rows import index, pick, query_or_remainder, totals

pytestmark = pytest.mark.engines("duckdb")

MONDAY, TUESDAY = datetime(2026, 3, 2), datetime(2026, 3, 3)
MINUTE_MS = 60_000
PRICE = 3

FILES = {
    "models/orders.sql": "select 1 as id, 'from_orders' as origin",
    "models/finance/revenue.sql": "select id, 'from_revenue' as origin from {{ ref('orders') }}",
    "models/signups.sql": """
        {{ config(meta=cost_attribution.tags(team='Growth, EU', feature='funnel')) }}
        select 1 as id, 'from_signups' as origin
    """,
    "models/properties.yml": {
        "models": [{"name": "revenue", "columns": [{"name": "id", "data_tests": ["not_null"]}]}]
    },
}
CONFIG = {
    "models": {
        "shop": {
            "+materialized": "table",
            "+tags": "daily",
            "+meta": {"team": "data-platform", "cost_center": "cc-100"},
            "finance": {"+meta": {"team": "finance", "cost_center": "cc-200"}, "+tags": "money"},
        }
    }
}


def at(day, hour, minute=0):
    return day + timedelta(hours=hour, minutes=minute)


class Story:
    """Two days on a warehouse that bills 6 units an hour, so a busy minute uses 0.1."""

    def __init__(self, project, statements):
        def the(marker):
            return next(s for s in statements if marker in (s["sql"] or "") and s["ok"])

        def ran(name, statement, start, minutes, work, **changes):
            changes |= {"query_id": name, "work": Decimal(work)}
            return replay(statement, start, minutes * MINUTE_MS, **changes)

        def analyst(name, start, minutes, work):
            return Query(name, start, minutes * MINUTE_MS, Decimal(work), user="ANALYST")

        orders, revenue, signups = (the(f"from_{n}") for n in ("orders", "revenue", "signups"))
        self.project = project
        self.monday = [
            ran("orders", orders, at(MONDAY, 10), 10, "1"),
            # These two overlap for 10 minutes, and one does three times the other's work.
            ran("revenue", revenue, at(MONDAY, 10, 10), 10, "0.75"),
            ran("signups", signups, at(MONDAY, 10, 5), 10, "0.25", queued_ms=5 * MINUTE_MS),
            ran("test", the("should_error"), at(MONDAY, 10, 20), 5, "0.5"),
            # A third of this one is in the 10:00 hour.
            analyst("report", at(MONDAY, 10, 55), 15, "1.5"),
        ]
        self.monday_hours = [
            Hour(at(MONDAY, 10), Decimal(6), Decimal(3)),
            Hour(at(MONDAY, 11), Decimal(6), Decimal(1)),
        ]
        self.tuesday = [
            # It ended after Monday night's run.
            ran("overnight", revenue, at(MONDAY, 23, 40), 30, "3"),
            # It reached history a day late, in an hour that was already shared out.
            analyst("late", at(MONDAY, 11, 30), 10, "1"),
        ]
        self.tuesday_hours = [
            self.monday_hours[0],
            Hour(at(MONDAY, 11), Decimal(6), Decimal(2)),
            Hour(at(MONDAY, 23), Decimal(6), Decimal(2)),
            Hour(at(TUESDAY, 0), Decimal(6), Decimal(1)),
            Hour(at(TUESDAY, 1), Decimal(6), Decimal(0)),
        ]


@pytest.fixture(scope="module")
def story(engine, new_project):
    prices = [{"unit": engine.unit, "price": PRICE}]
    project = new_project(FILES, CONFIG, describe=True, prices=prices, tag_columns=["feature"])
    statements = engine.record(project, "build", "-s", "package:shop", "--warn-error")
    story = Story(project, statements)
    story.invocation_id = project.artifact("run_results.json")["metadata"]["invocation_id"]

    engine.load(story.monday, story.monday_hours)
    project.dbt("run", "-s", "+cost_attribution__ledger", "--warn-error", clock=at(MONDAY, 23, 50))
    story.first_ledger = project.mart("ledger")

    engine.load(story.monday + story.tuesday, story.tuesday_hours)
    project.attribute(at(TUESDAY, 23, 50), "--warn-error")
    story.ledger = project.mart("ledger")
    return story


def test_the_first_night_shares_each_hour_by_work(story):
    assert totals(story.first_ledger, query_or_remainder, "quantity") == {
        "orders": 1,
        "revenue": Decimal("0.75"),
        "signups": Decimal("0.25"),
        "test": Decimal("0.5"),
        "report": Decimal("1.5"),
        "idle": 8,
    }


def test_the_second_night_adds_new_late_and_overnight_queries(story):
    assert totals(story.ledger, query_or_remainder, "quantity") == {
        "orders": 1,
        "revenue": Decimal("0.75"),
        "signups": Decimal("0.25"),
        "test": Decimal("0.5"),
        "report": Decimal("1.5"),
        "late": 1,
        "overnight": 3,
        "idle": 22,
    }


def test_every_hour_sums_to_its_bill(story):
    billed = {hour.start: hour.quantity for hour in story.tuesday_hours}
    assert totals(story.ledger, "usage_hour", "quantity") == billed
    assert {pick(row, "unit", "currency", "price_source") for row in story.ledger} == {
        (story.project.engine.unit, "USD", "setting")
    }
    assert sum(row["cost"] for row in story.ledger) == 30 * PRICE


def test_each_query_has_its_node_and_owner(story):
    queries = index(story.project.mart("queries"), "query_id")
    columns = "category", "node_id", "team", "cost_center", "owner_source", "feature"
    assert {name: pick(queries[name], *columns) for name in ("revenue", "signups", "report")} == {
        "revenue": ("dbt_node", "model.shop.revenue", "finance", "cc-200", "node_tag", None),
        "signups": ("dbt_node", "model.shop.signups", "Growth, EU", None, "node_tag", "funnel"),
        "report": ("other_query", None, None, None, "unowned", None),
    }
    assert pick(queries["test"], "team", "cost_center", "owner_source") == (
        "finance",
        "cc-200",
        "parent_node",
    )
    assert pick(queries["orders"], "project_name", "env", "invocation_id") == (
        "shop",
        "prod",
        story.invocation_id,
    )
    assert pick(queries["signups"], "queued_seconds", "execution_seconds", "cost") == (
        300,
        600,
        Decimal("0.75"),
    )


def test_daily_costs_put_cost_on_the_day_of_use_and_count_a_query_once(story):
    daily = story.project.mart("daily_costs")
    assert totals(daily, ("usage_date", "team")) == {
        (MONDAY.date(), "data-platform"): 3,
        (MONDAY.date(), "finance"): Decimal("9.75"),
        (MONDAY.date(), "Growth, EU"): Decimal("0.75"),
        (MONDAY.date(), None): Decimal("40.5"),
        (TUESDAY.date(), "finance"): 3,
        (TUESDAY.date(), None): 33,
    }
    assert +Counter(totals(daily, "materialization", "query_count")) == {
        "table": 4,
        "test": 1,
        None: 2,
    }


def test_reconciliation_and_coverage_account_for_the_whole_bill(story):
    columns = "billed_quantity", "dbt_node_quantity", "other_query_quantity", "idle_quantity"
    days = index(story.project.mart("reconciliation"), "usage_date")
    assert pick(days[MONDAY.date()], *columns, "difference", "is_provisional") == (
        *(18, Decimal("4.5"), Decimal("2.5"), 11),
        *(0, False),
    )
    assert pick(days[TUESDAY.date()], *columns, "is_provisional") == (12, 1, 0, 11, True)

    coverage = index(story.project.mart("coverage"), "usage_date")[MONDAY.date()]
    assert pick(coverage, "owned_cost", "unowned_cost") == (Decimal("13.5"), Decimal("40.5"))


def test_nodes_lists_the_graph(story):
    nodes = index(story.project.mart("nodes"), "node_name")
    assert pick(nodes["not_null_revenue_id"], "resource_type", "parent_id", "team") == (
        "test",
        "model.shop.revenue",
        "finance",
    )
    assert "revenue" in nodes["revenue"]["relation_name"].lower()


def test_the_shipped_data_tests_pass(story):
    story.project.dbt("test", "-s", "package:cost_attribution", "--warn-error", clock=TUESDAY)
    results = story.project.artifact("run_results.json")["results"]
    assert len(results) >= 7
    assert {result["status"] for result in results} == {"pass"}


def test_the_analyses_answer_their_questions(story):
    project = story.project
    # As in the report, the last 30 days end with the marts, and not with the clock.
    later = TUESDAY + timedelta(days=30)
    project.dbt("compile", "-s", "resource_type:analysis", "--no-populate-cache", clock=later)
    answers = {
        path.stem.removeprefix("cost_attribution_"): project.engine.rows(path.read_text())
        for path in project.directory.glob("target/compiled/cost_attribution/analyses/*.sql")
    }

    def costs(analysis, key):
        return totals(answers[analysis], key, "total_cost")

    assert [pick(row, "node_id", "total_cost") for row in answers["most_expensive_models"]] == [
        ("model.shop.revenue", Decimal("11.25")),
        ("model.shop.orders", 3),
        ("model.shop.signups", Decimal("0.75")),
    ]
    assert costs("cost_by_team", "team_or_category")["(idle)"] == 66
    assert costs("cost_by_environment", "env") == {"prod": Decimal("16.5")}
    assert costs("cost_by_materialization", "materialization") == {"table": 15, "test": 1.5}
    assert costs("cost_by_dbt_tag", "dbt_tag") == {"daily": Decimal("16.5"), "money": 12.75}
    assert costs("largest_unowned_spend", "category") == {"idle": 66, "other_query": 7.5}
    assert answers["queued_against_executing"][0]["node_id"] == "model.shop.signups"
    assert pick(answers["cost_of_this_package"][0], "package_cost", "total_cost") == (0, 90)


@pytest.mark.slow
def test_the_report_reads_the_marts(story):
    filters = {"project_name": ["shop"], "env": ["prod"], "team": ["finance", "Growth, EU"]}
    with inside(story.project) as dbt:
        marts = read_marts(dbt, Request(None, None, 30, False, filters, with_users=True))
    story.project.engine.check_statements()

    tables = marts.tables
    assert totals(tables["days"], "usage_date", "amount") == {
        MONDAY.date(): Decimal("10.5"),
        TUESDAY.date(): 3,
    }
    assert "bill" not in tables
    assert tables["provisional_days"] == [{"usage_date": TUESDAY.date()}]
    assert [row["query_id"] for row in tables["queries"]] == [
        *("overnight", "revenue", "test", "signups")
    ]
    assert pick(tables["runs"][0], "invocation_id", "amount") == (story.invocation_id, 13.5)
    assert sum(row["amount"] for row in tables["node_runs"]) == Decimal("13.5")
    page = render_page(marts, "Shop")
    assert 'id="total">$13.50<' in page
    assert "2 Mar 2026, 23:40" in page


def test_no_tag_column_can_take_the_name_of_a_marts_own(story):
    reserved = set(story.project.render("cost_attribution.ca_mart_column_names()"))
    for mart in "ledger", "queries", "daily_costs", "nodes", "node_runs":
        assert set(story.project.mart(mart)[0]) - reserved - {"pull_request"} == {"feature"}, mart


def test_every_built_column_is_documented(story):
    nodes = story.project.artifact("manifest.json")["nodes"].values()
    models = [n for n in nodes if n["unique_id"].startswith("model.cost_attribution.")]
    assert [model["name"] for model in models if not model["description"]] == []
    for model in (model for model in models if model["name"].startswith("cost_attribution__")):
        documented = {name for name, column in model["columns"].items() if column["description"]}
        assert documented, model["name"]
        if model["config"]["materialized"] != "ephemeral":
            sql = f"select * from {story.project.relation(model['name'])} limit 0"
            built = {name.lower() for name in story.project.engine.fetch(sql)[0]}
            assert built - {"feature"} == documented, model["name"]


def test_the_marts_descriptions_are_in_the_catalog(engine, story):
    for mart in "cost_attribution__daily_costs", "cost_attribution__ledger":
        columns = engine.rows(f"from duckdb_columns() where table_name = '{mart}'")
        assert "The cost center that pays." in [column["comment"] for column in columns]


@pytest.mark.engines("duckdb")
def test_every_described_column_of_an_intermediate_table_exists(engine, story):
    """Under a project-wide persist_docs, one that did not would fail its model."""
    nodes = story.project.artifact("manifest.json")["nodes"].values()
    stored = engine.rows("select table_name, column_name from information_schema.columns")
    columns = {(row["table_name"], row["column_name"].lower()) for row in stored}
    built = {table for table, _ in columns}
    described = {(n["name"], name) for n in nodes if n["name"] in built for name in n["columns"]}
    assert any(table.startswith("int_") for table, _ in described)
    assert described - columns == set()
