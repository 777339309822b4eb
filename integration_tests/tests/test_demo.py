"""`make demo`, into a temporary folder."""

import contextlib
import io
import re
from types import SimpleNamespace

import pytest

from demo.__main__ import MARTS, main
from harness.engines.duckdb import DuckDB
from harness.rows import pick

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    directory = tmp_path_factory.mktemp("demo") / "shop"
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(directory)
    return SimpleNamespace(
        directory=directory,
        output=printed.getvalue(),
        mart=lambda name: DuckDB(directory).rows(f"from {MARTS}_{name}"),
    )


def test_the_demo_prints_teams_models_and_a_tie_out(demo):
    output = demo.output
    for name in "growth", "finance", "data-platform", r"\(idle\)", "sessions +growth +[0-9]+":
        assert re.search(rf"(?m)^  {name} +[0-9,]+\.[0-9]{{2}}$", output), name
    assert len(re.findall(r"(?m)^  [A-Z]+ +([0-9.]+) +\1 +0\.0+$", output)) == 3
    invoice = re.search(r"invoice for \S+ is (\S+) USD", output)[1]
    assert re.search(rf"(?m)^  total .* {invoice}$", output)
    assert re.search(r"(?m)^  \(not in ledger\) +184.50 ", output)


def test_the_planted_changes_of_code_are_found_and_no_others(demo):
    assert {pick(row, "node_name", "git_sha", "verdict") for row in demo.mart("code_changes")} == {
        ("customer_lifetime_value", "f05b6c31", "more_expensive"),
        ("sessions", "a94e77d2", "cheaper"),
        ("customers", "3c1f09be", "no_clear_change"),
    }


def test_the_planted_changes_of_cost_stand_out(demo):
    changes = [row for row in demo.mart("cost_changes") if row["node_id"]]
    assert {
        (row["node_name"], row["driver"], row["amount"] > 0)
        for row in changes
        if abs(row["amount"]) > 20 or row["driver"] not in ("run_count", "usage_per_run")
    } == {
        ("revenue_by_day", "run_count", True),
        ("customer_lifetime_value", "usage_per_run", True),
        ("sessions", "usage_per_run", False),
        ("channel_funnel", "run_count", False),
        ("orders", "failed_runs", True),
    }


def test_one_run_failed_and_was_retried(demo):
    (failed,) = [run for run in demo.mart("runs") if run["status"] != "success"]
    (retry,) = [row for row in demo.mart("node_runs") if row["build_reason"] == "retry"]
    assert pick(failed, "job", "nodes_failed") == ("nightly", 1)
    assert pick(retry, "node_name", "status") == ("orders", "success")
    assert retry["started_at"].date() == failed["started_at"].date()


def test_one_job_is_overdue_and_one_has_become_hourly(demo):
    jobs = {row["job"]: row for row in demo.mart("jobs")}
    assert {name: job["is_overdue"] for name, job in jobs.items()} == {
        "marketing_export": True,
        "nightly": False,
        "price_history": False,
        "revenue_refresh": False,
    }
    hourly = jobs["revenue_refresh"]
    assert (hourly["next_expected_at"] - hourly["last_started_at"]).total_seconds() == 3600


def test_the_demo_ends_with_the_path_of_its_report(demo):
    report = demo.directory / "cost-report.html"
    assert demo.output.endswith(f"\n{report}\n")
    invoice = re.search(r"invoice for \S+ is (\S+) USD", demo.output)[1]
    assert f"${invoice}" in report.read_text(encoding="utf-8")
