"""What a change does to a month's cost, node by node."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cost_attribution.planning import (
    CODE_CHANGED,
    TESTS,
    UNSTORED,
    Plan,
    Step,
    materialization,
    parents,
)
from cost_attribution.pull_request.changes import Change, Comparison
from cost_attribution.pull_request.ci_speed import CiSpeed, ci_speed
from cost_attribution.pull_request.history import History
from cost_attribution.pull_request.ratios import deviations
from cost_attribution.pull_request.run_results import RunResults, UnknownError

# The chance that noise alone is called a change, among all edited nodes and among all children.
FALSE_ALARMS, FALSE_ALARMS_IN_CHILDREN = 0.02, 0.002
FEWEST_RISEN = 3


@dataclass(frozen=True)
class Line:
    step: Step
    team: str | None
    # A line has a change, or says why that is unknown.
    change: Change | None
    why_unknown: str = ""
    # Whether an unknown here could hide an increase that the edit itself makes.
    may_hide_increase: bool = False

    @property
    def monthly(self) -> float:
        return self.change.monthly if self.change and self.change.is_measurable else 0

    @property
    def is_measurable(self) -> bool:
        return bool(self.change and self.change.is_measurable)


@dataclass(frozen=True)
class Impact:
    # Each is in the order of size, with the unknown after the changed.
    edited: list[Line]
    children: list[Line]
    speeds: dict[str, CiSpeed]
    history: History
    # The edited views and ephemeral models.
    unstored: list[str]

    @property
    def changed(self) -> list[Line]:
        return [line for line in self.edited + self.children if line.is_measurable]

    @property
    def unknown(self) -> list[Line]:
        return [line for line in self.edited + self.children if line.may_hide_increase]

    @property
    def total(self) -> float:
        return sum(line.monthly for line in self.changed)

    @property
    def by_team(self) -> dict[str | None, float]:
        totals: dict[str | None, float] = defaultdict(float)
        for line in self.changed:
            totals[line.team] += line.monthly
        return dict(sorted(totals.items(), key=lambda item: -abs(item[1])))


def measure_impact(
    plan: Plan, results: RunResults, history: History, paces: dict[str, float]
) -> Impact:
    steps, renames = plan.steps, history.estimates.renames(plan)
    edited_count = sum(step.is_edited for step in steps)
    speeds: dict[str, CiSpeed] = {}

    def compared(step: Step, count: int) -> Change:
        node, past_id = plan.after[step.node_id], renames.get(step.node_id, step.node_id)
        measure = history.measure_of(past_id)
        build = results.build_of(node, measure)
        if measure not in speeds:
            speeds[measure] = ci_speed(plan, results, history, measure)
        if results.args.get("sample") and not speeds[measure].node_count:
            raise UnknownError("no unchanged node shows how much of the data --sample reads")
        width = (
            deviations(FALSE_ALARMS, count)
            if step.is_edited
            else deviations(FALSE_ALARMS_IN_CHILDREN, len(steps) - edited_count)
        )
        has_new_hash = step.reason == CODE_CHANGED
        change = Comparison(
            *(node, past_id, build, measure, speeds[measure], history, width),
            trusts_earlier_ci=has_new_hash or not step.is_edited,
            pace=paces.get(step.node_id),
        ).change()
        # A child that is quicker with the same code may only have had less data.
        is_doubtful = change.monthly < 0 and step.node_id not in plan.runs_new_code
        return replace(change, is_measurable=False) if is_doubtful else change

    def line(step: Step, count: int) -> Line:
        team = team_of(renames.get(step.node_id, step.node_id), plan, history)
        if step.node_id in renames:
            step = replace(step, reason=f"it was {plan.step(renames[step.node_id]).name}")
        if not step.is_edited and not history.in_production(step.node_id):
            return Line(step, team, None, "production has not built it lately")
        try:
            return Line(step, team, compared(step, count))
        except UnknownError as error:
            is_slowed = any(step.node_id in speed.slowed for speed in speeds.values())
            may_hide = (step.node_id in plan.runs_new_code or is_slowed) and not step.is_test
            return Line(step, team, None, str(error), may_hide)

    # Among many nodes one is slow by chance, so each gets a wider range. Half of them are not.
    lines = [line(step, 1) for step in steps]
    risen = sum(each.monthly > 0 for each in lines if each.step.is_edited)
    if risen < max(FEWEST_RISEN, edited_count / 2):
        lines = [line(step, edited_count) for step in steps]
    lines += [removal(step, plan, history) for step in history.estimates.removed(plan)]
    lines.sort(key=lambda line: (-abs(line.monthly), line.step.is_test, line.change is not None))
    unstored = (i for i in plan.reasons if materialization(plan.after[i]) in UNSTORED)
    return Impact(
        [line for line in lines if line.step.is_edited],
        [line for line in lines if not line.step.is_edited],
        speeds,
        history,
        sorted(plan.step(i).name for i in unstored),
    )


def removal(step: Step, plan: Plan, history: History) -> Line:
    team, cost = team_of(step.node_id, plan, history), history.estimates.of(step, "monthly_cost")
    usual = history.in_production(step.node_id)
    if cost is None or not usual:
        return Line(step, team, None, "no past run gives its cost")
    saving = -float(cost)
    return Line(
        step, team, Change(usual[0].measure, usual[0].amount, 0, saving, saving, saving, True)
    )


def team_of(node_id: str, plan: Plan, history: History) -> str | None:
    """The team that history bills, else that of its tags. A new test has its model's."""
    node = plan.after.get(node_id, {})
    tested = parents(node)[:1] if node.get("resource_type") in TESTS else []
    for candidate in (node_id, *tested):
        for usual in history.in_production(candidate):
            return usual.team
        if candidate in history.new_teams:
            return history.new_teams[candidate]
    return None
