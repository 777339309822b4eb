"""Jobs, notebooks and pipelines in several workspaces, and the upgrade of an archive that has them.

The usage is simulated. Release 0.2.0 closes February, and today's package then reads March.
"""

from datetime import datetime, timedelta
from decimal import Decimal as D
from types import SimpleNamespace

import pytest

from harness import REPOSITORY
from harness.engines.databricks import warehouse_row
from harness.history import Hour, Query
from harness.release import SECOND_RELEASE, released_package
from harness.rows import pick, totals

pytestmark = pytest.mark.engines("databricks")
MARTS = ["ledger", "statements", "int_cost_attribution__loads"]

EXPIRED, FEBRUARY = datetime(2026, 2, 1, 10), datetime(2026, 2, 20, 10)
MARCH, CLOCK = datetime(2026, 3, 4, 10), datetime(2026, 3, 6, 12)
ADA, HOME, ABROAD = "ada.o'neil+x@example.co.uk", "11", "22"
FILES = {"models/orders.sql": "{{ config(meta={'team': 'sales'}) }} select 1 as id"}


def rule(team, **match):
    return {"name": team, "match": match, "set": {"team": team}}


def used(at, quantity, product, workspace=HOME, run_as=None, **metadata):
    columns = {"billing_origin_product": product, "usage_metadata": metadata}
    columns |= {"workspace_id": workspace, "identity_metadata": {"run_as": run_as}}
    return Hour(at, D(quantity), columns=columns)


def notebook(at, quantity, **details):
    path = f"/Users/{ADA}/explore"
    return used(at, quantity, "INTERACTIVE", notebook_id="7", notebook_path=path, **details)


def load(engine, schema, bill):
    orders = f"main.{schema}.orders"
    written = {"entity_type": "JOB", "target_table_full_name": "main.raw.events"}
    pipeline = {"pipeline_id": "p1", "name": "ingest", "change_time": EXPIRED}
    march = [
        notebook(MARCH, 1, run_as="grace@example.com"),
        used(MARCH, 2, "JOBS", job_id="5", job_name=f"[dev {ADA}] load"),
        used(MARCH, 4, "JOBS", ABROAD, job_id="5", job_name="export"),
        used(MARCH, 8, "DLT", dlt_pipeline_id="p1"),
        used(MARCH, 16, "SQL", dlt_pipeline_id="p2", uc_table_name=orders),
        used(MARCH, 32, "SQL", ABROAD, dlt_pipeline_id="p3", uc_table_name=orders),
    ]
    engine.load(
        [Query("q", FEBRUARY, 1000, D(1), resource="W", columns={"workspace_id": HOME})],
        [
            *bill,
            Hour(FEBRUARY, D(1), resource="W", columns={"workspace_id": HOME}),
            *(march if len(bill) == 1 else []),
        ],
        warehouses=[
            warehouse_row("W", f"{ADA} dev") | {"workspace_id": HOME, "warehouse_size": "SMALL"}
        ],
        pipelines=[
            pipeline | {"tags": {"team": "loaders"}},
            pipeline | {"tags": {"team": "later"}, "change_time": CLOCK},
        ],
        table_lineage=[written | {"event_time": MARCH, "event_date": MARCH.date()}],
    )


@pytest.fixture(scope="module")
def nights(engine, new_project, tmp_path_factory):
    project = new_project(
        FILES,
        prices=[{"unit": "dbu", "price": 1}],
        closed_through="2026-02",
        rules=[rule("science", resource_name="/Users/ada*")],
    )
    project.package = released_package(tmp_path_factory.mktemp("release"), SECOND_RELEASE)
    load(engine, project.schema, [notebook(EXPIRED, 3), notebook(FEBRUARY, 5)])
    project.dbt("run", "-s", "+cost_attribution__statements", clock=MARCH - timedelta(days=1))
    nights = SimpleNamespace(project=project, closed=february(project))

    project.package = REPOSITORY
    project.set(rules=[rule("grace", user_name="grace@*"), rule("abroad", workspace_id=ABROAD)])
    load(engine, project.schema, [notebook(FEBRUARY, 5)])
    project.attribute(CLOCK)
    nights.ledger, nights.upgraded = project.mart("ledger"), february(project)
    return nights


def february(project):
    lines = [line for line in project.mart("statements") if line["usage_month"].month == 2]
    return totals(lines, ("statement_month", "team"), "total_cost"), len(lines)


def test_no_name_keeps_an_address_and_the_user_has_a_column(nights):
    for name in "ledger", "archive_charges", "archive_closed_usage", "archive_queries":
        rows = nights.project.mart(name)
        assert rows
        assert "@example" not in str([row | {"user_name": None} for row in rows])
    charges = [row for row in nights.project.mart("archive_charges") if row["quantity_nanos"]]
    assert {
        pick(row, "usage_hour", "resource_name", "user_name")
        for row in charges
        if row["service"] == "interactive"
    } == {
        (EXPIRED, "/Users/(user)/explore", ADA),
        (FEBRUARY, "/Users/(user)/explore", ADA),
        (MARCH, "/Users/(user)/explore", "grace@example.com"),
    }


def test_the_upgrade_changes_no_total_and_causes_no_adjustment(nights):
    assert nights.closed[0][EXPIRED.date(), "science"] == 8
    assert nights.upgraded == nights.closed
    by_hour = totals(nights.ledger, "usage_hour", "quantity")
    assert by_hour == {EXPIRED: 3, FEBRUARY: 6, MARCH: 63}


def test_each_resource_has_its_own_name_and_owner(nights):
    rows = [row for row in nights.ledger if row["usage_hour"] == MARCH]
    orders = f"main.{nights.project.schema}.orders"
    assert totals(rows, ("resource_name", "team", "node_id"), "quantity") == {
        ("/Users/(user)/explore", "grace", None): 1,
        ("[dev (user)] load", None, None): 2,
        ("export", "abroad", None): 4,
        ("ingest", "loaders", None): 8,
        (orders, "sales", "model.shop.orders"): 16,
        (orders, "abroad", None): 32,
    }
    assert len({row["resource_id"] for row in rows}) == 6


def test_a_jobs_write_is_a_load_and_a_query_has_its_warehouses_size(nights):
    loads = nights.project.table("int_cost_attribution__loads")
    assert {row["relation_key"] for row in loads} - {None} == {"main.raw.events"}
    assert {row["warehouse_size"] for row in nights.project.mart("archive_queries")} == {
        "SMALL",
        None,
    }


def test_the_bill_can_be_limited_to_some_workspaces_and_read_in_steps(engine, nights):
    project = nights.project
    project.marts = ["ledger"]
    project.set(databricks_workspaces=[HOME])
    refused = r"select 1 from system.billing.usage"
    engine.refuse(refused, "System Table query returned too much data")
    try:
        output = project.attribute(CLOCK).output
    finally:
        engine.refuse(refused, "")
    assert "history is read back to 2026-01-21. Run again" in output
    assert totals(project.mart("ledger"), "usage_hour", "quantity")[MARCH] == 27


def test_a_new_tag_key_reaches_old_days_in_steps_which_then_end(engine, new_project):
    starts = datetime(2026, 1, 5, 10), FEBRUARY
    queries = [Query(f"q{at.month}", at, 1000, D(1), tags='{"feature": "x"}') for at in starts]
    engine.load(queries, [Hour(at, D(1)) for at in starts])
    project = new_project(recount_months=1)
    project.marts, clock = ["archive_queries"], datetime(2026, 3, 20)
    project.attribute(clock)

    project.set(tag_columns=["feature"])
    refused, logs = r"select 1 from system.query.history", []
    engine.refuse(refused, "System Table query returned too much data")
    try:
        for expected in {"q2"}, {"q1", "q2"}, {"q1", "q2"}:
            logs.append(project.attribute(clock).output)
            assert {q["query_id"] for q in project.mart("archive_queries") if q["tags"]} == expected
    finally:
        engine.refuse(refused, "")
    assert "Run again to go on" in logs[0]
    assert "The backfill is complete" in logs[1]
    assert "history is read back" not in logs[2]
