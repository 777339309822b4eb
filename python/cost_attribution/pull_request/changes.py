"""One node's change of cost: its build in CI, against its usual build."""

import math
from dataclasses import dataclass

from cost_attribution.artifacts import Node
from cost_attribution.planning import UNSTORED, materialization
from cost_attribution.pull_request.ci_speed import CiSpeed
from cost_attribution.pull_request.history import Baseline, History, UsualBuild
from cost_attribution.pull_request.measures import MEASURES, SECONDS
from cost_attribution.pull_request.run_results import INCREMENTAL, Build, UnknownError

SELF_REFRESHING = ("dynamic_table", "materialized_view", "streaming_table")
# The jobs' pace and a node's own are worked out apart, and differ by less than this share.
PACE_TOLERANCE = 0.2
# A build that is this many times the usual is never called unchanged.
SUSPECT_FACTOR = 3
TOO_LITTLE_DATA = "CI seems to have too little data to measure it"
WHOLE_ONLY = "CI built it whole, and history has no full refresh to compare with"


@dataclass(frozen=True)
class Change:
    measure: str
    # A build in production, as it is and as it will be. A new node has no `before`.
    before: float | None
    after: float
    # The change of cost in a month, and its range.
    monthly: float
    low: float
    high: float
    is_measurable: bool
    is_from_full_refresh: bool = False
    # Builds a month, where they come from the jobs' selectors.
    pace: float | None = None


@dataclass(frozen=True)
class Comparison:
    """A node's build in CI, with all that it is judged by."""

    node: Node
    # The id under which history knows it.
    past_id: str
    build: Build
    measure: str
    speed: CiSpeed
    history: History
    deviations: float
    # CI's earlier builds have the same hash after an edit to a macro, so may be of this very edit.
    trusts_earlier_ci: bool
    pace: float | None

    def change(self) -> Change:
        if materialization(self.node) in SELF_REFRESHING:
            raise UnknownError("the warehouse refreshes it, and CI does not measure that")
        usual = self.history.in_production(self.past_id)
        return self.edited(usual) if usual else self.new()

    def amounts(self, noise: float) -> list[float]:
        """The build at production's speed: the estimate, the least and the most."""
        amount, slack = max(0, self.build.amount - self.speed.overhead), self.resolution
        width = math.exp(
            self.deviations * math.hypot(max(noise, self.speed.spread), self.speed.ratio.noise)
        )
        low, high = max(0, amount - slack) / width, (amount + slack) * width
        return [figure / self.speed.ratio.factor for figure in (amount, low, high)]

    @property
    def resolution(self) -> float:
        return MEASURES[self.measure].resolution

    def require_enough_data(self, size: float) -> None:
        """A build that is large in production can be nothing but overhead in CI."""
        amounts = [size * self.speed.ratio.factor]
        if not self.speed.node_count and materialization(self.node) not in UNSTORED:
            # No unchanged node shows that it was the edit, and not CI, that removed all the work.
            amounts.append(self.build.amount)
        if min(amounts) < self.resolution < size / 10:
            raise UnknownError(TOO_LITTLE_DATA)

    def new(self) -> Change:
        measure = MEASURES[self.measure]
        amounts = self.amounts(measure.least_noise)
        if self.build.is_whole:
            raise UnknownError("CI built it whole, which says nothing of its later builds")
        if self.build.amount < measure.least_amount and self.speed.ratio.factor < 0.1:
            raise UnknownError(TOO_LITTLE_DATA)
        price = self.price(None)
        if not self.pace:
            raise UnknownError(f"no recent job selects it. A build is {measure.text(amounts[0])}")
        monthly, low, high = (amount * price * self.pace for amount in amounts)
        return Change(self.measure, None, amounts[0], monthly, low, high, True, pace=self.pace)

    def edited(self, usual: list[UsualBuild]) -> Change:
        baseline, noise = self.baseline()
        self.require_enough_data(baseline)
        estimate, least, most = self.amounts(noise)
        main, past_pace = usual[0], self.history.pace_of(self.past_id)
        added_runs = (self.pace or past_pace) - past_pace
        added_runs = added_runs if abs(added_runs) > PACE_TOLERANCE * past_pace else 0

        def monthly_change(amount: float) -> float:
            change = added_runs * self.as_build_of(main, amount, baseline) * self.price(main)
            for past in usual:
                extra_cost = self.extra_cost(past, self.as_build_of(past, amount, baseline))
                change += past.runs_per_month * extra_cost
            return change

        has_changed = not least <= baseline <= most
        is_suspect = estimate > SUSPECT_FACTOR * max(baseline, self.resolution)
        if is_suspect and not has_changed:
            raise UnknownError("it took far more than usual, but its builds vary as much")
        if has_changed and not past_pace + added_runs:
            raise UnknownError("production has not built it in the last four weeks")
        return Change(
            self.measure,
            before=main.amount,
            after=self.as_build_of(main, estimate, baseline),
            monthly=monthly_change(estimate if has_changed else baseline),
            low=monthly_change(least),
            high=monthly_change(most),
            is_measurable=has_changed or added_runs != 0,
            is_from_full_refresh=self.build.is_whole and not main.is_whole,
            pace=self.pace if added_runs else None,
        )

    def as_build_of(self, past: UsualBuild, amount: float, baseline: float) -> float:
        """Production's builds change in proportion, but a table has no full refresh of its own."""
        is_kept = past.is_whole == self.build.is_whole or materialization(self.node) in INCREMENTAL
        return amount * past.amount / baseline if is_kept and past.amount and baseline else amount

    def baseline(self) -> Baseline:
        # Earlier runs of CI count for little once this one has turned out to be unlike them.
        uses_ci = self.trusts_earlier_ci and (
            self.speed.run_count > 0 or not self.history.like(self.past_id, self.build.is_whole)
        )
        if baseline := self.history.baseline(self.past_id, self.build.is_whole, uses_ci):
            return baseline
        raise UnknownError(WHOLE_ONLY if self.build.is_whole else "history has no build like CI's")

    def price(self, past: UsualBuild | None) -> float:
        if past and past.billed_cost is None:
            raise UnknownError("its past builds have no price yet")
        if past and past.price is not None:
            return past.price
        if self.measure not in self.history.usual_prices:
            raise UnknownError("no past build gives a price")
        return self.history.usual_prices[self.measure]

    def extra_cost(self, past: UsualBuild, amount: float) -> float:
        """A node shares its warehouse until its run would have ended, and then pays it all."""
        extra, price = amount - (past.amount or 0), self.price(past)
        alone = max(0, extra - (past.seconds_to_run_end or 0)) if self.measure == SECONDS else 0
        return extra * price + alone * max(0, (past.run_price or 0) - price)
