"""dbt 2 runs the user's nodes with their tags, builds dbt 1's marts, and serves the commands."""

import hashlib
import json
import re
from datetime import date, datetime
from unittest import mock

import pytest
import yaml

from harness import OFFLINE_TARGETS
from harness.command import run_command
from harness.project import IN_PRODUCTION, setup_block
from harness.rows import index, pick
from harness.tables import built_models, table_differences
from histories import advice
from histories.advice import CLOCK
from histories.tools import UUID

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

TEAM = "R&D: it's 100% */ 財務"
FILES = {
    "seeds/people.csv": "id\n1\n",
    "models/orders.sql": "{{ config(materialized='table') }} select id from {{ ref('people') }}",
    "models/visits.sql": """
        {{ config(materialized='incremental', meta=cost_attribution.tags(team='web', kpi=7)) }}
        select 1 as id
    """,
    "models/own_tag.sql": "{{ config(query_tag='nightly', group='risk') }} select 1 as id",
    "models/properties.yml": {
        "groups": [{"name": "risk", "owner": {"name": "Risk"}}],
        "models": [
            {
                "name": "orders",
                "config": {"meta": {"team": TEAM}},
                "columns": [{"name": "id", "data_tests": ["unique"]}],
            }
        ],
    },
}


def record(engine, project, *arguments, **options):
    """DuckDB keeps no history, so its statements come from the log that dbt 2 has for them."""
    if engine.name != "duckdb":
        return engine.record(project, *arguments, **options)
    project.dbt(*arguments, **options)
    log = (project.directory / "logs" / "query_log.sql").read_text(encoding="utf-8")
    return [{"sql": sql, "tags": None} for sql in log.split("-- created_at")]


@pytest.mark.engines("duckdb", "snowflake")
def test_the_users_nodes_run_and_are_tagged(engine, new_project):
    project = new_project(FILES)
    project.use_dbt_two()
    env = {"DBT_COST_TAGS": "env=ci cost_center='cc 1'", "GITHUB_RUN_ID": "7", "GITHUB_JOB": "dbt"}
    statements = record(engine, project, "build", "-s", "package:shop", "-t", "dev", env=env)

    comments, tags = {}, {}
    for statement in statements:
        if found := re.search(r'/\* (\{.*"node_id".*\}) \*/', statement["sql"]):
            comment = json.loads(found[1])
            name = comment["node_id"].split(".")[2]
            comments[name] = comment
            tags[name] = statement["tags"] or tags.get(name)
    assert {name: comment.get("team") for name, comment in comments.items()} == {
        "people": None,
        "orders": TEAM,
        "visits": "web",
        "own_tag": "risk",
        "unique_orders_id": None,
    }
    keys = "env", "cost_center", "job", "command", "selector", "kpi", "materialized"
    assert pick(comments["visits"], *keys) == (
        *("ci", "cc 1", "dbt", "build", "package:shop", "7", "incremental"),
    )
    assert comments["unique_orders_id"]["parent_id"] == "model.shop.orders"
    if engine.name == "snowflake":
        assert json.loads(tags["orders"])["team"] == TEAM
        assert tags["own_tag"] == "nightly"


# The second night closes another month, and restates the first under a new price and rule.
FIRST_NIGHT = datetime(2026, 5, 8, 2)
FIRST_SETTINGS = {
    "prices": [{"unit": "credit", "price": 3}, {"unit": "tib_month", "price": 23}],
    "rules": [{"name": "rest", "match": {"path": "models/s*"}, "set": {"team": "Sales"}}],
    "cost_centers": {"sales": "cc-1"},
    "idle_policy": {"resources": {"WH*": {"weights": {"sales": 1, "platform": 2}}}},
    "invoices": [{"month": "2026-04", "amount": 2000.01}],
    "budgets": {"sales": 100_000},
    "tag_columns": ["feature"],
    "closed_through": "2026-04",
    "accept_months": ["2026-04", "2026-05"],
    "ignored_readers": ["catalog_*"],
    "recent_days": 90,
    "compare": 30,
}
SECOND_SETTINGS = {
    "prices": [
        *FIRST_SETTINGS["prices"],
        {"unit": "credit", "price": 2.75, "from": date(2026, 4, 25)},
    ],
    "default_team": "platform",
    "invoices": [
        *FIRST_SETTINGS["invoices"],
        {"month": "2026-04", "amount": -9.5, "name": "credit", "share": "proportional"},
    ],
    "restate": [{"month": "2026-04", "reason": "a new price"}],
    "closed_through": "2026-05",
}
TESTS_WITH_MODELS = {"cost_attribution": {"+enabled": IN_PRODUCTION}}
NODES = "cost_attribution__nodes"
EXPOSURE = {
    "name": "board",
    "type": "dashboard",
    "url": "https://app.hex.tech/co/app/Board-0LZgy4NHEFyNYmN8uMjWnw/latest",
    "owner": {"name": "finance"},
    "depends_on": ["ref('checked')", "ref('orders')"],
}


def two_nights(project, history):
    """The marts after each night."""
    names = [path.stem for path in project.package.glob("models/*/marts/**/*.sql")]
    nights = []
    for clock, settings in (FIRST_NIGHT, FIRST_SETTINGS), (CLOCK, SECOND_SETTINGS):
        project.engine.load(*history.until(clock, since=datetime(2026, 4, 1)))
        project.set(**settings)
        project.attribute(clock, "--warn-error")
        marts = {name: project.table(name) for name in names}
        # dbt 2 does not show analyses to macros.
        marts[NODES] = [node for node in marts[NODES] if node["resource_type"] != "analysis"]
        nights.append(marts)
    return nights


@pytest.fixture(scope="module")
def built(engine, new_project):
    project = new_project(FILES | {"models/exposures.yml": {"exposures": [EXPOSURE]}})
    history = advice.History(engine.database, project.schema)
    # The two describe a test of two models differently in `nodes`.
    project.write(advice.files() | {"models/tested.yml": {"models": []}})
    project.on_dbt_one = two_nights(project, history)
    engine.drop_schema(f"{project.schema}_cost_attribution")
    project.vars.clear()
    project.use_dbt_two()
    project.on_dbt_two = two_nights(project, history)
    return project


def test_a_first_build_and_a_night_give_the_marts_of_dbt_one(built):
    assert list(map(table_differences, built.on_dbt_two, built.on_dbt_one)) == [{}, {}]
    last = built.on_dbt_two[-1]
    assert [name for name, rows in last.items() if not rows] == []
    closed = [row for row in last["cost_attribution__statements"] if row["closed_at"]]
    assert {pick(row, "statement_month", "is_adjustment") for row in closed} == {
        (date(2026, 4, 1), False),
        (date(2026, 5, 1), False),
        (date(2026, 5, 1), True),
    }


def test_an_exposures_url_gives_its_projects_id(built):
    board = index(built.mart("archive_nodes"), "node_name")["board"]
    assert hashlib.md5(UUID.encode()).hexdigest()[:10] in board["asset_references"].split(",")


def test_the_data_tests_pass(built):
    """With the lines that `init` adds, which also turn on the test of a floor that is not set."""
    built.configure({"data_tests": TESTS_WITH_MODELS})
    built.dbt("test", "-s", "package:cost_attribution", "--warn-error", clock=CLOCK)
    statuses = [result["status"] for result in built.artifact("run_results.json")["results"]]
    assert len(statuses) > 20
    assert set(statuses) == {"pass"}


def test_doctor_reads_the_warehouse(built):
    result = run_command(built, "doctor", "--format", "json", clock=CLOCK)
    assert {d["check"]: d["status"] for d in result.json["findings"]} == dict.fromkeys(
        ["table", "price", "models", "totals", "tagging"], "ok"
    )


def test_the_commands_that_read_the_marts_answer_as_on_dbt_one(built):
    def answers():
        report, statement = built.directory / "report.html", built.directory / "statement.csv"
        printed = [
            run_command(built, *words, clock=CLOCK).stdout
            for words in (
                ["savings"],
                ["alerts", "--since", "2026-06-01"],
                ["explain", "slower"],
                ["export", "statement", "--month", "2026-05", "-o", statement],
                ["report", "-o", report],
            )
        ]
        page = re.search(r"(?s)<main>.*</main>", report.read_text("utf-8"))[0]
        assert all(printed)
        return "\n".join([*printed, statement.read_text("utf-8"), page]).splitlines()

    on_dbt_two = answers()
    with mock.patch.dict(built.env, TEST_DBT_TWO=""):
        assert answers() == on_dbt_two


def test_check_and_tags_read_the_project_and_its_scoped_vars(new_project):
    project = new_project(FILES)
    settings = {
        "cost_attribution_policy": {"required": ["team"], "allowed": {"team": ["webs", "risk"]}},
        "cost_attribution_budgets": {"web": "a lot"},
    }
    project.configure({"vars": {"cost_attribution": settings}})
    project.use_dbt_two()

    result = run_command(project, "check", "--warehouse", "bigquery", "--format", "json")
    assert sorted((f["rule"], *f["node_ids"]) for f in result.json["findings"]) == [
        ("invalid-setting",),
        ("missing-tag", "seed.shop.people"),
        ("value-not-allowed", "model.shop.orders"),
        ("value-not-allowed", "model.shop.visits"),
        ("value-rewritten", "model.shop.orders"),
        ("wiring-unchecked",),
        ("wrong-warehouse-config", "model.shop.own_tag"),
    ]
    assert (result.exit_code, result.json["node_count"]) == (1, 5)

    rows = [line.split() for line in run_command(project, "tags", "visits").stdout.splitlines()]
    assert ["team", "web", "meta", "team=web"] in rows
    assert ["kpi", "7", "meta", "kpi=7"] in rows


def test_init_writes_a_setup_that_runs_with_no_warning(new_project):
    project = new_project(FILES)
    project.write({"dbt_project.yml": {"name": "shop", "profile": "shop"}})
    project.use_dbt_two()
    assert run_command(project, "init", "--warehouse", "snowflake").exit_code == 0

    expected = {"name": "shop", "profile": "shop"} | setup_block("shop")
    del expected["query-comment"]["job-label"]
    expected["data_tests"] = TESTS_WITH_MODELS
    assert yaml.safe_load((project.directory / "dbt_project.yml").read_text()) == expected
    project.dbt("build", "--target", "dev", "--warn-error")

    project.write({"dbt_project.yml": expected | {"query-comment": "run by {{ target.name }}"}})
    output = run_command(project, "init", "--warehouse", "snowflake").stdout
    assert "Your query-comment was left as it is" in output
    assert "dispatch" not in output


def test_a_command_shows_dbts_error_without_its_warnings(new_project):
    project = new_project({"models/spend.sql": "from {{ ref('cost_attribution__ledger') }}"})
    project.use_dbt_two()
    said = run_command(project, "check", "--target", "dev").stderr
    assert "models/spend.sql reads cost_attribution__ledger, which is disabled" in said

    project.write({"models/spend.sql": "from {{ ref('nothing') }}"})
    said = run_command(project, "check", "--target", "dev").stderr
    assert "'nothing'" in said
    assert "warning" not in said


@pytest.mark.parametrize("warehouse", ["bigquery", "databricks"])
def test_the_package_parses_for_the_warehouses_that_have_no_driver_here(new_project, warehouse):
    project = new_project({"models/orders.sql": "select 1 as id"})
    outputs = {"prod": {"type": warehouse} | OFFLINE_TARGETS[warehouse]}
    project.write({"profiles.yml": {"shop": {"target": "prod", "outputs": outputs}}})
    project.use_dbt_two()
    project.dbt("parse", "--warn-error")
    assert set(built_models(project, "archive").values()) == {"archive"}
