"""A project that reads another's public model, run through dbtRunner by a program of its own."""

import json
import re
import subprocess
import sys
from datetime import datetime, timedelta
from decimal import Decimal
from hashlib import md5

import pytest

from harness.dbt_process import clean_environment
from harness.engines.duckdb import logged_statements
from harness.history import Hour, Query, commented, default_comment
from harness.rows import index, pick

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

TEN = datetime(2026, 3, 2, 10)
PUBLIC = "model.core.customers"
PUBLIC_HASH = md5(PUBLIC.encode()).hexdigest()[:10]
FILES = {
    "models/orders.sql": "select id from {{ ref('core', 'customers') }}",
    "tests/customers_exist.sql": "select id from {{ ref('core', 'customers') }}",
    # dbt Cloud and dbt-loom add another project's models in this way.
    "dbt_mesh.py": """
from dbt.plugins.manager import dbt_hook, dbtPlugin
from dbt.plugins.manifest import ModelNodeArgs, PluginNodes

class Mesh(dbtPlugin):
    @dbt_hook
    def get_nodes(self):
        nodes = PluginNodes()
        nodes.add_model(ModelNodeArgs("customers", "core", "customers", "core", access="public"))
        return nodes

plugins = [Mesh]
""",
    "nightly.py": """
from dbt.cli.main import dbtRunner

models = ["+cost_attribution__queries", "+cost_attribution__nodes"]
logs = ["--log-format-file", "json", "--log-file-max-bytes", "0"]
raise SystemExit(not dbtRunner().invoke(["run", "-s", *models, *logs]).success)
""",
}
TAGGED = {
    "app": "dbt",
    "cost_tags_version": "1",
    "project_name": "core",
    "default_keys": "project_name",
}
HISTORY = {
    "untagged": default_comment(PUBLIC),
    "tagged": commented(TAGGED | {"node_id": PUBLIC, "team": "crm", "node_keys": "team"}),
    "their test": commented(
        TAGGED | {"node_id": "test.core.unique.1", "parent_id": PUBLIC, "parent_hash": PUBLIC_HASH}
    ),
    "our test": default_comment("test.shop.customers_exist"),
}


@pytest.fixture(scope="module")
def project(engine, new_project):
    queries = [
        Query(name, TEN + timedelta(minutes=number), 1000, Decimal(1), text=text)
        for number, (name, text) in enumerate(HISTORY.items())
    ]
    engine.load(queries, [Hour(TEN, Decimal(4), Decimal(4))])
    project = new_project(FILES)
    env = clean_environment(project.prepare(clock=TEN + timedelta(days=1)))
    command = [sys.executable, "nightly.py", "--job", "run", "-s", "hunter2"]
    done = subprocess.run(command, cwd=project.directory, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return project


def test_the_other_projects_model_is_not_ours_and_its_tests_have_its_team(project):
    assert PUBLIC in project.artifact("manifest.json")["nodes"]
    assert PUBLIC not in {node["node_id"] for node in project.mart("nodes")}
    queries = index(project.mart("queries"), "query_id")
    assert {name: pick(row, "project_name", "team") for name, row in queries.items()} == {
        "untagged": ("core", None),
        "tagged": ("core", "crm"),
        "their test": ("core", "crm"),
        "our test": ("shop", "crm"),
    }


def test_the_programs_own_arguments_are_not_the_selector(project):
    sql = logged_statements(project.directory / "logs" / "dbt.log")[0]["sql"]
    comment = json.loads(re.search(r"/\* (\{.*\}) \*/", sql)[1])
    assert (comment["command"], comment.get("selector")) == ("run", None)
