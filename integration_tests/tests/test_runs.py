"""Two simulated weeks of jobs, whose answers are worked out by hand. Ten minutes use one unit."""

from datetime import date
from decimal import Decimal

import pytest

from cost_attribution.commands import explain
from cost_attribution.estimates import QUERIES
from cost_attribution.queries import ask
from harness.command import inside
from harness.rows import index, pick, totals
from harness.runs import UNITS_PER_HOUR, Runs
from histories.jobs import at, two_weeks

pytestmark = pytest.mark.engines("duckdb")
MARTS = [
    "ledger",
    "code_changes",
    "cost_changes",
    "jobs",
    "node_runs",
    "runs",
    "nodes",
    "daily_costs",
    "int_cost_attribution__recent_node_runs",
]
FILES = {
    "models/sources.yml": {
        "sources": [{"name": "raw", "database": "lake", "tables": [{"name": "events"}]}]
    },
    "models/orders.sql": "select * from {{ source('raw', 'events') }}",
    "models/cleaned.sql": "{{ config(materialized='ephemeral') }} from {{ ref('orders') }}",
    "models/filtered.sql": "{{ config(materialized='ephemeral') }} from {{ ref('cleaned') }}",
    "models/revenue.sql": "{{ config(meta={'team': 'finance'}) }} from {{ ref('filtered') }}",
}
DEARER_FROM = 13


@pytest.fixture(scope="module")
def story(engine, new_project):
    prices = [{"price": 3}, {"price": 4, "from": str(at(DEARER_FROM).date())}]
    project = new_project(FILES, prices=[{"unit": engine.unit} | price for price in prices])
    # A tag column of this name is in `node_runs` once, and not beside the fact.
    project.set(tag_columns=["pull_request"])
    story = two_weeks()
    # The answers must not depend on an earlier night, which here cuts a run in two.
    early, cut = Runs(), at(12, 0, 7)
    early.queries = [query for query in story.queries if query.ended_at < cut]
    engine.load(early.queries, early.hours())
    project.attribute(cut)
    engine.load(story.queries, story.hours())
    project.attribute(at(14, 14), "--warn-error")
    story.project = project
    story.runs = index(project.mart("runs"), "invocation_id")
    story.node_runs = index(project.mart("node_runs"), ("invocation_id", "node_name"))
    return story


def test_a_run_has_the_facts_of_any_of_its_statements(story):
    expected = {
        **{"job": "nightly", "env": "prod", "triggered_by": "schedule", "command": "build"},
        **{"selector": "+revenue", "git_sha": "new", "run_url": "https://ci.example.com/14"},
        **{"started_at": at(14, 2), "ended_at": at(14, 2, 36), "status": "success"},
        **{"nodes_built": 2, "tests_run": 1, "nodes_failed": 0, "rows_written": 100},
        **{"queued_seconds": 60, "execution_seconds": 35 * 60},
    }
    assert {name: story.runs["night-14"][name] for name in expected} == expected
    assert pick(story.node_runs["night-14", "unique_orders"], "git_sha", "job") == (
        "new",
        "nightly",
    )
    assert pick(story.runs["laptop"], "job", "env", "cost") == (None, "dev", 3)
    assert [name for name, run in story.runs.items() if run["pull_request"]] == ["review"]
    assert story.node_runs["review", "revenue"]["pull_request"] == "12"
    assert len(story.runs) == 16 + 10 + 6 + 6


def test_a_run_across_midnight_is_one_run(story):
    for row in story.runs["office-4"], story.node_runs["office-4", "sessions"]:
        assert pick(row, "started_at", "ended_at", "query_count", "cost", "is_provisional") == (
            *(at(4, 23, 50), at(5, 0, 10)),
            *(2, 6, False),
        )


def test_only_a_failure_that_nothing_fixed_fails_a_node_or_a_run(story):
    def not_successes(rows):
        return {key: row["status"] for key, row in rows.items() if row["status"] != "success"}

    assert not_successes(story.runs) == {
        "broken": "failed",
        "stopped": "cancelled",
        "macro": "failed",
    }
    assert not_successes(story.node_runs) == {
        ("broken", "orders"): "failed",
        ("stopped", "orders"): "cancelled",
        ("no-sql", "orders"): "unknown",
    }
    code = "100038"
    assert pick(story.runs["broken"], "error_code", "nodes_built", "nodes_failed") == (code, 0, 1)
    assert story.node_runs["broken", "orders"]["error_code"] == code
    assert pick(story.node_runs["night-3", "orders"], "error_code", "rows_written", "cost") == (
        None,
        100,
        Decimal("4.5"),
    )


def test_each_build_has_its_reason(story):
    expected = {
        ("night-0", "orders"): "first_seen",
        ("night-1", "orders"): "no_known_change",
        ("night-1", "revenue"): "parent_rebuilt",
        ("night-7", "revenue"): "code_changed",
        ("night-8", "revenue"): "parent_rebuilt",
        # The bad code was never built, so going back to the old is no change.
        ("broken", "orders"): "code_changed",
        ("again", "orders"): "retry",
        ("night-10", "orders"): "no_known_change",
        ("office-10", "sessions"): "full_refresh",
        ("stopped", "orders"): "first_seen",
        ("compile", "orders"): None,
        ("no-sql", "orders"): None,
    }
    assert {key: story.node_runs[key]["build_reason"] for key in expected} == expected
    assert pick(story.node_runs["night-1", "revenue"], "rebuilt_parent_id", "team") == (
        "model.shop.orders",
        "finance",
    )


def test_a_run_shows_the_loads_since_the_last_run_of_its_job(story):
    columns = "source_loads", "source_rows_loaded", "last_source_load_at"
    loads = [pick(story.runs[f"night-{day}"], *columns) for day in (11, 12, 13, 14)]
    last = at(12, 21, 5)
    assert loads == [(None, None, None), (1, 40, at(12, 1, 5)), (2, 80, last), (0, 0, last)]


def test_jobs_know_when_they_are_next_due(story):
    columns = "last_started_at", "last_success_seconds", "next_expected_at", "is_overdue"
    jobs = index(story.project.mart("jobs"), "job")
    assert {name: pick(job, *columns) for name, job in jobs.items()} == {
        "nightly": (at(14, 2), 36 * 60, at(15, 2), False),
        "office": (at(11, 23, 50), 20 * 60, at(14, 23, 50), False),
        "export": (at(5, 6), 10 * 60, at(6, 6), True),
    }
    assert pick(jobs["nightly"], "env", "selector", "git_sha", "seconds_since_last_run") == (
        *("prod", "+revenue", "new"),
        12 * 3600,
    )


def test_the_change_in_cost_is_split_by_its_drivers(story):
    def signed(day):
        return 0 if day >= at(14) else 1 if day >= at(7) else -1

    idle = sum(
        signed(hour.start) * (UNITS_PER_HOUR - hour.busy) * (3 + (hour.start >= at(DEARER_FROM)))
        for hour in story.hours()
    )
    changes = story.project.mart("cost_changes")
    assert totals(changes, ("node_name", "driver"), "amount") == {
        # A statement was sent twice in the first week, and a build failed in the second.
        ("orders", "usage_per_run"): Decimal("-1.5"),
        ("orders", "failed_runs"): Decimal("1.5"),
        ("orders", "price"): 1,
        ("revenue", "usage_per_run"): 7 * 3,
        ("revenue", "price"): 2,
        ("sessions", "run_count"): -6,
        ("sessions", "full_refreshes"): 12,
        ("legacy", "removed"): -6 * 3,
        ("draft", "new"): 3,
        # Two days went from 3 to 6, and there was a third.
        ("untagged", "usage_per_run"): 2 * 3,
        ("untagged", "run_count"): 6,
        (None, "other_queries"): 3 + 4 * Decimal("1.5"),
        (None, "idle"): idle,
    }
    assert pick(changes[0], "before_first_date", "after_last_date") == (
        date(2026, 3, 2),
        date(2026, 3, 15),
    )
    ledger = story.project.mart("ledger")
    assert sum(row["amount"] for row in changes) == sum(
        signed(row["usage_hour"]) * row["cost"] for row in ledger
    )


def test_a_change_of_code_is_judged_at_one_price(story):
    (change,) = story.project.mart("code_changes")
    expected = {
        **{"node_name": "revenue", "git_sha": "new", "changed_at": at(7, 2, 10), "runs_before": 7},
        **{"runs_after": 8, "pull_request": "12"},
        **{"pull_request_url": "https://github.com/acme/shop/pull/12"},
        **{"cost_per_run_before": 4, "cost_per_run_after": 8, "change_low": 4, "change_high": 4},
        **{"runs_per_month": 30, "monthly_effect": 120, "verdict": "more_expensive"},
    }
    assert {name: change[name] for name in expected} == expected


@pytest.mark.slow
def test_the_commands_queries_run_on_this_engine(story):
    with inside(story.project, clock=at(14, 14)) as dbt:
        estimates = ask(dbt, QUERIES, {"env": None, "full_refresh": False})
        revenue = ask(dbt, explain.QUERIES, {"name": "Revenue", "env": "prod", "limit": 2})
    story.project.engine.check_statements()

    row = index(estimates["estimates"], "node_id")["model.shop.revenue"]
    assert [Decimal(row[key]) for key in ("build_cost", "monthly_cost")] == [8, 240]
    assert [pick(row, "team", "owner_source") for row in revenue["owners"]] == [
        ("finance", "current_node")
    ]
    assert [(row["git_sha"], Decimal(row["cost"])) for row in revenue["builds"]] == [("new", 8)] * 2
    assert [row["verdict"] for row in revenue["changes"]] == ["more_expensive"]


def test_a_later_night_merges_only_into_the_days_that_changed(story):
    (sent,) = story.project.directory.glob("target/run/**/int_cost_attribution__run_usage.sql")
    assert f"kept.usage_date between date '{at(12).date()}'" in sent.read_text()
