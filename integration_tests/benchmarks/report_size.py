"""The report of 3,000 models and a simulated year: its size, and how fast Chromium opens it.

Every model runs daily in one of 30 jobs, and 600 dashboards load daily, one of them far too long on
every ninth day. That fills the page's lists to their limits.
"""

import statistics
import tempfile
import time
from datetime import datetime
from pathlib import Path

from benchmarks.large_project import MODELS, TEAMS, large_project
from harness.browser import LAPTOP, chromium
from harness.command import run_command
from harness.engines.duckdb import DuckDB, source_tables_sql

CLOCK, DAYS, JOBS, ROUNDS = datetime(2026, 11, 15, 23), 365, 30, 5
DASHBOARDS = 600
HISTORY = f"""
    insert into cost_attribution_source.queries by name
    with builds as (
        select
            model,
            day,
            model % {JOBS} as job,
            md5(concat(day, '/', job))::uuid as run,
            date '{CLOCK:%Y-%m-%d}' - to_days(day::int) as midnight,
            (day + model) // 120 as version
        from range({MODELS}) as models(model), range({DAYS}) as days(day)
    )
    select
        md5(concat(run, model))::uuid as query_id,
        'TRANSFORMING' as resource_name,
        midnight + to_minutes(job * 40) + to_seconds(model // {JOBS} * 20) as started_at,
        hash(query_id) % 3000 as queued_ms,
        (600000 / (1 + hash(model, version) % 600) * (1 + hash(query_id) % 50 / 100))::bigint
            as execution_ms,
        started_at + to_milliseconds(queued_ms + execution_ms) as ended_at,
        case when hash(query_id) % 2000 = 0 then 'failed' else 'success' end as status,
        'dbt-production@analytics.example.com' as user_name,
        'select 1 /* ' || to_json({{
            app: 'dbt',
            cost_tags_version: '1',
            node_id: format('model.shop.fct_customer_subscription_events_{{:04}}', model),
            materialized: ['table', 'incremental', 'view', 'metric_view'][1 + model % 4],
            code_hash: md5(concat(model, version))[:8],
            team: {TEAMS}[1 + model // 50 % {len(TEAMS)}],
            cost_center: concat('cc-', 100 + model // 50),
            env: ['prod', 'prod', 'staging', 'ci', 'qa', 'dev'][1 + job % 6],
            invocation_id: run,
            command: 'build',
            job: concat('scheduled-build-', job),
            selector: concat('tag:schedule_', job),
            git_sha: sha1(day::varchar),
            run_url: concat('https://orchestrator.example.com/deploy/1234/projects/5678/runs/', run)
        }}) || ' */' as query_text
    from builds;

    insert into cost_attribution_source.queries by name
    select
        md5(concat(day, '/', board))::uuid as query_id,
        'REPORTING' as resource_name,
        date '{CLOCK:%Y-%m-%d}' - to_days(day::int) + to_minutes(board * 2) as started_at,
        case when day % 9 = 0 and board = day then 30000000 else 20000 + hash(query_id) % 90000 end
            ::bigint as execution_ms,
        started_at + to_milliseconds(execution_ms) as ended_at,
        'success' as status,
        'metabase@analytics.example.com' as user_name,
        md5(concat(board, '/', day % 2)) as query_hash,
        'select 1 -- ' || to_json({{client: 'Metabase', dashboardId: board}}) as query_text
    from range({DASHBOARDS}) as boards(board), range({DAYS}) as days(day);

    insert into cost_attribution_source.charges by name
    select
        resource_name,
        date_trunc('hour', started_at) as usage_hour,
        'credit' as unit,
        sum(execution_ms) / 200000 as busy_quantity,
        busy_quantity + 1 as quantity
    from cost_attribution_source.queries
    group by resource_name, usage_hour
"""
# DuckDB has no catalog, and the links take room.
CATALOG = "https://dbc-12345678-90ab.cloud.example.com/explore/data/analytics/marts/"


def write_report(directory):
    project = large_project(directory, DuckDB(directory), tests=0)
    project.set(prices=[{"unit": "credit", "price": 3}])
    project.engine.fetch(source_tables_sql() + HISTORY)
    project.attribute(CLOCK)
    nodes = project.relation("cost_attribution__nodes")
    project.engine.fetch(f"update {nodes} set relation_url = '{CATALOG}' || node_name")

    path, start = directory / "year.html", time.monotonic()
    result = run_command(project, "report", "--days", DAYS, "--show-users", "--output", path)
    assert result.exit_code == 0, result.stderr
    return path, time.monotonic() - start


def opening_seconds(browser, path):
    """The main thread's CPU time and the elapsed time, until the charts are painted."""
    with browser.new_context(viewport=LAPTOP, offline=True) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(path.as_uri())
        elapsed_ms = page.evaluate(
            "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
            ".then(() => performance.now())"
        )
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        assert page.locator("#overview svg").count() == 2
        return metrics["ThreadTime"], elapsed_ms / 1000


def main(directory):
    path, seconds = write_report(directory)
    print(f"{MODELS:,} models and {DAYS} days, written in {seconds:.0f} s")
    print(f"Size: {path.stat().st_size / 1e6:.2f} MB (goal 6 MB)")
    with chromium() as browser:
        rounds = [opening_seconds(browser, path) for _ in range(ROUNDS)]
    cpu, elapsed = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"Opening, median of {ROUNDS}: {elapsed:.2f} s (goal 2 s), {cpu:.2f} s of the main thread"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
