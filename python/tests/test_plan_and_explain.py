"""`plan` and `explain` on ten simulated nights. Ten minutes cost 3.00."""

import hashlib
import json
import re
import shlex
import shutil
from datetime import datetime, timedelta

import pytest

from cost_attribution.tables import markdown_table
from harness.command import run_command
from harness.history import Hour
from harness.runs import Runs

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

MARTS = [
    *("code_changes", "node_runs", "nodes", "daily_costs"),
    *("int_cost_attribution__node_reads", "int_cost_attribution__recent_node_runs"),
]
FIRST_NIGHT = datetime(2026, 3, 1, 2)
CLOCK = FIRST_NIGHT + timedelta(days=9, hours=12)
FILES = {
    "macros/rate.sql": "{% macro rate() %} 1 {% endmacro %}",
    "models/orders.sql": "{{ config(materialized='table') }} select 1 as id",
    "models/cleaned.sql": "{{ config(materialized='ephemeral') }} from {{ ref('orders') }}",
    "models/revenue.sql": "{{ config(materialized='incremental') }} from {{ ref('cleaned') }}",
    "models/taxes.sql": "select {{ rate() }} as rate",
    "models/visits.sql": "select 1 as id",
    "models/untouched.sql": "{{ config(meta={'team': 'growth'}) }} select 1 as id",
    "tests/has_orders.sql": "from {{ ref('orders') }}, {{ ref('untouched') }} limit 0",
}
CHANGES = {
    "macros/rate.sql": "{% macro rate() %} 2 {% endmacro %}",
    "models/orders.sql": "{{ config(materialized='table') }} select 2 as id",
    "models/returns.sql": "select 1 as id",
    "models/properties.yml": {"models": [{"name": "visits", "config": {"materialized": "table"}}]},
}
RULES = [{"name": "sales", "match": {"node_id": "model.shop.orders"}, "set": {"team": "finance"}}]


def ten_nights():
    runs = Runs()
    incremental = {"payload": {"materialized": "incremental"}}
    for night in range(10):
        version = "old" if night < 5 else "new"
        runs.run(
            f"night-{night}",
            FIRST_NIGHT + timedelta(days=night),
            ("orders", 20 if night < 5 else 10, {"payload": {"code_hash": version}}),
            ("revenue", 5, incremental),
            ("taxes", 1),
            ("", 2, {"payload": {"node_id": "test.shop.has_orders"}}),
            ("visits", 1, {"resource": "UNPRICED"}),
            job="night\x1bly",
            git_sha=version,
        )
    runs.run("refresh", datetime(2026, 3, 3, 9), ("revenue", 50, incremental), full_refresh="true")
    runs.run("laptop", datetime(2026, 3, 4, 9), ("orders", 1), env="dev")
    unpriced_hours = [
        Hour(FIRST_NIGHT + timedelta(days=night), 1, 1, "UNPRICED", {"unit": "dbu"})
        for night in range(10)
    ]
    priced = Runs()
    priced.queries = [query for query in runs.queries if query.resource != "UNPRICED"]
    return runs.queries, priced.hours() + unpriced_hours


@pytest.fixture(scope="module")
def project(engine, new_project):
    project = new_project(FILES, prices=[{"unit": "credit", "price": 3}], rules=RULES)
    engine.load(*ten_nights())
    project.attribute(CLOCK)
    (project.directory / "the state").mkdir()
    shutil.copy(project.directory / "target" / "manifest.json", project.directory / "the state")
    project.write(CHANGES)
    return project


def command(project, *arguments):
    # The marts are three weeks old, which must not read as three weeks without a run.
    return run_command(project, *arguments, clock=CLOCK + timedelta(weeks=3))


def cells(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines() if line.startswith("  ")]


def test_plan_gives_reasons_prices_and_the_command_that_builds_them(project, engine):
    result = command(project, "plan", "--state", "the state", "--max-cost", "5.40")
    *table, (printed,) = cells(result.stdout)
    assert table[1:] == [
        ["orders", "its code changed", "3.00", "90.00"],
        ["returns", "it is new", "no history", "no history"],
        ["taxes", "a macro changed", "0.30", "9.00"],
        ["visits", "its config changed", "no price", "no price"],
        # Thirty nights, and three full refreshes at the rate of one in ten days.
        ["revenue", "it depends on cleaned", "1.50", "90.00"],
        ["has_orders", "it depends on orders", "0.60", "18.00"],
    ]
    assert "5 nodes to build, 1 test to run, and 1 reused." in result.stdout
    assert "in prod, the build costs 5.40 USD, and a month of these nodes 207.00" in result.stdout
    assert "leaves out 2" in result.stdout
    assert result.exit_code == 2
    assert "the usage of visits has no price" in result.stderr
    built = f"from information_schema.tables where table_schema = '{project.schema}'"
    assert engine.rows(built) == []

    project.dbt("run", "-s", "untouched")
    project.dbt(*shlex.split(printed)[1:])
    results = project.artifact("run_results.json")["results"]
    assert {r["unique_id"].split(".")[2] for r in results} == {row[0] for row in table[1:]}


def test_plan_for_a_pull_request_fails_above_its_limit(project):
    result = command(
        *(project, "plan", "--state", "the state", "--format", "markdown", "--full-refresh"),
        *("--max-cost", "18.89", "--target", "dev", "--attribution-target", "prod"),
        *("--vars", "{password: hunter2}"),
    )
    assert result.exit_code == 1, result.stderr
    assert "| revenue | it depends on cleaned | 15.00 | 90.00 |" in result.stdout
    assert "the build costs 18.90 USD" in result.stdout
    assert "**The build costs more than the limit of 18.89 USD.**" in result.stdout
    assert "--target=dev --vars=... --full-refresh" in result.stdout
    assert "hunter2" not in result.stdout


def test_a_real_build_is_compared_with_production(project):
    """Only the times in dbt's own files are replaced. `revenue` is built whole."""
    options = "--target", "dev", "--state", "the state"
    project.dbt("build", "-s", "+state:modified+", "untouched", "--full-refresh", *options)
    path, artifact = (
        project.directory / "target/run_results.json",
        project.artifact("run_results.json"),
    )
    minutes = {"orders": 200, "returns": 40, "taxes": 2, "revenue": 100, "has_orders": 4}
    for result in artifact["results"]:
        ended = FIRST_NIGHT + timedelta(
            minutes=minutes.get(result["unique_id"].split(".")[2], 0.01)
        )
        result["timing"][1].update(started_at=str(FIRST_NIGHT), completed_at=str(ended))
    path.write_text(text := json.dumps(artifact))

    result = command(
        *(project, "plan", *options, "--attribution-target", "prod"),
        *("--results", "target/run_results.json", "--max-increase", "900"),
        *("--vars", "{cost_attribution_policy: {required: [team]}}"),
    )
    assert result.exit_code == 1, result.stderr
    assert "The increase is more than the limit of 900.00 USD a month." in result.stderr, (
        result.stdout
    )
    # CI takes twice as long, a minute costs 0.30, and the job builds everything each night.
    assert [row[:4] for row in cells(result.stdout)[1:5]] == [
        ["orders", "its code changed", "10 min to 1.7 h", "+810"],
        ["returns", "it is new", "20 min, 30 times a month", "+180"],
        ["visits", "its config changed", "its past builds have no price yet", "unknown"],
        ["taxes", "a macro changed", "60 s to 60 s", "no measurable change"],
    ]
    assert "2 unchanged nodes downstream: no measurable change." in result.stdout
    assert "Who pays: finance +810 USD, no team +180 USD." in result.stdout
    assert re.findall(r"In (models/\S+):", result.stdout) == ["models/returns.sql"]
    assert path.read_text() == text


def test_a_plan_of_no_change_passes_any_limit(project):
    project.dbt("parse")
    result = command(project, "plan", "--state", "target", "--max-cost", "0")
    assert result.exit_code == 0, result.stderr
    assert result.stdout == "0 nodes to build, 0 tests to run, and 6 reused.\n"


def test_explain_shows_the_owner_the_builds_and_the_changes(project):
    result = command(project, "explain", "orders", "--env", "prod", "--limit", "5")
    rows = cells(result.stdout)
    assert ["Catalog", "Links are built for BigQuery and Databricks only."] in rows
    assert ["prod", "finance", "-", "the rule 'sales'"] in rows
    assert [row for row in rows if "success" in row] == [
        [f"2026-03-{day:02} 02:00", "prod", r"night\x1bly", "success", reason, "new", "3.00"]
        for day, reason in zip(
            range(10, 5, -1), ["no_known_change"] * 4 + ["code_changed"], strict=True
        )
    ]
    assert [
        *("2026-03-06 02:00", "prod", "new", "cheaper"),
        *("6.00", "3.00", "-3.00 to -3.00", "-90.00"),
    ] in rows


def test_explain_knows_a_node_that_has_never_run(project):
    result = command(project, "explain", "model.shop.untouched")
    assert ["any", "growth", "-", "the project as it is now"] in cells(result.stdout)
    assert result.stdout.count("None in history.") == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["explain", "reven'ue"], "Did you mean revenue?"),
        (["explain", "orders", "--limit", "0"], "at least 1"),
        (["explain", "orders", "--env", "prd"], "History has dev, prod."),
        (["plan", "--state", "nowhere"], "There is no manifest.json in"),
        (["plan", "--state", "the state/manifest.json"], "takes the directory"),
        (["plan", "--state", "the state", "--max-increase", "1"], "needs --results"),
        (["plan", "--state", "target", "--results", "target"], "of the same code"),
        (["plan", "--state", "the state", "--env", "prd"], "History has prod, dev."),
        (["plan", "--state", "the state", "--target", "dev"], "with --attribution-target"),
    ],
)
def test_what_cannot_be_answered_is_refused(project, arguments, words):
    result = command(project, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_names_stay_text_in_markdown():
    assert markdown_table([["a|b", "<img>\n"], ["stg_orders", "_[x](y)_"]], figures=[1]) == [
        r"| a\|b | \<img\>\\n |",
        "| --- | ---: |",
        r"| stg_orders | \_\[x\](y)\_ |",
    ]


def test_a_renamed_model_keeps_its_cost_at_the_present_pace(engine, new_project):
    """It costs 3 a build, and went from daily to hourly a week ago."""
    code, runs = "select 1 as id", Runs()
    step = "events", 10, {"payload": {"code_hash": hashlib.md5(code.encode()).hexdigest()[:8]}}
    for hours in range(1, 40 * 24):
        if hours <= 7 * 24 or hours % 24 == 0:
            runs.run(f"run-{hours}", CLOCK - timedelta(hours=hours), step)
    project = new_project({"models/events.sql": code}, prices=[{"unit": "credit", "price": 3}])
    engine.load(runs.queries, runs.hours())
    needed = "+int_cost_attribution__recent_node_runs", "+cost_attribution__nodes"
    project.dbt("run", "-s", *needed, clock=CLOCK)
    shutil.copytree(project.directory / "target", project.directory / "state")
    (project.directory / "models/events.sql").unlink()
    project.write({"models/clicks.sql": code, "models/novel.sql": "select 2 as id"})

    result = command(project, "plan", "--state", "state", "--fail-on-unknown")
    assert (result.exit_code, result.stderr) == (1, "No past run gives a cost for novel.\n")
    build, month = next(row[2:] for row in cells(result.stdout) if row[0] == "clicks")
    assert (build, float(month.replace(",", ""))) == ("3.00", pytest.approx(3 * 24 * 30, rel=0.01))
