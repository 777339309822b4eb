"""`make advice`: the savings of many simulated accounts, against their bills."""

import sys
import tempfile
from pathlib import Path

from harness.dbt_process import start_forks_warm
from harness.engines.duckdb import DuckDB
from harness.project import Project
from simulator.advice import advised, is_close

ACCOUNTS, AT_A_TIME = 50, 2


def trial(directory, seeds):
    def new_project(**settings):
        project = Project(directory, engine)
        project.set(**settings)
        return project

    engine = DuckDB(directory)
    return advised(new_project, engine, seeds)


def main():
    start_forks_warm()
    results = []
    for first in range(0, ACCOUNTS, AT_A_TIME):
        with tempfile.TemporaryDirectory() as directory:
            results += trial(Path(directory), range(100 + first, 100 + first + AT_A_TIME))
    estimates = [(row, realized) for _, row, realized in results if not row["is_upper_bound"]]
    for kind in sorted({row["kind"] for row, _ in estimates}):
        close = [is_close(row, realized) for row, realized in estimates if row["kind"] == kind]
        print(f"{kind}: {sum(close)} of {len(close)} are within 15%, or within 1")
    bounds = [
        realized <= row["monthly_saving"] for _, row, realized in results if row["is_upper_bound"]
    ]
    print(f"Upper bounds that hold: {sum(bounds)} of {len(bounds)}")
    unread = {
        row["node_name"].partition("_")[2] for _, row, _ in results if row["kind"] == "unread"
    }
    print(f"Called unread: {', '.join(unread)}")
    share = sum(is_close(*estimate) for estimate in estimates) / len(estimates)
    sys.exit(0 if share >= 0.9 and all(bounds) and unread == {"forgotten"} else 1)


if __name__ == "__main__":
    main()
