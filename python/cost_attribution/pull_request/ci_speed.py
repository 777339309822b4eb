"""How CI compares with production, which may have another warehouse or more data."""

import math
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from cost_attribution.planning import TESTS, UNSTORED, Plan, materialization
from cost_attribution.pull_request.history import History
from cost_attribution.pull_request.measures import MEASURES, SECONDS
from cost_attribution.pull_request.ratios import Ratio, spread_of
from cost_attribution.pull_request.run_results import Build, RunResults, UnknownError

# The noise of a speed that nothing shows.
GUESS_NOISE = 0.2
# A model that writes this many times production's rows gives its children more work.
MORE_ROWS = 1.5
# Four sizes of warehouse. With no earlier run to say so, no CI is taken to be slower than this.
SLOWEST = 16


@dataclass(frozen=True)
class CiSpeed:
    # CI's amount over production's.
    ratio: Ratio
    # What that rests on: unchanged nodes of this build, and earlier runs of CI.
    node_count: int
    run_count: int
    # How much those nodes differ from each other, as a standard deviation.
    spread: float
    # What dbt's timing adds to the queries of each node.
    overhead: float
    # The nodes that an edit may have given more work.
    slowed: set[str]

    @property
    def is_guess(self) -> bool:
        return not (self.node_count or self.run_count)


def ci_speed(plan: Plan, results: RunResults, history: History, measure: str) -> CiSpeed:
    least = MEASURES[measure].least_amount
    builds = measured_builds(plan, results, history, measure)
    unchanged = {
        i: (builds[i].amount, baseline)
        for i in builds.keys() - plan.runs_new_code
        if (baseline := history.baseline(i, builds[i].is_whole))
    }
    extras = [
        amount - past.amount for amount, past in unchanged.values() if past.amount < least / 6
    ]
    overhead = min(max(0, median(extras)), least / 3) if extras and measure == SECONDS else 0
    ratios = {
        i: Ratio(math.log(max((amount - overhead) / past.amount, 1e-6)), past.noise)
        for i, (amount, past) in unchanged.items()
        if past.amount >= least
    }

    usual, run_count = history.usual_ci_speed(measure)
    is_slow = bool(ratios) and (
        median_of(ratios).is_above(usual) if usual else median_of(ratios).factor > SLOWEST
    )
    # A CI that has been quicker may have less data, and so writes fewer rows.
    data_share = min(1, usual.factor) if usual and is_slow else 1
    slowed = plan.downstream(slowing_nodes(plan, builds, history, is_slow, data_share))
    ratios = {i: ratio for i, ratio in ratios.items() if i not in slowed}
    if not ratios:
        return CiSpeed(usual or Ratio(0, GUESS_NOISE), 0, run_count, 0, overhead, slowed)
    own, spread = median_of(ratios), spread_of([ratio.log for ratio in ratios.values()])
    if usual and not own.differs_from(usual):
        return CiSpeed(own.pooled_with(usual), len(ratios), run_count, spread, overhead, slowed)
    return CiSpeed(own, len(ratios), 0, spread, overhead, slowed)


def measured_builds(
    plan: Plan, results: RunResults, history: History, measure: str
) -> dict[str, Build]:
    builds = {}
    for node_id in results.results.keys() & plan.after.keys():
        if history.measure_of(node_id) == measure:
            with suppress(UnknownError):
                builds[node_id] = results.build_of(plan.after[node_id], measure)
    return builds


def slowing_nodes(
    plan: Plan, builds: dict[str, Build], history: History, is_slow: bool, data_share: float
) -> set[str]:
    """A join that explodes slows its children too, which must not pass for a slow CI.

    Its rows tell. Where they were not counted, it is suspected if CI `is_slow` against its past.
    """

    def may_slow(node_id: str) -> bool:
        kind, build = materialization(plan.after[node_id]), builds.get(node_id)
        past = history.like(node_id, build.is_whole) if build else None
        if build and build.rows and past and past.rows_written:
            return build.rows > MORE_ROWS * data_share * past.rows_written
        return is_slow and kind not in (*UNSTORED, *TESTS)

    return set(filter(may_slow, plan.runs_new_code))


def median_of(ratios: dict[str, Ratio]) -> Ratio:
    """A median's error is a quarter more than a mean's."""
    logs = [ratio.log for ratio in ratios.values()]
    noise = max(median(ratio.noise for ratio in ratios.values()), spread_of(logs))
    return Ratio(median(logs), noise * min(1, 1.25 / math.sqrt(len(logs))))
