"""A night of a simulated Snowflake account with many tables, after 60 days and after 365."""

import argparse
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.goals import largest, report
from benchmarks.snowflake_speed import USAGE, run
from harness.engines import start_engine
from harness.engines.snowflake import ACCOUNT
from harness.project import project_for_tests

START, DAY = datetime(2025, 11, 1, 2), timedelta(days=1)
# The emulator keeps every row in memory, which takes about 0.5 GB for each thousand tables.
GOAL_TABLES, DEFAULT_TABLES = 200_000, 10_000


def main(directory, engine, tables):
    prices = [{"unit": engine.storage_unit, "price": 23}]
    project = project_for_tests(directory, engine, prices=prices, start_date=START.date())
    bill = {"account_locator": ACCOUNT, "service_type": "STORAGE", "credits": 10}

    def night(days):
        billed = [bill | {"usage_date": (START + day * DAY).date()} for day in range(days + 1)]
        engine.load([], [], storage_daily_history=billed)
        return run(project, START + days * DAY)

    engine.load([], [])
    engine.fetch(f"""
        insert into {USAGE}.table_storage_metrics
            (id, table_catalog, table_schema, table_name, active_bytes)
        select range, 'LAKE', 'S' || (range % 100), 'T' || range, 1000 + range from range({tables})
    """)
    # A run gives today's sizes to every day since the last, so two runs stand for all the nights.
    *_, early, _, late = map(night, [0, 59, 60, 364, 365])
    detail = f"{late.total():.1f} s against {early.total():.1f} s: {largest(late)}"
    measure = f"{tables:,} tables of the goal's {GOAL_TABLES:,}, a night at 365 days against 60"
    report(measure, late.total() / early.total(), 1.5, " times", detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=DEFAULT_TABLES)
    with tempfile.TemporaryDirectory() as temporary:
        snowflake = start_engine("snowflake", Path(temporary))
        try:
            main(Path(temporary) / "project", snowflake, parser.parse_args().tables)
        finally:
            snowflake.stop()
