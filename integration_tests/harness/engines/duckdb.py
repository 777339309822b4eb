"""DuckDB, with the tables that docs/duckdb.md describes."""

import json
import re
import tempfile
import uuid
from pathlib import Path

import duckdb

from harness import REPOSITORY
from harness.engines.base import Engine


def source_tables_sql():
    """The documented DDL itself, so that the page cannot drift from what is tested."""
    page = (REPOSITORY / "docs" / "duckdb.md").read_text()
    return re.search(r"(?s)```sql\n(create schema.*?)```", page)[1]


def query_row(query):
    return {
        "query_id": query.query_id,
        "resource_name": query.resource,
        "started_at": query.started_at,
        "ended_at": query.ended_at,
        "queued_ms": query.queued_ms,
        "execution_ms": query.execution_ms,
        "work": None if query.work is None else int(query.work * 10**9),
        "status": query.status,
        "error_code": None if query.status == "success" else "100038",
        "statement_type": query.statement_type,
        "rows_written": query.rows_written,
        "target_relation": query.target_relation,
        "user_name": query.user,
        "role_name": query.role,
        "query_text": query.text,
        "query_tag": query.tag_text,
        "query_hash": query.shape,
    } | query.columns


def charge_row(hour):
    return {
        "resource_name": hour.resource,
        "service": "compute",
        "usage_hour": hour.start,
        "unit": "credit",
        "quantity": hour.quantity,
        "busy_quantity": hour.busy,
    } | hour.columns


def service_row(use):
    return {
        "resource_name": use.name if use.kind == "other" else use.kind,
        "service": {"upkeep": "auto_clustering", "other": "novelty"}.get(use.kind, use.kind),
        "usage_hour": use.start,
        "unit": "tib_month" if use.kind == "storage" else "credit",
        "quantity": use.quantity,
        "relation_name": None if use.kind == "other" else use.name,
    }


def insert(connection, table, rows):
    columns = {name: kind for name, kind, *_ in connection.sql(f"describe {table}").fetchall()}
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(row, default=str) + "\n" for row in rows)
        file.flush()
        connection.execute(
            f"insert into {table} by name "
            "from read_json(?, columns = ?, format = 'newline_delimited')",
            [file.name, columns],
        )


class DuckDB(Engine):
    name = "duckdb"
    unit = "credit"
    storage_unit = "tib_month"
    database = "warehouse"

    def __init__(self, state):
        super().__init__()
        self.path = state / "warehouse.duckdb"

    def target(self, schema):
        return {"type": "duckdb", "path": str(self.path), "schema": schema, "threads": 1}

    def relation(self, schema, name):
        return f"{schema}.{name}"

    def connect(self):
        return duckdb.connect(self.path, config={"autoinstall_known_extensions": False})

    def fetch(self, sql):
        with self.connect() as connection:
            result = connection.execute(sql)
            return [column[0] for column in result.description], result.fetchall()

    def load(self, queries, hours, services=()):
        charges = [*map(charge_row, hours), *map(service_row, services)]
        reads = [
            {"query_id": q.query_id, "relation_name": name} for q in queries for name in q.reads
        ]
        with self.connect() as connection:
            connection.execute("drop schema if exists cost_attribution_source cascade")
            connection.execute(source_tables_sql())
            insert(connection, "cost_attribution_source.queries", map(query_row, queries))
            insert(connection, "cost_attribution_source.charges", charges)
            insert(connection, "cost_attribution_source.reads", reads)

    def record(self, project, *arguments, **options):
        """DuckDB keeps no history, so the statements come from dbt's log."""
        with tempfile.TemporaryDirectory() as logs:
            flags = ["--log-path", logs, "--log-format-file", "json", "--log-file-max-bytes", "0"]
            project.dbt(*arguments, *flags, **options)
            return logged_statements(Path(logs) / "dbt.log")

    def stop(self):
        pass


def logged_statements(path):
    statements, latest = [], {}
    with path.open(encoding="utf-8") as log:
        for event in map(json.loads, log):
            name, thread = event["info"]["name"], event["info"]["thread"]
            if name == "SQLQuery":
                latest[thread] = {
                    "query_id": str(uuid.uuid4()),
                    "session": thread,
                    "sql": event["data"]["sql"],
                    "tags": None,
                    "ok": False,
                }
                statements.append(latest[thread])
            elif name == "SQLQueryStatus" and thread in latest:
                latest[thread]["ok"] = True
    return statements


start = DuckDB
