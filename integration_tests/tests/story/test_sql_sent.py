"""The shape of the SQL that a night sends to each warehouse."""

import re

import pytest
import sqlglot

from harness.partition_bounds import PARTITION_COLUMNS, lower_bounds
from harness.sql_shape import (
    cross_joins,
    expanded_selects,
    parsed_queries,
    range_joins,
    scans,
    too_complex,
)

pytestmark = pytest.mark.engines("snowflake", "bigquery", "databricks")

# {engine: (the table of statements, its column of text)}
TEXT = {
    "snowflake": ("query_history", "query_text"),
    "bigquery": ("jobs", "query"),
    "databricks": ("history", "statement_text"),
}
# {engine: {each view with a row for every query: a column that any read of it filters on}}
LARGE_VIEWS = {
    "snowflake": {
        "query_history": "start_time",
        "query_attribution_history": "start_time",
        "access_history": "query_start_time",
    },
    "bigquery": {"jobs": "creation_time"},
    "databricks": {"history": "start_time", "table_lineage": "event_date"},
}
# {engine: {each table that grows with use: its time column}}
TIME_COLUMNS = {
    "snowflake": {
        "query_history": "start_time",
        "query_attribution_history": "start_time",
        "query_metering_history": "query_start_time",
        "dynamic_table_refresh_history": "refresh_start_time",
        "warehouse_metering_history": "start_time",
        "metering_history": "start_time",
    },
    "bigquery": {"JOBS": "creation_time", "RESERVATIONS_TIMELINE": "period_start"},
    "databricks": {"history": "start_time", "usage": "usage_date"},
}
# Joined on nothing, and never more than a few rows.
TINY_TABLES = {
    "kinds",
    "parts",
    "sides",
    "drivers",
    "period",
    "seen",
    "settings",
    "signs",
    "fitted_periods",
    "weeks",
    "timings",
    "read_nodes",
    "accounts",
    "given_budgets",
    "history",
    "last_closing",
    "progress",
    "tagged_days",
}


@pytest.fixture(scope="module")
def queries(engine, story):
    return parsed_queries(story.sent, engine.name)


def test_every_read_of_a_growing_table_is_bounded_by_its_time_column(engine, story):
    columns = TIME_COLUMNS[engine.name] | {
        table: column for table, column in PARTITION_COLUMNS.items() if "cost_attribution" in table
    }
    reads = [read for sql in story.sent for read in lower_bounds(sql, engine.name, columns)]
    assert {table for table, _ in reads} == set(columns)
    assert [table for table, bound in reads if not bound] == []


def scan_count(engine, queries, table, column):
    """Snowflake works out a CTE once however often it is used, and the other two at each use."""
    ctes_are_shared = engine.name == "snowflake"
    return sum(scans(query, table, column, ctes_are_shared) for query in queries)


def test_statement_text_is_scanned_once(engine, queries):
    assert scan_count(engine, queries, *TEXT[engine.name]) == 1


def test_a_large_view_is_read_once_for_its_counts_and_once_for_the_changed_days(engine, queries):
    views = LARGE_VIEWS[engine.name]
    counts = {view: scan_count(engine, queries, view, column) for view, column in views.items()}
    assert counts == dict.fromkeys(views, 2)


def test_no_statement_expands_to_many_selects(queries):
    assert any("archive_closed_usage" in query.sql() for query in queries)
    assert too_complex(queries) == {}
    assert max(scans(query, "reservations_timeline", "edition") for query in queries) <= 2


@pytest.mark.engines("snowflake")
def test_no_text_is_read_as_a_time_by_the_sessions_format(story):
    dates = r"'\d{4}-\d\d-\d\d( \d\d:[^']*)?'"
    text = " ".join(story.sent)
    assert re.search(rf"to_date\({dates}, 'YYYY-MM-DD'\)", text)
    assert not re.search(rf"{dates}(?!, 'YYYY-MM-DD'\))", text)


def test_there_is_no_range_join(queries):
    """Owners join on their workload, and the dates only choose among its few periods."""
    assert {table for query in queries for table in range_joins(query)} <= {"owners"}
    assert {table for query in queries for table in cross_joins(query)} <= TINY_TABLES


def test_the_checks_notice_what_they_look_for():
    query = sqlglot.parse_one("""
        with texts as (select id, at, text from history)
        select 1 from texts as a
        join texts as ranged on a.id = ranged.id and a.at < ranged.at
        join hours as unkeyed on a.at = 1
        join hours as keyed on a.id = keyed.id and keyed.at > 1
        cross join days
    """)
    assert scans(query, "history", "text") == 2
    assert scans(query, "history", "text", ctes_are_shared=True) == 1
    assert set(range_joins(query)) == {"ranged", "unkeyed"}
    assert set(cross_joins(query)) == {"days"}
    assert expanded_selects(query) == 3


def test_a_night_writes_each_marts_descriptions_in_at_most_one_more_statement(story):
    altered = re.findall(r"alter table (\S+) alter ", " ".join(story.sent))
    assert len(altered) == len(set(altered))
    assert [sql for sql in story.sent if re.search("(?i)comment on (table|view|column)", sql)] == []
