"""What two nights leave in each warehouse's tables."""

from datetime import date
from decimal import Decimal

import pytest

from harness.rows import index, pick
from harness.tables import bill_differences, built_models, table_differences
from histories.story import SECOND_NIGHT

pytestmark = pytest.mark.engines("snowflake", "bigquery", "databricks")

FEBRUARY, MARCH = date(2026, 2, 1), date(2026, 3, 1)
# Each warehouse fills these with words of its own.
OWN_COLUMNS = {
    *("unit", "sku", "resource_id", "role_name", "account", "error_code", "evidence", "action"),
    *("relation_url", "relation_url_problem"),
    *("consumedunit", "pricingunit", "skuid", "skupriceid", "resourceid"),
    *("billingaccountid", "billingaccountname", "invoiceissuername"),
    *("providername", "publishername"),
}
ERROR_CODES = {
    "snowflake": "100038",
    "bigquery": "invalidQuery",
    "databricks": "CAST_INVALID_INPUT",
}


def comparable(story, tables):
    """The rows, less what differs by design. Each warehouse has other models of the package."""

    def plain(column, value):
        if column == "rows_written":
            # BigQuery has no count for a statement that cannot write.
            value = value or 0
        if isinstance(value, int | float | Decimal):
            return round(float(value), 6)
        if isinstance(value, str):
            return story.without_own_names(value)
        return value

    return {
        name: [
            {column: plain(column, row[column]) for column in row if column not in OWN_COLUMNS}
            for row in rows
            if row.get("package_name") != "cost_attribution"
        ]
        for name, rows in tables.items()
    }


def test_every_mart_has_the_rows_that_it_has_on_duckdb(story, on_duckdb):
    assert [name for name, rows in story.marts.items() if not rows] == []
    marts, expected = (comparable(told, told.marts) for told in (story, on_duckdb))
    assert table_differences(marts, expected) == {}


def test_a_removed_model_has_saved_its_weekly_builds(story):
    (row,) = story.marts["cost_attribution__realized_savings"]
    # An hour of 6 units at a price of 3, on 30 / 7 days.
    assert pick(row, "acted_on", "realized_saving") == (date(2026, 2, 26), Decimal("77.14"))


def test_every_hour_sums_to_its_bill_in_the_warehouses_unit(engine, story):
    ledger = story.marts["cost_attribution__ledger"]
    assert bill_differences(ledger, story.bill) == {}
    assert {row["unit"] for row in ledger} == {engine.unit}


def test_a_closed_month_stays_and_its_corrections_are_on_the_next_statement(story):
    def lines(rows, month):
        return sorted((row for row in rows if row["statement_month"] == month), key=str)

    statements = story.marts["cost_attribution__statements"]
    assert lines(statements, FEBRUARY) == lines(story.first_statements, FEBRUARY) != []
    assert {pick(row, "usage_month", "reason", "status") for row in lines(statements, MARCH)} == {
        (FEBRUARY, "usage changed", "closed"),
        (FEBRUARY, "invoice changed", "closed"),
        (MARCH, None, "closed"),
    }


def test_a_failure_has_the_warehouses_code_unless_it_was_retried(engine, story):
    runs = index(story.marts["cost_attribution__runs"], "invocation_id")
    nodes = index(story.marts["cost_attribution__node_runs"], ("invocation_id", "node_name"))
    rows = runs["broken"], nodes["broken", "orders"], nodes["night-3", "orders"]
    assert [row["error_code"] for row in rows] == [ERROR_CODES[engine.name]] * 2 + [None]


def test_only_the_data_tests_of_the_budget_and_the_coverage_floor_fail(story):
    assert len(story.data_tests) > 20
    assert {name: found for name, found in story.data_tests.items() if found != ("pass", 0)} == {
        # March has only just ended, so its budget is still checked beside April's.
        "cost_attribution_teams_are_within_budget": ("fail", 2),
        "cost_attribution_coverage_is_above_the_floor": ("fail", 1),
    }


def test_the_marts_and_the_archive_have_the_columns_that_they_have_on_duckdb(story, on_duckdb):
    def columns(told):
        project = told.project
        found = {name: set(rows[0]) for name, rows in told.marts.items() if rows}
        for name in built_models(project, "archive"):
            names, _ = project.engine.fetch(f"select * from {project.relation(name)} limit 0")
            found[name] = {name.lower() for name in names}
        return found

    assert columns(story) == columns(on_duckdb)


def test_the_analyses_answer_as_on_duckdb(story, on_duckdb):
    def answers(told):
        project = told.project
        selection = "-s", "resource_type:analysis", "--no-populate-cache"
        project.dbt("compile", *selection, clock=SECOND_NIGHT)
        paths = project.directory.glob("target/compiled/cost_attribution/analyses/*.sql")
        return comparable(told, {p.stem: project.engine.rows(p.read_text()) for p in paths})

    expected = answers(on_duckdb)
    assert min(map(len, expected.values())) > 0
    assert table_differences(answers(story), expected) == {}


def test_a_full_refresh_keeps_the_archive_and_rebuilds_a_daily_table(story):
    project = story.project
    names = "cost_attribution__archive_closed_lines", "int_cost_attribution__daily_usage"
    before = {name: project.table(name) for name in names}
    project.dbt("run", "-s", *names, "--full-refresh", "--warn-error", clock=SECOND_NIGHT)
    after = {name: project.table(name) for name in names}
    assert all(before.values())
    assert table_differences(after, before) == {}
