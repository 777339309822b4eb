"""Three simulated days on which tags, rules, other tools and a second project all own something.

A warehouse bills 6 units an hour. dbt's statements are those that it really sent.
"""

from datetime import date, datetime, timedelta
from decimal import Decimal as D

from harness.history import Hour, Query, default_comment, replay

JANUARY, FEBRUARY, MARCH = (
    datetime(2026, 1, 31, 9),
    datetime(2026, 2, 1, 9),
    datetime(2026, 3, 1, 9),
)
HOSTILE = 'O\'Neil \\ "財務" ${x} %s; --'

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
FILLERS = [rule(f"filler {n}", {"user_name": f"nobody_{n}*"}, "wrong") for n in range(500)]
OWNERS = {
    "rules": RULES + FILLERS,
    "cost_centers": {"Commerce": "cc-9", "finance": "cc-2"},
    "idle_policy": {
        "resources": {
            "reporting*": "even",
            "loading*": {"weights": {"finance": 1, "Sales": 2}},
            "sandbox*": "central",
        }
    },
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


def main_statements(project):
    statements = project.engine.record(project, "build", "-s", f"package:{project.name}")
    return lambda marker: next(s for s in statements if marker in (s["sql"] or "") and s["ok"])


def three_months(project, other_project):
    """`project` has `orders`, which selects 1 as id, and a tested `revenue`, which selects 2."""
    shop = main_statements(project)
    other = main_statements(other_project)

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
        # On Databricks an asset is its own pattern, so the others get the same.
        shape = "hex:project:p" if tool == "hex" else None
        warehouse.run(tool, FEBRUARY, 1, text=TOOLS[tool], shape=shape)
    warehouse.run("afterwards", MARCH, 30, statement=shop("1 as id"))
    return warehouse
