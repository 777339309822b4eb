"""The BigQuery emulator, with INFORMATION_SCHEMA views that have the documented columns."""

import calendar
import json
from collections import defaultdict
from datetime import timedelta

from google.auth.credentials import AnonymousCredentials
from google.cloud import bigquery

from harness.emulator import Emulator
from harness.engines.base import Engine
from harness.engines.bigquery_views import VIEWS, schema_of
from harness.googlesql import TypeChecker

PROJECT = "emulator"
EDITION = "ENTERPRISE"
HOUR_MS = 3_600_000
ERROR_REASONS = {"failed": "invalidQuery", "cancelled": "stopped"}


def table_of(name):
    return dict(zip(("project_id", "dataset_id", "table_id"), name.split("."), strict=True))


def storage_row(use):
    project, dataset, table = use.name.split(".")
    seconds = calendar.monthrange(use.start.year, use.start.month)[1] * 86400
    return {
        "usage_date": use.start.date(),
        "project_id": project,
        "table_schema": dataset,
        "table_name": table,
        "billable_active_logical_usage": round(use.quantity * 1024 * seconds),
    }


def job_row(query):
    """A resource is a reservation with an administration project of its own. None is on demand."""
    labels = json.loads(query.tag_text or "{}")
    row = {
        "project_id": PROJECT,
        "job_id": query.query_id,
        "job_type": "QUERY",
        "statement_type": query.statement_type,
        "state": "DONE",
        "user_email": query.user,
        "creation_time": query.started_at,
        "start_time": query.started_at + timedelta(milliseconds=query.queued_ms),
        "end_time": query.ended_at,
        "query": query.text,
        "labels": [{"key": key, "value": value} for key, value in labels.items()],
        "cache_hit": False,
        "total_bytes_billed": 0,
        "total_slot_ms": round((query.work or 0) * HOUR_MS),
        "referenced_tables": [table_of(name) for name in query.base_reads or query.reads],
        "job_stages": [
            {"id": 0, "records_written": 1},
            {"id": 1, "records_written": query.rows_written},
        ],
    }
    if query.statement_type in ("INSERT", "UPDATE", "DELETE", "MERGE"):
        row["dml_statistics"] = {"inserted_row_count": query.rows_written}
    if query.shape:
        row["query_info"] = {"query_hashes": {"normalized_literals": query.shape}}
    if query.resource:
        row |= {"reservation_id": f"{query.resource.lower()}:US.default", "edition": EDITION}
    if query.status != "success":
        row["error_result"] = {"reason": ERROR_REASONS[query.status]}
    if query.target_relation:
        row["destination_table"] = table_of(query.target_relation)
    return row | query.columns


def timeline_row(hour):
    """The hour's bill, as one minute of autoscaling. Its busy part is its queries' slot time."""
    return {
        "period_start": hour.start,
        "project_id": hour.resource.lower(),
        "edition": EDITION,
        "slot_capacity": 0,
        "period_autoscale_slot_seconds": round(hour.quantity * 3600),
        "is_creation_region": True,
    } | hour.columns


class BigQuery(Engine):
    name = "bigquery"
    unit = "slot_hour"
    storage_unit = "gib_month"
    database = PROJECT

    def __init__(self, state):
        super().__init__()
        self.server = Emulator("bigquery", "servers", state)
        self.endpoint = f"http://127.0.0.1:{self.server.port}"
        self.settings = {"bigquery_admin_projects": [PROJECT]}
        self.client = bigquery.Client(
            PROJECT, AnonymousCredentials(), client_options={"api_endpoint": self.endpoint}
        )
        self.checker = TypeChecker(self.client)
        self.fixtures = set()

    def target(self, schema):
        return {
            "type": "bigquery",
            "method": "oauth-secrets",
            "token": "unused",
            # Without a project, dbt looks for default credentials.
            "project": PROJECT,
            "dataset": schema,
            "location": "US",
            "api_endpoint": self.endpoint,
            "threads": 1,
            "job_retries": 0,
            "job_retry_deadline_seconds": 10,
        }

    def relation(self, schema, name):
        return f"`{PROJECT}`.`{schema}`.`{name}`"

    def fetch(self, sql):
        rows = self.client.query(sql, retry=None, job_retry=None).result()
        self.check_statements()
        return [field.name for field in rows.schema], [row.values() for row in rows]

    def check_statements(self):
        """The emulator runs much that BigQuery would refuse, so Google's analyser reads it too."""
        for statement in self.server.new_statements():
            if statement["ok"] and statement["sql"]:
                self.checker.check_if_ours(statement["sql"])

    def load(self, queries, hours, views=None, services=()):
        """`views` has more rows by (project, view). None is a view that the user may not read."""
        jobs = [job_row(query) for query in queries]
        tables = defaultdict(list, {(PROJECT, "jobs"): [], (PROJECT, "jobs_by_organization"): jobs})
        for job in jobs:
            tables[job["project_id"], "jobs"].append(job)
        tables[PROJECT, "reservations_timeline"] = [timeline_row(hour) for hour in hours]
        tables[PROJECT, "capacity_commitment_changes"] = tables[PROJECT, "assignments"] = []
        # Storage is BigQuery's only other service.
        stored = [storage_row(use) for use in services if use.kind == "storage"]
        tables[PROJECT, "table_storage_usage_timeline"] = stored
        tables[PROJECT, "schemata_options"] = []
        tables |= views or {}

        while self.fixtures:
            self.client.delete_table(self.fixtures.pop())
        for (project, view), rows in tables.items():
            if rows is not None:
                self.create(f"{project}.fixtures.{view}", VIEWS[view], rows)

    def create(self, table, columns, rows):
        self.client.create_dataset(table.rpartition(".")[0], exists_ok=True)
        self.client.create_table(bigquery.Table(table, schema_of(columns)))
        self.fixtures.add(table)
        documented = [{name: row[name] for name in columns if name in row} for row in rows]
        if documented:
            errors = self.client.insert_rows_json(
                table, json.loads(json.dumps(documented, default=str))
            )
            assert not errors, errors

    def stop(self):
        self.client.close()
        super().stop()


start = BigQuery
