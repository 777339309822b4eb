"""History that this package did not write, or that arrived damaged. It is all simulated."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from hashlib import md5

import pytest

from harness.history import Hour, Query, commented, default_comment
from harness.rows import index, pick

pytestmark = pytest.mark.engines("duckdb", "snowflake")
MARTS = ["reconciliation", "queries"]

TEN = datetime(2026, 3, 2, 10)
ORDERS = "model.shop.orders"
CODE = "{{ config(meta={'team': 'sales'}) }} select 1 as id"
OURS = {"app": "dbt", "cost_tags_version": "1", "node_id": "model.other.stock"}
OURS |= {"team": "supply", "node_keys": "team", "env": "prod", "project_name": "other"}
SELECTS = {
    "app": "dbt",
    "dbt_query_tags_version": "3.2.0",
    "project_name": "other",
    "target_name": "ci",
    "node_id": "model.other.visits",
    "node_meta": {"team": "web", "cron": "0 * * * *", "contact": "someone@example.com"},
    "node_tags": ["a"],
    "invocation_command": "dbt run -s staging.* --vars {token: hunter2}",
    "full_refresh": False,
    "raw_code_hash": md5(CODE.encode()).hexdigest(),
}

DAGSTER = "select 1\n/* snowflake_dagster_dbt_v1_opaque_id[[[{}:8c598bef-7ca9]]] */"

UNKNOWN = ("other_query", None, None, None, "unowned")
CURRENT = ("dbt_node", ORDERS, "sales", "prod", "current_node")
TAGGED = ("dbt_node", "model.other.stock", "supply", "prod", "node_tag")

# {query id: (its text, its tag, the category, node, team, env and owner's source)}
CASES = {
    "default": (default_comment(ORDERS), None, CURRENT),
    "semicolon": (default_comment(ORDERS) + ";\n", None, CURRENT),
    "any order": (
        commented({"node_id": ORDERS, "target_name": "prod", "app": "dbt"}),
        None,
        CURRENT,
    ),
    "compact": (
        f'select 1 /*{{"app":"dbt","target_name":"prod","node_id":"{ORDERS}"}}*/',
        None,
        CURRENT,
    ),
    "pasted first": (commented(OURS, default_comment(ORDERS)), None, TAGGED),
    "another after": (
        commented({"tool": "x"}, commented(OURS, default_comment(ORDERS))),
        None,
        TAGGED,
    ),
    "select": (
        commented(SELECTS),
        '{"app": "dbt", "thread_id": "Thread-1"}',
        ("dbt_node", "model.other.visits", "web", "ci", "node_tag"),
    ),
    "opener inside": (commented(OURS | {"path": "models/*"}), None, TAGGED),
    "tag only": ("select 1", json.dumps(OURS), TAGGED),
    "comment wins": (default_comment(ORDERS), json.dumps(OURS), CURRENT),
    "plain tag": (default_comment(ORDERS), "nightly {", CURRENT),
    "native team": (
        default_comment("model.other.stock"),
        '{"team": "ops"}',
        ("dbt_node", "model.other.stock", "ops", "prod", "run_tag"),
    ),
    "no node": (
        commented({"app": "dbt", "target_name": "dev", "connection_name": "master"}),
        None,
        ("dbt_overhead", None, None, "dev", "unowned"),
    ),
    "internal": (
        default_comment("internal"),
        None,
        ("dbt_overhead", None, None, "prod", "unowned"),
    ),
    "broken json": (
        'select 1 /* {"app": "dbt", "node_id": "model.shop.orders" "} */',
        None,
        UNKNOWN,
    ),
    "unclosed": (default_comment(ORDERS)[:-20], None, UNKNOWN),
    "tag is a list": ("select 1", '["dbt"]', UNKNOWN),
    "tag is a word": ("select 1", "dbt", UNKNOWN),
    "tag repeats a key": (default_comment(ORDERS), '{"a": 1, "a": 2}', CURRENT),
    "another app": (commented({"app": "x", "node_id": ORDERS, "from": "dbt"}), None, UNKNOWN),
    "own comment": (commented({"node_id": ORDERS, "target_name": "prod"}), None, CURRENT),
    "another tool's node": (commented({"node_id": "step.load.orders"}), None, UNKNOWN),
    "dagster": (DAGSTER.format(ORDERS), None, ("dbt_node", ORDERS, "sales", None, "current_node")),
    "dagster, no node": (DAGSTER.format(""), None, ("dbt_overhead", None, None, None, "unowned")),
    "many stars": (commented({"a": "* " * 20_000, "app": "dbt"} | OURS), None, TAGGED),
    "no text": ("", None, UNKNOWN),
}


@pytest.fixture(scope="module")
def project(engine, new_project):
    project = new_project({"models/orders.sql": CODE})
    queries = [
        Query(name, TEN + timedelta(minutes=number), 1000, Decimal(1), text=text, tags=tag)
        for number, (name, (text, tag, _)) in enumerate(CASES.items())
    ]
    twice = [queries[0], replace(queries[0], execution_ms=500)]
    engine.load(queries + twice, [Hour(TEN, Decimal(len(CASES)), Decimal(len(CASES)))])
    project.output = project.attribute(TEN + timedelta(days=1), "--warn-error").output
    return project


def test_each_form_of_history_finds_its_node_and_owner(project):
    queries = index(project.mart("queries"), "query_id")
    columns = "category", "node_id", "team", "env", "owner_source"
    assert {name: pick(row, *columns) for name, row in queries.items()} == {
        name: expected for name, (_, _, expected) in CASES.items()
    }
    assert queries["default"]["project_name"] == "shop"
    assert queries["native team"]["project_name"] == "other"


def test_every_query_is_in_the_ledger_once(project):
    ledger = index(project.mart("ledger"), "query_id")
    assert {name: row["quantity"] for name, row in ledger.items()} == dict.fromkeys(CASES, 1)


def test_the_archive_holds_no_text_or_private_value(project):
    archived = str(project.table("cost_attribution__archive_queries"))
    assert [text for text in ("select 1", "hunter2", "example.com") if text in archived] == []


def test_with_no_price_the_cost_is_null_and_the_log_names_the_setting(project):
    assert "cost_attribution_prices: [{unit: credit" in project.output
    assert {pick(row, "cost", "price_source") for row in project.mart("ledger")} == {
        (None, "unknown")
    }
    for mart in "queries", "daily_costs":
        assert {pick(row, "cost", "has_unpriced_usage") for row in project.mart(mart)} == {
            (None, True)
        }
    assert sum(row["quantity"] for row in project.mart("daily_costs")) == len(CASES)


@pytest.mark.engines("duckdb")
def test_moving_from_selects_package_is_no_change_of_code(project):
    ours = json.loads(project.render(f"cost_attribution.query_comment(graph.nodes['{ORDERS}'])"))
    archived = index(project.table("cost_attribution__archive_queries"), "query_id")
    assert archived["select"]["code_hash"] == ours["code_hash"]
