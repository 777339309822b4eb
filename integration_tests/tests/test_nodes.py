"""The nodes mart, against dbt's own view of the project."""

from datetime import datetime

import pytest

from harness.rows import index, pick

CLOCK = datetime(2026, 3, 3)
TAGS = ["on_source", "on_table", "on_model", "on_column", "on_test", "on_other"]


def tagged(tag, **more):
    return {"config": {"tags": [tag], **more}}


FILES = {
    "models/orders.sql": "select id, amount from {{ source('raw', 'orders') }}",
    "models/refunds.sql": "{{ config(meta={'team': 'finance'}) }} select 1 as id",
    "models/visits.sql": "{{ config(tags='on_other', meta={'team': 'web'}) }} select 1 as id",
    "tests/agreeing.sql": "select * from {{ ref('orders') }}, {{ ref('refunds') }}",
    "tests/disagreeing.sql": "select * from {{ ref('orders') }}, {{ ref('visits') }}",
    "models/properties.yml": {
        "sources": [
            {
                "name": "raw",
                **tagged("on_source", meta={"team": "loaders"}),
                "tables": [
                    {
                        "name": "orders",
                        **tagged("on_table"),
                        "columns": [{"name": "id", "data_tests": ["unique"]}],
                    },
                    {"name": "people", "columns": [{"name": "id", "data_tests": ["unique"]}]},
                ],
            }
        ],
        "models": [
            {
                "name": "orders",
                **tagged("on_model", meta={"team": "finance"}),
                "columns": [
                    {"name": "id", **tagged("on_column"), "data_tests": ["unique"]},
                    {
                        "name": "amount",
                        "data_tests": [
                            {"not_null": tagged("on_test", meta={"team": "quality"})},
                            {
                                "relationships": {
                                    "arguments": {"to": "ref('visits')", "field": "id"}
                                }
                            },
                        ],
                    },
                ],
            }
        ],
        "unit_tests": [{"name": "sums", "model": "orders", "given": [], "expect": {"rows": []}}],
    },
}


@pytest.fixture(scope="module")
def project(engine, new_project):
    engine.load([], [])
    project = new_project(FILES | {"models/doomed.sql": "select 1 as id"})
    project.attribute(CLOCK)
    (project.directory / "models" / "doomed.sql").unlink()
    project.attribute(CLOCK)
    return project


@pytest.mark.engines("duckdb")
@pytest.mark.parametrize("tag", TAGS)
def test_dbt_tags_cover_what_dbt_selects(project, tag):
    listing = "--quiet", "--output", "json", "--output-keys", "unique_id"
    lines = project.dbt("ls", "-s", f"tag:{tag}", *listing).output.splitlines()
    selected = {line.split('"')[3] for line in lines}
    nodes = project.mart("nodes")
    assert selected
    assert {n["node_id"] for n in nodes if tag in (n["dbt_tags"] or "").split(",")} == selected


@pytest.mark.engines("duckdb")
def test_a_test_takes_its_parents_team_or_the_one_its_inputs_agree_on(project):
    nodes = {node["node_name"]: node for node in project.mart("nodes")}
    expected = {
        "relationships_orders_amount__id__ref_visits_": ("model.shop.orders", "finance"),
        "source_unique_raw_people_id": ("source.shop.raw.people", "loaders"),
        "not_null_orders_amount": ("model.shop.orders", "quality"),
        "sums": ("model.shop.orders", "finance"),
        "agreeing": (None, "finance"),
        "disagreeing": (None, None),
    }
    assert {name: pick(nodes[name], "parent_id", "team") for name in expected} == expected


@pytest.mark.engines("duckdb")
def test_a_deleted_node_keeps_its_row(project):
    nodes = index(project.mart("nodes"), "node_id")
    assert [name for name, node in nodes.items() if not node["is_current"]] == ["model.shop.doomed"]


@pytest.mark.slow
@pytest.mark.engines("snowflake")
def test_ten_thousand_nodes_fit_in_statements_under_a_megabyte(engine, new_project):
    team = "it's 財務 \\ ; $$"
    tables = [{"name": f"table_{number}"} for number in range(10_000)]
    source = {"name": "raw", "config": {"meta": {"team": team}}, "tables": tables}
    project = new_project({"models/sources.yml": {"sources": [source]}})
    engine.load([], [])
    statements = engine.record(project, "run", "-s", "+cost_attribution__nodes")
    sizes = [len(statement["sql"].encode()) for statement in statements]
    assert max(sizes) < 10**6 < sum(sizes)
    assert sum(node["team"] == team for node in project.mart("nodes")) == 10_000
