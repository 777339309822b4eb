"""Advice, what it saved, and alerts, against figures that are worked out by hand."""

from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest

from harness.command import run_command
from harness.rows import pick
from histories.advice import BRANCH, CLOCK, DAY, LISTED_AT, History, files, model

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

MARTS = ["savings", "realized_savings", "archive_alerts", "daily_costs", "statements"]
LATE_HOUR = ("WH_bi", datetime(2026, 5, 5, 8))


def subject(row):
    return (
        row["node_name"]
        or row["job"]
        or row["asset_id"]
        or row["pattern_id"]
        or row["resource_name"]
    )


def alerts(project, clock, *options):
    found = run_command(project, "alerts", "--format", "json", *options, clock=clock).json["alerts"]
    return [
        (row["kind"], row.get("job") or row.get("resource_name") or row["team"]) for row in found
    ]


@pytest.fixture(scope="module")
def story(engine, new_project):
    """A first night, the next one, and one seven weeks after some of the advice was followed."""
    prices = [{"unit": unit, "price": 1} for unit in ("credit", "tib_month")]
    project = new_project(files(), prices=prices, ignored_readers=["catalog_*"], budgets={"ops": 1})
    project.marts = MARTS
    history, story = History(engine.database, project.schema), SimpleNamespace(project=project)

    engine.load(*history.until(LISTED_AT))
    project.attribute(LISTED_AT)
    story.savings = {subject(row): row for row in project.mart("savings")}
    story.jobs = {row["job"]: row for row in project.mart("jobs")}
    story.first_alerts = alerts(project, LISTED_AT)

    # The bill of an earlier day turns out to be much larger.
    queries, hours, stored = history.until(LISTED_AT + DAY)
    hours = [replace(h, quantity=50) if (h.resource, h.start) == LATE_HOUR else h for h in hours]
    engine.load(queries, hours, stored)
    project.attribute(LISTED_AT + DAY)
    story.next_alerts = [
        alerts(project, LISTED_AT + DAY, *options) for options in ([], ["--all", "--team", "ops"])
    ]

    for name in BRANCH:
        (project.directory / "models" / f"{name}.sql").unlink()
    project.write({"models/kept.sql": model(meta={"dismiss_savings": "For the auditors."})})
    engine.load(*history.until(CLOCK))
    project.attribute(CLOCK, "--full-refresh")
    return story


def test_each_action_is_one_row_with_what_would_leave_the_bill(story):
    """A minute a day is 3 a month, and a warehouse stays up for a minute after its last query."""
    amounts = {
        name: (row["kind"], float(row["monthly_saving"])) for name, row in story.savings.items()
    }
    assert amounts == {
        # Nine minutes less, six times a day. The retired warehouse has no row.
        "WH_sleepy": ("idle", 162),
        # DuckDB's history has no types of warehouse.
        "WH_adaptive": ("idle", 162),
        "WH_interactive": ("idle", 162),
        # 24 refreshes a night, of one minute. A loader's timer has no row.
        "metabase:dashboard:7": ("frequent_query", pytest.approx(144, abs=0.01)),
        # Two patterns share twelve refreshes, and neither would save anything alone.
        "tile_a": ("frequent_query", pytest.approx(72, abs=0.01)),
        # Only at its present rate.
        "slowed": ("frequent_query", pytest.approx(72, abs=0.01)),
        # Three models of ten minutes. The backfill of 500 does not count.
        "left": ("unread", pytest.approx(93, abs=0.2)),
        # Seven runs of three minutes.
        "often": ("built_too_often", 84),
        # Five runs of two minutes.
        "checked": ("expensive_tests", 45),
        "crawled": ("unread", 33),
        "kept": ("unread", 33),
        "slower": ("regression", pytest.approx(30, abs=0.3)),
        # Its twelve minutes are shared among two threads.
        "wide": ("unread", 18),
        # Fourteen minutes, and seven, once a week.
        "refreshed": ("wasted_runs", 6),
        "flaky": ("wasted_runs", 3),
        # Two tables at 0.1 a day. A third is read by its name, and a fourth by a wildcard.
        "warehouse.dbt_pr_*": ("abandoned_storage", 6),
        "growing": ("could_be_incremental", pytest.approx(93, abs=0.02)),
    }


def test_an_upper_bound_comes_after_every_estimate(story):
    assert pick(story.savings["growing"], "is_upper_bound", "saving_rank") == (
        True,
        len(story.savings),
    )


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("WH_sleepy", 'alter warehouse "WH_sleepy" set auto_suspend = 60;'),
        ("often", "Run the job often once a day, at 06:00, on the cron line `0 6 * * *` (UTC)."),
        ("left", "in the YAML of left, right, trunk. Then run: drop table "),
        ("warehouse.dbt_pr_*", '"dbt_pr_7"."left"; drop table "warehouse"."dbt_pr_8"."right";'),
        ("checked", "--exclude is_valid"),
        ("metabase:dashboard:7", "from 19:00 to 06:59 UTC. In a cron line, the hours are `7-18`."),
        ("tile_a", "pause the refresh of the pattern tile_a, the pattern tile_b from"),
    ],
)
def test_an_action_can_be_pasted(story, name, action):
    assert action in story.savings[name]["action"]


def test_only_advice_that_was_followed_has_realized_something(story):
    columns = "first_listed_on", "acted_on", "realized_saving"
    realized = {subject(row): pick(row, *columns) for row in story.project.mart("realized_savings")}
    days = LISTED_AT.date(), date(2026, 5, 12)
    assert realized == {
        "WH_sleepy": (*days, 162),
        "left": (*days, pytest.approx(93, abs=Decimal("0.2"))),
        "often": (*days, 84),
        "metabase:dashboard:7": (*days, 144),
        # It takes ten minutes longer, and 31 minutes were billed for each 30 of its own.
        "growing": (*days, -31),
    }


def test_the_command_has_a_limit_and_says_when_its_marts_are_stale(story):
    printed = run_command(story.project, "savings", "--limit", "2", clock=CLOCK + 3 * DAY)
    assert printed.stdout.count(" a month: ") == 2
    assert "more rows. Show them with --limit" in printed.stdout
    assert "The marts are stale" in printed.stderr


def test_an_alert_is_listed_once_and_a_late_one_is_not_missed(story):
    lasting = [("budget", "ops"), ("overdue_job", "export")]
    assert story.first_alerts == [("anomaly", "WH_branch"), *lasting]
    assert story.next_alerts == [[("anomaly", "WH_bi")], lasting]


def test_neither_a_month_end_job_nor_a_retired_one_is_overdue(story):
    month_end = pick(story.jobs["month_end"], "next_expected_at", "is_overdue")
    assert month_end == (datetime(2026, 6, 1, 5), False)
    assert [row["job"] for row in story.project.mart("jobs") if row["is_overdue"]] == []


def test_reads_of_an_earlier_format_count_once_also_when_their_day_is_read_again(story):
    project = story.project
    archive = project.relation("cost_attribution__archive_reads")
    with project.engine.connect() as connection:
        connection.execute(f"""
            insert into {archive} (usage_date, relation_key, query_count, consumer_reads, revision)
            values ('2025-12-31', 'warehouse.dbt_pr_8.left', 5, 5, 1),
                ('2026-01-01', 'warehouse.dbt_pr_8.left', 1, 1, 1)
        """)
    assert project.engine.rows(f"""
        select user_name, consumer_reads from {project.relation("int_cost_attribution__reads")}
        where relation_key = 'warehouse.dbt_pr_8.left' and usage_date <= '2026-01-01'
        order by usage_date
    """) == [{"user_name": None, "consumer_reads": 5}, {"user_name": "LOOKER", "consumer_reads": 1}]


def test_an_adaptive_or_interactive_warehouse_is_not_told_to_suspend_sooner(story):
    def idle_warehouses():
        rows = story.project.mart("savings")
        return {row["resource_name"] for row in rows if row["kind"] == "idle"}

    assert idle_warehouses() == {"WH_adaptive", "WH_interactive"}
    with story.project.engine.connect() as connection:
        connection.execute(f"""
            update {story.project.relation("cost_attribution__archive_queries")}
            set warehouse_type = substr(resource_name, 4)
            where resource_name in ('WH_adaptive', 'WH_interactive')
        """)
    steps = [
        f"int_cost_attribution__{name}" for name in ("busy_spans", "warehouse_hours", "advice")
    ]
    story.project.dbt(
        "run", "-s", *steps, "cost_attribution__savings", "--full-refresh", clock=CLOCK
    )
    assert idle_warehouses() == set()


def test_doctor_names_a_reader_of_every_table_until_it_is_ignored(story):
    def warnings():
        findings = run_command(story.project, "doctor", "--format", "json", clock=CLOCK).json
        return [row["message"] for row in findings["findings"] if row["check"] == "readers"]

    assert warnings() == []
    story.project.set(ignored_readers=[])
    story.project.dbt("run", "-s", "int_cost_attribution__reads", clock=CLOCK)
    assert [message.split()[0] for message in warnings()] == ["CATALOG_1"]
