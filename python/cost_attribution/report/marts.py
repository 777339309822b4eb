"""Reads all that the report shows from the marts, in one invocation of dbt."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from cost_attribution import known_names, staleness, statements
from cost_attribution.dbt import Dbt
from cost_attribution.errors import UserError
from cost_attribution.queries import Answer, ask
from cost_attribution.report.formats import Measure, days
from cost_attribution.report.rows import Row
from cost_attribution.spreadsheet import DECIMAL_POINT, CsvStyle

# The key in the marts: its option, and its name on the page.
FILTERS = {
    "project_name": ("--project", "project"),
    "env": ("--env", "environment"),
    "team": ("--team", "team"),
}
# The most rows that the long lists take from the warehouse. They bound the size of the page.
LIMITS = {
    "queries": 300,
    "queries_per_group": 10,
    "unusual_queries": 200,
    "patterns_per_day": 10,
    "runs_per_job": 30,
    "runs": 900,
    "nodes_per_run": 200,
    "node_runs": 13_500,
    "runs_per_node": 5,
    "bars": 31,
}
# The files of sql/report/, in the order in which they run. A team does not see the whole account.
ACCOUNT_QUERIES = ("bill", "total_cost")
COST_QUERIES = (
    *("days", "provisional_days", "breakdown", "statements", "budgets", "resource_costs"),
    *("nodes", "node_costs", "readers", "queries", "query_totals"),
)
# A view is left out unless all of its marts have been built.
OPTIONAL_VIEWS = (
    ("forecast", "anomalies", "unusual_queries", "savings", "realized_savings"),
    ("drivers", "code_changes"),
    ("patterns",),
    ("unusual_patterns",),
    ("exposure_costs",),
    ("jobs", "job_totals", "kept_node_runs", "runs", "node_runs"),
)


@dataclass(frozen=True)
class Request:
    """What the options ask for. `days` counts only when there is no `first`."""

    first: date | None
    until: date | None
    days: int
    is_month: bool
    filters: dict[str, list[str]]
    with_users: bool
    csv_style: CsvStyle = DECIMAL_POINT


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


@dataclass(frozen=True)
class Comparison:
    """The days that every view compares. sql/report/comparison.sql chooses them."""

    before: Period
    after: Period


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
    comparison: Comparison | None
    measure: Measure
    tables: dict[str, list[Row]]
    # The days in one bar of a model's chart.
    bar_days: int = 1
    # The statement that the report leads with.
    chosen_month: date | None = None
    staleness: str | None = None
    # How far back the changes of code are known.
    recent_days: int = 0
    has_account: bool = True

    @property
    def is_for_team(self) -> bool:
        return "team" in self.request.filters

    @property
    def is_current(self) -> bool:
        """Savings and the forecast are today's, and say nothing of an earlier period."""
        return self.history is not None and self.period.last == self.history.last


def read_marts(dbt: Dbt, request: Request) -> Source:
    paths = [*opening_paths(request), *page_paths(is_for_team="team" in request.filters)]
    answer = ask(dbt, paths, given(request), on_query=show_progress)
    staleness.warn_if_stale(answer)
    return source_of(answer, as_spelled(request, answer))


def read_each_team(dbt: Dbt, request: Request) -> Iterator[Marts]:
    answer = ask(
        dbt,
        [*opening_paths(request), "report/teams"],
        given(request),
        for_each=("teams", page_paths(is_for_team=True)),
        on_query=show_progress,
    )
    staleness.warn_if_stale(answer)
    teams = [row["team"] for row in answer["teams"]]
    if not teams or not answer["chosen_month"]:
        raise UserError(why_no_pages(answer))
    request = as_spelled(request, answer)
    for team, page in zip(request.filters.get("team", teams), answer.each(), strict=True):
        for_team = replace(request, filters=request.filters | {"team": [team]})
        marts = source_of(page, for_team)
        if not isinstance(marts, Marts):
            raise UserError("Some marts have not been built. Run `dbt run -s attribution` first.")
        yield marts


def why_no_pages(answer: Answer) -> str:
    if not answer["history"]:
        return "There is no cost data yet, so no file was written."
    history = period_of(answer["history"][0])
    return (
        "No team has any cost in the days asked for, so no file was written. "
        f"The marts cover {days(history.first, history.last)}."
    )


def opening_paths(request: Request) -> list[str]:
    return [
        *("report/history", "report/period", "report/comparison", "report/chosen_month"),
        *statements.QUERIES,
        *staleness.QUERIES,
        *[known_names.QUERY] * bool(request.filters),
    ]


def page_paths(is_for_team: bool) -> list[str]:
    optional = (name for view in OPTIONAL_VIEWS for name in view)
    names = "units", *(() if is_for_team else ACCOUNT_QUERIES), *COST_QUERIES, *optional
    return [f"report/{name}" for name in names]


def given(request: Request) -> dict[str, object]:
    return {
        "since": request.first and str(request.first),
        "until": request.until and str(request.until),
        "days": request.days,
        "is_month": request.is_month,
        "filters": request.filters,
        "with_users": request.with_users,
        "limits": LIMITS,
    }


def show_progress(name: str) -> None:
    print("Reading", name.replace("_", " "), file=sys.stderr, flush=True)


def as_spelled(request: Request, answer: Answer) -> Request:
    """With no history, no name can be checked."""
    if not answer.tables.get("history") or "known_names" not in answer.tables:
        return request
    filters = {
        key: [known_names.spelling(key, typed, answer["known_names"]) for typed in values]
        for key, values in request.filters.items()
    }
    return replace(request, filters=filters)


def source_of(answer: Answer, request: Request) -> Source:
    if answer.models["cost_attribution__daily_costs"] == "disabled":
        raise answer.refusal("cost_attribution__daily_costs")
    place = answer.project, answer.target, answer.warehouse
    needed = (name for name in (*ACCOUNT_QUERIES, *COST_QUERIES) if name in answer.queries)
    if any(map(answer.missing_model, needed)) or not answer["history"]:
        return Source(request, *place, history=None)

    [history] = answer["history"]
    if not answer["period"]:
        return Source(request, *place, period_of(history))

    [period] = answer["period"]
    left_out = {n for view in OPTIONAL_VIEWS if any(map(answer.missing_model, view)) for n in view}
    tables = {name: rows for name, rows in answer.tables.items() if name not in left_out}
    if "team" in request.filters and "savings" in tables:
        tables["savings"] = list(map(without_other_teams, tables["savings"]))
    unit = next((row["counted_unit"] for row in tables["units"]), None)
    if unit:
        # The mart of patterns holds only money.
        tables = {name: rows for name, rows in tables.items() if not name.endswith("patterns")}
    return Marts(
        request,
        *place,
        period_of(history),
        period=period_of(period),
        comparison=next((comparison_of(period, row) for row in answer["comparison"]), None),
        measure=Measure(history["only_currency"], unit),
        tables=tables,
        bar_days=int(period["bar_days"]),
        chosen_month=next((row["statement_month"] for row in tables["chosen_month"]), None),
        staleness=staleness.staleness(answer),
        recent_days=int(history["recent_days"]),
        has_account=history["has_account"],
    )


def without_other_teams(saving: Row) -> Row:
    """A team sees what its action would save, but not what the others who share it cost."""
    if not saving["includes_other_teams"]:
        return saving
    evidence = "The saving is for all the teams that share this cost."
    return saving | {"evidence": evidence, "monthly_attributed_cost": None}


def comparison_of(period: Row, ends: Row) -> Comparison:
    return Comparison(
        before=Period(period["earlier_first_date"], ends["before_last_date"]),
        after=Period(period["first_date"], ends["after_last_date"]),
    )


def period_of(row: Row) -> Period:
    return Period(row["first_date"], row["last_date"])
