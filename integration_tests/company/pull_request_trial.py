"""`make pull-requests`: what `plan --results` says of simulated edits, against their bills."""

import argparse
import contextlib
import os
import sys
import tempfile
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from random import Random
from unittest import mock

from company.account import PullRequest
from company.ci_results import write_results
from company.dbt_runs import ci_job, selected
from company.generate import SIZES, generate
from company.history import simulate
from company.project import write_project
from company.source import load, node_id
from cost_attribution import estimates
from cost_attribution.dbt import Dbt
from cost_attribution.planning import CODE_CHANGED, Plan, parsed_nodes
from cost_attribution.pull_request import history
from cost_attribution.pull_request.impact import Impact, measure_impact
from cost_attribution.pull_request.run_results import read_run_results
from cost_attribution.queries import ask
from harness import REPOSITORY
from harness.command import forked_dbt
from harness.dbt_process import clean_environment, run_dbt, start_forks_warm
from harness.engines.duckdb import DuckDB

COUNT, MONTH_DAYS, TOLERANCE, FOUND_GOAL, FALSE_ALARM_GOAL = 40, 30, 1 / 3, 0.9, 0.05
# Half of the edits multiply a model's work by a factor in this range, and half change nothing.
FACTORS = 2, 20
# One build in this many runs on a warehouse of a size that CI has never had, in credits an hour.
RESIZED_EVERY, OTHER_SIZES = 7, (4, 8, 64)
# Edits that add at least so many USD a month are also counted apart.
LARGE = 10
HOUR = timedelta(hours=1)


@dataclass
class Outcome:
    request: PullRequest
    impact: Impact
    # A month of the model's metered cost without and with the edit, and the whole bill's rise.
    cost_before: float
    cost_after: float
    bill_increase: float

    @property
    def is_doubled(self):
        return self.request.factor > 1 and self.cost_after >= 2 * self.cost_before > 0

    @property
    def is_flagged(self):
        return bool(self.impact.changed)

    @property
    def model_increase(self):
        return self.cost_after - self.cost_before

    def is_close_to(self, truth):
        return self.is_flagged and abs(self.impact.total - truth) <= TOLERANCE * abs(truth)


def learn(directory, company):
    """Runs the package on the company's history. Returns what `plan` reads, and dbt's nodes."""
    write_project(company, directory, REPOSITORY)
    (directory / "dbt_packages").mkdir()
    (directory / "dbt_packages" / "cost_attribution").symlink_to(REPOSITORY)
    load(DuckDB(directory), simulate(company))
    needed = "+int_cost_attribution__recent_node_runs", "+cost_attribution__nodes"
    outcome = run_dbt(["run", "-s", *needed], directory, {})
    assert outcome.exit_code == 0, outcome.output[-6000:]
    return read_marts(directory)


def read_marts(directory):
    with (
        mock.patch.dict(os.environ, clean_environment({}), clear=True),
        mock.patch("cost_attribution.dbt.execute", forked_dbt),
        contextlib.chdir(directory),
    ):
        dbt, given = Dbt(directory), {"env": None, "full_refresh": False, **history.GIVEN}
        answer = ask(dbt, (*estimates.QUERIES, *history.QUERIES), given)
        past = history.History.from_answer(answer, estimates.Estimates.from_answer(answer, None))
        return past, parsed_nodes(dbt)


def draw_requests(company, count, draw=0):
    """(pull request, the size of CI's warehouse). Every model that stores rows is as likely."""
    random, month_end = Random(f"{company.seed}/trial/{draw}"), company.later(MONTH_DAYS).now
    models = [
        name
        for name, node in company.nodes.items()
        if node.kind in ("table", "incremental") and node.added_at < company.now
        if node.removed_at > month_end
    ]
    for number, name in enumerate(random.sample(models, count)):
        factor = FACTORS[0] * (FACTORS[1] / FACTORS[0]) ** random.random() if number % 2 else 1
        pushes = tuple(company.now + (1 + push) * HOUR for push in range(random.choice([1, 2])))
        request = PullRequest(10**6 + number, (name,), pushes, company.now + 4 * HOUR, factor)
        is_resized = number % RESIZED_EVERY == RESIZED_EVERY - 1
        yield request, random.choice(OTHER_SIZES) if is_resized else None


def without_future_edits(company):
    """Production's jobs alone. Nothing else uses their warehouse."""
    merged = (request for request in company.pull_requests if request.merged_at <= company.now)
    return replace(
        company,
        jobs={name: job for name, job in company.jobs.items() if job.env == "prod"},
        clients={},
        pull_requests=tuple(replace(r, pushes=(), leaves_schema=False) for r in merged),
    )


def last_ci_build(company, request, size):
    """The queries of the last push. If the edited model failed, its author starts again."""
    idle = replace(company, jobs={}).with_pull_request(request).later(1)
    idle = idle.with_warehouse(company.ci.warehouse, per_hour=size) if size else idle
    sent = simulate(idle, since=company.now).statements
    if not all(statement.succeeded for statement in sent if statement.node in request.nodes):
        pushes = tuple(at + HOUR / 60 for at in request.pushes)
        return last_ci_build(company, replace(request, pushes=pushes), size)
    return [statement for statement in sent if statement.sender.at == request.pushes[-1]]


def predict(company, request, size, past, nodes, target):
    """The command's own steps. Only dbt's selection is the simulator's, which saves its starts."""
    path = write_results(target, company, last_ci_build(company, request, size))
    rebuilt = {node_id(node) for node in selected(company, ci_job(company, request))}
    reasons = {node_id(company.nodes[name]): CODE_CHANGED for name in request.nodes}
    plan = Plan(nodes, nodes, rebuilt & nodes.keys(), reasons, removed_ids=set())
    return measure_impact(plan, read_run_results(path, target / "state"), past, paces={})


def bill_of_month(company):
    since = company.now + 4 * HOUR
    month = simulate(company, since=since, until=since + timedelta(days=MONTH_DAYS))
    return month.cost_by_node(), float(month.cost())


def run_trial(company, directory, count=COUNT):
    past, nodes = learn(directory, company)
    production = without_future_edits(company)
    costs, bill = bill_of_month(production)
    outcomes = []
    for request, size in draw_requests(company, count):
        impact = predict(production, request, size, past, nodes, directory / f"pr{request.number}")
        # Each is merged alone, so that all of the bill's change is its own.
        merged = production.with_pull_request(replace(request, pushes=()))
        new_costs, new_bill = bill_of_month(merged) if request.factor != 1 else (costs, bill)
        (name,) = request.nodes
        outcomes.append(Outcome(request, impact, costs[name], new_costs[name], new_bill - bill))
    return outcomes


def report(outcomes):
    """Prints the figures, and returns whether they meet the goals."""
    doubled = [outcome for outcome in outcomes if outcome.is_doubled]
    same = [outcome for outcome in outcomes if outcome.request.factor == 1]
    false_alarms = sum(outcome.is_flagged for outcome in same)
    close = sum(outcome.is_close_to(outcome.model_increase) for outcome in doubled)
    print(f"Of {len(doubled)} edits that double a model's cost or more:")
    print(f"  flagged as an increase: {sum(o.impact.total > 0 for o in doubled)}")
    print(f"  said to be unknown: {sum(bool(o.impact.unknown) for o in doubled)}")
    print(f"  within a third of what the model was billed: {close}")
    whole = sum(outcome.is_close_to(outcome.bill_increase) for outcome in doubled)
    print(f"  within a third of the whole bill's rise: {whole}")
    large = [outcome for outcome in doubled if outcome.model_increase >= LARGE]
    near = sum(outcome.is_close_to(outcome.model_increase) for outcome in large)
    print(
        f"  of the {len(large)} that add {LARGE} USD or more, within a third of the model's: {near}"
    )
    print(f"Of {len(same)} edits that change nothing:")
    print(f"  flagged: {false_alarms}")
    print(f"  said to be unknown: {sum(bool(o.impact.unknown) for o in same)}")
    return min(close, whole) >= FOUND_GOAL * len(
        doubled
    ) and false_alarms <= FALSE_ALARM_GOAL * len(same)


def print_outcomes(outcomes):
    print(f"{'factor':>7}{'said':>10}{'model':>10}{'bill':>10}  USD a month")
    for outcome in sorted(outcomes, key=lambda outcome: -outcome.model_increase):
        (line,) = outcome.impact.edited
        said = f"{outcome.impact.total:.2f}" if outcome.is_flagged else "-"
        truths = f"{outcome.model_increase:10.2f}{outcome.bill_increase:10.2f}"
        print(
            f"{outcome.request.factor:7.1f}{said:>10}{truths}  {line.step.name} {line.why_unknown}"
        )


def main():
    parser = argparse.ArgumentParser("python -m company.pull_request_trial", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    options = parser.parse_args()
    start_forks_warm()
    meets_goals = True
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as directory:
            outcomes = run_trial(generate(seed, SIZES["default"]), Path(directory))
        print(f"Seed {seed}, all simulated")
        print_outcomes(outcomes)
        meets_goals &= report(outcomes)
        sys.stdout.flush()
    sys.exit(0 if meets_goals else 1)


if __name__ == "__main__":
    main()
