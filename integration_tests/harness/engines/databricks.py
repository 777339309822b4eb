"""The Databricks emulator, with system tables that have the documented columns and types."""

import base64
import json
import uuid
from datetime import datetime, timedelta

from databricks import sql as connector

from harness.emulator import Emulator
from harness.engines.base import Engine
from harness.history import Hour

HTTP_PATH = "/sql/1.0/warehouses/emulator"
SKU = "PREMIUM_SQL_PRO_COMPUTE"
HOUR = timedelta(hours=1)
DECIMAL = "decimal(38, 18)"
PRICE = f"`default`: {DECIMAL}"


def strings(names):
    return f"struct<{', '.join(f'{name}: string' for name in names.split())}>"


USAGE_METADATA = strings("""cluster_id job_id job_run_id warehouse_id dlt_pipeline_id dlt_update_id
    uc_table_catalog uc_table_schema uc_table_name job_name notebook_id notebook_path
    endpoint_name""")

QUERY_SOURCE = (
    f"struct<job_info: {strings('job_id job_run_id job_task_run_id')}, "
    "legacy_dashboard_id: string, dashboard_id: string, alert_id: string, notebook_id: string, "
    "sql_query_id: string, genie_space_id: string, "
    f"pipeline_info: {strings('pipeline_id update_id')}>"
)

# {table: (its place in the system catalog, {type: its columns})}
TABLES = {
    "query_history": (
        "query.history",
        {
            "string": """account_id workspace_id statement_id session_id executed_by executed_as
                execution_status statement_text statement_type error_message client_application
                client_driver cache_origin_statement_id""",
            "timestamp": "start_time end_time update_time",
            "bigint": """total_duration_ms waiting_for_compute_duration_ms
                waiting_at_capacity_duration_ms execution_duration_ms compilation_duration_ms
                total_task_duration_ms result_fetch_duration_ms read_rows produced_rows read_bytes
                written_bytes written_rows spilled_local_bytes""",
            "boolean": "from_result_cache",
            "map<string, string>": "query_tags",
            strings("type cluster_id warehouse_id"): "compute",
            QUERY_SOURCE: "query_source",
        },
    ),
    "usage": (
        "billing.usage",
        {
            "string": """account_id workspace_id record_id sku_name cloud usage_unit record_type
                billing_origin_product usage_type""",
            "timestamp": "usage_start_time usage_end_time",
            "date": "usage_date ingestion_date",
            DECIMAL: "usage_quantity",
            "map<string, string>": "custom_tags",
            USAGE_METADATA: "usage_metadata",
            strings("run_as"): "identity_metadata",
        },
    ),
    "list_prices": (
        "billing.list_prices",
        {
            "string": "account_id sku_name cloud currency_code usage_unit",
            "timestamp": "price_start_time price_end_time",
            f"struct<{PRICE}, promotional: struct<{PRICE}>, effective_list: struct<{PRICE}>>": (
                "pricing"
            ),
        },
    ),
    "warehouses": (
        "compute.warehouses",
        {
            "string": """account_id workspace_id warehouse_id warehouse_name warehouse_type
                warehouse_channel warehouse_size""",
            "int": "min_clusters max_clusters auto_stop_minutes",
            "map<string, string>": "tags",
            "timestamp": "change_time delete_time",
        },
    ),
    "job_run_timeline": (
        "lakeflow.job_run_timeline",
        {
            "string": "workspace_id job_id run_id run_type run_name",
            "timestamp": "period_start_time period_end_time",
        },
    ),
    "pipelines": (
        "lakeflow.pipelines",
        {
            "string": "workspace_id pipeline_id name run_as",
            "map<string, string>": "tags",
            "timestamp": "change_time delete_time",
        },
    ),
    "optimizations": (
        "storage.predictive_optimization_operations_history",
        {
            "string": "workspace_id catalog_name schema_name table_name operation_type usage_unit",
            "timestamp": "start_time end_time",
            DECIMAL: "usage_quantity",
        },
    ),
    "table_lineage": (
        "access.table_lineage",
        {
            "string": "statement_id entity_type source_table_full_name target_table_full_name",
            "timestamp": "event_time",
            "date": "event_date",
            "boolean": "direct_access",
        },
    ),
    "warehouse_events": (
        "compute.warehouse_events",
        {
            "string": "account_id workspace_id warehouse_id event_type",
            "int": "cluster_count",
            "timestamp": "event_time",
        },
    ),
}


def warehouse_id(name):
    return name and uuid.uuid5(uuid.NAMESPACE_OID, name).hex[:16]


def tag_map(tags):
    """Databricks has only keys and values, so a plain string goes under a key."""
    if isinstance(tags, str):
        return json.loads(tags) if tags.startswith("{") else {"query_tag": tags}
    return tags


def history_row(query, redacted=True):
    """A made-up statement without the adapter's tags has only its text, and keeps it."""
    tags = tag_map(query.tags)
    is_hidden = redacted and "@@dbt_core_version" in (tags or {})
    return {
        "statement_id": query.query_id,
        "session_id": query.session,
        "statement_text": "<REDACTED>" if is_hidden else query.text,
        "statement_type": query.statement_type,
        "query_tags": tags,
        "executed_by": query.user,
        "executed_as": query.role,
        "compute": {"type": "WAREHOUSE", "warehouse_id": warehouse_id(query.resource)},
        "start_time": query.started_at,
        "end_time": query.ended_at,
        "update_time": query.ended_at,
        "total_duration_ms": query.queued_ms + query.execution_ms,
        "waiting_at_capacity_duration_ms": query.queued_ms,
        "execution_duration_ms": query.execution_ms,
        "total_task_duration_ms": None if query.work is None else int(query.work * 10**9),
        "execution_status": {"success": "FINISHED", "cancelled": "CANCELED"}.get(
            query.status, "FAILED"
        ),
        "error_message": "[CAST_INVALID_INPUT] The value 'x'" if query.status == "failed" else None,
        "written_rows": query.rows_written,
    } | query.columns


def usage_row(hour):
    return {
        "sku_name": SKU,
        "cloud": "AWS",
        "usage_unit": "DBU",
        "record_type": "ORIGINAL",
        "billing_origin_product": "SQL",
        "usage_start_time": hour.start,
        "usage_end_time": hour.start + HOUR,
        "usage_date": hour.start.date(),
        "usage_quantity": hour.quantity,
        "usage_metadata": {"warehouse_id": warehouse_id(hour.resource)},
    } | hour.columns


def service_row(use):
    """Databricks bills storage in DSUs, and not by table."""
    product = {"storage": "DEFAULT_STORAGE", "upkeep": "PREDICTIVE_OPTIMIZATION"}.get(use.kind)
    return usage_row(Hour(use.start, use.quantity)) | {
        "billing_origin_product": product or "NOVELTY",
        "sku_name": product or "NOVELTY",
        "usage_unit": "DSU" if use.kind == "storage" else "DBU",
        "usage_metadata": {} if product else {"endpoint_name": use.name},
    }


def optimization_row(use):
    table = dict(
        zip(("catalog_name", "schema_name", "table_name"), use.name.split("."), strict=True)
    )
    return table | {"start_time": use.start, "usage_quantity": use.quantity}


def lineage_rows(query):
    """Lineage is recorded as a statement ends."""
    event = {
        "statement_id": query.query_id,
        "event_time": query.ended_at,
        "event_date": query.ended_at.date(),
    }
    for name in dict.fromkeys([*query.reads, *query.base_reads]):
        yield event | {"source_table_full_name": name, "direct_access": name in query.reads}
    if query.target_relation:
        yield event | {"target_table_full_name": query.target_relation}


def warehouse_row(resource, name=None, changed_at=datetime(2020, 1, 1)):
    return {
        "warehouse_id": warehouse_id(resource),
        "warehouse_name": name or resource,
        "change_time": changed_at,
    }


def event_row(resource, event_type, at, clusters=None):
    running = 0 if event_type in ("STARTING", "STOPPING", "STOPPED") else 1
    return {
        "warehouse_id": warehouse_id(resource),
        "event_type": event_type,
        "event_time": at,
        "cluster_count": running if clusters is None else clusters,
    }


def event_rows(hours):
    """The warehouse runs for all of each hour. One whose busy part is unknown has no events."""
    running = {(hour.resource, hour.start) for hour in hours if hour.busy is not None}
    for resource, start in sorted(running):
        if (resource, start - HOUR) not in running:
            yield from (event_row(resource, kind, start) for kind in ("STARTING", "RUNNING"))
        if (resource, start + HOUR) not in running:
            yield from (event_row(resource, kind, start + HOUR) for kind in ("STOPPING", "STOPPED"))


def json_value(value):
    return f"{value.isoformat()}Z" if isinstance(value, datetime) else str(value)


def profile_target(port, certificate, schema):
    return {
        "type": "databricks",
        "host": f"127.0.0.1:{port}",
        "http_path": HTTP_PATH,
        "token": "unused",
        "catalog": "main",
        "schema": schema,
        "threads": 1,
        "connection_parameters": {
            "_connection_uri": f"https://127.0.0.1:{port}{HTTP_PATH}",
            "_tls_trusted_ca_file": certificate,
            "_retry_stop_after_attempts_count": 1,
            "enable_telemetry": False,
        },
    }


class Databricks(Engine):
    name = "databricks"
    unit = "dbu"
    storage_unit = "dsu"
    database = "main"

    def __init__(self, state):
        super().__init__()
        self.server = Emulator("databricks", "servers", state)
        self.certificate = str(state / "cert.pem")
        self.env = {"REQUESTS_CA_BUNDLE": self.certificate}
        self.loaded = {}
        target = self.target("default")
        self.connection = connector.connect(
            target["host"], HTTP_PATH, target["token"], **target["connection_parameters"]
        )
        for schema in ("query", "billing", "compute", "lakeflow", "storage", "access"):
            self.fetch(f"create schema system.{schema}")

    def target(self, schema):
        return profile_target(self.server.port, self.certificate, schema)

    def relation(self, schema, name):
        return f"main.{schema}.{name}"

    def fetch(self, sql):
        with self.connection.cursor() as cursor:
            table = cursor.execute(sql).fetchall_arrow()
        return table.column_names, [tuple(row.values()) for row in table.to_pylist()]

    def drop_schema(self, schema):
        """The emulator's catalog cannot cascade."""
        for kind in "view", "table":
            for _, name, *_ in self.fetch(f"show {kind}s in main.{schema}")[1]:
                self.fetch(f"drop {kind} if exists {self.relation(schema, name)}")
        super().drop_schema(schema)

    def load(self, queries, hours, redacted=True, services=(), **other_tables):
        """A table that is given as None does not exist."""
        resources = {item.resource for item in [*queries, *hours] if item.resource}
        tables = {
            "query_history": [history_row(query, redacted) for query in queries],
            "usage": [*map(usage_row, hours), *map(service_row, services)],
            "job_run_timeline": [],
            "pipelines": [],
            "optimizations": [optimization_row(use) for use in services if use.kind == "upkeep"],
            "table_lineage": [row for query in queries for row in lineage_rows(query)],
            "list_prices": [],
            "warehouses": [warehouse_row(resource) for resource in sorted(resources)],
            "warehouse_events": list(event_rows(hours)),
        }
        for table, rows in (tables | other_tables).items():
            document = json.dumps(rows, default=json_value)
            if self.loaded.get(table) != document:
                self.replace(*TABLES[table], document)
                self.loaded[table] = document

    def refuse(self, pattern, message):
        """Fail each statement that matches, until the message is set to ''."""
        self.fetch(f"refuse '{pattern}' with '{message}'")

    def replace(self, location, columns_by_type, document):
        """All the rows go in one literal, which Spark reads far faster than VALUES."""
        self.fetch(f"drop table if exists system.{location}")
        if document != "null":
            columns = ", ".join(
                f"{name}: {kind}"
                for kind, names in columns_by_type.items()
                for name in names.split()
            )
            text = f"string(unbase64('{base64.b64encode(document.encode()).decode()}'))"
            rows = f"from_json({text}, 'array<struct<{columns}>>', map('mode', 'FAILFAST'))"
            self.fetch(f"create table system.{location} using delta as select inline({rows})")

    def stop(self):
        self.connection.close()
        super().stop()


start = Databricks
