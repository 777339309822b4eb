"""`doctor` through each real adapter, on simulated history."""

from datetime import datetime, timedelta

import pytest

from cost_attribution.commands.doctor import as_text
from harness.command import run_command
from harness.history import Query, commented, default_comment

pytestmark = pytest.mark.slow

NOW = datetime(2026, 3, 10, 12)
OPTIONAL_TABLE = {
    "snowflake": ("query_metering_history", "grant database role snowflake.usage_viewer to role"),
    "bigquery": ("assignments", "Give roles/bigquery.resourceViewer on the project emulator"),
    "databricks": ("warehouses", "grant select on table system.compute.warehouses"),
}


def statement(engine, name, node_id, is_tagged, days_ago=1):
    ours = {"app": "dbt", "cost_tags_version": "1", "node_id": node_id} if is_tagged else {}
    tags = {
        "bigquery": {"dbt_invocation_id": "1"} | ours | {"node_id": node_id.replace(".", "_")},
        "databricks": {"@@dbt_core_version": "1", "@@dbt_model_name": node_id.split(".")[-1]}
        | ({"dbt_run": "1|"} if is_tagged else {}),
    }.get(engine.name)
    text = commented(ours) if is_tagged else default_comment(node_id)
    return Query(name, NOW - timedelta(days=days_ago), 1000, text=text, tags=tags)


def history(engine):
    """Three of the four that count are tagged."""
    return [
        *(statement(engine, f"tagged_{n}", "model.shop.orders", True) for n in range(3)),
        statement(engine, "untagged", "model.other.orders", False),
        statement(engine, "too_old", "model.shop.orders", False, days_ago=8),
        statement(engine, "the_doctor", "sql_operation.shop.inline_query", True),
        Query("analyst", NOW - timedelta(days=1), 1000, text="select 'cost_tags_version'"),
    ]


def doctor(project, *arguments):
    result = run_command(project, "doctor", "--format", "json", *arguments, clock=NOW)
    project.engine.check_statements()
    return result, [d for d in result.json["findings"] if d["status"] != "ok"]


def test_it_prints_the_missing_grant_and_the_share_of_tagged_statements(engine, new_project):
    table, grant = OPTIONAL_TABLE.get(engine.name, (None, None))
    hidden = {"views": {("emulator", table): None}} if engine.name == "bigquery" else {table: None}
    engine.load(history(engine), [], **(hidden if table else {}))
    result, findings = doctor(new_project(prices=[{"unit": engine.unit, "price": 3}]))

    *tables, tagging = findings
    assert tagging["message"].startswith("3 of 4 dbt statements (75%)")
    assert len(tables) == bool(table)
    for finding in tables:
        assert f".{table} cannot be read, so " in finding["message"].lower()
        assert grant in finding["fix"]
        assert table in finding["reason"].lower()
    assert result.exit_code == 0


@pytest.mark.engines("snowflake")
def test_no_history_no_column_no_price_and_disabled_models_are_errors(engine, new_project):
    engine.load([], [], query_history=None)
    view = "snowflake.account_usage.warehouse_metering_history"
    engine.fetch(f"alter table {view} drop column credits_used_compute")
    # The next test on this engine has to create the view again.
    del engine.loaded["warehouse_metering_history"]
    result, findings = doctor(new_project(), "--target", "dev")

    assert [(d["check"], d["status"]) for d in findings] == [
        *[("table", "error")] * 2,
        *[("price", "error"), ("models", "error"), ("tagging", "warning")],
    ]
    assert findings[0]["fix"].endswith("snowflake.governance_viewer to role transformer;")
    assert findings[1]["message"] == f"{view} lacks credits_used_compute."
    assert result.exit_code == 1
    assert f"Fix: {findings[0]['fix']}" in as_text(result.json)
    assert as_text(result.json).endswith("on the target dev: 4 errors and 1 warning.")


@pytest.mark.engines("bigquery")
def test_a_limit_on_bytes_in_the_profile_is_a_warning(engine, new_project):
    engine.load([], [])
    prices = [{"unit": engine.unit, "price": 3}]
    _, findings = doctor(new_project(prices=prices, profile={"maximum_bytes_billed": 10**12}))
    assert [d["status"] for d in findings if "maximum_bytes_billed" in d["message"]] == ["warning"]


@pytest.mark.engines("duckdb")
def test_a_failure_to_connect_is_not_a_missing_grant(new_project):
    project = new_project(profile={"path": "no/such/folder/warehouse.duckdb"})
    result = run_command(project, "doctor")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no/such/folder" in result.stderr
