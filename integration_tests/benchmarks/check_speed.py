"""`cost-attribution check` against `dbt parse` followed by dbt-bouncer's meta-keys check.

It compares CPU seconds, which other work on the machine disturbs less than elapsed time.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.goals import report
from benchmarks.large_project import MODELS, TESTS, large_project
from harness import REPOSITORY
from harness.dbt_process import clean_environment
from harness.engines import start_engine

ROUNDS = 3
HELP_GOAL_SECONDS = 0.3

BIN = Path(sys.executable).parent
COMMAND = [sys.executable, "-m", "cost_attribution"]
STEPS = {
    "dbt parse": [BIN / "dbt", "parse", "--quiet"],
    "dbt-bouncer": [REPOSITORY / ".venvs" / "bouncer" / "bin" / "dbt-bouncer", "run"],
    "check": [*COMMAND, "check", "--warehouse", "snowflake"],
    "--help": [*COMMAND, "--help"],
}
BOUNCER_CONFIG = {
    "manifest_checks": [{"name": "check_model_has_meta_keys", "keys": ["team", "cost_center"]}]
}


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, directory, env):
    """CPU seconds and elapsed seconds. The project is clean, so each command has to pass."""
    cpu, start = children_cpu_seconds(), time.perf_counter()
    done = subprocess.run(command, cwd=directory, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return children_cpu_seconds() - cpu, time.perf_counter() - start


def run(directory):
    project = large_project(directory, start_engine("duckdb", directory))
    project.write({"dbt-bouncer.yml": BOUNCER_CONFIG})
    env = clean_environment(project.prepare())
    env |= {"PATH": f"{BIN}:{env['PATH']}", "PYTHONPATH": str(REPOSITORY / "python")}
    for warming in ("dbt parse", "dbt-bouncer"):
        measure(STEPS[warming], directory, env)

    rounds = [
        {name: measure(command, directory, env) for name, command in STEPS.items()}
        for _ in range(ROUNDS)
    ]
    print(f"{MODELS:,} models and {TESTS:,} tests, warm parse, median of {ROUNDS} rounds")
    cpu, elapsed = (
        {n: statistics.median(r[n][at] for r in rounds) for n in STEPS} for at in (0, 1)
    )
    for name in STEPS:
        print(f"{name:12} {cpu[name]:6.2f} s of CPU {elapsed[name]:6.2f} s elapsed")
    ratio = cpu["check"] / (cpu["dbt parse"] + cpu["dbt-bouncer"])
    print(f"check takes {ratio:.2f} of dbt parse and dbt-bouncer")
    report("--help", elapsed["--help"], HELP_GOAL_SECONDS, " s", "elapsed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--directory", type=Path, help="generate the project here, and keep it")
    directory = parser.parse_args().directory
    with tempfile.TemporaryDirectory() as scratch:
        run((directory or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
