"""Jobs that are easy to bill wrongly, and settings that change after the first build."""

from datetime import datetime, timedelta
from decimal import Decimal as D
from types import SimpleNamespace

import pytest

from harness.history import Hour, Query
from harness.rows import index, pick, totals

pytestmark = pytest.mark.engines("bigquery")
MARTS = ["ledger", "queries"]

TEN, DAY = datetime(2026, 3, 2, 10), timedelta(days=1)
CLOCK = TEN + 60 * DAY
ADMINS = ["first", "second"]
BILL_VIEWS = "reservations_timeline", "capacity_commitment_changes", "assignments"


def on_demand(name, tib=0, **columns):
    columns |= {"total_bytes_billed": tib * 2**40}
    return Query(name, TEN, 60_000, resource=None, rows_written=77, columns=columns)


JOBS = [
    on_demand("background", 2, job_type=None, statement_type=None),
    on_demand("training", 1, statement_type="CREATE_MODEL"),
    on_demand("table", statement_type="CREATE_TABLE_AS_SELECT"),
    on_demand("select"),
    on_demand("stuck", statement_type="SCRIPT", state="RUNNING", end_time=None),
]


@pytest.fixture(scope="module")
def nights(engine, new_project):
    """One table stands in for each view of both administration projects, which serve a folder."""
    project = new_project(
        prices=[{"unit": "tib", "price": 6.25}],
        start_date="2026-03-01",
        bigquery_admin_projects=ADMINS,
        sources={view: engine.relation("fixtures", view) for view in BILL_VIEWS},
    )
    folder = {"reservation_name": "default", "assignee_type": "FOLDER", "assignee_id": "1"}
    assignments = [folder | {"project_id": admin} for admin in ADMINS]
    hours = [Hour(TEN, D(50), resource="first"), Hour(TEN, D(100), resource="second")]
    engine.load(JOBS, hours, {(engine.database, "assignments"): assignments})
    project.attribute(CLOCK)
    nights = SimpleNamespace(
        project=project,
        queries=index(project.mart("queries"), "query_id"),
        before=project.mart("ledger"),
    )

    project.set(bigquery_organization=True)
    project.attribute(CLOCK + DAY)
    nights.after = project.mart("ledger")
    return nights


def test_a_job_with_no_type_is_billed_and_training_waits_for_a_price_of_its_own(nights):
    assert nights.queries["background"]["cost"] == D("12.50")
    assert pick(nights.queries["training"], "cost", "has_unpriced_usage") == (None, True)


def test_a_new_table_has_its_rows_and_a_select_has_no_count(nights):
    archived = index(nights.project.mart("archive_queries"), "query_id")
    assert [archived[name]["rows_written"] for name in ("table", "select")] == [77, None]


def test_a_script_that_stays_running_holds_no_later_day_open(nights):
    days = [day["usage_date"] for day in nights.project.mart("archive_days") if day["row_count"]]
    assert max(days) == (TEN + DAY).date()


def test_both_projects_are_billed_and_old_slots_turn_idle_once_all_jobs_are_read(nights):
    for ledger, category in (nights.before, "unattributed"), (nights.after, "idle"):
        slots = [row for row in ledger if row["unit"] == "slot_hour"]
        assert totals(slots, ("resource_name", "category"), "quantity") == {
            ("first/enterprise", category): 50,
            ("second/enterprise", category): 100,
        }
