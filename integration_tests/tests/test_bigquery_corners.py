"""Jobs that are easy to bill wrongly, and settings that change after the first build."""

from datetime import datetime, timedelta
from decimal import Decimal as D
from types import SimpleNamespace

import pytest
from google.cloud.bigquery import Dataset

from harness.engines.bigquery import table_of
from harness.history import Hour, Query
from harness.rows import index, pick, totals

pytestmark = pytest.mark.engines("bigquery")
MARTS = ["ledger", "queries", "archive_reads"]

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
    on_demand("wildcard", referenced_tables=[table_of("lake.raw.sales_*")]),
    on_demand("partition", referenced_tables=[table_of("lake.raw.daily$20260601")]),
    on_demand("export", job_type="EXTRACT", statement_type=None),
    on_demand("dbt_copy", job_type="COPY", destination_table=table_of("lake.raw.daily$20260601")),
    on_demand("stuck", statement_type="SCRIPT", state="RUNNING", end_time=None),
]


@pytest.fixture(scope="module")
def nights(engine, new_project):
    """One table stands in for each view of both administration projects, which serve a folder."""
    tables = [{"name": name} for name in ("sales_2026", "salesmen", "daily")]
    project = new_project(
        {"models/raw.yml": {"sources": [{"name": "raw", "database": "lake", "tables": tables}]}},
        prices=[{"unit": "tib", "price": 6.25}],
        start_date="2026-03-01",
        bigquery_admin_projects=ADMINS,
        sources={view: engine.relation("fixtures", view) for view in BILL_VIEWS},
    )
    folder = {"reservation_name": "default", "assignee_type": "FOLDER", "assignee_id": "1"}
    assignments = [folder | {"project_id": admin} for admin in ADMINS]
    hours = [
        Hour(TEN, D(50), resource="first"),
        Hour(TEN, D(40), resource="second", columns={"slot_capacity": 3600}),
    ]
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


def test_wildcards_and_partitions_are_reads_and_an_extract_may_have_read_anything(nights):
    assert totals(nights.project.mart("archive_reads"), "relation_key", "consumer_reads") == {
        "lake.raw.sales_2026": 1,
        "lake.raw.sales_*": 1,
        "lake.raw.daily": 1,
        "(unknown)": 1,
    }


def test_autoscaling_is_archived_apart_from_the_baseline(nights):
    charges = nights.project.mart("archive_charges")
    assert totals(charges, "resource_id", "autoscaled_nanos") == {
        "first/enterprise": 50 * 10**9,
        "second/enterprise": 40 * 10**9,
    }


def test_a_profile_with_no_location_takes_its_datasets_region(engine, new_project):
    project = new_project(profile={"location": None})
    engine.load([], [], {(engine.database, "table_storage_usage_timeline"): None})

    def create_in_europe(name):
        dataset = Dataset(f"{engine.database}.{name}")
        dataset.location = "EU"
        engine.client.create_dataset(dataset)

    create_in_europe(project.schema)
    first_model = "run", "-s", "+cost_attribution__archive_days"
    assert "Add `location: EU` to the profile" in project.dbt(*first_model, succeeds=False).output

    engine.client.delete_dataset(f"{project.schema}_cost_attribution")
    create_in_europe(f"{project.schema}_cost_attribution")
    output = project.dbt(*first_model).output
    assert "SET OPTIONS (`region-eu.enable_info_schema_storage` = TRUE);" in output
    assert {day["account"] for day in project.mart("archive_days")} == {"eu"}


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
