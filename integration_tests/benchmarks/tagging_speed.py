"""What the package adds to dbt's own work on a project of 8,000 nodes, in CPU seconds."""

import shutil
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.goals import report
from benchmarks.large_project import MODELS, TESTS, large_project
from benchmarks.timed_dbt import COLLECTION_CYCLE, timed_dbt
from harness.engines import start_engine
from harness.engines.duckdb import DuckDB

# dbt takes some 0.03 s to meet each new kind of node. Many large projects have these two.
OTHER_KINDS = {"tests/singular.sql": "select 1 where false", "analyses/question.sql": "select 1"}
# Only Snowflake tags while a node is built. The others are done once it is compiled.
WAREHOUSE_COMMANDS = {"snowflake": "build", "bigquery": "compile", "databricks": "compile"}


def without_package(project):
    env = project.prepare()
    shutil.rmtree(project.directory / "dbt_packages")
    (project.directory / "packages.yml").unlink()
    models = {project.name: project.config["models"][project.name]}
    plain = {"name": project.name, "profile": project.name, "models": models}
    project.write({"dbt_project.yml": plain})
    return env


def warm_parses(projects, phase):
    """The least of two parses of each project, taken in turn."""
    rounds = [
        [timed_dbt(project, "parse", env=env, phase=phase).process for project, env in projects]
        for _ in range(2)
    ]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]


def ms_per_node_on(warehouse, directory):
    """On a tenth of the project, since the emulators are slow."""
    directory.mkdir()
    engine, models, tests = start_engine(warehouse, directory), MODELS // 10, TESTS // 10
    try:
        project = large_project(directory / "project", engine, models, tests)
        timing = timed_dbt(project, WAREHOUSE_COMMANDS[warehouse], "-s", f"package:{project.name}")
    finally:
        engine.stop()
    return 1000 * timing.tagging / (models + tests)


def main(directory):
    tagged, plain = (large_project(directory / name, DuckDB(directory)) for name in "ab")
    for project in tagged, plain:
        project.write(OTHER_KINDS)
    projects = [(tagged, None), (plain, without_package(plain))]

    # One full collection is 4% of a parse, and whether one more falls within it depends on the
    # project's exact size. The very first parse of each is cold, and so is never the least.
    pairs = [warm_parses(projects, phase) for phase in range(COLLECTION_CYCLE)]
    installed, absent = map(mean, zip(*pairs, strict=True))
    rises = [100 * (first / second - 1) for first, second in pairs]
    detail = f"{installed:.2f} s against {absent:.2f} s. By phase: " + " ".join(
        f"{rise:.1f}" for rise in rises
    )
    report("The package on a warm parse", 100 * (installed / absent - 1), 5, "%", detail)

    build = timed_dbt(tagged, "build", "-s", f"package:{tagged.name}")
    detail = f"{build.tagging:.2f} s of {build.process:.0f} s"
    report("Tagging, per node", 1000 * build.tagging / (MODELS + TESTS), 0.5, " ms", detail)
    report("Tagging, of dbt build", 100 * build.tagging / build.process, 3, "%", detail)
    for warehouse in WAREHOUSE_COMMANDS:
        ms = ms_per_node_on(warehouse, directory / warehouse)
        print(f"Tagging on {warehouse}: {ms:.1f} ms a node", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
