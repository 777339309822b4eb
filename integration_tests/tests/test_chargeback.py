"""Rules, other tools, a second project, shared idle cost and invoices, on simulated history.

A warehouse bills 6 units an hour at a price of 10, so a minute costs 1, busy or idle.
"""

import json
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from harness.history import Hour, Query, default_comment, replay
from harness.rows import index, pick, totals

MARTS = ["reconciliation", "queries"]
JANUARY, FEBRUARY, MARCH = (
    datetime(2026, 1, 31, 9),
    datetime(2026, 2, 1, 9),
    datetime(2026, 3, 1, 9),
)
CLOCK = datetime(2026, 3, 2, 12)
HOSTILE = 'O\'Neil \\ "財務" ${x} %s; --'
D = Decimal

SHOP = {
    "models/orders.sql": """
        {{ config(meta={'team': 'sales', 'cost_center': 'cc-1'}) }} select 1 as id
    """,
    "models/finance/revenue.sql": "select 2 as id",
    "models/risk.sql": "{{ config(tags=['daily', 'pii_eu']) }} select 3 as id",
    "models/properties.yml": {
        "models": [{"name": "revenue", "columns": [{"name": "id", "data_tests": ["unique"]}]}]
    },
}
OTHER = {
    "models/orders.sql": "{{ config(meta={'team': 'supply'}) }} select 4 as id",
    "models/properties.yml": {
        "models": [{"name": "orders", "columns": [{"name": "id", "data_tests": ["unique"]}]}]
    },
}
TOOLS = {
    "looker": """select 1\n-- Looker Query Context '{"user_id":7,"history_slug":"a"}'""",
    "hex": 'select 1\n-- Hex query metadata: {"project_id": "p", "user_email": "a@example.com"}',
    "sigma": 'select 1\n-- Sigma Σ {"kind":"adhoc","email":"b@example.com"}',
    "mode": 'select 1\n-- {"user":"@c","email":"c@example.com","url":"https://modeanalytics.com/x"}',
    "metabase": "select 1\n-- Metabase:: userID: 7 queryType: native queryHash: 0a1b",
}


def rule(name, match, team, **more):
    return {"name": name, "match": match, "set": {"team": team}, **more}


RULES = [
    rule("reorg", {"query_tag": {"team": "sales"}}, "commerce", override=True)
    | {"from": date(2026, 2, 1), "until": "2026-02-28"},
    # Neither _ nor % is a wildcard, and * does not run from one dbt tag into the next.
    rule("not a wildcard", {"user_name": ["_NALYS*", "%*", "analys"]}, "wrong"),
    rule("one tag at a time", {"dbt_tag": "daily*eu"}, "wrong"),
    rule("all must hold", {"tool": "looker", "env": "prod"}, "wrong"),
    rule("finance", {"node_id": "model.shop.rev*", "path": "MODELS/finance/*"}, "finance"),
    rule(HOSTILE, {"dbt_tag": "PII_*"}, HOSTILE),
    rule("bi", {"tool": ["looker", "hex"], "resource_name": "reporting*"}, "bi"),
    rule("dag", {"query_tag": {"airflow-dag": "load_*"}}, "loaders"),
    rule("label", {"query_tag": {"pipeline": "ml"}}, "science"),
    {
        "name": "only fills",
        "match": {"project_name": "other"},
        "set": {"team": "supply", "cost_center": "42"},
    },
]
RULES += [rule(f"filler {n}", {"user_name": f"nobody_{n}*"}, "wrong") for n in range(500)]
SETTINGS = {
    "cost_centers": {"Commerce": "cc-9", "finance": "cc-2"},
    "idle_policy": {
        "resources": {
            "reporting*": "even",
            "loading*": {"weights": {"finance": 1, "Sales": 2}},
            "sandbox*": "central",
        }
    },
    "invoices": [{"month": "2026-01", "amount": 333.33}, {"month": "2025-12", "amount": "5"}],
    "budgets": {"SALES": 59.99, "finance": 1},
    "coverage_floor": 0.99,
}


class Warehouse:
    """Runs queries one after another, and bills each hour that it was asked to."""

    def __init__(self):
        self.queries, self.busy_minutes = [], {}

    def run(self, name, hour, minutes, resource="TRANSFORMING", statement=None, **details):
        used = self.busy_minutes.get((resource, hour), 0)
        self.busy_minutes[resource, hour] = used + minutes
        start, execution_ms = hour + timedelta(minutes=used), minutes * 60_000
        details |= {"query_id": name, "resource": resource, "work": D(minutes) / 10}
        self.queries.append(
            replay(statement, start, execution_ms, **details)
            if statement
            else Query(started_at=start, execution_ms=execution_ms, **details)
        )

    def hours(self):
        return [
            Hour(h, D(6), D(m) / 10, resource) for (resource, h), m in self.busy_minutes.items()
        ]


def main_statements(engine, project):
    statements = engine.record(project, "build", "-s", f"package:{project.name}")
    return lambda marker: next(s for s in statements if marker in (s["sql"] or "") and s["ok"])


@pytest.fixture(scope="module")
def project(engine, new_project):
    project = new_project(SHOP, prices=[{"unit": engine.unit, "price": 10}])
    shop = main_statements(engine, project)
    other = main_statements(engine, new_project(OTHER, name="other"))

    warehouse = Warehouse()
    warehouse.run("orders", JANUARY, 10, statement=shop("1 as id"))
    warehouse.run("revenue", JANUARY, 7, statement=shop("2 as id"))
    warehouse.run("revenue test", JANUARY, 3, statement=shop("should_error"))
    warehouse.run("analyst", JANUARY, 15, user="ANALYST")
    warehouse.run("looker", JANUARY, 8, "REPORTING", text=TOOLS["looker"])
    warehouse.run("labelled", JANUARY, 1, "REPORTING", tags={"team": "growth"})
    warehouse.run("capitalised", JANUARY, 1, "REPORTING", tags={"team": "Growth"})
    warehouse.run("airflow", JANUARY, 10, "LOADING", tags={"airflow-dag": "load_crm"})
    warehouse.run("science", JANUARY, 6, "SANDBOX", tags={"pipeline": "ml"})
    warehouse.busy_minutes["FORGOTTEN", JANUARY] = 0

    warehouse.run("reorganised", FEBRUARY, 10, statement=shop("1 as id"))
    warehouse.run("untagged", FEBRUARY, 1, text=default_comment("model.shop.risk"))
    warehouse.run("other orders", FEBRUARY, 1, statement=other("4 as id"))
    warehouse.run("other test", FEBRUARY, 1, statement=other("should_error"))
    warehouse.run("fivetran", FEBRUARY, 1, user="FIVETRAN_USER")
    for tool in "hex", "sigma", "mode", "metabase":
        warehouse.run(tool, FEBRUARY, 1, text=TOOLS[tool])
    warehouse.run("afterwards", MARCH, 30, statement=shop("1 as id"))
    engine.load(warehouse.queries, warehouse.hours())

    project.dbt("run", "-s", "+cost_attribution__ledger", clock=CLOCK)
    project.ledger_before = project.mart("ledger")
    project.set(rules=RULES, **SETTINGS)
    project.attribute(CLOCK, "--warn-error")
    project.queries = index(project.mart("queries"), "query_id")
    project.chargeback = project.mart("chargeback")
    return project


def owners(project, *names):
    return [pick(project.queries[name], "team", "cost_center", "owner_source") for name in names]


def test_a_new_rule_fills_what_tags_left_empty_in_all_history(project):
    assert owners(project, "revenue", "revenue test", "untagged", "looker", "analyst") == [
        ("finance", "cc-2", "rule:finance"),
        ("finance", "cc-2", "rule:finance"),
        (HOSTILE, None, f"rule:{HOSTILE}"),
        ("bi", None, "rule:bi"),
        (None, None, "unowned"),
    ]


def test_an_override_replaces_tags_between_its_dates(project):
    assert owners(project, "orders", "reorganised", "afterwards") == [
        ("sales", "cc-1", "node_tag"),
        ("commerce", "cc-9", "rule:reorg"),
        ("sales", "cc-1", "node_tag"),
    ]


def test_other_tools_are_named_and_their_own_tags_count(project):
    tools = [*TOOLS, "airflow", "fivetran"]
    assert [project.queries[tool]["tool"] for tool in tools] == tools
    assert owners(project, "labelled", "airflow", "science") == [
        ("growth", None, "query_tag"),
        ("loaders", None, "rule:dag"),
        ("science", None, "rule:label"),
    ]
    archived = json.dumps(project.table("cost_attribution__archive_queries"), default=str)
    assert "example.com" not in archived


def test_another_projects_model_stays_apart_and_its_test_follows_it(project):
    assert pick(project.queries["other orders"], "node_id", "project_name") == (
        "model.other.orders",
        "other",
    )
    assert owners(project, "other orders", "other test") == [
        ("supply", "42", "node_tag"),
        ("supply", "42", "parent_node"),
    ]


def test_the_ledgers_amounts_do_not_change(project):
    grain = "usage_hour", "resource_name", "category", "query_id"
    assert totals(project.mart("ledger"), grain) == totals(project.ledger_before, grain)


def test_a_month_shares_idle_cost_by_each_policy_and_ties_to_its_invoice(project):
    january = [row for row in project.chargeback if row["usage_month"] == date(2026, 1, 1)]
    lines = index(january, ("team", "cost_center"))
    costs = {line: pick(row, "direct_cost", "shared_cost") for line, row in lines.items()}
    # TRANSFORMING's 25 idle minutes go 10:10:15, REPORTING's 50 in halves and LOADING's 50 as 1:2.
    assert costs == {
        ("sales", "cc-1"): (10, D("40.48")),  # 7.1429 + 33.3333
        ("finance", "cc-2"): (10, D("23.81")),  # 7.1429 + 16.6667
        ("(unowned)", None): (15, D("10.71")),  # 10.7143
        ("bi", None): (8, 25),
        ("growth", None): (2, 25),
        ("loaders", None): (10, 0),
        ("science", None): (6, 0),
        ("(central idle)", None): (0, 54),
        ("(unshared idle)", None): (0, 60),
        ("(not in ledger)", None): (0, D("33.33")),
    }
    assert all(row["total_cost"] == row["direct_cost"] + row["shared_cost"] for row in january)


def test_every_month_adds_up_to_the_cent_and_says_if_it_is_open(project):
    assert totals(project.chargeback, ("usage_month", "is_invoiced", "is_open"), "total_cost") == {
        (date(2025, 12, 1), True, False): 5,
        (date(2026, 1, 1), True, False): D("333.33"),
        (date(2026, 2, 1), False, False): 60,
        (date(2026, 3, 1), False, True): 60,
    }
    # Each of 18 busy minutes bears 60 / 18.
    minutes = {"commerce": 10, HOSTILE: 1, "supply": 2, "(unowned)": 5}
    february = [row for row in project.chargeback if row["usage_month"] == date(2026, 2, 1)]
    assert {row["team"] for row in february} == set(minutes)
    for row in february:
        assert abs(row["total_cost"] - D(minutes[row["team"]]) * 60 / 18) < D("0.01")


def test_coverage_tells_the_routes_apart(project):
    day = index(project.mart("coverage"), "usage_date")[JANUARY.date()]
    columns = "node_tag_cost", "query_tag_cost", "rule_cost", "owned_cost", "unowned_cost"
    assert pick(day, *columns) == (10, 2, 34, 46, 254)
    assert day["owned_share"] == pytest.approx(46 / 300)


def test_budgets_and_the_coverage_floor_fail_when_they_are_passed(project):
    def failures(**options):
        project.dbt("test", "-s", "test_type:singular,package:cost_attribution", **options)
        results = project.artifact("run_results.json")["results"]
        return {
            r["unique_id"].split("attribution_")[-1]: r["failures"]
            for r in results
            if r["failures"]
        }

    assert failures(clock=CLOCK, succeeds=False) == {
        "teams_are_within_budget": 1,
        "coverage_is_above_the_floor": 1,
    }
    if project.engine.name == "duckdb":
        # 43 of the last 30 days' 48 busy minutes are owned.
        project.set(budgets={"sales": 60}, coverage_floor=0.89)
        assert failures(clock=CLOCK) == {}
