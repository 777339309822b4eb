"""What is particular to Databricks, through its real adapter and on Spark.

One project runs every kind of node. Its statements, at simulated times and beside a simulated bill,
then go through three nights of attribution, in a session whose time zone is not UTC.
"""

import json
import shutil
from datetime import datetime, timedelta
from decimal import Decimal
from types import SimpleNamespace

import pytest

from harness.emulator import Emulator
from harness.engines.databricks import SKU, event_row, warehouse_id, warehouse_row
from harness.history import Hour, Query, commented, default_comment, replay
from harness.rows import index, pick, query_or_remainder, totals

pytestmark = pytest.mark.engines("databricks")
MARTS = ["ledger", "queries", "nodes"]

DAY = datetime(2026, 3, 2)
MINUTE_MS = 60_000
TEAM = "R&D: 100%2C, a\\b|c"
LONG_TEAM = " ".join(["Département"] * 12)
PROFILE_TAGS = {"env": "production", "team": "platform", "region": "eu", "app": "orchestrator"}
RUN_ENV = {
    "GITHUB_RUN_ID": "7",
    "GITHUB_REPOSITORY": "acme/shop",
    "GITHUB_WORKFLOW": "Nightly, EU",
    "GITHUB_JOB": "a|b",
    "GITHUB_EVENT_NAME": "schedule",
    "GITHUB_SHA": "c" * 40,
    "GITHUB_REF": "refs/pull/12/merge",
}

FILES = {
    "seeds/countries.csv": "code\nfr\n",
    "models/orders.sql": """
        {{ config(materialized='table', full_refresh=true, post_hook="select 'from_hook'") }}
        select 1 as id, timestamp '2026-03-01 10:00:00' as placed_at, 'from_orders' as origin
    """,
    "models/revenue.sql": "select id, 'from_revenue' as origin from {{ ref('orders') }}",
    "models/signups.sql": "select 'from_signups' as origin",
    "models/funnel.sql": "select 'from_funnel' as origin",
    "snapshots/history.sql": """
        {% snapshot order_history %}
        {{ config(unique_key='id', strategy='check', check_cols='all') }}
        select id from {{ ref('orders') }}
        {% endsnapshot %}
    """,
    "models/properties.yml": {
        "models": [
            {
                "name": "revenue",
                "config": {"meta": {"team": TEAM, "cost_tag_feature": "a:b"}},
                "columns": [{"name": "id", "data_tests": ["not_null"]}],
            },
            {"name": "signups", "config": {"meta": {"team": LONG_TEAM}}},
            {"name": "funnel", "config": {"query_tags": '{"team": "growth", "feature": "x,y"}'}},
        ],
        "unit_tests": [
            {
                "name": "revenue_keeps_ids",
                "model": "revenue",
                "given": [{"input": "ref('orders')", "rows": [{"id": 2}]}],
                "expect": {"rows": [{"id": 2}]},
            }
        ],
        "sources": [
            {
                "name": "raw",
                "schema": "{{ target.schema }}",
                "config": {
                    "meta": {"team": "ingest"},
                    "loaded_at_field": "placed_at",
                    "freshness": {"error_after": {"count": 99999, "period": "day"}},
                },
                "tables": [{"name": "raw_orders", "identifier": "orders"}],
            }
        ],
    },
}
NODE_NAMES = {
    *("countries", "orders", "revenue", "signups", "funnel", "order_history"),
    *("not_null_revenue_id", "revenue_keeps_ids", "raw_orders"),
}


def at(hour, minute=0):
    return DAY + timedelta(hours=hour, minutes=minute)


def node_name(statement):
    return statement["tags"].get("@@dbt_model_name") or statement["tags"].get("dbt_model_name")


@pytest.fixture(scope="module")
def built(engine, new_project):
    profile = {
        "query_tags": json.dumps(PROFILE_TAGS),
        "session_properties": {"timezone": "Asia/Kolkata"},
    }
    project = new_project(
        FILES,
        profile=profile,
        tag_columns=["feature", "region"],
        databricks_workspace_id=1234,
        prices=[
            {"unit": "dbu", "sku": "DISCOUNTED", "discount": 0.25},
            {"unit": "dbu", "sku": "NEGOTIATED", "price": 0.4},
        ],
    )
    # dbt 1.11 does not know the adapter's `query_tags`, which this project sets in YAML.
    strict = "--warn-error-options", "{error: all, silence: [Deprecations]}"
    statements = engine.record(project, "build", "-s", "package:shop", *strict, env=RUN_ENV)
    invocation_id = project.artifact("run_results.json")["metadata"]["invocation_id"]
    statements += engine.record(project, "source", "freshness", *strict)
    return SimpleNamespace(project=project, statements=statements, invocation_id=invocation_id)


@pytest.mark.tagging
def test_every_statement_of_every_kind_of_node_is_tagged_when_its_session_opens(built):
    """This pins the adapter's order of calls: it reads query_tags after it renders the comment."""
    of_nodes = [statement for statement in built.statements if node_name(statement)]
    assert {node_name(statement) for statement in of_nodes} == NODE_NAMES
    for statement in of_nodes:
        assert "dbt_run:" in statement["opened_with"]
        assert node_name(statement) in statement["tags"]["node_id"].split(".")
    assert any("from_hook" in statement["sql"] for statement in of_nodes)
    assert not any("set query_tags" in statement["sql"].lower() for statement in built.statements)


@pytest.mark.tagging
def test_the_profiles_tags_and_the_nodes_own_survive(built):
    tags = {node_name(statement): statement["tags"] for statement in built.statements}
    assert not any("tag_invalid" in sent for sent in tags.values())
    assert PROFILE_TAGS.items() <= tags["orders"].items()
    assert pick(tags["funnel"], "team", "feature", "env") == ("growth", "x%2Cy", "production")
    assert pick(tags["raw_orders"], "team", "region") == ("ingest", "eu")
    unprefixed = {"dbt_core_version", "dbt_databricks_version"}
    assert {key for key in tags[None] if key[:2] != "@@"} - unprefixed == set(PROFILE_TAGS)


def identity_queries(statements, schema):
    """Statements on a warehouse that is not billed, of which only the tags and text matter."""

    def sent(query_id, marker, name, readable=False, text=None):
        statement = next(s for s in statements if marker in s["sql"] and node_name(s) == name)
        columns = {"statement_text": text or statement["sql"]} if readable else {}
        return replay(statement, at(3), 1000, query_id=query_id, resource="FREE", columns=columns)

    def made_up(query_id, **fields):
        return Query(query_id, at(3), 1000, resource="FREE", **fields)

    def automatic(name, materialized="table", **tags):
        node = {"@@dbt_model_name": name, "@@dbt_materialized": materialized}
        return {"@@dbt_core_version": "1.11.8"} | node | tags

    for name in ("orders", "revenue", "signups", "funnel"):
        yield sent(name, f"from_{name}", name)
        yield sent(f"{name}_readable", f"from_{name}", name, readable=True)
    yield sent("seed", "insert", "countries", readable=True)
    yield sent("test", "should_error", "not_null_revenue_id")
    yield sent("unit_test", "actual_or_expected", "revenue_keeps_ids")
    yield sent("freshness", "max_loaded_at", "raw_orders")
    yield sent("listing", "SHOW SCHEMAS", None)
    yield sent("listing_readable", "SHOW SCHEMAS", None, readable=True)
    yield sent("cut_short", "from_orders", "orders", True, default_comment("model.old.pasted"))

    yield made_up("automatic", tags=automatic("revenue"))
    yield made_up("automatic_unknown", tags=automatic("gone", team="legacy", email="a@example.com"))
    # dbt-databricks 1.11.0 wrote its tags with no prefix.
    early = {key.removeprefix("@@"): text for key, text in automatic("revenue").items()}
    yield made_up("automatic_early", tags=early)
    # Another project has a model named signups too.
    yield made_up("other_project", text=default_comment("model.blog.signups"))
    yield made_up("automatic_shared", tags=automatic("signups", "view"))
    # An untagged project has nodes with our names. Lineage or the date tells them apart.
    for query_id, name, user, relation in [
        ("wrote_ours", "orders", "BOTH", f"main.{schema}.orders__dbt_tmp"),
        ("wrote_theirs", "orders", "BOTH", "main.blog.orders"),
        ("wrote_neither", "orders", "BOTH", None),
        ("their_model", "funnel", "BLOG", "main.blog.steps"),
        ("their_other_model", "revenue", "BLOG", None),
    ]:
        yield made_up(query_id, tags=automatic(name), user=user, target_relation=relation)
    yield Query("after_tagging", at(27), 1000, resource="FREE", tags=automatic("revenue"))
    yield made_up("repeated_key", text='select 1 /* {"app": "dbt", "env": "a", "env": "a"} */')
    yield made_up("broken_comment", text='select 1 /* {"app": "dbt", "node_id": "} */')
    meta = {"app": "dbt", "node_id": "model.blog.posts", "node_meta": {"team": "content"}}
    yield made_up("meta_comment", text=commented(meta))
    yield made_up("dashboard", tags={"team": "bi"}, columns={"client_application": "Power BI"})
    yield made_up("failed", status="failed")
    yield made_up("failed_plainly", status="failed", columns={"error_message": "No [SECRET] here"})
    yield made_up("cancelled", status="cancelled")
    yield made_up("notebook", columns={"compute": {"type": "SERVERLESS_COMPUTE"}})


def ran(query_id, start, minutes, task_time, **fields):
    return Query(query_id, start, minutes * MINUTE_MS, Decimal(task_time), resource="ETL", **fields)


def billed(start, quantity, resource="ETL", **columns):
    return Hour(start, Decimal(quantity), resource=resource, columns=columns)


def refresh(start, quantity, pipeline_id, origin="SQL", **table):
    metadata = {"dlt_pipeline_id": pipeline_id} | {f"uc_table_{k}": v for k, v in table.items()}
    return billed(start, quantity, usage_metadata=metadata, billing_origin_product=origin)


def price(amount, start=datetime(2020, 1, 1), end=None, sku=SKU, currency="USD", cloud="AWS"):
    return {
        "sku_name": sku,
        "cloud": cloud,
        "currency_code": currency,
        "usage_unit": "DBU",
        "price_start_time": start,
        "price_end_time": end,
        "pricing": {"default": "99", "effective_list": {"default": amount}},
    }


QUERIES = [
    # From 10:20 to 11:00 the warehouse runs for 40 minutes, and these keep it busy for 10.
    ran("heavy", at(10, 30), 10, 3),
    ran("light", at(10, 35), 5, 1),
    # It waits for 5 minutes, compiles for 2 and executes for 3.
    ran(
        "slow_start",
        at(11),
        10,
        1,
        columns={
            "waiting_for_compute_duration_ms": 5 * MINUTE_MS,
            "compilation_duration_ms": 2 * MINUTE_MS,
            "execution_duration_ms": 3 * MINUTE_MS,
        },
    ),
    ran("renamed", at(23, 30), 15, 1),
    # A refresh waits for its pipeline, and has no task time of its own.
    Query("waiting", at(14), 50 * MINUTE_MS, resource="VIEWS"),
    Query("brief", at(14, 55), 1000, Decimal(1), resource="VIEWS"),
]
EVENTS = [
    event_row("ETL", "STARTING", at(10, 20)),
    event_row("ETL", "RUNNING", at(10, 25)),
    event_row("ETL", "SCALED_UP", at(10, 50), clusters=2),
    event_row("ETL", "STOPPING", at(11, 10)),
    event_row("ETL", "SCALED_DOWN", at(11, 10), clusters=1),
    event_row("ETL", "STOPPED", at(11, 12)),
    event_row("ETL", "STARTING", at(11, 40)),
    event_row("ETL", "STOPPED", at(11, 50)),
    # It is still running.
    event_row("ETL", "STARTING", at(23)),
    # Its start has been forgotten.
    event_row("OLD", "STOPPING", at(5, 30)),
    # Query history begins at 03:00.
    event_row("VIEWS", "STARTING", at(0)),
    event_row("VIEWS", "STOPPED", at(15)),
]
WAREHOUSES = [warehouse_row("ETL"), warehouse_row("ETL", "NIGHTLY", at(12)), warehouse_row("OLD")]
PRICES = [
    price("0.5", end=at(11)),
    price("0.7", start=at(11)),
    price("0.1", currency="EUR"),
    price("0.2", cloud="AZURE"),
    price("2", sku="DISCOUNTED"),
    price("2", sku="NEGOTIATED"),
    price("2", sku="IN_EUROS", currency="EUR"),
    price("0.123456789", sku="PRECISE"),
]
SKUS = ["DISCOUNTED", "NEGOTIATED", "IN_EUROS", "UNLISTED"]
LONG_AGO = at(-24 * 200)


def first_bill(schema):
    return [
        billed(LONG_AGO, 5, "FAR"),
        billed(at(5), 2, "OLD"),
        billed(at(10, 20), 3),
        billed(at(10, 30), 5),
        billed(at(11), 4),
        billed(at(23), 4),
        billed(at(24), 4),
        billed(at(0), 12, "VIEWS"),
        billed(at(14), 12, "VIEWS"),
        *(billed(at(1), 1, "FAR", sku_name=sku) for sku in SKUS),
        billed(at(2), "1.000000001000000004", "FAR", sku_name="PRECISE"),
        billed(at(6), 9, "FAR"),
        refresh(at(7), 1, "p1", catalog="main", schema=schema, name="Revenue"),
        refresh(at(8), 2, "p1", name=f"`main`.`{schema}`.`revenue`"),
        refresh(at(7), 4, "p2", catalog="main", schema="elsewhere", name="revenue"),
        # None of these is a SQL warehouse's DBUs or a table's refresh.
        refresh(at(3), 100, "p3", origin="DLT"),
        billed(at(3), 100, usage_metadata={"cluster_id": "c1"}),
        billed(at(3), 100, usage_unit="GB"),
    ]


CORRECTIONS = [
    billed(LONG_AGO, -5, "FAR", record_type="RETRACTION"),
    billed(LONG_AGO, 3, "FAR", record_type="RESTATEMENT"),
    billed(at(10, 30), -5, record_type="RETRACTION"),
    billed(at(10, 30), 13, record_type="RESTATEMENT"),
    billed(at(6), -9, "FAR", record_type="RETRACTION"),
]


@pytest.fixture(scope="module")
def nights(engine, built):
    project = built.project
    queries = [*identity_queries(built.statements, project.schema), *QUERIES, QUERIES[0]]
    bill = first_bill(project.schema)
    optional = {"warehouse_events": EVENTS, "warehouses": WAREHOUSES, "list_prices": PRICES}
    nights = SimpleNamespace()

    engine.load(queries, bill, **optional)
    project.attribute(at(48), "--warn-error")
    nights.first = project.mart("ledger")
    nights.queries = index(project.mart("queries"), "query_id")
    nights.archive = index(project.table("cost_attribution__archive_queries"), "query_id")

    project.marts = ["ledger"]
    engine.load(queries, bill + CORRECTIONS, **optional)
    project.attribute(at(72), "--warn-error")
    nights.corrected = project.mart("ledger")

    engine.load(
        [*queries, ran("ungranted", at(80), 5, 1)],
        [*bill, *CORRECTIONS, billed(at(80), 6)],
        **dict.fromkeys(optional),
    )
    nights.ungranted_log = project.attribute(at(96), "--warn-error").output
    nights.ungranted = project.mart("ledger")
    return nights


def during(ledger, hour, key=query_or_remainder, value="quantity"):
    return totals([row for row in ledger if row["usage_hour"] == hour], key, value)


OWNER = "node_id", "team", "owner_source", "project_name", "env", "feature", "region"


@pytest.mark.parametrize("text", ["", "_readable"])
def test_tags_alone_say_what_the_comment_says_and_the_profile_outranks_defaults(nights, text):
    names = "orders", "revenue", "signups", "funnel"
    assert [pick(nights.queries[name + text], *OWNER) for name in names] == [
        ("model.shop.orders", "platform", "run_tag", "shop", "production", None, "eu"),
        ("model.shop.revenue", TEAM, "node_tag", "shop", "production", "a:b", "eu"),
        ("model.shop.signups", LONG_TEAM, "node_tag", "shop", "production", None, "eu"),
        ("model.shop.funnel", "growth", "node_tag", "shop", "production", "x,y", "eu"),
    ]
    listing = pick(nights.queries["listing" + text], "category", "team", "env")
    assert listing == ("dbt_overhead", "platform", "production")


@pytest.mark.parametrize("query_id", ["orders", "orders_readable", "cut_short"])
def test_the_runs_facts_are_unpacked(built, nights, query_id):
    expected = {
        "node_id": "model.shop.orders",
        "invocation_id": built.invocation_id,
        "command": "build",
        "selector": "package:shop",
        "job": "Nightly, EU/a|b",
        "triggered_by": "schedule",
        "git_sha": "c" * 40,
        "run_url": "https://github.com/acme/shop/actions/runs/7",
        "pull_request": "12",
        "is_full_refresh": True,
        "materialization": "table",
        # The profile's `app` is archived under another key, since the payload has its own.
        "tags": {"pull_request": "12", "region": "eu", "tag_app": "orchestrator"},
    }
    row = nights.archive[query_id] | {"tags": json.loads(nights.archive[query_id]["tags"])}
    assert {column: row[column] for column in expected} == expected
    assert f'"code_hash": "{nights.archive[query_id]["code_hash"]}"' in "".join(
        statement["sql"] for statement in built.statements if node_name(statement) == "orders"
    )


def test_seeds_tests_and_sources_reach_their_owners(nights):
    names = "seed", "test", "unit_test", "freshness"
    assert [pick(nights.queries[name], "node_name", "team", "owner_source") for name in names] == [
        ("countries", "platform", "run_tag"),
        ("not_null_revenue_id", TEAM, "parent_node"),
        ("revenue_keeps_ids", TEAM, "parent_node"),
        ("raw_orders", "ingest", "node_tag"),
    ]


def test_history_from_before_tagging_is_attributed_and_a_shared_name_is_not_guessed(nights):
    expected = {
        "automatic": ("dbt_node", "model.shop.revenue", "revenue", TEAM),
        "automatic_early": ("dbt_node", "model.shop.revenue", "revenue", TEAM),
        "automatic_unknown": ("dbt_node", None, "gone", "legacy"),
        "automatic_shared": ("dbt_node", None, "signups", None),
        "other_project": ("dbt_node", "model.blog.signups", "signups", None),
        "meta_comment": ("dbt_node", "model.blog.posts", "posts", "content"),
        "repeated_key": ("dbt_overhead", None, None, None),
        "broken_comment": ("other_query", None, None, None),
        "dashboard": ("other_query", None, None, "bi"),
    }
    columns = "category", "node_id", "node_name", "team"
    assert {name: pick(nights.queries[name], *columns) for name in expected} == expected
    assert nights.queries["dashboard"]["tool"] == "powerbi"
    assert "notebook" not in nights.queries


def test_the_archive_keeps_an_errors_class_and_no_private_text(nights):
    names = "failed", "failed_plainly", "cancelled"
    assert [pick(nights.archive[name], "status", "error_code") for name in names] == [
        ("failed", "CAST_INVALID_INPUT"),
        ("failed", None),
        ("cancelled", None),
    ]
    assert not any(text in str(nights.archive) for text in ("example.com", "SECRET", "@@"))


def test_idle_comes_from_events_and_the_rest_is_shared_by_task_time(nights):
    assert during(nights.first, at(10)) == {"heavy": 1.5, "light": 0.5, "idle": 6}
    # It ran for 10 minutes twice, and waiting for compute is not work.
    assert during(nights.first, at(11)) == {"slow_start": 1, "idle": 3}
    assert pick(nights.queries["slow_start"], "queued_seconds", "execution_seconds") == (300, 300)
    assert during(nights.first, at(23)) == {"renamed": 1, "idle": 3}
    assert during(nights.first, at(24)) == {"idle": 4}
    assert during(nights.first, at(5)) == {"idle": 2}


def test_a_statement_with_no_task_time_pays_for_the_time_that_it_occupied(nights):
    shares = {name: round(share, 4) for name, share in during(nights.first, at(14)).items()}
    assert shares == {"waiting": 10, "brief": Decimal("0.0033"), "idle": Decimal("1.9967")}


def test_an_hour_from_before_query_history_is_not_called_idle(nights):
    assert during(nights.first, at(0)) == {"unattributed": 12}


def test_a_warehouse_of_another_region_is_unattributed_and_goes_by_its_id(nights):
    key = "category", "resource_name"
    assert during(nights.first, at(6), key) == {("unattributed", warehouse_id("FAR")): 9}


def test_usage_has_its_utc_day_and_the_name_that_the_warehouse_had_then(nights):
    key = "usage_date", "resource_name"
    assert during(nights.first, at(10), key) == {(DAY.date(), "ETL"): 8}
    assert during(nights.first, at(23), key) == {(DAY.date(), "NIGHTLY"): 4}
    names = [nights.queries[name]["resource_name"] for name in ("heavy", "renamed")]
    assert names == ["ETL", "NIGHTLY"]


def test_usage_at_a_price_change_is_priced_once(nights):
    assert during(nights.first, at(10), "price_source", "cost") == {"list": 4}
    assert during(nights.first, at(11), "price_source", "cost") == {"list": Decimal("2.8")}


def test_prices_are_overridden_by_sku_and_usage_with_no_price_keeps_its_dbus(nights):
    rows = index([row for row in nights.first if row["usage_hour"] == at(1)], "sku")
    assert [pick(rows[sku], "quantity", "cost", "price_source") for sku in SKUS] == [
        (1, Decimal("1.5"), "discount"),
        (1, Decimal("0.4"), "setting"),
        (1, None, "other_currency"),
        (1, None, "unknown"),
    ]


def test_cost_is_not_rounded_to_sparks_six_places(nights):
    assert during(nights.first, at(2), value="cost") == {
        "unattributed": Decimal("0.123456789123456789")
    }


def test_refreshes_reach_their_model_by_relation_name(nights):
    key = "service", "category", "node_id", "team"
    revenue = "pipeline", "dbt_node", "model.shop.revenue", TEAM
    assert during(nights.first, at(7), key) == {
        revenue: 1,
        ("pipeline", "unattributed", None, None): 4,
    }
    assert during(nights.first, at(8), key) == {revenue: 2}


def test_usage_that_no_query_explains_stays_in_the_ledger(nights):
    assert during(nights.first, at(3)) == {"unattributed": 300}


def test_corrections_net_out_however_late(nights):
    assert during(nights.first, LONG_AGO) == {"unattributed": 5}
    assert during(nights.corrected, LONG_AGO) == {"unattributed": 3}
    assert during(nights.corrected, at(10)) == {"heavy": 3, "light": 1, "idle": 12}
    assert during(nights.corrected, at(6)) == {}


def test_without_the_optional_tables_the_run_says_so_and_keeps_what_it_knew(nights):
    for table in ("billing.list_prices", "compute.warehouses", "compute.warehouse_events"):
        assert f"system.{table} cannot be read" in nights.ungranted_log
    key = "query_id", "includes_idle", "cost"
    assert during(nights.ungranted, at(80), key) == {("ungranted", True, None): 6}
    assert during(nights.ungranted, at(10), value="cost") == {"heavy": 1.5, "light": 0.5, "idle": 6}


def test_nodes_link_to_catalog_explorer(engine, built, nights):
    nodes = index(built.project.mart("nodes"), "node_name")
    page = f"explore/data/main/{built.project.schema}/revenue?o=1234"
    assert nodes["revenue"]["relation_url"] == f"https://127.0.0.1:{engine.server.port}/{page}"
    assert nodes["not_null_revenue_id"]["relation_url"] is None
    assert nodes["not_null_revenue_id"]["relation_url_problem"]


@pytest.mark.parametrize(("present", "missing"), [("java", "openssl"), ("openssl", "Java 17")])
def test_the_emulator_says_what_to_install(engine, present, missing, tmp_path, monkeypatch):
    (tmp_path / present).symlink_to(shutil.which(present) or present)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(RuntimeError, match=f"needs {missing}.* Install it"):
        Emulator("databricks", "servers", tmp_path)


def test_another_untagged_projects_node_of_the_same_name_is_not_ours(nights):
    assert nights.queries["wrote_ours"]["node_id"] == "model.shop.orders"
    for name in (
        "wrote_theirs",
        "wrote_neither",
        "their_model",
        "their_other_model",
        "after_tagging",
    ):
        assert pick(nights.queries[name], "node_id", "category") == (None, "dbt_node")
