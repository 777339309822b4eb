"""Commands that only take this package along, and configs that are meant for the user's nodes."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from harness.history import Hour, Query

pytestmark = pytest.mark.slow
TEN = datetime(2026, 3, 2, 10)
CLOCK = TEN + timedelta(days=2)
FILES = {"models/orders.sql": "select 1 as id"}
FOR_ALL_TESTS = {
    "+enabled": True,
    "+where": "loaded_on > '2026-01-01'",
    "+fail_calc": "coalesce(sum(n_records), 0)",
    "+error_if": "> 100",
    "+warn_if": "> 100",
    "+severity": "error",
    "+store_failures": True,
}


def load(engine):
    engine.load([Query("q", TEN, 1000, Decimal(1))], [Hour(TEN, Decimal(6), Decimal(1))])


def not_passed(project):
    results = project.artifact("run_results.json")["results"]
    return {
        r["unique_id"].split(".")[2]: r["status"]
        for r in results
        if r["status"] not in ("pass", "success")
    }


@pytest.mark.engines("duckdb")
def test_only_a_run_that_asks_for_the_package_fails_before_its_first(engine, new_project):
    project = new_project(FILES, {"data_tests": FOR_ALL_TESTS})
    project.dbt("test")
    # This first run writes the archive's days, and fails on the bill.
    load(engine)
    engine.fetch("drop table cost_attribution_source.charges")
    first = "run", "-s", "+cost_attribution__archive_charges"
    assert "cost_attribution_source" in project.dbt(*first, clock=CLOCK, succeeds=False).output
    assert project.mart("archive_days")
    assert "this run leaves them out" in project.dbt("build", "--warn-error").output

    # A model that reads a mart asks for it. The month stays open, and that test only warns.
    load(engine)
    project.write({"models/spend.sql": "select * from {{ ref('cost_attribution__ledger') }}"})
    project.set(prices=[{"unit": "credit", "price": 2}], closed_through="2026-03")
    project.dbt("build", clock=CLOCK)
    assert sum(row["cost"] for row in project.mart("ledger")) == 12
    assert set(not_passed(project).values()) == {"warn"}

    coverage = project.relation("cost_attribution__coverage")
    engine.fetch(f"insert into {coverage} select * from {coverage}")
    project.dbt("test", clock=CLOCK, succeeds=False)
    assert not_passed(project)["cost_attribution_coverage_has_a_unique_key"] == "fail"


@pytest.mark.engines("snowflake")
def test_grants_for_all_models_leave_out_users_names(engine, new_project):
    load(engine)
    project = new_project(config={"models": {"+grants": {"select": ["everyone"]}}})
    marts = {"attribution": {"marts": {"+grants": {"+select": ["finance"]}}}}
    project.config["models"]["cost_attribution"] |= marts
    project.configure({})
    selection = "+cost_attribution__queries", "+cost_attribution__ledger"
    text = " ".join(s["sql"] for s in engine.record(project, "run", "-s", *selection, clock=CLOCK))

    granted = {}
    for name, role in re.findall(r"grant select on \S+\.(\w+) to (\w+)", text):
        granted.setdefault(name, set()).add(role)
    assert granted["cost_attribution__ledger"] == {"everyone", "finance"}
    assert granted["cost_attribution__queries"] == {"finance"}
    shown_to_all = [project.table(name) for name, roles in granted.items() if "everyone" in roles]
    assert "'DBT'" in str(project.mart("archive_queries"))
    assert "'DBT'" not in str(shown_to_all)
