"""What the marts know of past builds. The statistics are worked out in sql/plan."""

import math
from collections import defaultdict
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import cached_property
from statistics import median, mode
from typing import NamedTuple

from cost_attribution.estimates import Estimates
from cost_attribution.pull_request.measures import MEASURES, SECONDS
from cost_attribution.pull_request.ratios import QUARTILE_RANGE, Ratio, spread_of
from cost_attribution.queries import Answer, Row

QUERIES = (
    *("plan/usual_builds", "plan/ci_runs", "plan/selections"),
    *("plan/new_teams", "plan/budgets", "shared/unfinished_run"),
)
GIVEN = {"least_amounts": {name: measure.least_amount for name, measure in MEASURES.items()}}
FEWEST_RUNS = 3
# The least noise of the speed of a whole run.
RUN_NOISE = 0.1


class Baseline(NamedTuple):
    """A build before the edit, at production's speed."""

    amount: float
    noise: float


@dataclass(frozen=True)
class UsualBuild:
    """A row of usual_builds.sql."""

    node_id: str
    is_production: bool
    is_whole: bool
    measure: str
    team: str | None
    runs_per_month: float
    sample_size: float | None
    amount: float | None
    low_quartile: float | None
    high_quartile: float | None
    rows_written: float | None
    billed_cost: float | None
    billed_amount: float | None
    seconds_to_run_end: float | None
    run_price: float | None

    @classmethod
    def from_row(cls, row: Row) -> "UsualBuild":
        cells = [row[field.name] for field in fields(cls)]
        cells = [float(cell) if isinstance(cell, Decimal) else cell for cell in cells]
        return cls(*cells)

    @property
    def price(self) -> float | None:
        """Of one unit of its measure. A tiny build does not show it."""
        is_tiny = (self.amount or 0) < MEASURES[self.measure].resolution
        if is_tiny or self.billed_cost is None or not self.billed_amount:
            return None
        return self.billed_cost / self.billed_amount

    @property
    def noise(self) -> float:
        """The standard deviation of the logarithm of one more build, against this median."""
        ratio = (
            self.high_quartile / self.low_quartile
            if self.high_quartile and self.low_quartile
            else 1
        )
        noise = max(math.log(ratio) / QUARTILE_RANGE, MEASURES[self.measure].least_noise)
        size = self.sample_size or 1
        # So few builds hide their spread, and one of them may have been a backfill.
        noise *= 2 if self.is_production and size < FEWEST_RUNS else 1
        return noise * math.sqrt(1 + 1 / size)


@dataclass(frozen=True)
class History:
    estimates: Estimates
    builds: dict[str, list[UsualBuild]]
    ci_runs: list[Row]
    selections: list[Row]
    new_teams: dict[str, str]
    budgets: list[Row]

    @classmethod
    def from_answer(cls, answer: Answer, estimates: Estimates) -> "History":
        builds = defaultdict(list)
        for row in answer["usual_builds"]:
            builds[row["node_id"]].append(UsualBuild.from_row(row))
        teams = {row["node_id"]: row["team"] for row in answer["new_teams"]}
        budgets = answer.tables.get("budgets", [])
        return cls(estimates, dict(builds), answer["ci_runs"], answer["selections"], teams, budgets)

    def in_production(self, node_id: str) -> list[UsualBuild]:
        """Its ordinary build, then its full refresh."""
        builds = (build for build in self.builds.get(node_id, []) if build.is_production)
        return sorted(builds, key=lambda build: build.is_whole)

    def pace_of(self, node_id: str) -> float:
        """Production's builds a month, of both kinds."""
        return sum(build.runs_per_month for build in self.in_production(node_id))

    def like(self, node_id: str, is_whole: bool, is_production: bool = True) -> UsualBuild | None:
        for build in self.builds.get(node_id, []):
            if (build.is_whole, build.is_production) == (is_whole, is_production):
                return None if build.amount is None else build
        return None

    def baseline(self, node_id: str, is_whole: bool, uses_ci: bool = True) -> Baseline | None:
        """Production's build, unless it has none of this kind, or CI's earlier ones contradict it.

        They do where a job gives a node more data than CI does, as at the end of a month.
        """
        production = self.like(node_id, is_whole)
        earlier = self.like(node_id, is_whole, is_production=False) if uses_ci else None
        speed, _ = self.usual_ci_speed(self.measure_of(node_id))
        if earlier and earlier.amount and speed:
            in_ci = Ratio(math.log(earlier.amount) - speed.log, earlier.noise)
            if not (production and production.amount) or (
                earlier.amount >= MEASURES[earlier.measure].resolution
                and in_ci.differs_from(Ratio(math.log(production.amount), speed.noise))
            ):
                return Baseline(in_ci.factor, earlier.noise)
        return Baseline(production.amount or 0, production.noise) if production else None

    def usual_ci_speed(self, measure: str) -> tuple[Ratio | None, int]:
        """CI's amounts over production's in its earlier runs, and how many runs say so."""
        logs = [float(run["log_ratio"]) for run in self.ci_runs if run["measure"] == measure]
        if len(logs) < FEWEST_RUNS:
            return None, 0
        return Ratio(median(logs), max(spread_of(logs), RUN_NOISE)), len(logs)

    def measure_of(self, node_id: str) -> str:
        """A node with no history is measured in what most of the project is billed by."""
        own = self.in_production(node_id)
        return own[0].measure if own else self.usual_measure

    @cached_property
    def usual_measure(self) -> str:
        return mode([build.measure for build in self.production_builds] or [SECONDS])

    @cached_property
    def usual_prices(self) -> dict[str, float]:
        """Of a second, a byte or a slot millisecond: the median of the nodes' own."""
        prices = defaultdict(list)
        for build in self.production_builds:
            if build.price is not None:
                prices[build.measure].append(build.price)
        return {measure: median(own) for measure, own in prices.items()}

    @property
    def production_builds(self) -> list[UsualBuild]:
        return [build for node_id in self.builds for build in self.in_production(node_id)]
