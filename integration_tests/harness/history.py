"""Simulated history, in terms that each engine turns into its own system tables."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal


@dataclass(frozen=True)
class Query:
    """Times are UTC. `work` is the warehouse's own figure, in the unit of the bill."""

    query_id: str
    started_at: datetime
    execution_ms: int
    work: Decimal | None = None
    queued_ms: int = 0
    resource: str = "TRANSFORMING"
    text: str = "select 1"
    # As the engine's emulator records them: a QUERY_TAG, labels or query tags.
    tags: str | dict | None = None
    user: str = "DBT"
    role: str = "TRANSFORMER"
    session: str | None = None
    status: str = "success"
    statement_type: str = "SELECT"
    rows_written: int = 0
    target_relation: str | None = None
    # The relations that it names, and the tables beneath them if any is a view.
    reads: tuple = ()
    base_reads: tuple = ()
    # The warehouse's hash of its text without literals, where the warehouse has one.
    shape: str | None = None
    # Columns of one engine's own tables, which replace what it would derive.
    columns: dict = field(default_factory=dict)

    @property
    def ended_at(self):
        return self.started_at + timedelta(milliseconds=self.queued_ms + self.execution_ms)

    @property
    def tag_text(self):
        return json.dumps(self.tags) if isinstance(self.tags, dict) else self.tags


@dataclass(frozen=True)
class Hour:
    """One resource's billed hour. `busy` is the part that queries used, where it is known."""

    start: datetime
    quantity: Decimal
    busy: Decimal | None = None
    resource: str = "TRANSFORMING"
    columns: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Service:
    """A charge that no query shares: a table's `storage` for a day, its `upkeep`, or an `other`."""

    kind: str
    name: str
    start: datetime
    quantity: Decimal


def replay(statement, started_at, execution_ms, **changes):
    """A statement that dbt really sent, at a simulated time."""
    return Query(
        **{
            "query_id": statement["query_id"],
            "text": statement["sql"],
            "tags": statement["tags"] or None,
            "session": statement["session"],
            "status": "success" if statement["ok"] else "failed",
            "started_at": started_at,
            "execution_ms": execution_ms,
        }
        | changes
    )


def commented(payload, sql="select 1"):
    return f"{sql}\n/* {json.dumps(payload)} */"


def default_comment(node_id, target="prod"):
    """A statement as dbt sends it without this package."""
    header = {"app": "dbt", "dbt_version": "1.9.0", "profile_name": "shop", "target_name": target}
    return commented(header | {"node_id": node_id})
