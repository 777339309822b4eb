"""Storage and the serverless services reach their tables' nodes, and reads reach the archive."""

from datetime import datetime, timedelta
from decimal import Decimal as D

import pytest

from harness.engines import databricks, snowflake
from harness.history import Hour, Query, Service, default_comment
from harness.rows import index, pick, totals

MARTS = ["ledger", "daily_costs", "nodes", "queries"]
DAY, CLOCK = datetime(2026, 4, 10), datetime(2026, 4, 10, 23)
TEN, QUARTER = DAY.replace(hour=10), timedelta(minutes=15)
FILES = {
    "models/orders.sql": "{{ config(materialized='table', meta={'team': 'sales'}) }} select 1",
    "models/recent.sql": "select * from {{ ref('orders') }}",
}
RULE = {"name": "alerts", "match": {"service": "novelty"}, "set": {"team": "ops"}}
BYTES = {
    "duckdb": {"bytes_scanned": 700, "bytes_spilled": 30},
    "snowflake": {
        "bytes_scanned": 700,
        "bytes_spilled_to_local_storage": 20,
        "bytes_spilled_to_remote_storage": 10,
    },
    "bigquery": {
        "total_bytes_processed": 700,
        "job_stages": [{"id": 0, "shuffle_output_bytes_spilled": 30}],
    },
    "databricks": {"read_bytes": 700, "spilled_local_bytes": 30},
}


def snowflake_extras(services):
    """Cortex bills 5, of which the view itemizes 4 to the build. Of 7 TiB moved, 4 are free."""
    place = {"start_time": TEN, "source_cloud": "aws", "source_region": "us-east-1"}
    transfers = [("COPY", "us-east-1", 4), ("COPY", "eu-west-1", 2), ("INTERNAL", "us-east-1", 1)]
    metering = snowflake.service_views(services)["metering_history"]
    return {
        "metering_history": [
            *metering,
            {"service_type": "AI_FUNCTIONS", "start_time": TEN, "credits_used": 5},
            {"service_type": "CORTEX_SEARCH", "start_time": TEN, "credits_used": 8},
        ],
        "data_transfer_history": [
            place
            | {"target_cloud": "aws", "target_region": region}
            | {"transfer_type": kind, "bytes_transferred": tib * 2**40}
            for kind, region, tib in transfers
        ],
        "cortex_ai_functions_usage_history": [
            {"query_id": "build", "start_time": TEN, "credits": part} for part in (1, 3)
        ],
    }


def databricks_extras(hours, services, schema):
    def job(job_id, **columns):
        metadata = {"usage_metadata": {"job_id": job_id}, "billing_origin_product": "JOBS"}
        return databricks.usage_row(Hour(TEN, D(7), columns=metadata | columns))

    run_name = f"main-{schema}-orders-0f8fad5b-d9cb-469f-a165-70867728950e"
    return {
        "usage": [
            *map(databricks.usage_row, hours),
            *map(databricks.service_row, services),
            job("1"),
            job("2", custom_tags={"Team": "science", "owner_email": "private@example.com"}),
        ],
        "job_run_timeline": [{"job_id": "1", "run_name": run_name, "period_start_time": TEN}],
    }


@pytest.fixture(scope="module")
def project(engine, new_project):
    prices = [{"unit": engine.unit, "price": 2}, {"unit": engine.storage_unit, "price": 20}]
    prices += [{"unit": "ai_credit", "price": 1}, {"unit": "tib", "price": 10}]
    prices += [{"unit": "tib", "sku": "INTERNAL", "price": 3}] * (engine.name == "snowflake")
    project = new_project(FILES, prices=prices, rules=[RULE])
    orders, recent = (f"{engine.database}.{project.schema}.{name}" for name in ("orders", "recent"))
    build, view = default_comment("model.shop.orders"), default_comment("model.shop.recent")
    queries = [
        Query("build", TEN, 900_000, D(1), text=build, columns=BYTES[engine.name]),
        Query("own", TEN + QUARTER, 900_000, D(1), text=view, reads=(orders,)),
        Query("table", TEN + 2 * QUARTER, 900_000, D(1), user="READER", reads=(orders,)),
        Query("view", TEN + 3 * QUARTER, 900_000, D(1), reads=(recent,), base_reads=(orders,)),
    ]
    hours = [Hour(TEN, D(4), D(4))]
    services = [
        Service("storage", orders, DAY, D("0.75")),
        Service("storage", f"{engine.database}.raw.stray", DAY, D("0.25")),
        Service("upkeep", orders, TEN, D(3)),
        Service("other", "ALERTS", TEN, D(6)),
    ]
    extras = {
        "snowflake": lambda: snowflake_extras(services),
        "databricks": lambda: databricks_extras(hours, services, project.schema),
    }.get(engine.name, dict)()
    engine.load(queries, hours, services=services, **extras)
    project.attribute(CLOCK, "--warn-error")
    return project


def test_each_service_reaches_its_node_and_team(engine, project):
    rows = [row for row in project.mart("daily_costs") if row["service"] != "compute"]
    novelty = {("novelty", None, "ops", "other"): 12}
    storage = {("storage", "orders", "sales", "storage"): 15, ("storage", None, None, "other"): 5}
    clustering = {("auto_clustering", "orders", "sales", "upkeep"): 6}
    assert (
        totals(rows, ("service", "node_name", "team", "cost_type"))
        == {
            "duckdb": storage | clustering | novelty,
            "bigquery": storage,
            "snowflake": storage
            | clustering
            | novelty
            | {
                ("ai_functions", "orders", "sales", "build"): 4,
                ("ai_functions", None, None, "other"): 1,
                ("data_transfer", None, None, "other"): 23,
                # The price of an AI Credit does not apply to it.
                ("cortex_search", None, None, "other"): 0,
            },
            "databricks": novelty
            | {
                ("default_storage", None, None, "other"): 20,
                ("predictive_optimization", "orders", "sales", "upkeep"): 6,
                ("jobs", "orders", "sales", "build"): 14,
                ("jobs", None, "science", "other"): 14,
            },
        }[engine.name]
    )


def test_no_query_takes_a_share_of_a_direct_service(project):
    table = index(project.mart("queries"), "query_id")["table"]
    assert pick(table, "unit", "quantity") == (project.engine.unit, 1)


def test_a_query_has_its_bytes(project):
    build = index(project.mart("queries"), "query_id")["build"]
    assert pick(build, "bytes_scanned", "bytes_spilled") == (700, 30)


def test_a_read_of_a_view_counts_once_for_its_table_and_a_build_is_no_read(engine, project):
    nodes = index(project.mart("nodes"), "node_id")
    orders, recent = nodes["model.shop.orders"], nodes["model.shop.recent"]
    assert pick(orders, "reads_last_30_days", "last_read_at") == (2, TEN + 3 * QUARTER)
    assert recent["reads_last_30_days"] == (None if engine.name == "bigquery" else 1)
    assert recent["parents"] == "model.shop.orders"


def test_the_archive_names_a_reader_only_as_user_name_and_keeps_no_unlisted_tag(project):
    reads = [row | {"user_name": None} for row in project.mart("archive_reads")]
    archived = str(reads + project.mart("archive_charges"))
    assert "READER" not in archived
    assert "example.com" not in archived
