"""The Snowflake emulator, with ACCOUNT_USAGE views that have the documented columns."""

import copy
import json
import re
import zlib
from collections import defaultdict
from datetime import datetime, timedelta

import snowflake.connector

from harness.emulator import Emulator
from harness.engines.base import Engine
from harness.snowflake_sql import Checker

MAX_TEXT_LENGTH = 100_000
LEADING_COMMENTS = re.compile(r"(?s)^(?:\s|/\*.*?\*/|--[^\n]*\n)+")
CREDITS = "number(38, 9)"
ACCOUNT = "EMULATOR"


def itemized(name, credits=CREDITS):
    names = f"database_name schema_name {name}"
    return {"timestamp_ltz": "start_time end_time", "varchar": names, credits: "credits_used"}


ORGANIZATION_VIEWS = ("rate_sheet_daily", "storage_daily_history", "usage_in_currency_daily")

# {view: {type: its columns}}
VIEWS = {
    "query_history": {
        "varchar": """query_id query_text database_name schema_name query_type user_name role_name
            warehouse_name warehouse_size warehouse_type query_tag execution_status error_message
            query_hash query_parameterized_hash""",
        "timestamp_ltz": "start_time end_time",
        "number": """session_id warehouse_id error_code total_elapsed_time compilation_time
            execution_time queued_provisioning_time queued_repair_time queued_overload_time
            transaction_blocked_time bytes_scanned rows_produced rows_inserted rows_updated
            rows_deleted bytes_spilled_to_local_storage bytes_spilled_to_remote_storage
            query_parameterized_hash_version""",
        CREDITS: "credits_used_cloud_services",
    },
    "query_attribution_history": {
        "varchar": "query_id parent_query_id root_query_id warehouse_name query_tag user_name",
        "timestamp_ltz": "start_time end_time",
        "number": "warehouse_id",
        "float": "credits_attributed_compute credits_used_query_acceleration",
    },
    "query_metering_history": {
        "varchar": "query_id warehouse_name parent_query_id root_query_id user_name query_tag",
        "timestamp_ltz": "query_metering_hour query_start_time query_end_time",
        "number": "warehouse_id",
        CREDITS: "credits_used_compute credits_used_cloud_services credits_used",
    },
    "warehouse_metering_history": {
        "varchar": "warehouse_name",
        "timestamp_ltz": "start_time end_time",
        "number": "warehouse_id",
        CREDITS: """credits_used credits_used_compute credits_used_cloud_services
            credits_attributed_compute_queries""",
    },
    "metering_history": {
        "varchar": "service_type entity_type name",
        "timestamp_ltz": "start_time end_time",
        "number": "entity_id",
        CREDITS: "credits_used_compute credits_used_cloud_services credits_used",
    },
    "dynamic_table_refresh_history": {
        "varchar": "name schema_name database_name qualified_name query_id state refresh_trigger",
        "timestamp_ltz": "data_timestamp refresh_start_time refresh_end_time",
    },
    "metering_daily_history": {
        "date": "usage_date",
        "varchar": "service_type",
        CREDITS: "credits_billed",
    },
    "storage_usage": {
        "date": "usage_date",
        "number": """storage_bytes stage_bytes failsafe_bytes hybrid_table_storage_bytes
            archive_storage_cool_bytes archive_storage_cold_bytes""",
    },
    "pipes": {"number": "pipe_id", "varchar": "pipe_catalog pipe_schema pipe_name"},
    "storage_daily_history": {
        "date": "usage_date",
        "varchar": "service_type account_name account_locator",
        "number": "average_bytes",
        CREDITS: "credits",
    },
    "table_storage_metrics": {
        "varchar": "table_catalog table_schema table_name",
        "number": "id active_bytes time_travel_bytes failsafe_bytes retained_for_clone_bytes",
        "timestamp_ltz": "table_dropped",
    },
    "tables": {"number": "table_id", "varchar": "table_name is_iceberg"},
    "data_transfer_history": {
        "timestamp_ltz": "start_time end_time",
        "varchar": "source_cloud source_region target_cloud target_region transfer_type",
        "number": "bytes_transferred",
    },
    "access_history": {
        "varchar": "query_id user_name root_query_id",
        "timestamp_ltz": "query_start_time",
        "array": "direct_objects_accessed base_objects_accessed objects_modified",
    },
    "automatic_clustering_history": itemized("table_name"),
    "data_quality_monitoring_usage_history": itemized("table_name"),
    "search_optimization_history": itemized("base_table_name"),
    # The credits of these two are documented as text.
    "materialized_view_refresh_history": itemized("table_name", "varchar(40)"),
    "serverless_task_history": itemized("task_name", "varchar(40)"),
    "pipe_usage_history": {
        "timestamp_ltz": "start_time end_time",
        "number": "pipe_id",
        "varchar": "pipe_name",
        CREDITS: "credits_used",
    },
    "tag_references": {
        "varchar": "tag_name tag_value object_database object_schema object_name domain",
        "number": "object_id",
        "timestamp_ltz": "object_deleted",
    },
    "cortex_ai_functions_usage_history": {
        "timestamp_ltz": "start_time end_time",
        "varchar": "query_id function_name model_name",
        CREDITS: "credits",
    },
    "usage_in_currency_daily": {
        "date": "usage_date",
        "varchar": "account_locator service_type rating_type billing_type currency",
        "number(38, 2)": "usage_in_currency",
        "boolean": "is_adjustment",
    },
    "rate_sheet_daily": {
        "varchar": """account_name account_locator usage_type currency service_type rating_type
            billing_type""",
        "date": "date",
        "number(38, 2)": "effective_rate",
        "boolean": "is_adjustment",
    },
}


def location(view):
    schema = "organization_usage" if view in ORGANIZATION_VIEWS else "account_usage"
    return f"snowflake.{schema}.{view}"


def warehouse(name):
    number = 0 if name == "CLOUD_SERVICES_ONLY" else name and zlib.crc32(name.encode())
    return {"warehouse_id": number, "warehouse_name": name}


def history_row(query):
    return {
        "query_id": query.query_id,
        "query_text": LEADING_COMMENTS.sub("", query.text)[:MAX_TEXT_LENGTH],
        "query_tag": query.tag_text or "",
        "query_type": query.statement_type,
        "user_name": query.user,
        "role_name": query.role,
        "session_id": query.session or zlib.crc32(query.query_id.encode()),
        "warehouse_size": query.resource and "Small",
        "start_time": query.started_at,
        "end_time": query.ended_at,
        "execution_time": query.execution_ms,
        "queued_overload_time": query.queued_ms,
        "execution_status": "SUCCESS" if query.status == "success" else "FAIL",
        "error_code": None if query.status == "success" else 100038,
        "error_message": {"failed": "Numeric value 'x'", "cancelled": "SQL execution canceled"}.get(
            query.status
        ),
        "rows_inserted": query.rows_written,
        "query_parameterized_hash": query.shape,
        "query_parameterized_hash_version": query.shape and 1,
        **warehouse(query.resource),
        **query.columns,
    }


def attribution_row(query):
    return {
        "query_id": query.query_id,
        "start_time": query.started_at,
        "end_time": query.ended_at,
        "credits_attributed_compute": query.work,
        **warehouse(query.resource),
        **query.columns,
    }


def metering_row(hour):
    return {
        "start_time": hour.start,
        "end_time": hour.start + timedelta(hours=1),
        "credits_used_compute": hour.quantity,
        "credits_used_cloud_services": 0,
        "credits_attributed_compute_queries": hour.busy,
        **warehouse(hour.resource),
        **hour.columns,
    }


def access_row(query):
    def objects(names):
        return [{"objectDomain": "Table", "objectName": name.upper()} for name in names if name]

    return {
        "query_id": query.query_id,
        "query_start_time": query.started_at,
        "user_name": query.user,
        "direct_objects_accessed": objects(query.reads),
        "base_objects_accessed": objects(query.base_reads or query.reads),
        "objects_modified": objects([query.target_relation]),
    }


def service_views(services):
    """The tables' sizes are those of their last day."""
    views = defaultdict(list)
    for use in services:
        hour = {"start_time": use.start, "credits_used": use.quantity}
        if use.kind == "storage":
            total = {"usage_date": use.start.date(), "credits": use.quantity}
            views["storage_daily_history"].append(
                total | {"account_locator": ACCOUNT, "service_type": "STORAGE"}
            )
        elif use.kind == "upkeep":
            names = "database_name", "schema_name", "table_name"
            table = dict(zip(names, use.name.upper().split("."), strict=True))
            views["metering_history"].append(hour | {"service_type": "AUTO_CLUSTERING"})
            views["automatic_clustering_history"].append(hour | table)
        else:
            views["metering_history"].append(hour | {"service_type": "NOVELTY", "name": use.name})
    latest = {use.name: use.quantity for use in services if use.kind == "storage"}
    for number, (name, quantity) in enumerate(latest.items()):
        names = "table_catalog", "table_schema", "table_name"
        table = dict(zip(names, name.upper().split("."), strict=True))
        views["table_storage_metrics"].append(
            table | {"id": number, "active_bytes": int(quantity * 2**40)}
        )
    return views


def literal(value):
    if isinstance(value, list):
        value = json.dumps(value)
    if value is None:
        return "null"
    text = f"{value}+00:00" if isinstance(value, datetime) else str(value)
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


class Snowflake(Engine):
    name = "snowflake"
    unit = "credit"
    storage_unit = "tib_month"
    database = "emulator"

    def __init__(self, state):
        super().__init__()
        self.server = Emulator("snowflake", "test", state)
        self.login = {
            "account": "emulator",
            "host": "127.0.0.1",
            "port": self.server.port,
            "protocol": "http",
            "user": "dbt",
            "password": "unused",
            "database": "emulator",
            "platform_detection_timeout_seconds": 0.0,
        }
        self.connection = snowflake.connector.connect(**self.login, schema="public")
        self.connection.telemetry_enabled = False
        self.checker = Checker()
        self.fetch("create database snowflake")
        self.loaded = {}

    def target(self, schema):
        session = {"role": "transformer", "warehouse": "transforming", "schema": schema}
        return {"type": "snowflake", "threads": 1, "connect_retries": 0} | self.login | session

    def relation(self, schema, name):
        return f"emulator.{schema}.{name}"

    def fetch(self, sql):
        cursor = self.connection.cursor().execute(sql)
        self.check_statements()
        return [column.name for column in cursor.description], cursor.fetchall()

    def check_statements(self):
        """The emulator runs much that Snowflake would refuse, so the checker reads it too."""
        for statement in self.server.new_statements():
            if statement["ok"]:
                self.checker.check_if_ours(statement["sql"])

    def load(self, queries, hours, services=(), **other_views):
        """A view that is given as None does not exist."""
        views = {view: [] for view in VIEWS} | {
            "query_history": [history_row(query) for query in queries],
            "query_attribution_history": [
                attribution_row(q) for q in queries if q.work is not None
            ],
            "warehouse_metering_history": [metering_row(hour) for hour in hours],
            "access_history": [access_row(q) for q in queries if q.reads or q.target_relation],
        }
        for view, rows in (views | service_views(services) | other_views).items():
            if self.loaded.get(view, "unknown") != rows:
                self.fetch(f"create schema if not exists {location(view).rpartition('.')[0]}")
                self.fetch(f"drop table if exists {location(view)}")
                if rows is not None:
                    self.create(location(view), VIEWS[view], rows)
                self.loaded[view] = copy.deepcopy(rows)

    def create(self, table, columns_by_type, rows):
        types = {name: kind for kind, names in columns_by_type.items() for name in names.split()}
        self.fetch(f"create table {table} ({', '.join(f'{n} {t}' for n, t in types.items())})")
        used = [name for name in types if any(name in row for row in rows)]
        for first in range(0, len(rows), 500):
            values = (
                f"({', '.join(literal(row.get(name)) for name in used)})"
                for row in rows[first : first + 500]
            )
            read = (
                f"parse_json(column{n})::array" if types[name] == "array" else f"column{n}"
                for n, name in enumerate(used, 1)
            )
            source = f"values {', '.join(values)}"
            if "array" in types.values():
                source = f"select {', '.join(read)} from {source}"
            self.fetch(f"insert into {table} ({', '.join(used)}) {source}")

    def stop(self):
        self.connection.close()
        super().stop()


start = Snowflake
