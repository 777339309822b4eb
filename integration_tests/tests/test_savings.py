"""The advice on a simulated company against its bill, and what keeps a model from being unread."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from company.advice_trial import is_close, run_trial
from company.generate import SMALL, generate
from harness.history import Query, default_comment
from harness.rows import index, pick
from histories.advice import CLOCK
from simulator.metering import meter

pytestmark = pytest.mark.engines("duckdb")

TODAY = CLOCK.replace(hour=0)


@pytest.mark.slow
def test_following_a_small_companys_advice_harms_no_reader_and_saves_what_it_said(tmp_path):
    trial = run_trial(generate(1, SMALL), tmp_path)
    assert {row["kind"] for row in trial.savings} >= {"idle", "unread", "built_too_often"}
    assert trial.harmed == {}
    # On so small a bill, chance moves a saving of a few USD by more than its size.
    for results in trial.estimates, trial.realized:
        large = [is_close(amount, truth) for _, amount, truth in results if truth >= 100]
        assert len(large) >= 4
        assert all(large)


def model(config="", parent=None):
    source = f" from {{{{ ref('{parent}') }}}}" if parent else ""
    return f"{{{{ config(materialized='table', {config}) }}}} select 1 as id{source}"


MODELS = {
    "dead": model(),
    "public": model("access='public'"),
    "dismissed": model("meta={'dismiss_savings': 'kept for the auditors'}"),
    "shared": model(),
    "charted": model(parent="view_50"),
    "hard_coded": model(),
    "read": model(parent="shared"),
    "young": model(),
    "stopped": model(),
    "unloaded": model(),
    "declared": model(),
}
# The dashboard's model reads `shared` through fifty views.
CHAIN = ["shared", *(f"view_{depth}" for depth in range(1, 51))]
VIEWS = {name: f"select * from {{{{ ref('{parent}') }}}}" for parent, name in pairwise(CHAIN)}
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
    files = {f"models/{name}.sql": sql for name, sql in (MODELS | VIEWS).items()}
    source = {"name": "own", "schema": "{{ target.schema }}", "tables": [{"name": "declared"}]}
    properties = {"exposures": [EXPOSURE], "sources": [source]}
    project = new_project(files | {"models/board.yml": properties})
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
    # A timer runs for two minutes twice an hour, and no person shows when the working day is.
    for number in range(1, 10 * 48 + 1):
        start = TODAY - number * timedelta(minutes=30)
        queries.append(Query(f"timer{number}", start, 120_000, resource="SCREEN", shape="tile"))
    engine.load(*meter(queries, {"TRANSFORMING": 6, "SCREEN": 6}, timedelta()))
    project.dbt(
        "run", "-s", "+cost_attribution__savings", "+cost_attribution__exposure_costs", clock=CLOCK
    )
    return project


def test_only_a_model_that_nothing_needs_is_unread(project):
    # Four builds of 3 units in 28 days.
    (row,) = [row for row in project.mart("savings") if row["node_name"]]
    assert (row["kind"], row["node_name"], float(row["monthly_saving"])) == (
        "unread",
        "dead",
        12.86,
    )
    assert "only 64 days, so a quarterly reader" in row["evidence"]


def test_a_young_timer_is_slowed_where_no_working_day_is_known(project):
    # 42 of 48 refreshes of 0.2 units, on each of 30 days.
    (row,) = [row for row in project.mart("savings") if not row["node_name"]]
    assert pick(row, "kind", "pattern_id", "monthly_saving") == ("frequent_query", "tile", 252)
    assert "only once every 4 hours" in row["action"]


def test_a_view_that_has_left_the_project_and_is_still_read_keeps_its_table(engine, new_project):
    files = {f"models/{name}.sql": model() for name in ("dead", "beneath")}
    project = new_project(files | {"models/gone.sql": "from {{ ref('beneath') }}"})
    project.set(prices=[{"unit": "credit", "price": 1}])
    view, queries = f"{engine.database}.{project.schema}.gone", []
    for day in (TODAY - timedelta(days=age) for age in range(1, 71, 7)):
        queries.append(Query(f"look{day}", day, 1000, reads=(view,)))
        for hour, name in enumerate(["dead", "beneath"], 1):
            text, start = default_comment(f"model.shop.{name}"), day + timedelta(hours=hour)
            queries.append(Query(f"{name}{day}", start, 1_800_000, text=text))
    engine.load(*meter(queries, {"TRANSFORMING": 6}, timedelta()))
    project.dbt("run", "-s", "+cost_attribution__archive_nodes", clock=CLOCK)
    (project.directory / "models" / "gone.sql").unlink()
    project.dbt("run", "-s", "+cost_attribution__savings", clock=CLOCK)
    assert [row["node_name"] for row in project.mart("savings")] == ["dead"]


def test_an_exposure_costs_all_that_is_upstream_and_saves_what_serves_only_it(project):
    board = index(project.mart("exposure_costs"), "exposure_id")["exposure.shop.board"]
    assert tuple(map(float, pick(board, "monthly_cost", "exclusive_monthly_cost"))) == (
        25.71,
        12.86,
    )
    assert board["upstream_nodes"] == 52


@pytest.mark.engines("bigquery")
def test_on_demand_saves_its_bytes_and_on_committed_slots_nothing_but_the_spare_ones(
    engine, new_project
):
    """Once a week, one unread model scans a TiB, and another takes 30 of 200 committed slots."""
    files = {f"models/{name}.sql": model() for name in ("on_demand", "committed", "read")}
    prices = [{"unit": "tib", "price": 7}, {"unit": "slot_hour", "price": 0.1}]
    project = new_project(files, prices=prices, delay_hours=0, start_date=date(2026, 4, 20))
    read, queries = f"{engine.database}.{project.schema}.read", []
    for day in (TODAY - timedelta(days=age) for age in range(1, 71, 7)):
        for name, work, options in [
            ("on_demand", 0, {"resource": None, "columns": {"total_bytes_billed": 2**40}}),
            ("committed", 30, {"resource": "EMULATOR"}),
        ]:
            text = default_comment(f"model.shop.{name}")
            queries.append(Query(f"{name}{day}", day, 3_600_000, work, text=text, **options))
        queries.append(Query(f"look{day}", day, 1000, resource=None, reads=(read,)))
    commitment = {
        "project_id": engine.database,
        "capacity_commitment_id": "annual",
        "edition": "ENTERPRISE",
        "commitment_plan": "ANNUAL",
        "action": "CREATE",
        "state": "ACTIVE",
        "change_timestamp": TODAY - timedelta(days=35),
        "slot_count": 200,
    }
    assignment = {"project_id": engine.database, "reservation_name": "default"}
    assignment |= {"assignee_type": "PROJECT", "assignee_id": engine.database}
    views = {"capacity_commitment_changes": [commitment], "assignments": [assignment]}
    engine.load(queries, [], {(engine.database, name): rows for name, rows in views.items()})
    project.dbt("run", "-s", "+cost_attribution__savings", clock=CLOCK)

    columns = "kind", "node_name", "monthly_saving", "is_upper_bound"
    assert [pick(row, *columns) for row in project.mart("savings")] == [
        ("unread", "on_demand", 30, False),
        # Slots come in fifties, so 150 can go, for 720 hours.
        ("idle", None, 10_800, True),
    ]
