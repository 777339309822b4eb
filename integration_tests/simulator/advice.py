"""Seeded, simulated accounts with something to save, and their bills once advice is taken.

The workload is a list of builds. Taking advice edits the list, and `metering` bills it again.
"""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from random import Random

from harness.history import Query, commented
from simulator.metering import meter

CLOCK, DAYS, PRICE = datetime(2026, 6, 29, 12), 70, 3
TODAY = CLOCK.replace(hour=0)
MONTH = (TODAY - timedelta(days=28), TODAY)
CHANGED_AT = TODAY - timedelta(days=12)
# {model: (its materialization, its parent, the hours of its builds, those of its reads)}
MODELS = {
    "base": ("incremental", None, [1], []),
    "sound": ("table", "base", [2], [9, 15]),
    "feeder": ("table", None, [3], []),
    "forgotten": ("table", "feeder", [4], []),
    "hourly": ("table", None, range(24), [8]),
    "growing": ("table", None, [5], [10]),
    "slower": ("table", None, [6], [11]),
    "flaky": ("table", None, [7], [12]),
    "refreshed": ("incremental", None, [20], [13]),
    "beneath": ("table", None, [21], []),
    "window": ("view", "beneath", [22], [14]),
}
PLANTED = {
    "forgotten": "unread",
    "hourly": "built_too_often",
    "growing": "could_be_incremental",
    "slower": "regression",
    "flaky": "wasted_runs",
    "refreshed": "wasted_runs",
}


@dataclass(frozen=True)
class Build:
    model: str | None
    query: Query
    # How long it would take without the change of code, or as an incremental build.
    better_ms: int = 0
    is_full_refresh: bool = False


class Account:
    """One warehouse, with a random size and auto-suspend, and other people's queries on it."""

    def __init__(self, seed, schema):
        self.random, self.schema = Random(seed), schema
        self.name, self.resource = f"a{seed}", f"WH{seed}"
        self.per_hour = self.random.choice([2, 4, 8, 16])
        self.suspend = timedelta(minutes=self.random.choice([1, 2, 5, 10, 10, 30]))
        self.minutes = {model: self.random.uniform(4, 25) for model in MODELS} | {"window": 0.05}
        self.builds, others = [], self.random.choice([0, 5, 20])
        for number in range(DAYS, -1, -1):
            day = TODAY - timedelta(days=number)
            for model, (_, _, built_at, read_at) in MODELS.items():
                for hour in built_at:
                    self.build(model, day + timedelta(hours=hour))
                for hour in read_at:
                    self.add(
                        None,
                        day + timedelta(hours=hour, minutes=45),
                        0.3,
                        reads=(self.relation(model),),
                    )
            for _ in range(others):
                self.add(
                    None,
                    day + timedelta(hours=self.random.uniform(0, 24)),
                    self.random.uniform(0.2, 6),
                )

    def relation(self, model):
        return f"{self.schema}.{self.name}_{model}"

    def files(self):
        return {
            f"models/{self.name}_{model}.sql": f"{{{{ config(materialized='{kind}') }}}} select 1"
            + (f" from {{{{ ref('{self.name}_{parent}') }}}}" if parent else "")
            for model, (kind, parent, *_) in MODELS.items()
        }

    def add(self, model, start, minutes, slowdown=1, payload=None, **details):
        ms = int(minutes * 60_000 * self.random.lognormvariate(0, 0.08))
        query_id = f"{self.name}-{len(self.builds)}"
        if model:
            header = {"app": "dbt", "cost_tags_version": "1", "env": "prod", "command": "run"}
            node = {"node_id": f"model.shop.{self.name}_{model}", "code_hash": "first"}
            details["text"] = commented(
                header | node | {"invocation_id": query_id} | (payload or {})
            )
        query = Query(query_id, start, ms * slowdown, resource=self.resource, **details)
        if query.ended_at < CLOCK:
            self.builds.append(Build(model, query, ms, "full_refresh" in (payload or {})))

    def build(self, model, start):
        minutes = self.minutes[model]
        if model == "growing":
            self.add(
                model, start, minutes / 10, 20, rows_written=10**6 + start.toordinal() % 1000 * 900
            )
        elif model == "slower" and start >= CHANGED_AT:
            self.add(model, start, minutes, 2, {"code_hash": "second"})
        elif model == "refreshed":
            is_sunday = start.weekday() == 6
            self.add(
                model,
                start,
                minutes / 5,
                10 if is_sunday else 1,
                {"full_refresh": "true"} if is_sunday else {},
            )
        elif model == "flaky" and start.toordinal() % 3 == 0:
            self.add(model, start, minutes, status="failed")
            self.add(model, start + timedelta(minutes=50), minutes)
        else:
            self.add(model, start, minutes)

    def metered(self, builds=None, suspend=None):
        queries = [build.query for build in (self.builds if builds is None else builds)]
        return meter(queries, {self.resource: self.per_hour}, suspend or self.suspend)

    def monthly_bill(self, first, builds=None, suspend=None):
        hours = self.metered(builds, suspend)[1]
        used = sum(hour.quantity for hour in hours if first <= hour.start < MONTH[1])
        return used * PRICE * Decimal(30) / (MONTH[1] - first).days

    def realized(self, row):
        """What a row of `savings` takes off a month's bill, when its action is done as it says."""
        first = CHANGED_AT if row["kind"] == "regression" else MONTH[0]
        if row["kind"] == "idle":
            minutes = int(re.search(r"after (\d+) idle min", row["action"])[1])
            after = self.monthly_bill(first, suspend=timedelta(minutes=minutes))
        else:
            builds = [edited for build in self.builds if (edited := self.edit(build, row))]
            after = self.monthly_bill(first, builds)
        return self.monthly_bill(first) - after

    def edit(self, build, row):
        name = f"{self.name}_{build.model}"
        if row["kind"] == "unread":
            return None if re.search(rf"\b{name}\b", row["action"]) else build
        if name != row["node_name"]:
            return build
        if row["kind"] == "built_too_often":
            hours = re.search(r"hours (.*) UTC", row["action"])[1].split(", ")
            return build if f"{build.query.started_at:%H}" in hours else None
        if "Fix the failure" in row["action"]:
            return build if build.query.status == "success" else None
        return replace(build, query=replace(build.query, execution_ms=build.better_ms))


def advised(new_project, engine, seeds):
    """[(account, row of `savings`, the realized saving)]. The accounts share one project."""
    project = new_project(prices=[{"unit": engine.unit, "price": PRICE}])
    accounts = [Account(seed, f"{engine.database}.{project.schema}") for seed in seeds]
    queries, hours = [], []
    for account in accounts:
        project.write(account.files())
        own_queries, own_hours = account.metered()
        queries += own_queries
        hours += own_hours
    engine.load(queries, hours)
    project.dbt("run", "-s", "+cost_attribution__savings", clock=CLOCK)
    by_resource = {account.resource: account for account in accounts}
    rows = [(by_resource[row["resource_name"]], row) for row in project.mart("savings")]
    return [(account, row, account.realized(row)) for account, row in rows]


def is_close(row, realized):
    return abs(row["monthly_saving"] - realized) <= max(1, realized * Decimal("0.15"))
