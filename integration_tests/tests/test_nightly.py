"""Nightly runs over a hostile, simulated warehouse equal the bill and a build from nothing.

`make nights` runs the long form.
"""

import shutil
from datetime import date, datetime

import pytest

from harness import REPOSITORY
from harness.oracle import expected_quantities
from harness.rows import pick, query_or_remainder, totals
from harness.tables import read_tables, table_differences
from simulator import failures
from simulator.hostile import HostileWarehouse
from simulator.nights import Nights, nightly_project

pytestmark = pytest.mark.engines("duckdb")

FIRST_DAY = date(2026, 2, 9)
FIRST_NIGHT = datetime(2026, 3, 21, 2)
# The clocks change during the outage, and the warehouse starts to forget.
NIGHTS = {
    "a second night": datetime(2026, 3, 22, 2),
    "a nine-day outage": datetime(2026, 3, 31, 2),
    "a month's end": datetime(2026, 4, 1, 2),
}
NEXT_NIGHT = datetime(2026, 4, 2, 2)


@pytest.fixture(scope="module")
def nights(engine, new_project):
    prices = [{"unit": "credit", "price": 3}, {"unit": "tib_month", "price": 23}]
    project = nightly_project(
        new_project, engine, FIRST_DAY, prices=prices, closed_through="2026-02"
    )
    nights = Nights(project, HostileWarehouse(1, FIRST_DAY, days=54))
    nights.warehouse.service_kinds = "storage", "upkeep", "other"
    nights.run(FIRST_NIGHT, "--warn-error")
    nights.found = {}
    for name, clock in NIGHTS.items():
        nights.run(clock, "--warn-error")
        nights.found[name] = nights.differences()
    return nights


@pytest.mark.parametrize("night", NIGHTS)
def test_the_marts_equal_the_bill_and_a_fresh_build_after(nights, night):
    assert nights.found[night] == {}


def test_settled_hours_are_shared_as_the_oracle_shares_them(nights):
    settled = datetime(2026, 3, 29)
    queries, hours = nights.warehouse.history(nights.clock)
    latest = {query.query_id: query for query in sorted(queries, key=lambda q: q.ended_at)}
    expected = expected_quantities(latest.values(), [h for h in hours if h.start < settled])
    ledger = [
        row
        for row in nights.project.mart("ledger")
        if row["usage_hour"] < settled and row["allocated_by"] != "direct"
    ]
    shared = totals(ledger, query_or_remainder, "quantity")
    assert {name: float(shared.get(name, 0)) for name in shared | expected} == pytest.approx(
        {name: float(expected.get(name, 0)) for name in shared | expected}, abs=1e-6
    )


def test_the_archive_has_what_the_warehouse_has_forgotten(nights):
    archived = {row["query_id"] for row in nights.project.mart("queries")}
    shown = {query.query_id for query in nights.warehouse.system_tables(nights.clock)[0]}
    assert shown < archived == {q.query_id for q in nights.warehouse.history(nights.clock)[0]}


def test_a_night_with_nothing_new_changes_no_ledger_row(nights):
    def allocations():
        return {"ledger": nights.project.table("int_cost_attribution__allocations")}

    with nights.undone():
        before = allocations()
        nights.run(nights.clock)
        assert table_differences(allocations(), before) == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "failure",
    [
        failures.a_resource_missing_for_a_night,
        failures.an_export_that_had_no_text,
        failures.two_runs_at_once,
        failures.a_killed_run,
        failures.a_retry,
        failures.a_run_that_skips_a_model,
        failures.a_full_refresh,
        failures.empty_and_sampled_runs,
        failures.harmless_configs,
    ],
)
def test_nothing_is_lost_or_repeated_after(nights, failure):
    with nights.undone():
        failure(nights, NEXT_NIGHT)
        assert nights.differences() == {}


@pytest.mark.slow
def test_a_fixed_look_back_window_fails_the_comparison(nights, tmp_path):
    for folder in "macros", "models":
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copy(REPOSITORY / "dbt_project.yml", tmp_path)
    recount = tmp_path / "macros" / "modeling" / "archive" / "recount.sql"
    days = "days + [cost_attribution.ca_day_range(next.day)]"
    planted = f"[cost_attribution.ca_day_range({(NEXT_NIGHT - datetime(1970, 1, 4)).days})]"
    recount.write_text(recount.read_text().replace(days, planted))

    with nights.undone():
        nights.project.package = tmp_path
        try:
            nights.run(NEXT_NIGHT)
        finally:
            nights.project.package = REPOSITORY
        assert {
            "cost_attribution__ledger",
            "cost_attribution__queries",
        } <= nights.differences().keys()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "value"), failures.REFUSED_CONFIGS[:2])
def test_a_root_config_that_would_lose_history_is_refused(nights, name, value):
    with nights.undone():
        failures.assert_config_is_refused(nights, NEXT_NIGHT, name, value)


def daily_cost_differences(project, tag):
    """The ledger is a view, and so shows today's owners and prices whatever has been stored."""

    def grain(row):
        return pick(row, "usage_date", "category", "node_id", "team", tag)

    stored, live = (totals(project.mart(name), grain, "cost") for name in ("daily_costs", "ledger"))
    assert live
    return {key: stored.get(key) for key in stored | live if stored.get(key, 0) != live.get(key, 0)}


@pytest.mark.slow
def test_settings_reach_old_history_and_the_start_date_can_move(engine, new_project):
    """Only the last week is recounted, so nothing here is put right by a recount."""
    project = nightly_project(new_project, engine, date(2026, 2, 20), recount_months=0)
    nights = Nights(project, HostileWarehouse(3, FIRST_DAY, days=40))
    nights.run(FIRST_NIGHT, "--empty")
    nights.run(FIRST_NIGHT)

    rule = {"name": "loads", "match": {"user_name": "FIVETRAN"}, "set": {"team": "ingest"}}
    prices = [{"unit": "credit", "price": 7}]
    project.set(tag_columns=["feature", "connector"], rules=[rule], prices=prices)
    nights.run(FIRST_NIGHT)
    february = [row for row in project.mart("ledger") if row["usage_date"].month == 2]
    assert {row["unit_price"] for row in february} == {7}
    assert {row["feature"] for row in february} == {None, "checkout", "reports"}
    assert {row["connector"] for row in february if row["team"] == "ingest"} == {"erp"}

    assert daily_cost_differences(project, "feature") == {}
    project.set(prices=[*prices, {"unit": "credit", "price": 9, "from": date(2026, 3, 2)}])
    project.set(rules=[rule | {"set": {"team": "loaders"}}])
    project.dbt("run", "-s", "int_cost_attribution__rule_matches+", clock=FIRST_NIGHT)
    assert "loaders" in {row["team"] for row in project.mart("daily_costs")}
    assert daily_cost_differences(project, "feature") == {}

    def archived():
        tables = read_tables(project, "archive")
        return {name: len(rows) for name, rows in tables.items()}, nights.bill_differences()

    before = archived()
    project.set(start_date=date(2026, 3, 10), tag_columns=["feature", "connector", "schema"])
    nights.run(FIRST_NIGHT)
    assert archived() == before

    project.set(start_date=FIRST_DAY)
    nights.run(FIRST_NIGHT)
    assert nights.differences() == {}
