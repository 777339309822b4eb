"""`make nights`: every failure and a kill before every model, checked after each night."""

import argparse
import sys
import tempfile
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from random import Random

from harness.dbt_process import start_forks_warm
from harness.engines.duckdb import DuckDB
from harness.project import Project
from harness.tables import built_models
from simulator import failures
from simulator.hostile import DAY, RETENTION, HostileWarehouse
from simulator.nights import Nights, nightly_project

FIRST_DAY = date(2026, 2, 9)
DAYS = 190
OUTAGE = 9 * DAY
NIGHTS_BETWEEN_OUTAGES = 12


def main(directory, seed):
    start_forks_warm()
    engine = DuckDB(directory)

    def new_project(files, config, profile, **settings):
        project = Project(directory, engine, files, config, profile)
        project.set(**settings)
        return project

    prices = [{"unit": "credit", "price": 3}, {"unit": "tib_month", "price": 23}]
    project = nightly_project(
        new_project, engine, FIRST_DAY, prices=prices, closed_through="2026-04"
    )
    nights = Nights(project, HostileWarehouse(seed, FIRST_DAY, DAYS))
    nights.warehouse.service_kinds = "storage", "upkeep", "other"
    clock = datetime.combine(FIRST_DAY, time(2)) + RETENTION - 10 * DAY
    nights.run(clock, "--empty")
    nights.run(clock)

    plan = {failure.__name__.replace("_", " "): failure for failure in failures.FAILURES}
    for model in built_models(project):
        plan[f"a kill before {model}"] = partial(failures.a_killed_run, model=model)
    for number, name in enumerate(Random(seed).sample(list(plan), len(plan)), 1):
        clock += DAY if number % NIGHTS_BETWEEN_OUTAGES else OUTAGE
        plan[name](nights, clock)
        if nights.differences():
            sys.exit(f"{clock:%Y-%m-%d}  NOT exact after {name}")
        print(f"{clock:%Y-%m-%d}  exact after {name}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), parser.parse_args().seed)
