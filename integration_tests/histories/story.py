"""Two nights that run every model and leave no mart empty, with the same answers on every engine.

The warehouses measure idle time in different ways, which agree here because no queries overlap.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal

from harness.history import Hour, default_comment
from harness.project import Project, project_for_tests
from harness.runs import UNITS_PER_HOUR, Runs
from harness.tables import read_tables
from histories import jobs, owners
from histories.tools import UUID, hex_project

DAY = timedelta(days=1)
# The two weeks of jobs are moved, so that they end soon after March does.
SHIFT = 21 * DAY
# The first night cuts a run in two.
FIRST_NIGHT, SECOND_NIGHT = jobs.at(12, 0, 7) + SHIFT, jobs.at(14, 14) + SHIFT
# BigQuery's bill can be read again for only 39 days.
END_OF_FEBRUARY = datetime(2026, 2, 28)
FORGOTTEN_BEFORE = datetime(2026, 2, 10)
# BigQuery names a resource after its edition or its reservation.
BIGQUERY_RESOURCE = re.compile(r"(\w+)(?:/enterprise|:US\.default)")
# Databricks has no hash and takes the asset for the pattern, so the others get that as their hash.
ASSET = f"hex:project:{UUID}"

# A quicker build would save slots on BigQuery, and nothing where this story bills whole hours.
DISMISSED = {"+meta": {"dismiss_savings": {"regression": "It does more now."}}}
CONFIG = {"models": {"shop": {"+materialized": "table", "finance": DISMISSED}}}
FILES = {
    "models/orders.sql": """
        {{ config(meta={'team': 'sales', 'cost_center': 'cc-1', 'cost_tag_feature': 'Cart, EU'}) }}
        {{ config(tags=['daily', 'money']) }}
        select 1 as id -- {{ source('raw', 'events') }}
    """,
    "models/cleaned.sql": """
        {{ config(materialized='ephemeral') }} select id from {{ ref('orders') }}
    """,
    "models/finance/revenue.sql": "select 2 as id from {{ ref('cleaned') }}",
    "models/risk.sql": "{{ config(tags=['daily', 'pii_eu']) }} select 3 as id",
    "models/unread.sql": "select 0 as id",
    "models/read.sql": "select 0 as id",
    "models/charted.sql": "select 0 as id from {{ ref('read') }}",
    "models/properties.yml": {
        "sources": [{"name": "raw", "database": "lake", "tables": [{"name": "events"}]}],
        "models": [{"name": "revenue", "columns": [{"name": "id", "data_tests": ["unique"]}]}],
        "exposures": [
            {
                "name": "board",
                "type": "dashboard",
                "url": f"https://app.hex.tech/shop/hex/{UUID}",
                "owner": {"name": "finance"},
                "depends_on": ["ref('charted')"],
            }
        ],
    },
}
INVOICE = {"month": "2026-02", "amount": 520.01}
CREDIT = {"month": "2026-02", "amount": -9, "name": "outage credit", "share": "proportional"}
FIRST_SETTINGS = owners.OWNERS | {
    "start_date": date(2026, 1, 20),
    "recount_months": 3,
    "delay_hours": 6,
    "tag_columns": ["feature"],
    "invoices": [INVOICE],
    "closed_through": "2026-02",
    # Many of their days have no usage.
    "accept_months": ["2026-01", "2026-02", "2026-03"],
    "budgets": {"SALES": 1, "finance": 100_000},
    "coverage_floor": 0.99,
}
SECOND_SETTINGS = {
    "invoices": [INVOICE, CREDIT],
    "closed_through": "2026-03",
    "rules": owners.RULES,
}


def on_resource(resource, runs):
    queries = [replace(q, query_id=resource + q.query_id, resource=resource) for q in runs.queries]
    return queries, [replace(hour, resource=resource) for hour in runs.hours()]


def dbt_jobs(clock):
    runs = Runs()
    moved = [replace(q, started_at=q.started_at + SHIFT) for q in jobs.two_weeks().queries]
    runs.queries = [query for query in moved if query.ended_at < clock]
    return on_resource("JOBS", runs)


def weekly_tables(schema):
    """Only one is read, one more is in a dashboard, and one is removed after five weeks."""
    runs = Runs()
    for week in range(10):
        day = datetime(2026, 1, 28) + 7 * week * DAY
        for hour, name in enumerate(["unread", "read", "charted", *["removed"] * (week < 5)]):
            runs.query(day.replace(hour=hour), 60, text=default_comment(f"model.shop.{name}"))
        reads = f"{schema}.read", f"{schema}.revenue"
        runs.query(day.replace(hour=20), 60, user="READER", reads=reads)
    return on_resource("WEEKLY", runs)


def daily_loads():
    """The board's project, of which one day takes twenty times as long as the others."""
    runs = Runs()
    for number in range(40):
        minutes = 60 * (20 if number == 36 else 1)
        runs.query(
            datetime(2026, 2, 23) + number * DAY, minutes, text=hex_project(UUID), shape=ASSET
        )
    return on_resource("LOADS", runs)


def corrections(is_corrected):
    """What the source says about the end of February, before the month closes and after."""

    def at(hour, minute=0):
        return END_OF_FEBRUARY.replace(hour=hour, minute=minute)

    runs, orders = Runs(), default_comment("model.shop.orders")
    runs.query(at(10), 30, text=orders)
    runs.query(at(23, 40), 30 if is_corrected else 10, text=orders)
    if is_corrected:
        runs.query(at(10, 30), 10, user="ANALYST")
    queries, hours = on_resource("LATE", runs)
    # One idle hour rises, one falls, one is withdrawn and one is new.
    idle = {2: 9, 4: 3, 5: 6} if is_corrected else dict.fromkeys([2, 3, 4], UNITS_PER_HOUR)
    hours += [Hour(at(hour), Decimal(units), Decimal(0), "LATE") for hour, units in idle.items()]
    # The first query is delivered twice.
    return [*queries, queries[0]], hours


def history(project, owned, clock):
    parts = [
        (owned.queries, owned.hours()),
        dbt_jobs(clock),
        weekly_tables(f"{project.engine.database}.{project.schema}"),
        daily_loads(),
        corrections(is_corrected=clock == SECOND_NIGHT),
    ]
    return [[row for part in parts for row in part[side]] for side in (0, 1)]


def record_earlier_advice(project):
    """Advice takes weeks to show its saving, so this stands for a night that listed it before."""
    table = project.relation("cost_attribution__archive_advice")
    values = {
        "action_key": "'earlier'",
        **dict.fromkeys(["kind", "method"], "'unread'"),
        **dict.fromkeys(["node_id", "member_ids"], "'model.shop.removed'"),
        **dict.fromkeys(["is_upper_bound", "includes_other_teams"], "false"),
        "predicted_saving": "70",
        "bill_share": "1",
        "first_listed_on": "date '2026-02-26'",
    }
    columns, _ = project.engine.fetch(f"select * from {table} limit 0")
    row = ", ".join(values.get(column.lower(), "null") for column in columns)
    project.engine.fetch(f"insert into {table} ({', '.join(columns)}) values ({row})")


@dataclass(eq=False)
class Story:
    project: Project
    # A pattern for each name that differs from one telling to the next, by what it stands for.
    names: dict
    first_statements: list
    # The rest is of the second night. The bill has the hours that the source has forgotten too.
    bill: list
    sent: list
    marts: dict
    data_tests: dict

    def without_own_names(self, text):
        text = BIGQUERY_RESOURCE.sub(lambda found: found[1].upper(), text)
        for meaning, pattern in self.names.items():
            text = re.sub(pattern, meaning, text, flags=re.IGNORECASE)
        return text


def tell(engine, directory):
    project = project_for_tests(directory / "shop", engine, FILES, CONFIG)
    other_project = project_for_tests(
        directory / "other", engine, owners.OTHER, name="other", models=False
    )
    prices = [{"price": 3}, {"price": 4, "from": date(2026, 4, 5)}]
    project.set(prices=[{"unit": engine.unit} | price for price in prices], **FIRST_SETTINGS)
    owned = owners.three_months(project, other_project)
    relation = rf'["`]?(?:{engine.database}\W+{project.schema}|lake\W+raw)\W+(\w+)["`]?'
    names = {r"relation \1": relation, "schema": project.schema, "hex:": "1:hex:"} | {
        f"run of {each.name}": each.artifact("run_results.json")["metadata"]["invocation_id"]
        for each in (project, other_project)
    }

    engine.load(*history(project, owned, FIRST_NIGHT))
    project.attribute(FIRST_NIGHT, "--warn-error")
    first_statements = project.mart("statements")
    record_earlier_advice(project)

    queries, hours = history(project, owned, SECOND_NIGHT)
    engine.load(
        [query for query in queries if query.started_at >= FORGOTTEN_BEFORE],
        [hour for hour in hours if hour.start >= FORGOTTEN_BEFORE],
    )
    # The marts' descriptions are slow to write, so only this night writes them.
    del project.config["models"]["cost_attribution"]["+persist_docs"]
    project.set(**SECOND_SETTINGS)
    sent = engine.record(project, "run", "-s", "attribution", "--warn-error", clock=SECOND_NIGHT)
    sent = [s["sql"] for s in sent if "cost_attribution__" in (s["sql"] or "")]
    # To describe a view, dbt first asks for its columns and none of its rows.
    sent = [sql for sql in sent if "__dbt_sbq" not in sql]
    # A script that tries the system tables is no query that sqlglot can parse.
    sent = [sql for sql in sent if not re.search(r"declare\s+failures", sql)]
    marts = read_tables(project, "marts")

    project.dbt("test", "-s", "package:cost_attribution", clock=SECOND_NIGHT, succeeds=False)
    data_tests = {
        result["unique_id"].split(".")[2]: (result["status"], result["failures"])
        for result in project.artifact("run_results.json")["results"]
    }
    return Story(project, names, first_statements, hours, sent, marts, data_tests)
