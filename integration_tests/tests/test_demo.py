"""`make demo`, into a temporary folder."""

import contextlib
import io
import json
import re
import shutil
from datetime import datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest

from demo.__main__ import MARTS, TAX, main
from demo.recipes import build_pull_request, follow_page
from harness import REPOSITORY
from harness.browser import chromium, dead_links, facts, follow, opened, table_rows, text
from harness.command import run_command
from harness.engines.duckdb import DuckDB
from harness.github import Runner, mock_github
from harness.rows import pick

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    directory = tmp_path_factory.mktemp("demo") / "shop"
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(directory, as_of=datetime(2026, 12, 31, 18))
    return SimpleNamespace(
        directory=directory,
        # The demo has installed the package itself, and needs no variables.
        prepare=lambda env, clock: {},
        output=printed.getvalue(),
        mart=lambda name: DuckDB(directory).rows(f"from {MARTS}_{name}"),
    )


@pytest.fixture
def own_demo(demo, tmp_path):
    """A copy, for a test that changes the project."""
    directory = shutil.copytree(demo.directory, tmp_path / "shop", symlinks=True)
    return SimpleNamespace(directory=directory, prepare=demo.prepare)


def test_the_demo_prints_teams_models_and_a_tie_out(demo):
    output = demo.output
    for name in "growth", "finance", "data-platform", r"\(idle\)", "sessions +growth +[0-9]+":
        assert re.search(rf"(?m)^  {name} +[0-9,]+\.[0-9]{{2}}$", output), name
    assert len(re.findall(r"(?m)^  [A-Z]+ +([0-9.]+) +\1 +0\.0+$", output)) == 4
    invoice = Decimal(re.search(r"invoice for \S+ is (\S+) USD", output)[1].replace(",", ""))
    assert re.search(rf"(?m)^  total .* {invoice - 120:,}$", output)
    rest = re.search(r"(?m)^  \(not in ledger\) .* (\S+)$", output)[1]
    assert abs(Decimal(rest) - (invoice - invoice / (1 + TAX))) < Decimal("0.02")


def test_one_saving_of_each_kind_is_found_and_no_other(demo):
    assert sorted(
        (row["kind"], row["node_name"] or row["asset_id"] or row["resource_name"])
        for row in demo.mart("savings")
    ) == [
        ("built_too_often", "revenue_by_day"),
        ("could_be_incremental", "page_view_history"),
        ("frequent_query", "metabase:dashboard:31"),
        ("idle", "DASHBOARDS"),
        ("idle", "REPORTING"),
        ("regression", "customer_lifetime_value"),
        ("unread", "legacy_attribution"),
        ("wasted_runs", "product_prices"),
    ]


def test_the_spike_is_the_only_anomaly(demo):
    found = [pick(row, "resource_name", "tool") for row in demo.mart("anomalies")]
    assert found == [("LOADING", "fivetran")]


def test_the_output_in_the_docs_is_the_demos(demo):
    """A block after `<!-- demo -->` is the demo's output, or that of the command it names."""
    pages = [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]
    blocks = [
        block
        for page in pages
        for block in re.findall(r"(?s)<!-- demo ?(.*?) -->\n```\w*\n(.*?)```", page.read_text())
    ]
    assert len(blocks) >= 5
    for words, block in blocks:
        output = run_command(demo, *words.split()).stdout if words else demo.output
        assert [line for line in block.splitlines() if line not in output] == [], words


def test_the_recipes_print_what_the_page_shows(own_demo):
    answers = list(follow_page(REPOSITORY / "docs" / "recipes.md", own_demo))
    assert len(answers) >= 8
    for shown, output in answers:
        assert shown.strip()
        assert [line for line in shown.splitlines() if line not in output] == [], output


def test_the_action_posts_the_comment_that_the_docs_show_and_then_fails(own_demo, tmp_path):
    build_pull_request(own_demo)
    inputs = {"state": "prod-artifacts", "results": "target/run_results.json", "target": "ci"}
    inputs |= {"attribution-target": "prod", "max-increase": "100"}
    runner = Runner(tmp_path)
    with mock_github() as github:
        job = runner.run(github, own_demo.directory, inputs)
        [comment] = [comment["body"] for comment in github.comments]
        # `plan` stops at once without its state, so only the tags can fail this job.
        policy = {"vars": "{cost_attribution_policy: {required: [domain]}}", "state": "missing"}
        untagged = runner.run(github, own_demo.directory, policy)
    assert (job.exit_code, comment.partition("\n")[2]) == (1, job.summary), job.log
    assert "more than the limit of 100.00 USD" in comment
    assert "0 errors" in job.log
    for page in "README.md", "docs/recipes.md":
        shown = re.search(r"<!-- comment -->\n((?:>.*\n)+)", (REPOSITORY / page).read_text())[1]
        assert [line for line in shown.splitlines() if line[2:] not in comment] == [], comment

    assert untagged.exit_code == 1
    assert re.search(r"(?m)^::error .*title=missing-tag::", untagged.log)
    assert "the cost tags have an error" in github.comments[0]["body"]


def test_the_commands_print_a_teams_savings_the_alerts_and_an_exposure(demo):
    savings = run_command(demo, "savings", "--team", "growth").stdout
    assert "a month: legacy_attribution, unread (growth)" in savings
    assert "revenue_by_day" not in savings

    alerts = run_command(demo, "alerts", "--since", "2020-01-01", "--format", "slack")
    texts = [block["text"] for block in json.loads(alerts.stdout)["blocks"]]
    assert (alerts.exit_code, {text["type"] for text in texts}) == (1, {"plain_text"})
    for words in "LOADING cost", "The job marketing_export in prod was expected":
        assert any(text["text"].startswith(words) for text in texts)

    assert "model.shop.orders" in run_command(demo, "explain", "revenue_dashboard").stdout
    explained = run_command(demo, "explain", "sessions").stdout
    assert re.search(r"(?s)Reads .* looker.*build.*storage.*test.*upkeep", explained)


def report_view(demo, view, *options):
    assert run_command(demo, "report", "-o", "view.html", *options).exit_code == 0
    page = (demo.directory / "view.html").read_text(encoding="utf-8")
    return re.search(rf'(?s)<section class="view" id="{view}".*?</section>', page)[0]


def test_every_failed_run_can_be_opened_however_old(demo):
    runs = demo.mart("runs")
    failed = {run["invocation_id"] for run in runs if run["status"] == "failed"}
    jobs = report_view(demo, "jobs", "--days", "101")
    assert len(failed) > 25
    assert set(re.findall(r'data-run="([^"]+)" data-status="failed"', jobs)) == failed

    # The successes between the old failures keep their place in the strip.
    strip = re.search(r'(?s)data-at="price_history".*?</article>', jobs)[0]
    gaps = [int(count) for count in re.findall(r'class="gap" title="(\d+)', strip)]
    assert len(gaps) > 10
    assert sum(gaps) + strip.count("data-run") == sum(run["job"] == "price_history" for run in runs)
    assert "Each bar is 4 days, but the last is 1." in (demo.directory / "view.html").read_text()


@pytest.fixture(scope="module")
def report(demo):
    with chromium() as browser, opened(browser, demo.directory / "cost-report.html") as page:
        yield page


def test_an_unusual_day_leads_to_its_cause_and_its_queries(report):
    follow(report, "#anomalies", "28 Dec 2026")
    name, tool, queries, *_ = table_rows(report, "[data-table=moved]")[0]
    assert (tool, queries, facts(report)["Cause"].startswith(name)) == ("Fivetran", "1", True)
    follow(report, "#detail", "That day’s queries")
    rows = table_rows(report, "#query-list")
    assert {row[1][:6] for row in rows} == {"28 Dec"}
    assert rows[0][0].startswith(name)
    assert facts(follow(report, "#query-list", name))["Team"] == "data-platform"


def test_savings_lead_to_a_warehouse_a_dashboard_a_snapshot_and_a_pull_request(report):
    def saving(name):
        return follow(follow(report, "nav", "Savings"), "#saving-list", name)

    assert facts(saving("REPORTING"))["What it went on"].startswith("Idle $")
    assert facts(saving("Metabase dashboard 31"))["Id"] == "metabase:dashboard:31"
    assert text(saving("product_prices"), "[data-part=kind]") == "snapshot"
    assert "✕ Failed" in text(report, "[data-table=runs]")
    pull_request = saving("customer_lifetime_value").get_by_role("link", name="Pull request 412")
    assert pull_request.get_attribute("href") == "https://github.example.com/shop/dbt/pull/412"
    assert facts(follow(report, "[data-table=exposures]", "Revenue"))["Team"] == "finance"


def test_a_whole_name_finds_no_longer_one(report):
    follow(report, "nav", "Queries").get_by_role("searchbox").fill("orders")
    assert {row[0].split()[0] for row in table_rows(report, "#query-list")} == {"orders"}
    report.get_by_role("searchbox").fill("stg_orders")
    assert table_rows(report, "#query-list")


def test_every_link_of_the_report_leads_somewhere(report):
    assert dead_links(report) == []


def test_the_report_has_the_drivers_of_the_mart_for_the_same_days(demo):
    rows = [row for row in demo.mart("cost_changes") if row["node_id"]]
    changes = report_view(demo, "changes", "--days", "7", "--until", rows[0]["after_last_date"])
    for driver, name in [
        ("run_count", "Number of runs"),
        ("usage_per_run", "Usage per run"),
        ("failed_runs", "Failed runs"),
    ]:
        shown = re.search(rf"(?s)>{name}</th>.*?([+−])\$([\d.]+)", changes)
        amount = float(shown[2]) * (1 if shown[1] == "+" else -1)
        expected = sum(row["amount"] for row in rows if row["driver"] == driver)
        assert amount == pytest.approx(float(expected), abs=0.01), driver


def test_a_teams_page_has_its_overdue_job_and_names_the_node_that_failed_its_run(demo):
    jobs = report_view(demo, "jobs", "--team", "growth", "--days", "5")
    assert re.search(r'(?s)marketing_export.{0,200}data-status="overdue"', jobs)
    assert '"orders"' in jobs
    assert "Another team’s node" in jobs


def test_a_team_with_no_dbt_sees_its_tools_cost_move(demo):
    changes = report_view(demo, "changes", "--team", "analytics", "--month", "2026-11")
    assert "Looker" in changes
    # A whole month is set against the whole month before, though that is longer.
    assert re.search(r"(?s)1 to 30 Nov 2026 cost.*than 1 to 31 Oct 2026", changes)
    assert "query-comment" not in (demo.directory / "view.html").read_text(encoding="utf-8")


def test_the_planted_changes_of_code_are_found_and_no_others(demo):
    assert {pick(row, "node_name", "git_sha", "verdict") for row in demo.mart("code_changes")} == {
        ("customer_lifetime_value", "f05b6c31", "more_expensive"),
        ("sessions", "a94e77d2", "cheaper"),
        ("customers", "3c1f09be", "no_clear_change"),
    }


def test_a_change_of_code_links_to_its_pull_request(demo):
    assert {row["pull_request"] for row in demo.mart("node_runs")} == {None, "398", "407", "412"}
    assert {pick(row, "node_name", "pull_request_url") for row in demo.mart("code_changes")} == {
        (name, f"https://github.example.com/shop/dbt/pull/{number}")
        for name, number in [
            ("customers", 398),
            ("sessions", 407),
            ("customer_lifetime_value", 412),
        ]
    }


def test_the_planted_changes_of_cost_stand_out(demo):
    changes = [
        row
        for row in demo.mart("cost_changes")
        if row["node_id"] and row["node_name"] != "product_prices"
    ]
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
    (failed,) = [
        run
        for run in demo.mart("runs")
        if run["status"] != "success" and run["job"] != "price_history"
    ]
    (retry,) = [
        row
        for row in demo.mart("node_runs")
        if pick(row, "build_reason", "job") == ("retry", "nightly")
    ]
    assert pick(failed, "job", "nodes_failed") == ("nightly", 1)
    assert pick(retry, "node_name", "status") == ("orders", "success")
    assert retry["started_at"].date() == failed["started_at"].date()


def test_one_job_is_overdue_and_one_now_runs_every_three_hours(demo):
    jobs = {row["job"]: row for row in demo.mart("jobs")}
    assert {name: job["is_overdue"] for name, job in jobs.items()} == {
        "CI/dbt": False,
        "marketing_export": True,
        "nightly": False,
        "price_history": False,
        "revenue_refresh": False,
    }
    refresh = jobs["revenue_refresh"]
    assert (refresh["next_expected_at"] - refresh["last_started_at"]).total_seconds() == 3 * 3600


def test_the_demo_ends_with_the_path_of_its_report(demo):
    report = demo.directory / "cost-report.html"
    assert demo.output.endswith(f"\n{report}\n")
    invoice = re.search(r"invoice for \S+ is (\S+) USD", demo.output)[1]
    assert f"${invoice}" in report.read_text(encoding="utf-8")
    assert report.stat().st_size < 1_000_000
