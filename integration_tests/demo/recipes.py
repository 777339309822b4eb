"""Follows a page of the manual in the demo's project, as a reader would."""

import json
import re
import shlex

import yaml

from demo.__main__ import table_lines
from demo.history import CI_DATA_SHARE, OTHER_NODE_SECONDS, SECONDS
from harness.command import run_command
from harness.dbt_process import run_dbt
from harness.engines.duckdb import DuckDB


def dbt(demo, *arguments):
    outcome = run_dbt(arguments, demo.directory, {})
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def add_settings(demo, settings):
    """Puts a list's new items first."""
    path = demo.directory / "dbt_project.yml"
    project = yaml.safe_load(path.read_text())
    for name, items in settings.items():
        present = project["vars"].get(name, [])
        project["vars"][name] = [item for item in items if item not in present] + present
    path.write_text(yaml.safe_dump(project))


def follow_page(page, demo):
    """Applies each YAML block and runs each of SQL or shell. Yields (a text block, the output)."""
    output = ""
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text()):
        if language == "yaml":
            add_settings(demo, yaml.safe_load(block)["vars"])
        elif language == "sql":
            output = "\n".join(table_lines(*DuckDB(demo.directory).fetch(block)))
        elif language == "sh":
            program, *arguments = shlex.split(block)
            is_dbt = program == "dbt"
            output = dbt(demo, *arguments) if is_dbt else run_command(demo, *arguments).stdout
        elif language == "text":
            yield block, output


def build_pull_request(demo, model="orders", slowdown=4):
    """Edits a model and builds it with its children. The times of that build are then simulated."""
    state, results = "prod-artifacts", demo.directory / "target" / "run_results.json"
    dbt(demo, "parse", "--target", "prod", "--target-path", state)
    with (demo.directory / "models" / f"{model}.sql").open("a") as file:
        file.write("order by amount\n")
    dbt(demo, "build", "-s", "state:modified+", "--defer", "--state", state, "--target", "ci")

    artifact = json.loads(results.read_text())
    for result in artifact["results"]:
        name = result["unique_id"].split(".")[2]
        seconds = CI_DATA_SHARE * SECONDS.get(name, OTHER_NODE_SECONDS)
        result |= {"timing": [], "execution_time": seconds * (slowdown if name == model else 1)}
    results.write_text(json.dumps(artifact))
