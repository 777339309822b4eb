"""The analyses, as `dbt show` prints them.

For one hour the warehouse bills 6 units at 10 each, so a busy minute costs 1.
"""

import re
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
import yaml

from harness import REPOSITORY
from harness.history import Hour, Query, Service, commented, default_comment
from harness.rows import totals

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]
MARTS = ["ledger", "queries", "daily_costs", "nodes", "runs"]

NAMES = [path.stem for path in REPOSITORY.glob("analyses/*.sql")]
TEN = datetime(2026, 3, 2, 10)
CLOCK = TEN + timedelta(days=5)
LONG = "customer_lifetime_value_by_acquisition_channel_and_"
TEAM, ANALYST = "analytics-engineering-emea", "first.o'lastname@example.com"
OWNED = {"meta": {"team": TEAM}, "tags": LONG}
FILES = {
    f"models/{LONG}week.sql": f"{{{{ config(**{OWNED!r}) }}}} select 1",
    f"models/marketing/acquisition/{LONG}day.sql": "select 1",
    "models/marketing/acquisition/visits.sql": "select 1",
    "models/marketing/campaigns.sql": "select 1",
    "models/orders.sql": "select 1",
}
IN_CI = {"app": "dbt", "cost_tags_version": "1", "invocation_id": "ci", "pull_request": "12"}
# (the minutes that it takes, what it is)
WORK = [
    (12, {"text": default_comment(f"model.shop.{LONG}week")}),
    (2, {"text": default_comment("model.shop.campaigns"), "user": ANALYST}),
    (10, {"text": default_comment(f"model.shop.{LONG}day")}),
    (1, {"text": default_comment("model.shop.visits")}),
    (7, {"user": ANALYST}),
    (7, {"text": "select 1 -- Looker Query Context '{}'", "user": "LOOKER"}),
    (5, {"text": default_comment("model.science.churn")}),
    (3, {"text": commented(IN_CI | {"node_id": "model.shop.orders"})}),
    (1, {"text": default_comment("model.cost_attribution.cost_attribution__ledger")}),
    (0, {"user": "MONITOR"}),
]
# The analyst built a model, so that user's rule would hide its folder's, and that the one below.
RULES = [
    ("path", "models/marketing/acquisition/*", "", 11),
    ("path", "models/marketing/*", "", 2),
    ("tool", "looker", "", 7),
    ("user_name", ANALYST, "", 7),
    ("project_name", "science", "", 5),
    ("resource_name", "upkeep", "auto_clustering", 4),
    ("path", "models/orders.sql", "", 3),
    ("resource_name", "ALERTS_ON_LATE_DELIVERIES", "novelty", 2),
    ("node_id", "*.cost_attribution.*", "", 1),
]


@pytest.fixture(scope="module")
def project(engine, new_project):
    queries, start = [], TEN
    for number, (minutes, details) in enumerate(WORK):
        queries.append(
            Query(f"q{number}", start, minutes * 60_000, Decimal(minutes) / 10, **details)
        )
        start = queries[-1].ended_at
    services = [
        Service("upkeep", "warehouse.raw.page_view_events", TEN, Decimal("0.4")),
        Service("other", "ALERTS_ON_LATE_DELIVERIES", TEN, Decimal("0.2")),
        Service("other", "TINY", TEN, Decimal("0.0001")),
    ]
    engine.load(queries, [Hour(TEN, Decimal(6), Decimal("4.8"))], services=services)
    project = new_project(FILES, prices=[{"unit": "credit", "price": 10}])
    project.attribute(CLOCK)
    return project


@pytest.fixture(scope="module")
def output(project):
    # dbt prints only the nodes whose names are in its first selector.
    selection = "-s", ",".join(NAMES), "resource_type:analysis"
    return project.dbt("show", *selection, "--limit", "50", clock=CLOCK).output


@pytest.fixture(scope="module")
def printed(output):
    """{question: its rows as a reader sees them}, where a row with no figure continues the last."""
    tables = {}
    for text in output.split("Previewing node 'cost_attribution_")[1:]:
        lines = [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("|")]
        head, _, *body = ([cell.strip() for cell in line] for line in lines)
        rows = []
        for cells in body:
            if not cells[-1]:
                cells = [first + rest for first, rest in zip(rows.pop(), cells, strict=True)]
            rows.append(cells)
        tables[text.partition("'")[0]] = head, [(*row[:-1], Decimal(row[-1])) for row in rows]
    assert len(tables) == len(NAMES)
    return tables


def test_no_column_and_no_value_is_cut(printed):
    assert [name for name, (_, rows) in printed.items() if not rows] == []
    assert [name for name, table in printed.items() if "..." in str(table)] == []


def test_models_are_told_apart_by_the_ends_of_their_names(printed):
    _, rows = printed["most_expensive_models"]
    assert [(row[0], row[1], row[-1]) for row in rows[:4]] == [
        (f"{LONG}week", TEAM, 12),
        (f"{LONG}day", "(unowned)", 10),
        ("model.science.churn", "(unowned)", 5),
        ("orders", "(unowned)", 3),
    ]


def test_a_pull_request_costs_what_its_runs_did(printed):
    assert [row[1:] for row in printed["most_expensive_pull_requests"][1]] == [("12", "1", 3)]


def test_spend_with_no_team_is_named_as_on_a_statement(printed):
    remainders = {"(unowned)": 36, "(idle)": 12, "(unattributed)": 6}
    assert totals(printed["cost_by_team"][1], lambda row: row[0], -1) == {TEAM: 12} | remainders
    assert totals(printed["largest_unowned_spend"][1], lambda row: row[0], -1) == remainders


def test_each_spend_is_in_one_rule_and_none_is_worth_nothing(printed):
    assert printed["rules_to_write"][1] == RULES


def test_json_has_whole_values(project):
    options = "--output", "json", "--limit", "1"
    shown = project.dbt(
        "show", "-s", "cost_attribution_most_expensive_models", *options, clock=CLOCK
    )
    assert f'"node_id": "model.shop.{LONG}week"' in shown.output


def test_each_rule_as_printed_and_pasted_claims_what_it_was_listed_with(project, output):
    pasted = re.findall(r"(?m)^ +(?:- name|match|set): .*", output)
    rules = yaml.safe_load("\n".join(pasted))
    for rule, (_, pattern, _, _) in zip(rules, RULES, strict=True):
        rule["set"]["team"] = pattern
    project.set(rules=rules)
    project.marts = ["ledger"]
    project.attribute(CLOCK)
    claimed = totals(project.mart("ledger"), "team")
    assert claimed == {rule[1]: rule[3] for rule in RULES} | {TEAM: 12, None: Decimal("12.001")}
