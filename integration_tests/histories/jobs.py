"""Two simulated weeks of dbt jobs, with failures, retries and a change of code."""

from datetime import datetime, timedelta

from harness.history import default_comment
from harness.runs import Runs

FAILED = {"status": "failed"}


def at(day, hour=0, minute=0):
    """Day 0 is a Monday. Days 0 to 6 are compared with days 7 to 13."""
    return datetime(2026, 3, 2) + timedelta(days=day, hours=hour, minutes=minute)


def nightly(runs, day):
    orders = [("orders", 10, {"rows_written": 100, "statement_type": "MERGE"})]
    revenue = ("revenue", 10) if day < 7 else ("revenue", 20, {"payload": {"code_hash": "second"}})
    facts = {"job": "nightly", "git_sha": "old" if day < 7 else "new", "selector": "+revenue"}
    facts |= {"trigger": "schedule", "run_url": f"https://ci.example.com/{day}"}
    tidying = [("orders", 0, {"statement_type": kind, "queued_ms": 50}) for kind in ("DROP", "USE")]
    probe = FAILED | {"statement_type": "DESCRIBE"}
    if day == 2:
        orders = [(None, 0, FAILED), *orders, ("orders", 0, probe)]
    if day == 3:
        orders = [("orders", 5, FAILED | {"rows_written": 7}), *orders]
    if day == 9:
        broken = ("orders", 5, FAILED)
        runs.run("broken", at(day, 2), broken, *tidying, **facts, code_hash="bad")
        runs.run("again", at(day, 3), *orders, revenue, **facts | {"trigger": "manual"})
        return
    if day == 14:
        # As on BigQuery, where a test says little of its run.
        silent = dict.fromkeys(["command", "selector", "git_sha", "run_url"])
        test = {"node_id": "test.shop.unique_orders", "materialized": "test"}
        orders += [("", 5, {"payload": silent | test, "queued_ms": 60_000})]
    runs.run(f"night-{day}", at(day, 2), *orders, revenue, **facts)


def two_weeks():
    runs = Runs()
    for day in range(15):
        nightly(runs, day)
    for day in 0, 1, 2, 3, 4, 7, 8, 9, 11:
        runs.run(f"office-{day}", at(day, 23, 50), ("sessions", 15), ("sessions", 5), job="office")
    runs.run("office-10", at(10, 23, 50), ("sessions", 40), job="office", full_refresh="true")
    for day in range(6):
        runs.run(f"export-{day}", at(day, 6), ("legacy", 10), job="export")

    runs.run("laptop", at(12, 10), ("draft", 10), env="dev")
    review = {"env": "ci", "trigger": "pull_request", "pull_request": "12", "code_hash": "second"}
    url = "https://github.com/acme/shop/actions/runs/5"
    runs.run("review", at(6, 2, 30), ("revenue", 0), run_url=url, **review)
    runs.run("compile", at(14, 4), ("orders", 5), command="compile", code_hash="unbuilt")
    runs.run("stopped", at(14, 5), ("orders", 5, {"status": "cancelled"}), env="dev")
    runs.run("no-sql", at(14, 6), ("orders", 5, {"statement_type": "SHOW"}), code_hash="unbuilt")
    runs.run("macro", at(14, 7), (None, 5), (None, 5, FAILED), command="run-operation")

    for day, minutes in (0, 10), (1, 10), (7, 20), (8, 20), (9, 20):
        runs.query(at(day, 12), minutes, text=default_comment("model.shop.untagged"))
    runs.query(at(1, 15), 10, user="ANALYST")
    runs.query(at(8, 15), 20, user="ANALYST")
    for hour, table in (1, "events"), (12, "events"), (18, "other"), (21, "events"):
        load = {"target_relation": f"lake.raw.{table}", "rows_written": 40, "user": "LOADER"}
        runs.query(at(12, hour), 5, statement_type="INSERT", **load)
    return runs
