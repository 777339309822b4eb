"""The ways in which people run dbt: a task for each model, slim CI, --defer and dbt Cloud."""

import json
import re
import shutil
from datetime import datetime
from decimal import Decimal

import pytest
import yaml

from harness.command import run_command
from harness.history import Hour, Query, default_comment
from harness.project import setup_block
from harness.rows import totals
from harness.tables import read_tables, table_differences

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

FIRST_NIGHT, SECOND_NIGHT = datetime(2026, 3, 10, 2), datetime(2026, 3, 14, 2)
ORDERS = {"models/orders.sql": "select 1 as id"}
ENABLED = setup_block("shop")["models"]["cost_attribution"]["+enabled"]
CHARGES, LAST = "cost_attribution__archive_charges", "cost_attribution__reconciliation"
STRICT = "{error: all, silence: [NothingToDo]}"
# These three turn on the tests that are off by default.
SETTINGS = {"closed_through": "2026-02", "budgets": {"platform": 1000}, "coverage_floor": 0.5}


def load(engine, clock):
    """On three days, `orders` works for half of an hour that is billed 6 units."""
    hours = [datetime(2026, 2, 1, 10), datetime(2026, 3, 2, 10), datetime(2026, 3, 11, 10)]
    hours = [hour for hour in hours if hour < clock]
    text = default_comment("model.shop.orders")
    engine.load(
        [Query(str(hour), hour, 1_800_000, Decimal(3), text=text) for hour in hours],
        [Hour(hour, Decimal(6), Decimal(3)) for hour in hours],
    )


def ran(project):
    return [result["unique_id"] for result in project.artifact("run_results.json")["results"]]


@pytest.fixture(scope="module")
def production(engine, new_project):
    """Built as Cosmos would, but in three steps and not one for each model. Any failure raises."""
    prices = [{"unit": "credit", "price": 2}]
    project = new_project(ORDERS, prices=prices, default_team="platform", **SETTINGS)
    project.tested = []

    def run_then_test(clock, *selection):
        load(engine, clock)
        project.dbt("run", "-s", *selection, clock=clock)
        project.dbt("test", "-s", *selection, "--warn-error-options", STRICT, clock=clock)
        project.tested += ran(project)

    run_then_test(FIRST_NIGHT, f"+{CHARGES}")
    run_then_test(FIRST_NIGHT, f"+{LAST}", "--exclude", f"+{CHARGES}")
    run_then_test(SECOND_NIGHT, f"+{CHARGES}")
    project.dbt("build", "-s", "attribution", "--exclude", f"+{CHARGES}", clock=SECOND_NIGHT)
    return project


def test_a_models_tests_pass_as_soon_as_it_is_built(production):
    assert "test.cost_attribution.cost_attribution_ledger_equals_the_bill" in " ".join(
        production.tested
    )
    assert totals(production.mart("ledger"), "team") == {"platform": 18, None: 18}


def test_each_test_follows_one_model_and_reads_only_what_comes_before_it(production):
    """So the order that passes above passes with a task for each model too."""
    nodes = production.artifact("manifest.json")["nodes"]

    def upstream(node_id):
        found, pending = set(), [node_id]
        while pending:
            found.add(node_id := pending.pop())
            pending += set(nodes[node_id]["depends_on"]["nodes"]) - found
        return {nodes[node_id]["name"] for node_id in found}

    tests = [node for node in nodes.values() if node["resource_type"] == "test"]
    assert len(tests) > 20
    for test in tests:
        [parent] = test["depends_on"]["nodes"]
        read = set(re.findall(r'\."(\w*cost_attribution__\w+)"', test["compiled_code"]))
        assert read
        assert read <= upstream(parent), test["name"]


def test_deferred_models_read_productions_inputs(engine, production, tmp_path):
    expected = read_tables(production, "marts")
    state = shutil.copytree(production.directory / "target", tmp_path / "state")
    profiles = yaml.safe_load((production.directory / "profiles.yml").read_text())
    profiles["shop"]["outputs"]["prod"] = engine.target("ci")
    (tmp_path / "profiles.yml").write_text(yaml.safe_dump(profiles))

    # A table that is kept by day, and all that follows it, less what is archived.
    selection = "int_cost_attribution__daily_usage+", "--exclude", "attribution.archive"
    options = "--defer", "--state", state, "--profiles-dir", tmp_path
    production.dbt("build", "-s", *selection, *options, clock=SECOND_NIGHT)
    names = {node_id.split(".")[2] for node_id in ran(production)} & expected.keys()
    assert {"cost_attribution__daily_costs", "cost_attribution__statements"} <= names
    built = {name: engine.rows(f"select * from ci_cost_attribution.{name}") for name in names}
    assert table_differences(built, {name: expected[name] for name in names}) == {}


def test_a_default_team_modifies_no_node_and_meta_modifies_all(new_project, tmp_path):
    project = new_project(ORDERS | {"seeds/people.csv": "id\n1\n"}, models=False)
    project.dbt("parse", "--target-path", tmp_path)

    def modified():
        options = "--state", tmp_path, "--quiet", "--output", "name"
        return project.dbt("ls", "-s", "state:modified", *options).output.split()

    project.set(default_team="platform")
    assert modified() == []
    project.configure({"models": {"shop": {"+meta": {"team": "platform"}}}})
    assert modified() == ["orders"]


READERS = {
    "models/finops/spend.sql": "select cost from {{ ref('cost_attribution__ledger') }}",
    "models/finops/doubled.sql": "select 2 * cost as cost from {{ ref('spend') }}",
}


def test_check_names_the_models_that_read_a_mart_until_they_have_the_same_condition(new_project):
    project = new_project(ORDERS | READERS)
    on_dev = run_command(project, "check", "--target", "dev")
    assert "model.shop.spend reads cost_attribution__ledger, which is disabled" in on_dev.stderr
    [finding] = run_command(project, "check", "--format", "json").json["findings"]
    assert finding["rule"] == "reads-disabled-mart"
    assert finding["node_ids"] == ["model.shop.doubled", "model.shop.spend"]
    assert ENABLED in finding["fix"]

    project.configure({"models": {"shop": {"finops": {"+enabled": ENABLED}}}})
    assert run_command(project, "check", "--format", "json").json["findings"] == []
    project.dbt("build", "--target", "dev", "--warn-error")
    assert ran(project) == ["model.shop.orders"]


def test_a_model_that_reads_a_mart_as_a_source_runs_anywhere(engine, new_project, production):
    source = {
        "name": "costs",
        "schema": f"{production.schema}_cost_attribution",
        "tables": [{"name": "ledger", "identifier": "cost_attribution__ledger"}],
    }
    project = new_project(
        {
            "models/spend.sql": "select sum(cost) as cost from {{ source('costs', 'ledger') }}",
            "models/sources.yml": {"sources": [source]},
        }
    )
    project.dbt("build", "--target", "dev", "--warn-error")
    assert engine.rows(f"select cost from {project.schema}.spend") == [{"cost": 36}]


@pytest.mark.parametrize(("context", "builds"), [("prod", True), ("ci", False)])
def test_dbt_clouds_environment_decides_and_not_its_target(engine, new_project, context, builds):
    project = new_project(ORDERS)
    outputs = {"default": engine.target(project.schema)}
    project.write({"profiles.yml": {"shop": {"target": "default", "outputs": outputs}}})
    env = {
        "DBT_CLOUD_INVOCATION_CONTEXT": context,
        "DBT_CLOUD_ACCOUNT_ID": "1",
        "DBT_CLOUD_PROJECT_ID": "2",
        "DBT_CLOUD_RUN_ID": "3",
        "DBT_CLOUD_JOB_ID": "4",
        "DBT_COST_CLOUD_HOST": "https://ab123.us1.dbt.com/",
    }
    ours = "int_cost_attribution__graph_nodes"
    statements = engine.record(project, "run", "-s", "orders", ours, env=env)
    assert (f"model.cost_attribution.{ours}" in ran(project)) == builds

    sql = next(statement["sql"] for statement in statements if "as id" in statement["sql"])
    comment = json.loads(re.search(r"/\* (\{.*\}) \*/", sql)[1])
    assert comment["env"] == context
    assert comment["run_url"] == "https://ab123.us1.dbt.com/deploy/1/projects/2/runs/3"
