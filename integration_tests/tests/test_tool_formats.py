"""Each tool's format, on each warehouse where it occurs. DuckDB knows all that it can be sent."""

from datetime import datetime

import pytest

from harness.history import Query, default_comment
from harness.rows import index, pick
from histories.tools import FORMATS, PRIVATE, hex_project

MARTS = ["archive_queries"]
START = datetime(2026, 3, 2, 10)


@pytest.fixture(scope="module")
def formats(engine):
    return {
        name: sent
        for name, sent in FORMATS.items()
        if engine.name in sent.warehouses or (engine.name == "duckdb" and not sent.columns)
    }


@pytest.fixture(scope="module")
def archived(engine, new_project, formats):
    queries = [
        Query(
            name, START, 900, text=s.text, tags=s.tags, user=s.user, shape="ab", columns=s.columns
        )
        for name, s in formats.items()
    ]
    pasted = hex_project("pasted") + default_comment("model.shop.orders").removeprefix("select 1")
    engine.load([*queries, Query("dbt", START, 900, text=pasted, shape="ab")], [])
    project = new_project(start_date=START.date())
    project.attribute(datetime(2026, 3, 4))
    return index(project.mart("archive_queries"), "query_id")


def test_each_format_gives_its_tool_and_asset(archived, formats):
    def expected(sender):
        return (sender.split(":")[0], sender if ":" in sender else None) if sender else (None, None)

    assert {name: pick(archived[name], "tool", "asset_id") for name in formats} == {
        name: expected(sent.sender) for name, sent in formats.items()
    }


def test_the_pattern_is_the_warehouses_hash_or_else_the_asset(engine, archived):
    asset = FORMATS["hex"].sender
    assert [archived[name]["pattern_id"] for name in ("hex", "person")] == {
        "snowflake": ["1:ab", "1:ab"],
        "databricks": [asset, None],
    }.get(engine.name, ["ab", "ab"])


def test_a_model_with_a_pasted_comment_is_still_only_dbts(archived):
    assert pick(archived["dbt"], "tool", "asset_id", "pattern_id") == ("dbt", None, None)


def test_only_ids_are_kept(archived):
    assert [text for text in PRIVATE if text.lower() in str(archived).lower()] == []
