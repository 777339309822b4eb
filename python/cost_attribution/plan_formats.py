"""A plan with the costs of past runs, as text or as Markdown."""

import shlex

from cost_attribution.estimates import Estimates
from cost_attribution.planning import Plan, Step
from cost_attribution.tables import MARKDOWN_ROWS, markdown_table, markdown_text, money, text_table
from cost_attribution.wording import counted, printable

FIGURES = (2, 3)
TITLE = "### Cost of this change"


def listed_steps(plan: Plan, estimates: Estimates) -> list[Step]:
    return sorted(plan.steps + estimates.removed(plan), key=lambda s: (not s.is_edited, s.is_test))


def rows(steps: list[Step], plan: Plan, estimates: Estimates) -> list[list[str]]:
    def figures(step: Step) -> list[str]:
        if step.node_id in plan.removed_ids:
            return ["-", estimates.cell(step, "monthly_cost", sign=-1)]
        return [estimates.cell(step, "build_cost"), estimates.cell(step, "monthly_cost")]

    head = ["Node", "Why", f"Build, {estimates.currency}", f"A month, {estimates.currency}"]
    return [head] + [[step.name, step.reason, *figures(step)] for step in steps]


def summary(plan: Plan, estimates: Estimates) -> list[str]:
    steps, currency = plan.steps, estimates.currency
    tests = sum(step.is_test for step in steps)
    nodes = counted(len(steps) - tests, "node")
    lines = [f"{nodes} to build, {counted(tests, 'test')} to run, and {plan.reused:,} reused."]
    unknown = sum(estimates.of(step) is None for step in steps)
    if unknown == len(steps):
        return lines + ["No past run gives a cost for any of them."] * bool(unknown)
    build, month = (money(estimates.total(steps, key)) for key in ("build_cost", "monthly_cost"))
    lines.append(
        f"Going by past runs in {estimates.env}, the build costs {build} {currency}, "
        f"and a month of these nodes {month} {currency}."
    )
    lines += [f"That leaves out {unknown:,} with no cost to go by."] * bool(unknown)
    return [*lines, "These are the costs of the code as it was. --results measures the edit."]


def as_text(plan: Plan, estimates: Estimates, command: list[str]) -> str:
    lines = list(map(printable, summary(plan, estimates)))
    if steps := listed_steps(plan, estimates):
        lines = [*text_table(rows(steps, plan, estimates), FIGURES), "", *lines]
    if plan.steps:
        lines += ["", "To build exactly that:", f"  {shlex.join(command)}"]
    return "\n".join(lines)


def as_markdown(plan: Plan, estimates: Estimates, command: list[str], overrun: str | None) -> str:
    lines = [TITLE, "", *map(markdown_text, summary(plan, estimates))]
    if overrun:
        lines += ["", f"**{markdown_text(overrun)}**"]
    steps = listed_steps(plan, estimates)
    if len(steps) > MARKDOWN_ROWS:
        steps.sort(key=lambda step: (not step.is_edited, -(estimates.of(step) or 0)))
        lines += ["", f"These are {MARKDOWN_ROWS}: the edited first, then the most expensive."]
    if steps:
        lines += ["", *markdown_table(rows(steps[:MARKDOWN_ROWS], plan, estimates), FIGURES)]
    if plan.steps:
        # A pull request has more readers than the command line, and vars can hold secrets.
        shown = ["--vars=..." if word.startswith("--vars=") else word for word in command]
        lines += ["", "To build exactly that:", "", f"    {printable(shlex.join(shown))}"]
    return "\n".join(lines)
