"""What real sources do between two nights, and the shipped data tests on planted errors."""

from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal as D

import pytest

from harness.history import Hour, Query, default_comment
from harness.rows import index, pick, query_or_remainder, totals

pytestmark = pytest.mark.engines("duckdb")
MARTS = ["reconciliation", "queries"]
CLOCK, AUGUST = datetime(2026, 11, 20), datetime(2026, 8, 3, 10)
DAYS = [datetime(2026, 11, day, 10) for day in range(1, 5)]
PRICES = [{"unit": "credit", "price": 1}]
ORDERS = {"models/orders.sql": "{{ config(meta={'team': 'sales'}) }} select 1 as id"}


def hours(resource, starts=DAYS):
    return [Hour(start, D(60), D(60), resource) for start in starts]


@pytest.fixture(scope="module")
def nights(engine, new_project):
    project = new_project(ORDERS, prices=PRICES)
    untagged = Query("reloaded", DAYS[0], 60_000, D(1), resource="STAYS")
    engine.load([untagged], hours("wh") + hours("GAP") + hours("STAYS"))
    project.attribute(CLOCK)

    queries = [
        replace(untagged, text=default_comment("model.shop.orders")),
        Query("august", AUGUST, 60_000, D(1), resource="STAYS"),
        Query("unbilled", DAYS[3] + timedelta(hours=5), 1_800_000, D(1), resource="STAYS"),
    ]
    project.shown = queries, hours("WH") + hours("STAYS", [AUGUST, *DAYS])
    engine.load(*project.shown)
    project.output = project.attribute(CLOCK).output
    project.ledger, project.days = project.mart("ledger"), project.mart("reconciliation")
    return project


def test_a_respelled_resource_is_billed_once_and_a_missing_one_is_kept(nights):
    assert totals(nights.ledger, lambda row: row["resource_name"].upper()) == {
        "WH": 240,
        "GAP": 240,
        "STAYS": 300,
    }
    assert "4 charges of 'GAP' from 2026-11-01 to 2026-11-04 are missing" in nights.output.replace(
        '"', "'"
    )
    differing = {
        pick(row, "resource_name", "difference", "difference_reason")
        for row in nights.days
        if row["difference"]
    }
    assert differing == {("GAP", -60, "missing_from_source")}


def test_old_history_and_filled_in_text_are_read(nights):
    queries = index(nights.mart("queries"), "query_id")
    assert pick(queries["reloaded"], "team", "cost") == ("sales", 60)
    assert queries["august"]["cost"] == 60


def test_a_query_with_no_bill_has_no_cost(nights):
    unbilled = index(nights.mart("queries"), "query_id")["unbilled"]
    assert pick(unbilled, "cost", "has_unpriced_usage") == (None, True)


def failed_tests(project):
    project.dbt(
        "test", "-s", "package:cost_attribution,test_type:singular", clock=CLOCK, succeeds=False
    )
    results = project.artifact("run_results.json")["results"]
    return {
        r["unique_id"].split(".cost_attribution_")[-1] for r in results if r["status"] == "fail"
    }


def test_a_gap_fails_the_test_until_it_is_accepted_and_stays_recallable(engine, nights):
    assert failed_tests(nights) == {"ledger_equals_the_bill"}
    nights.attribute(
        CLOCK, "--vars", "{cost_attribution_accept_source: {from: 2026-11-01, until: 2026-11-04}}"
    )
    assert "GAP" not in {row["resource_name"] for row in nights.mart("ledger")}
    superseded = totals(nights.mart("archive_charges"), "resource_name", "superseded_nanos")
    assert superseded["GAP"] == 240 * 10**9


def test_each_data_test_fails_on_its_planted_error(engine, nights):
    for table, change in {
        "int_cost_attribution__shared_allocations": "quantity_nanos = -1 where query_id = 'august'",
        "int_cost_attribution__priced_usage": "query_count = 5 where query_count > 0",
        "cost_attribution__chargeback": "total_cost = total_cost + 1",
    }.items():
        engine.fetch(f"update {nights.relation(table)} set {change}")
    shared, own = (
        nights.relation(f"int_cost_attribution__{name}_allocations")
        for name in ("shared", "per_query")
    )
    engine.fetch(
        f"insert into {own} by name select * replace (null as charge_key) "
        f"from {shared} where query_id = 'reloaded'"
    )
    assert failed_tests(nights) == {
        "chargeback_equals_the_ledger",
        "ledger_equals_the_bill",
        "marts_agree_with_the_ledger",
        "no_query_is_charged_twice",
        "no_query_is_lost",
        "no_share_is_negative",
        "statements_equal_the_chargeback",
    }


def test_a_repeated_key_fails_its_test_and_a_month_that_is_not_closed_warns(engine, nights):
    table = nights.relation("cost_attribution__reconciliation")
    engine.fetch(f"insert into {table} from {table} limit 1")
    names = "reconciliation_has_a_unique_key", "months_are_closed"
    selection = [f"cost_attribution_{name}" for name in names]
    closing = "{cost_attribution_closed_through: 2026-11}"
    nights.dbt("test", "-s", *selection, "--vars", closing, clock=CLOCK, succeeds=False)
    statuses = [result["status"] for result in nights.artifact("run_results.json")["results"]]
    assert sorted(statuses) == ["fail", "warn"]


def test_another_accounts_history_is_refused(nights):
    output = nights.attribute(
        CLOCK, "--vars", "{cost_attribution_account: other}", succeeds=False
    ).output
    assert "Give another account a schema of its own" in output


def test_a_csv_as_people_save_it_gives_the_same_costs(engine, new_project, tmp_path):
    files = {
        "queries": "\ufeffQuery ID;Resource Name;Started At;Ended At;Work;Status;"
        "Query Tag;Queued MS\r\n"
        'a;wh;2026-11-01 10:00:00;2026-11-01 10:10:00;0.4;completed;"{""Team"": ""sales""}";\r\n'
        "b;wh;2026-11-01 10:10:00;2026-11-01 10:20:00;0.6;Completed;;\r\n",
        "charges": "resource_name,usage_hour,unit,quantity,service\n"
        "wh,2026-11-01T10:00:00Z,Credits,30,\nwh,2026-11-01T10:00:00Z,tib,100,storage\n",
    }
    engine.load([], [])
    for name, text in files.items():
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8", newline="")
        engine.fetch(
            f"create or replace table cost_attribution_source.{name} "
            f"as from '{tmp_path / name}.csv'"
        )
    project = new_project(prices=PRICES)
    project.dbt("run", "-s", "+cost_attribution__queries", "+cost_attribution__ledger", clock=CLOCK)
    queries = {
        row["query_id"]: pick(row, "cost", "unit", "status", "team")
        for row in project.mart("queries")
    }
    assert queries == {
        "a": (12, "credit", "success", "sales"),
        "b": (18, "credit", "success", None),
    }
    assert totals(project.mart("ledger"), query_or_remainder, "quantity")["unattributed"] == 100


def test_run_tags_and_dated_rules_do_not_multiply_owners(engine, new_project):
    def tagged(number):
        payload = (
            f'{{"app": "dbt", "cost_tags_version": "1", "run_id": "{number}", "service": "api"}}'
        )
        return Query(f"run{number}", DAYS[0], 1000, D(1), text=f"select 1 /* {payload} */")

    users = [Query(f"user{n}", DAYS[0], 1000, D(1), user=f"user{n}") for n in range(100)]
    rules = [
        {
            "name": f"r{n}",
            "match": {"user_name": f"user{n}"},
            "set": {"team": "a"},
            "from": f"2026-0{1 + n % 9}-{1 + n % 28:02}",
        }
        for n in range(100)
    ]
    project = new_project(prices=PRICES, rules=rules, tag_columns=["service", {"tool": "own_tool"}])
    engine.load([*map(tagged, range(300)), *users], hours("TRANSFORMING", DAYS[:1]))
    project.dbt("run", "-s", "+cost_attribution__ledger", clock=CLOCK)
    assert len(project.table("int_cost_attribution__owners")) == 101
    assert {pick(row, "service", "tag_service", "own_tool") for row in project.mart("ledger")} == {
        ("compute", "api", None),
        ("compute", None, None),
    }


def test_an_old_branch_does_not_take_a_deleted_models_owner_away(engine, new_project):
    project = new_project(ORDERS | {"models/other.sql": "select 1"}, prices=PRICES)
    untagged = Query("q", DAYS[0], 60_000, D(1), text=default_comment("model.shop.orders"))
    engine.load([untagged], hours("TRANSFORMING", DAYS[:1]))
    path = project.directory / "models" / "orders.sql"
    for day, sql in enumerate([path.read_text(), None, "select 1 as id", None]):
        path.write_text(sql) if sql else path.unlink()
        selection = "+cost_attribution__" + ("ledger" if day == 3 else "archive_nodes")
        project.dbt("run", "-s", selection, clock=CLOCK + timedelta(days=day))
    assert totals(project.mart("ledger"), "team") == {"sales": 60}


def test_a_backfill_in_steps_reads_all_history_and_a_partial_month_says_so(engine, new_project):
    starts = [datetime(2026, month, 16, 10) for month in (9, 10, 11)]
    engine.load([Query(str(at), at, 60_000, D(1)) for at in starts], hours("TRANSFORMING", starts))
    project = new_project(
        prices=PRICES,
        start_date="2026-09-01",
        backfill_days=30,
        recount_months=1,
        invoices=[{"month": "2026-09", "amount": 150}],
        invoice_share="proportional",
    )
    for step in 1, 2, 3:
        output = project.dbt("run", "-s", "+cost_attribution__chargeback", clock=CLOCK).output
        assert len(project.mart("archive_queries")) == len(project.mart("archive_charges")) == step
        assert ("The backfill is complete" in output) == (step == 3)
    # The invoice's rest holds the first half of September, so nobody is charged for it.
    assert totals(project.mart("chargeback"), ("status", "days_covered", "team"), "total_cost") == {
        ("partial", 15, "(unowned)"): 60,
        ("partial", 15, "(not in ledger)"): 90,
        ("complete", 31, "(unowned)"): 60,
        ("open", 30, "(unowned)"): 60,
    }


def test_steps_read_old_days_again_for_a_new_tag_key_the_newest_first(engine, new_project):
    starts = [datetime(2026, month, 16, 10) for month in (7, 9, 11)]
    queries = [Query(f"q{at.month}", at, 60_000, D(1), tags='{"feature": "x"}') for at in starts]
    engine.load(queries, hours("TRANSFORMING", starts))
    project = new_project(start_date="2026-07-01", recount_months=1)
    archive = "run", "-s", "+cost_attribution__archive_queries"
    project.dbt(*archive, clock=CLOCK)

    project.set(backfill_days=40, tag_columns=["feature"])
    for expected in {"q9", "q11"}, {"q7", "q9", "q11"}:
        output = project.dbt(*archive, clock=CLOCK).output
        assert {q["query_id"] for q in project.mart("archive_queries") if q["tags"]} == expected
        assert ("The backfill is complete" in output) == ("q7" in expected)


def test_a_lost_sku_or_tag_is_kept_and_a_rename_with_another_total_is_held(engine, new_project):
    def billed(resource, quantities=(10, 10, 10, 10), **columns):
        pairs = zip(DAYS, quantities, strict=True)
        return [Hour(start, D(quantity), None, resource, columns) for start, quantity in pairs]

    def jobs(team):
        return billed("jobs", service="jobs", tags=f'{{"team": "{team}"}}')

    steady = billed("WH", sku="standard") + jobs("a")
    lost = billed("WH", sku="gpu") + jobs("b")
    project = new_project(prices=PRICES)
    engine.load([], steady + lost + billed("OLD", (100, 10, 10, 10), service="pipe"))
    project.attribute(CLOCK)
    engine.load([], steady + billed("NEW", (101, 10, 10, 10), service="pipe"))
    project.attribute(CLOCK)
    assert totals(project.mart("ledger"), "resource_name") == {
        **{"WH": 80, "jobs": 80, "OLD": 100, "NEW": 30}
    }
    differences = totals(project.mart("reconciliation"), "resource_name", "difference")
    assert differences == {"WH": -40, "jobs": -40, "OLD": -100, "NEW": 101}


def test_a_missing_source_table_is_one_error(engine, new_project):
    engine.load([], [])
    engine.fetch("drop schema cost_attribution_source cascade")
    output = new_project().attribute(CLOCK, succeeds=False).output
    assert "cost_attribution_source" in output
    assert " ERROR=1 " in output
