"""`make advice`: follows the advice on simulated companies, and compares it with their bills."""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from company.account import SCHEMA
from company.actions import follow
from company.generate import SIZES, generate
from company.history import simulate
from company.project import write_project
from company.sessions import WORKING_HOURS
from company.source import append, load
from harness import REPOSITORY
from harness.dbt_process import run_dbt, start_forks_warm
from harness.engines.duckdb import DuckDB
from simulator.metering import to_micros

MONTH_DAYS, REPLAY_DAYS, LARGEST, TOLERANCE, GOAL = 30, 100, 10, 0.25, 0.9
# `doctor` names this account, and a user then ignores it.
MONITOR = "CATALOG"


@dataclass
class Trial:
    savings: list
    realized_rows: list
    # {(client, table): its harmed reads}, of the readers that the history showed.
    harmed: Counter
    # (row, its amount, what left the bill)
    estimates: list
    bounds: list
    realized: list


def is_close(amount, truth):
    return amount is not None and abs(float(amount) - truth) <= TOLERANCE * abs(truth)


def next_days(company, days):
    return simulate(company.later(days), since=company.now)


def harmed_readers(company, past, changed):
    """Those who find a table missing, or built by an earlier run than it would have been.

    A dashboard's refresh that a new timer leaves out harms those who are at work then.
    """
    # The first day is still served by builds from before it.
    first = company.now + timedelta(days=1)
    shown = {(read.client, read.table) for read in past.reads() if read.client != "monitor"}
    after = {read[:3]: read.run_at for read in next_days(changed, REPLAY_DAYS).reads()}

    def is_harmed(read):
        if read[:3] not in after:
            client = company.clients[read.client]
            is_paused = client.kind == "dashboard" and client != changed.clients[read.client]
            return not is_paused or read.at.hour in range(*WORKING_HOURS)
        return read.run_at and (after[read[:3]] or datetime.min) < read.run_at

    return Counter(
        (read.client, read.table)
        for read in next_days(company, REPLAY_DAYS).reads()
        if (read.client, read.table) in shown and read.at >= first and is_harmed(read)
    )


def identity(row):
    subject = row["node_id"] or row["job"] or row["asset_id"] or row["pattern_id"]
    return row["kind"], subject or row["resource_name"]


def run_trial(company, directory):
    past = simulate(company)
    engine = DuckDB(directory)
    load(engine, past)
    savings, _ = attribute(directory, company, engine)
    largest = [row for row in savings if not row["is_upper_bound"]][:LARGEST]

    def bill(*rows):
        return float(next_days(follow(company, *rows), MONTH_DAYS).cost())

    unchanged = bill()
    estimates = [(row, row["monthly_saving"], unchanged - bill(row)) for row in largest]
    bounds = [
        (row, row["monthly_saving"], unchanged - bill(row))
        for row in [row for row in savings if row["is_upper_bound"]][:3]
    ]
    harmed = harmed_readers(company, past, follow(company, *savings))

    # The largest are taken together. Each is due what it takes off the bill after those before it,
    # with auto-suspends last, so that the parts add up to the bill's fall.
    taken = sorted(largest, key=lambda row: row["kind"] == "idle")
    changed = follow(company, *taken)
    month = next_days(changed, MONTH_DAYS)
    now = to_micros(company.now)
    unfinished = [statement for statement in past.statements if statement.ended >= now]
    append(engine, replace(past, statements=unfinished, hours=[], storage=[]) + month)
    _, realized_rows = attribute(directory, changed.later(MONTH_DAYS), engine)
    amounts = {identity(row): row["realized_saving"] for row in realized_rows}
    bills = [unchanged, *(bill(*taken[:n]) for n in range(1, len(taken))), float(month.cost())]
    realized = [
        (row, amounts.get(identity(row)), before - after)
        for row, (before, after) in zip(taken, pairwise(bills), strict=True)
    ]
    return Trial(savings, realized_rows, harmed, estimates, bounds, realized)


def attribute(directory, company, engine):
    """Writes the project as it is at the company's `now`, and runs the package."""
    for folder in "models", "snapshots":
        shutil.rmtree(directory / folder, ignore_errors=True)
    write_project(company, directory, REPOSITORY, ignored_readers=[MONITOR])
    link = directory / "dbt_packages" / "cost_attribution"
    if not link.exists():
        link.parent.mkdir()
        link.symlink_to(REPOSITORY)
    marts = "cost_attribution__savings", "cost_attribution__realized_savings"
    outcome = run_dbt(["run", "-s", *(f"+{mart}" for mart in marts)], directory, {})
    assert outcome.exit_code == 0, outcome.output[-6000:]
    return [engine.rows(f"from {SCHEMA}_cost_attribution.{mart} order by 1") for mart in marts]


def count_close(name, results):
    print(f"  {name}: {sum(is_close(*r[1:]) for r in results)} of {len(results)} within 25%")
    for row, amount, truth in results:
        mark = " " if is_close(amount, truth) else "*"
        print(f"   {mark} {amount or 'null':>9} for {truth:9.2f}  {' '.join(identity(row))}")


def main():
    parser = argparse.ArgumentParser(prog="python -m company.advice_trial", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--size", choices=SIZES, default="default")
    options = parser.parse_args()
    start_forks_warm()
    trials = []
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as directory:
            trial = run_trial(generate(seed, SIZES[options.size]), Path(directory))
        trials.append(trial)
        print(f"Seed {seed}: {len(trial.savings)} rows. Harmed readers: {dict(trial.harmed) or 0}")
        count_close("Estimates", trial.estimates)
        count_close("Realized savings", trial.realized)
        taken = {identity(row) for row, *_ in trial.realized}
        for row in trial.realized_rows:
            if identity(row) not in taken:
                print(f"  Not taken, yet {row['realized_saving']}  {' '.join(identity(row))}")
        for row, bound, truth in trial.bounds:
            print(f"  Up to {bound}, for {truth:.2f}  {' '.join(identity(row))}")
        sys.stdout.flush()

    meets_goals = not any(trial.harmed for trial in trials)
    for measure in "estimates", "realized":
        close = [is_close(*result[1:]) for trial in trials for result in getattr(trial, measure)]
        print(f"{measure.capitalize()} within 25% of the bill: {sum(close)} of {len(close)}")
        meets_goals &= sum(close) >= GOAL * len(close)
    sys.exit(0 if meets_goals else 1)


if __name__ == "__main__":
    main()
