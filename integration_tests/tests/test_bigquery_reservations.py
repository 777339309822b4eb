"""The bill for BigQuery's reservations, from a simulated timeline, commitments and jobs."""

from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from harness.history import Query
from harness.rows import pick, query_or_remainder, totals

pytestmark = pytest.mark.engines("bigquery")
MARTS = ["ledger", "queries"]

MONDAY = datetime(2026, 3, 2)
TEN, ELEVEN, NOON = (MONDAY + timedelta(hours=hour) for hour in (10, 11, 12))
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
ADMIN = "acme-slots"
PRICES = [
    {"unit": "slot_hour", "price": 0.06},
    {"unit": "slot_hour", "sku": "ENTERPRISE_ANNUAL", "price": 0.048},
    {"unit": "slot_hour", "sku": "STANDARD", "price": 0.04},
    {"unit": "tib", "price": 6.25},
]


def minutes(start, count, baseline=0, autoscaled=0, **columns):
    row = {
        "project_id": ADMIN,
        "edition": "ENTERPRISE",
        "slot_capacity": baseline,
        "period_autoscale_slot_seconds": autoscaled * 60,
        "is_creation_region": True,
    }
    return [row | columns | {"period_start": start + n * MINUTE} for n in range(count)]


def change(commitment, action, at, slots, state="ACTIVE"):
    return {
        "project_id": ADMIN,
        "capacity_commitment_id": commitment,
        "edition": "ENTERPRISE",
        "commitment_plan": "ANNUAL",
        "action": action,
        "state": state,
        "change_timestamp": at,
        "slot_count": slots,
    }


def job(name, start, slot_hours, reservation="etl", edition="ENTERPRISE", admin=ADMIN):
    # On a reservation, bytes billed are only informational.
    columns = {
        "reservation_id": reservation and f"{admin}:US.{reservation}",
        "edition": edition,
        "total_bytes_billed": 2**40,
    }
    return Query(name, start, 20 * 60_000, Decimal(slot_hours), columns=columns)


def assigned(admin, kind, assignee, reservation="etl"):
    columns = "project_id", "assignee_type", "assignee_id", "reservation_name"
    return dict(zip(columns, (admin, kind, assignee, reservation), strict=True))


BILL = {
    "reservations_timeline": [
        # 10:00 has 100 committed slots, 50 of baseline beyond them, and 100 more for half an hour.
        *minutes(TEN, 60, baseline=150),
        *minutes(TEN, 30, autoscaled=100),
        # 11:00 has 100 committed slots for half an hour and 200 after that, and a baseline of 150.
        *minutes(ELEVEN, 60, baseline=150),
        *minutes(TEN, 6, autoscaled=100, edition="STANDARD"),
        *minutes(TEN, 60, baseline=500, edition="ENTERPRISE_PLUS", is_creation_region=False),
        *minutes(TEN, 60, baseline=50, project_id="shared-slots"),
        # So long ago, the timeline has only the minutes in which something changed.
        *minutes(MONDAY - 200 * DAY, 1, baseline=150),
    ],
    "capacity_commitment_changes": [
        change("first", "CREATE", TEN - DAY, 100, "PENDING"),
        change("first", "UPDATE", TEN, 100),
        change("first", "UPDATE", ELEVEN + 30 * MINUTE, 200),
        # It outlasts the reservations by a quarter of an hour.
        change("first", "DELETE", NOON + 15 * MINUTE, 200),
    ],
    "assignments": [
        assigned(ADMIN, "PROJECT", "emulator"),
        assigned(ADMIN, "PROJECT", "opted-out", reservation="none"),
        assigned("shared-slots", "FOLDER", "1234"),
    ],
}
JOBS = [
    job("etl", TEN, 40),
    job("borrower", TEN, 20, reservation="no_baseline"),
    job("later", ELEVEN, 35),
    job("standard", TEN, 4, reservation="adhoc", edition="STANDARD"),
    job("ours", TEN, 10, admin="shared-slots"),
    job("unlisted", TEN, 7, admin="unlisted-slots"),
    job("on demand", TEN, 99, reservation=None, edition=None),
]


def load(engine, jobs, **changes):
    """Each administration project's views hold its own rows."""
    views = {
        (admin, view): rows and [row for row in rows if row["project_id"] == admin]
        for view, rows in (BILL | changes).items()
        for admin in (ADMIN, "shared-slots")
    }
    engine.load(jobs, [], views=views)


@pytest.fixture(scope="module")
def project(new_project):
    admins = [ADMIN, "shared-slots"]
    return new_project(prices=PRICES, start_date="2025-01-01", bigquery_admin_projects=admins)


@pytest.fixture(scope="module")
def ledger(engine, project):
    load(engine, JOBS)
    project.attribute(MONDAY + DAY, "--warn-error")
    return project.mart("ledger")


def of(ledger, resource, hour=TEN):
    return [row for row in ledger if pick(row, "resource_id", "usage_hour") == (resource, hour)]


def test_the_bill_is_commitments_uncovered_baseline_and_autoscaling(ledger):
    billed = [row for row in ledger if row["allocated_by"] not in ("estimate", "per_query")]
    assert totals(billed, ("resource_name", "usage_hour", "sku"), "quantity") == {
        ("acme-slots/enterprise", TEN, "ENTERPRISE_ANNUAL"): 100,
        ("acme-slots/enterprise", TEN, "ENTERPRISE"): 100,
        ("acme-slots/enterprise", ELEVEN, "ENTERPRISE_ANNUAL"): 150,
        ("acme-slots/enterprise", ELEVEN, "ENTERPRISE"): 25,
        ("acme-slots/enterprise", NOON, "ENTERPRISE_ANNUAL"): 50,
        ("acme-slots/standard", TEN, "STANDARD"): 10,
        ("shared-slots/enterprise", TEN, "ENTERPRISE"): 50,
    }


def test_jobs_pay_for_their_slot_time_at_the_hours_mix_of_prices(ledger):
    rate = (Decimal("0.06") + Decimal("0.048")) / 2
    assert totals(of(ledger, "acme-slots/enterprise"), query_or_remainder) == {
        "etl": 40 * rate,
        "borrower": 20 * rate,
        "idle": 140 * rate,
    }
    assert totals(of(ledger, "acme-slots/enterprise", ELEVEN), query_or_remainder, "quantity") == {
        "later": 35,
        "idle": 140,
    }
    assert totals(of(ledger, "acme-slots/standard"), query_or_remainder) == {
        "standard": Decimal("0.16"),
        "idle": Decimal("0.24"),
    }


def test_a_commitment_with_no_reservation_is_idle(ledger):
    assert totals(of(ledger, "acme-slots/enterprise", NOON), "category", "quantity") == {"idle": 50}


def test_slots_that_unread_projects_may_have_used_are_not_called_idle(ledger):
    rows = of(ledger, "shared-slots/enterprise")
    assert totals(
        rows, lambda row: (query_or_remainder(row), row["includes_idle"]), "quantity"
    ) == {
        ("ours", False): 10,
        ("unattributed", True): 40,
    }


def test_only_jobs_outside_the_bill_are_priced_by_themselves(ledger):
    rows = [row for row in ledger if row["allocated_by"] in ("estimate", "per_query")]
    assert totals(rows, ("query_id", "allocated_by")) == {
        ("unlisted", "estimate"): Decimal("0.42"),
        ("on demand", "per_query"): Decimal("6.25"),
    }


def settled(ledger):
    monday = [row for row in ledger if row["usage_date"] == MONDAY.date()]
    return totals(monday, ("resource_id", "usage_hour", "sku", "category", "query_id"), "quantity")


def test_without_access_new_jobs_are_estimates_and_the_old_bill_stays(engine, project, ledger):
    load(engine, [*JOBS, job("next day", TEN + DAY, 5)], capacity_commitment_changes=None)
    output = project.attribute(MONDAY + 2 * DAY, "--warn-error").output
    assert "CAPACITY_COMMITMENT_CHANGES cannot be read, so slot time" in output

    now = project.mart("ledger")
    assert settled(now) == settled(ledger)
    rows = of(now, "acme-slots/enterprise", TEN + DAY)
    assert [pick(row, "query_id", "allocated_by", "quantity") for row in rows] == [
        ("next day", "estimate", 5)
    ]


def test_a_late_bill_replaces_estimates_and_a_forgotten_commitment_stays(engine, project, ledger):
    timeline = BILL["reservations_timeline"] + minutes(TEN + DAY, 60, baseline=50)
    jobs = [*JOBS, job("next day", TEN + DAY, 5)]
    load(engine, jobs, reservations_timeline=timeline, capacity_commitment_changes=[])
    project.attribute(NOON + 41 * DAY + 15 * MINUTE, "--warn-error")

    now = project.mart("ledger")
    assert settled(now) == settled(ledger)
    rows = of(now, "acme-slots/enterprise", TEN + DAY)
    assert totals(rows, ("category", "allocated_by"), "quantity") == {
        ("other_query", "work"): 5,
        ("idle", "remainder"): 45,
    }
