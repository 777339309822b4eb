"""The advice on simulated accounts, against their bills once it is taken."""

from datetime import timedelta

import pytest

from harness.history import Query, default_comment
from harness.rows import index, pick
from simulator.advice import CLOCK, PLANTED, TODAY, advised, is_close
from simulator.metering import meter


@pytest.fixture(scope="module")
def advice(engine, new_project):
    return advised(new_project, engine, [1, 2, 3])


@pytest.mark.engines("duckdb")
def test_what_was_planted_is_found_and_nothing_else(advice):
    found = [
        (row["node_name"].partition("_")[2], row["kind"]) for _, row, _ in advice if row["node_id"]
    ]
    assert set(found) == set(PLANTED.items())
    idle = {account.name for account, row, _ in advice if row["kind"] == "idle"}
    assert idle == {
        account.name for account, *_ in advice if account.suspend > timedelta(minutes=1)
    }


@pytest.mark.engines("duckdb")
def test_the_amounts_come_true(advice):
    close = [is_close(row, realized) for _, row, realized in advice if not row["is_upper_bound"]]
    assert sum(close) >= 0.9 * len(close)
    bounded = [
        realized <= row["monthly_saving"] for _, row, realized in advice if row["is_upper_bound"]
    ]
    assert set(bounded) == {True}


def model(config="", parent=None):
    source = f" from {{{{ ref('{parent}') }}}}" if parent else ""
    return f"{{{{ config(materialized='table', {config}) }}}} select 1 as id{source}"


MODELS = {
    "dead": model(),
    "public": model("access='public'"),
    "dismissed": model("meta={'dismiss_savings': 'kept for the auditors'}"),
    "shared": model(),
    "charted": model(parent="shared"),
    "hard_coded": model(),
    "read": model(parent="shared"),
    "young": model(),
    "stopped": model(),
    "unloaded": model(),
}
AGES, READS = (
    {"young": range(30), "stopped": range(14, 99)},
    {"read": "hard_coded", "unloaded": "unloaded"},
)
EXPOSURE = {
    "name": "board",
    "type": "dashboard",
    "owner": {"name": "finance"},
    "depends_on": ["ref('charted')"],
}


@pytest.fixture(scope="module")
def project(engine, new_project):
    """Once a week, each model takes half an hour of its own on a warehouse of 6 units an hour."""
    files = {f"models/{name}.sql": sql for name, sql in MODELS.items()}
    project = new_project(files | {"models/board.yml": {"exposures": [EXPOSURE]}})
    project.set(prices=[{"unit": engine.unit, "price": 1}], delay_hours=0)
    schema, queries = f"{engine.database}.{project.schema}", []
    for age in range(1, 71, 7):
        day = TODAY - timedelta(days=age)
        queries.append(
            Query(f"look{age}", day + timedelta(hours=20), 1_800_000, reads=(f"{schema}.read",))
        )
        for hour, name in enumerate(name for name in MODELS if age in AGES.get(name, [age])):
            reads = (f"{schema}.{READS[name]}",) if name in READS else ()
            kind = "UNLOAD" if name == "unloaded" else "SELECT"
            text, start = default_comment(f"model.shop.{name}"), day + timedelta(hours=hour)
            queries.append(
                Query(f"{name}{age}", start, 1_800_000, text=text, reads=reads, statement_type=kind)
            )
    queries, hours = meter(queries, {"TRANSFORMING": 6}, timedelta())
    # Databricks would otherwise have the warehouse running for the whole of each hour.
    engine.load(queries, hours, **({"warehouse_events": []} if engine.name == "databricks" else {}))
    project.dbt(
        "run", "-s", "+cost_attribution__savings", "+cost_attribution__exposure_costs", clock=CLOCK
    )
    return project


def test_only_a_model_that_nothing_needs_is_unread(project):
    # Four builds of 3 units in 28 days.
    rows = [pick(row, "kind", "node_name", "monthly_saving") for row in project.mart("savings")]
    assert [(kind, name, float(saving)) for kind, name, saving in rows] == [
        ("unread", "dead", 12.86)
    ]


def test_an_exposure_costs_all_that_is_upstream_and_saves_what_serves_only_it(project):
    board = index(project.mart("exposure_costs"), "exposure_id")["exposure.shop.board"]
    assert tuple(map(float, pick(board, "monthly_cost", "exclusive_monthly_cost"))) == (
        25.71,
        12.86,
    )
