"""Generates a company and its history, runs the attribution models and writes the report."""

import argparse
import shutil
import sys
from pathlib import Path

from company.generate import SIZES, generate
from company.history import simulate
from company.outside_dbt import summary
from company.project import write_project
from company.source import create_raw_tables, load
from demo.__main__ import command, run
from harness import REPOSITORY
from harness.engines.duckdb import DuckDB

# Marks a folder as one that may be replaced, and has git ignore all of it.
MARKER, MARKER_TEXT = (
    ".gitignore",
    "# A simulated company. `make company` replaces this folder.\n*\n",
)


def clear(directory):
    marker = directory / MARKER
    if marker.is_file() and marker.read_text() == MARKER_TEXT:
        shutil.rmtree(directory)
    elif directory.exists() and (directory.is_file() or any(directory.iterdir())):
        sys.exit(f"{directory} holds something other than a company. Name a new or empty folder.")
    directory.mkdir(parents=True, exist_ok=True)
    marker.write_text(MARKER_TEXT)


def prepare(directory, company, package=REPOSITORY, **settings):
    """Writes the project, and loads its history into the DuckDB database beside it."""
    clear(directory)
    write_project(company, directory, package, **settings)
    history = simulate(company)
    engine = DuckDB(directory)
    create_raw_tables(engine, company)
    load(engine, history)
    days = (company.now - company.first_day).days
    print(
        f"Loaded {len(history.statements):,} SIMULATED statements over {days} days, "
        f"and a SIMULATED bill of about {round(history.cost() * 30 / days, -2):,.0f} USD a month."
    )
    return history


def main():
    parser = argparse.ArgumentParser(prog="python -m company", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", choices=SIZES, default="default")
    parser.add_argument("--output", type=Path, default=REPOSITORY / "build" / "company")
    options = parser.parse_args()
    directory = options.output.expanduser().resolve()

    company = generate(options.seed, SIZES[options.size])
    history = prepare(directory, company)
    run(directory, "dbt deps")
    run(directory, "dbt run -s attribution")
    print(summary(DuckDB(directory), company, history))
    print(f"\nThe project and its DuckDB database are in {directory}. All its data is simulated.\n")
    command(directory, "report", "--title", "Company: warehouse cost (simulated data)")


if __name__ == "__main__":
    main()
