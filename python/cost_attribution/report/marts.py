"""Reads the marts through the package's macros, in one invocation of dbt."""

import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from operator import itemgetter
from typing import Any

from cost_attribution.dbt import Dbt
from cost_attribution.report.formats import Measure
from cost_attribution.report.rows import Row, grouped

# The key in the marts: its option, and its name on the page.
FILTERS = {
    "project_name": ("--project", "project"),
    "env": ("--env", "environment"),
    "team": ("--team", "team"),
}
# The most rows that the long lists take from the warehouse. They bound the size of the page.
LIMITS = {
    "queries": 500,
    "runs_per_job": 30,
    "runs": 900,
    "nodes_per_run": 200,
    "node_runs": 13_500,
    "runs_per_model": 5,
    "bars": 31,
}
DECODERS: dict[str, Callable[[str], object]] = {"number": Decimal, "date": date.fromisoformat}


@dataclass(frozen=True)
class Request:
    """What the options ask for. `days` counts only when there is no `first`."""

    first: date | None
    until: date | None
    days: int
    is_month: bool
    filters: dict[str, list[str]]
    with_users: bool


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


@dataclass(frozen=True)
class Source:
    """Where the marts are, and the days that they cover, if any."""

    request: Request
    project: str
    target: str
    warehouse: str
    history: Period | None


@dataclass(frozen=True)
class Marts(Source):
    """A source that has days in the period. A table is missing if its mart has not been built."""

    period: Period
    earlier_first: date
    measure: Measure
    tables: dict[str, list[Row]]
    # The days in one bar of a model's chart.
    bar_days: int = 1

    @property
    def is_for_team(self) -> bool:
        return "team" in self.request.filters


def read_marts(dbt: Dbt, request: Request) -> Source:
    return source_of(dbt.call("ca_report_data", connect=True, **macro_arguments(request)), request)


def read_each_team(dbt: Dbt, request: Request) -> Iterator[tuple[str, Source]]:
    with tempfile.TemporaryFile("w+", encoding="utf-8") as pages:
        dbt.call("ca_report_each_team", connect=True, pages=pages, **macro_arguments(request))
        pages.seek(0)
        for team, answer in map(json.loads, pages):
            yield (
                team,
                source_of(answer, replace(request, filters=request.filters | {"team": [team]})),
            )


def macro_arguments(request: Request) -> dict[str, Any]:
    asked = {
        "from": request.first and str(request.first),
        "until": request.until and str(request.until),
        "days": request.days,
        "is_month": request.is_month,
    }
    return {
        "asked": asked,
        "filters": request.filters,
        "with_users": request.with_users,
        "limits": LIMITS,
    }


def source_of(answer: Any, request: Request) -> Source:
    history = period_of(answer["history"]) if "history" in answer else None
    source = request, answer["project"], answer["target"], answer["warehouse"], history
    if "period" not in answer:
        return Source(*source)
    tables = {name: rows_of(columns) for name, columns in answer["tables"].items()}
    periods = grouped(tables["breakdown"], itemgetter("period_name"))
    return Marts(
        *source,
        period=period_of(answer["period"]),
        earlier_first=date.fromisoformat(answer["period"]["earlier_first"]),
        measure=Measure(answer["currency"], answer["unit"]),
        tables=tables
        | {"breakdown": periods.get("now", []), "earlier": periods.get("earlier", [])},
        bar_days=answer["bar_days"],
    )


def period_of(dates: dict[str, str]) -> Period:
    return Period(date.fromisoformat(dates["first"]), date.fromisoformat(dates["last"]))


def rows_of(columns: list[dict[str, Any]]) -> list[Row]:
    names, values = [column["name"] for column in columns], map(decoded, columns)
    return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]


def decoded(column: dict[str, Any]) -> list[object]:
    """Jinja writes a null number or date as `None`."""
    if decode := DECODERS.get(column["kind"]):
        return [None if text == "None" else decode(text) for text in column["values"]]
    return list(column["values"])
