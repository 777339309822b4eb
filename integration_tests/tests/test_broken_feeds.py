"""No optional table stops the night, however it breaks. The history is simulated."""

import json
import re
from datetime import date, datetime, timedelta
from decimal import Decimal as D
from types import SimpleNamespace

import pytest

from harness.broken_tables import WAYS, broken
from harness.command import run_command
from harness.engines.databricks import warehouse_row
from harness.history import Hour, Query, Service
from harness.tables import table_differences

pytestmark = pytest.mark.engines("snowflake", "bigquery", "databricks")
MARTS = ["ledger", "archive_reads", "int_cost_attribution__priced_usage"]

FIRST, SECOND, DAY = datetime(2026, 3, 28, 10), datetime(2026, 4, 3, 10), timedelta(days=1)
# All that reads a system table for the ledger. The other models read only the archive.
ARCHIVE = "+cost_attribution__archive_queries", "+cost_attribution__archive_items"


def load(engine, *starts):
    table = f"{engine.database}.raw.events"
    accesses = {"reads": (table,), "target_relation": f"{table}_copy"}
    queries = [Query(f"q{at.day}", at, 1_800_000, D(2), **accesses) for at in starts]
    services = [Service("upkeep", table, at, D(3)) for at in starts]
    services += [Service("storage", table, at.replace(hour=0), D(1)) for at in starts]
    hours = [Hour(at, D(4), D(2)) for at in starts]
    # It is rougher than the billed storage, and must not take its place.
    rough = [{"usage_date": at.date(), "storage_bytes": 2**40} for at in starts]
    daily = [
        {"usage_date": FIRST.date(), "service_type": service, "credits_billed": credits}
        for service, credits in {"WAREHOUSE_METERING": 4, "AUTO_CLUSTERING": 3, "UNSEEN": 9}.items()
    ]
    extras = {
        "snowflake": {"storage_usage": rough, "metering_daily_history": daily},
        "databricks": {"warehouses": [warehouse_row("TRANSFORMING") | {"warehouse_size": "SMALL"}]},
    }
    engine.load(queries, hours, services=services, **extras.get(engine.name, {}))


def archive(project, until=date.max):
    """What the ledger is made from, as it is in force."""

    def rows(name):
        found = [row for row in project.mart(f"archive_{name}") if row["usage_date"] < until]
        return [
            {column: row[column] for column in row if not re.match("revision|superseded", column)}
            for row in found
            if row.get("quantity_nanos") != 0
        ]

    return {name: rows(name) for name in ("queries", "charges", "items")}


@pytest.fixture(scope="module")
def nights(engine, new_project):
    """Only the night with the broken tables builds the models after the archive."""
    project = new_project(start_date="2026-03-27")
    facts = project.render("cost_attribution.ca_warehouse_facts().tables")
    optional = {n: t for n, t in facts.items() if "without" in t and not t.get("is_off")}
    nights = SimpleNamespace(project=project, optional=optional)
    nights.columns = {table["location"]: table["columns"][0] for table in optional.values()}

    load(engine, FIRST, SECOND)
    project.dbt("run", "-s", *ARCHIVE, clock=SECOND + 5 * DAY)
    nights.scratch = archive(project)
    engine.drop_schema(f"{project.schema}_cost_attribution")

    load(engine, FIRST)
    project.dbt("run", "-s", *ARCHIVE, clock=FIRST + 4 * DAY)
    nights.before = archive(project, until=(FIRST + DAY).date())

    load(engine, FIRST, SECOND)
    with broken(engine, nights.columns, turn=0):
        nights.log = project.attribute(SECOND + 4 * DAY, "--warn-error").output
    nights.during = archive(project, until=(FIRST + DAY).date())
    nights.queries = {row["query_id"] for row in project.mart("archive_queries")}

    load(engine, FIRST, SECOND)
    project.dbt("run", "-s", *ARCHIVE, "cost_attribution__archive_reads", clock=SECOND + 5 * DAY)
    return nights


def test_the_night_goes_on_and_archived_days_keep_their_figures(nights):
    assert nights.queries == {"q28", "q3"}
    assert all(nights.before.values())
    assert nights.before["queries"][0]["target_relation"].endswith(".raw.events_copy")
    assert table_differences(nights.during, nights.before) == {}


def test_the_log_names_each_feed_with_what_is_lost_and_why(nights):
    for table in nights.optional.values():
        lost = f"{table['location']} cannot be read, so {table['without']}. The cause: "
        assert re.search(re.escape(lost) + r"\S", nights.log)


def test_the_night_after_the_repair_equals_a_build_from_scratch(engine, nights):
    repaired, scratch = archive(nights.project), dict(nights.scratch)
    if engine.name == "snowflake":
        # It shows only today's sizes, so no new build can split earlier storage by table.
        for tables in repaired, scratch:
            tables["items"] = [row for row in tables["items"] if row["service"] != "storage"]
    assert table_differences(repaired, scratch) == {}
    assert {row["usage_date"].day for row in nights.project.mart("archive_reads")} == {28, 3}


def test_doctor_compares_the_ledger_with_the_vendors_totals(engine, nights):
    """The ledger is that of the night with the broken tables."""
    result = run_command(nights.project, "doctor", "--format", "json", clock=SECOND + 5 * DAY)
    engine.check_statements()
    found = [(d["status"], d["message"]) for d in result.json["findings"] if d["check"] == "totals"]
    missed = "In 2026-03, unseen is 0.00 in the ledger and 9.00 in METERING_DAILY_HISTORY."
    matches = (
        "In 2026-03, the ledger matches {}. That is the ledger's own source, since the vendor has"
        " no second view of its bill. Compare the invoice too."
    )
    expected = {
        "snowflake": ("warning", missed),
        "bigquery": ("ok", matches.format("the bytes that jobs were billed")),
        "databricks": ("ok", matches.format("the sum of billable usage")),
    }
    assert found == [expected[engine.name]]
    assert any("SKUs have no price" in d["message"] for d in result.json["findings"])
    assert nights.project.schema not in result.stdout


@pytest.mark.engines("snowflake")
def test_a_day_stays_unread_while_the_copy_of_its_accesses_is_older(engine, nights):
    load(engine, FIRST, SECOND, SECOND + 3 * DAY)
    without_copy = "cost_attribution__archive_days", "cost_attribution__archive_queries"
    nights.project.dbt("run", "-s", *without_copy, clock=SECOND + 5 * DAY)
    days = nights.project.mart("archive_days")
    assert [day["usage_date"].day for day in days if not day["is_read"]] == [6]


@pytest.mark.parametrize("turn", range(1, len(WAYS)))
def test_the_probe_finds_each_table_in_its_other_ways_of_breaking(engine, nights, turn):
    load(engine, FIRST)
    inline = "{{ print('found:' ~ tojson(cost_attribution.ca_unreadable_tables())) if execute }}"
    with broken(engine, nights.columns, turn):
        output = nights.project.dbt("compile", "--no-populate-cache", "--inline", inline).output
    assert set(json.loads(re.search("(?m)^found:(.+)", output)[1])) == set(nights.optional)
