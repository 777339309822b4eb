"""Runs the unpatched dbt command in a process of its own."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import OFFLINE_ENV, REPOSITORY
from harness.dbt_two import run_dbt_two

# Tagging reads these, and a CI service sets them for the tests themselves.
ORCHESTRATOR_PREFIXES = (
    *("DBT_", "GITHUB_", "GITLAB_", "CI_", "AIRFLOW", "DATABRICKS_"),
    *("SYSTEM_PULLREQUEST_", "BITBUCKET_", "CIRCLE_", "BUILDKITE_"),
)

FORKS = multiprocessing.get_context("forkserver")
TASKS = "build", "list", "run_operation"


def start_forks_warm(adapters=("duckdb",)):
    """Worth its few seconds where there are several runs to come. Other adapters still work."""
    os.environ["TEST_WARM_ADAPTERS"] = ",".join(adapters)
    paths = [str(REPOSITORY / "integration_tests"), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    FORKS.set_forkserver_preload(["harness.warm_dbt", *(f"dbt.task.{task}" for task in TASKS)])


@dataclass
class Outcome:
    exit_code: int
    output: str


def clean_environment(extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(ORCHESTRATOR_PREFIXES)}
    return kept | OFFLINE_ENV | {"DBT_USE_COLORS": "false"} | extra


def dbt_main(arguments, directory, env, output):
    from dbt.cli.main import cli

    os.chdir(directory)
    os.environ.clear()
    os.environ.update(env)
    with Path(output).open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["dbt", *arguments]
    cli()


def run_dbt(arguments, directory, env):
    """TEST_DBT_EXECUTABLE names another dbt 1 to run, and TEST_DBT_TWO asks for dbt 2."""
    arguments, env = [str(argument) for argument in arguments], clean_environment(env)
    if env.get("TEST_DBT_TWO"):
        return Outcome(*run_dbt_two(arguments, directory, env))
    if executable := os.environ.get("TEST_DBT_EXECUTABLE"):
        done = subprocess.run(
            [executable, *arguments], cwd=directory, env=env, capture_output=True, text=True
        )
        return Outcome(done.returncode, done.stdout + done.stderr)

    with tempfile.NamedTemporaryFile("r") as output:
        process = FORKS.Process(target=dbt_main, args=(arguments, directory, env, output.name))
        process.start()
        process.join()
        return Outcome(process.exitcode, output.read())
