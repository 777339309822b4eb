"""Labels through the real adapter, and jobs on demand, in scripts and known only by their labels.

The statements and labels are those that dbt sent. Times, bytes and slots are simulated.
"""

import hashlib
import json
import re
import shutil
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from emulators.googlesql.check import InvalidStatementError
from harness import REPOSITORY
from harness.history import Query, default_comment, replay
from harness.partition_bounds import lower_bounds
from harness.rows import index, pick, totals

pytestmark = pytest.mark.engines("bigquery")
MARTS = ["reconciliation", "queries", "nodes"]

FRIDAY, MONDAY, TUESDAY = datetime(2026, 2, 13), datetime(2026, 3, 2), datetime(2026, 3, 3)
TIB, MINUTE_MS = 2**40, 60_000
PRICES = [
    {"unit": "tib", "price": 6},
    {"unit": "tib", "sku": "create_model", "price": 300},
    {"unit": "slot_hour", "price": 0.05},
]
LONG = "a_name_that_is_longer_than_any_label_can_be_and_differs_only_at_its_"
TEAMS = {
    f"{LONG}one": "財務",
    f"{LONG}two": "営業",
    "spaced": "Data Platform",
    "plain": "data_platform",
    "long_a": "t" * 63 + "a",
    "long_b": "t" * 63 + "b",
    "hostile": 'it\'s */ "done", "TEAM": "x--0123456789" \\ 100%',
}
AWKWARD_KEYS = ["1st", "_k", "", "a.b", "C D", "財務", "営業", "k" * 70, "dbt_invocation_id"]
MODELS = {name: {"meta": {"team": team}} for name, team in TEAMS.items()} | {
    "labelled": {"labels": {"team": "growth", "data-domain": "web"}},
    "featured": {"meta": {"cost_tag_feature": "Sign-up Funnel"}},
    "keys": {"meta": {f"cost_tag_{key}": f"v{n}" for n, key in enumerate(AWKWARD_KEYS)}},
    "crowded": {"meta": {f"cost_tag_k{n}": "Ü" for n in range(90)} | {"team": "Größe"}},
}
FILES = {f"models/{name}.sql": "select 1 as id" for name in MODELS} | {
    "models/properties.yml": {
        "models": [{"name": name, "config": config} for name, config in MODELS.items()],
        "seeds": [{"name": "countries", "config": {"meta": {"team": "reference"}}}],
        "sources": [{"name": "raw", "tables": [{"name": "events_*"}, {"name": "a&b é"}]}],
    },
    "seeds/countries.csv": "code\nde\n",
    "tests/plain_has_rows.sql": "select id from {{ ref('plain') }} where id is null",
}

PLAIN = default_comment("model.shop.plain")
# {job: its text and labels}, all of which name the model `plain`.
UNTAGGED = {
    "comment first": (f"{PLAIN.removeprefix('select 1')}\nselect '*' /* a note */", None),
    "pasted comment": (f"{default_comment('model.shop.spaced')}\n{PLAIN}\n/* end */", None),
    "broken comment": (
        'select 1 /* {"app": "dbt", "node_id": "model.shop.spaced" "} */',
        {"app": "dbt", "node_id": "model_shop_plain"},
    ),
}
# dbt-bigquery adds the time of day to the first, and a batch's date too.
TEMPORARY_SUFFIXES = ["__dbt_tmp101500123456", "__dbt_tmp_20260302101500123456", "__dbt_backup"]


def github_run(number):
    return {
        "GITHUB_RUN_ID": str(number),
        "GITHUB_REPOSITORY": "acme/shop",
        "GITHUB_WORKFLOW": "Nightly",
        "GITHUB_JOB": "dbt",
        "GITHUB_EVENT_NAME": ["schedule", "push"][number],
        "GITHUB_SHA": str(number) * 40,
    }


def short_hash(text):
    return hashlib.md5(text.encode()).hexdigest()[:10]


@pytest.fixture(scope="module")
def project(new_project):
    return new_project(
        FILES,
        prices=PRICES,
        tag_columns=["feature"],
        bigquery_projects=["emulator", "Acme-BI", "acme-bi"],
        bigquery_organization=True,
        bigquery_admin_projects=[],
    )


@pytest.fixture(scope="module")
def sent(engine, project):
    """{node name: its last statement}, and under None every statement."""
    statements = engine.record(
        project, "build", "-s", "package:shop", "--warn-error", env=github_run(0)
    )
    project.invocation_id = project.artifact("run_results.json")["metadata"]["invocation_id"]
    named = ((re.search(r'"node_id": "\w+\.shop\.(\w+)', s["sql"] or ""), s) for s in statements)
    return {match[1]: statement for match, statement in named if match} | {None: statements}


@pytest.mark.tagging
def test_every_query_has_labels_that_google_allows(sent):
    queries = [statement for statement in sent[None] if statement["sql"]]
    assert len(queries) > len(MODELS)
    for labels in (statement["tags"] for statement in queries):
        assert labels["app"] == "dbt"
        assert len(labels) <= 64
        for key, value in labels.items():
            assert re.fullmatch("[a-z][a-z0-9_-]{0,62}", key)
            assert re.fullmatch("[a-z0-9_-]{0,63}", value)


@pytest.mark.tagging
def test_different_nodes_teams_and_keys_have_different_labels(sent):
    assert len({sent[name]["tags"]["team"] for name in TEAMS}) == len(TEAMS)
    # A long id is cut as dbt alone cuts it, so its hash tells the nodes apart.
    assert {name: pick(sent[name]["tags"], "node_id", "node_hash") for name in TEAMS} == {
        name: (f"model_shop_{name}"[:63], short_hash(f"model.shop.{name}")) for name in TEAMS
    }
    assert sent["plain"]["tags"]["team"] == "data_platform"
    assert sent["spaced"]["tags"]["team"] == f"data_platform--{short_hash('Data Platform')}"
    assert {f"v{n}" for n in range(len(AWKWARD_KEYS))} <= set(sent["keys"]["tags"].values())


@pytest.mark.tagging
def test_identity_and_team_outlast_too_many_tags(sent):
    labels = sent["crowded"]["tags"]
    assert len(labels) == 64
    assert pick(labels, "node_id", "team") == (
        "model_shop_crowded",
        f"gr__e--{short_hash('Größe')}",
    )


@pytest.mark.tagging
def test_a_models_labels_reach_its_job(sent):
    assert pick(sent["labelled"]["tags"], "team", "data-domain") == ("growth", "web")


@pytest.mark.tagging
def test_the_package_predicts_the_labels_that_the_adapter_makes(project, sent):
    comment = json.loads(sent["hostile"]["sql"].partition("/*")[2].partition("*/")[0])
    limits = "cost_attribution.ca_bigquery_tagging().limits"
    predicted = ", ".join(
        f"cost_attribution.ca_label_text(fromjson(env_var('C'))[{number}], {limits})"
        for number in range(len(comment))
    )
    texts = project.render(f"[{predicted}]", env={"C": json.dumps(list(comment.values()))})
    labels = dict(zip(map(str.lower, comment), texts, strict=True))
    assert labels | {"dbt_invocation_id": project.invocation_id} == sent["hostile"]["tags"]


@pytest.mark.tagging
def test_a_test_sends_the_same_text_in_another_run(engine, project, sent):
    statements = engine.record(project, "test", "-s", "plain_has_rows", env=github_run(1))
    (again,) = (statement for statement in statements if "plain_has_rows" in statement["sql"])
    assert again["sql"] == sent["plain_has_rows"]["sql"]
    assert again["tags"]["dbt_invocation_id"] != project.invocation_id


def job(name, statement=None, tib=1, at=MONDAY + timedelta(hours=10), minutes=1, **columns):
    """On demand unless it names a reservation. None is a figure that is hidden."""
    columns["total_bytes_billed"] = None if tib is None else int(tib * TIB)
    given = {"query_id": name, "resource": None, "columns": columns}
    if statement:
        return replay(statement, at, minutes * MINUTE_MS, **given)
    return Query(started_at=at, execution_ms=minutes * MINUTE_MS, **given)


def writing(dataset, table):
    return {
        "destination_table": {"project_id": "emulator", "dataset_id": dataset, "table_id": table}
    }


def history(schema, sent):
    """The jobs that Monday night's run can see, and those that Tuesday night's can."""
    spaced, elsewhere = sent["spaced"], {"project_id": "acme-other"}
    script, failure = {"statement_type": "SCRIPT"}, {"error_result": {"reason": "invalidQuery"}}
    reserved = {"reservation_id": "acme-slots:US.etl", "edition": "STANDARD"}
    invocation = {"dbt_invocation_id": spaced["tags"]["dbt_invocation_id"]}
    overnight = job("overnight", spaced, 3, MONDAY + timedelta(hours=23), 90, **script)
    monday = [
        job("old", at=FRIDAY),
        *(job(f"text {name}", sent[name]) for name in TEAMS),
        *(job(f"labels {name}", sent[name], **elsewhere) for name in [*TEAMS, "featured"]),
        job("labels test", sent["plain_has_rows"], **elsewhere),
        *(
            replace(job(name, tib=0), text=text, tags=tags)
            for name, (text, tags) in UNTAGGED.items()
        ),
        job("same id", tib=1),
        job("same id", tib=2, project_id="acme-bi"),
        job("script", spaced, 3, **script),
        job("bare child", tib=1, parent_job_id="script"),
        replace(job("labelled child", spaced, 2, parent_job_id="script"), text="select 1"),
        job("far script", spaced, **script, **elsewhere),
        job("far child", parent_job_id="far script", **elsewhere),
        job("script that failed", spaced, **script, **failure),
        job("child before it", parent_job_id="script that failed"),
        job("script whose child failed", spaced, **script, **failure),
        job("failed child", parent_job_id="script whose child failed", **failure),
        job("early child", at=MONDAY + timedelta(hours=23), parent_job_id="overnight"),
        job("cached", cache_hit=True),
        job("failed", tib=None, **failure),
        job("cancelled", tib=0.5, error_result={"reason": "stopped"}),
        job("hidden", sent["labelled"], tib=None),
        job("drop", tib=None, statement_type="DROP_TABLE"),
        job("model", tib=0.125, statement_type="CREATE_MODEL"),
        job("running", state="RUNNING", end_time=None),
        job("reserved", total_slot_ms=7_200_000, **reserved),
        job("failed on slots", total_slot_ms=3_600_000, **reserved, **failure),
        job(
            "load",
            tib=None,
            job_type="LOAD",
            statement_type=None,
            reservation_id="default-pipeline",
            total_slot_ms=3_600_000,
            **writing(schema, "countries"),
        ),
        job("copy", job_type="COPY", statement_type=None, **writing(schema, "plain$20260302")),
        replace(job("no comment", **writing(schema, "plain__dbt_tmp")), tags=invocation),
        *(
            job(suffix, job_type="COPY", statement_type=None, **writing(schema, f"plain{suffix}"))
            for suffix in TEMPORARY_SUFFIXES
        ),
        replace(
            job("bigframes", tib=0, **writing(schema, "plain")),
            tags={"bigframes-dbt-api": "python-model-table"},
        ),
        job("by hand", **writing(schema, "plain")),
        job("result", **writing("_" + "0a" * 20, "anon1")),
        replace(job("airflow"), tags={"airflow-dag": "sync", "team": "ingest", "who": "private"}),
    ]
    running = replace(overnight, columns=script | {"state": "RUNNING", "end_time": None})
    late = job("late child", tib=2, at=TUESDAY + timedelta(minutes=20), parent_job_id="overnight")
    across = job("across midnight", at=TUESDAY - timedelta(minutes=5), minutes=10)
    return [*monday, running], [*monday, overnight, late, across]


@pytest.fixture(scope="module")
def nights(engine, project, sent):
    monday, tuesday = history(project.schema, sent)
    engine.load(monday, [])
    project.attribute(MONDAY + timedelta(hours=23, minutes=30), "--warn-error")
    first = project.mart("queries")

    engine.load(tuesday, [])
    clock = TUESDAY + timedelta(hours=23)
    statements = engine.record(
        project,
        "run",
        "-s",
        *(f"+cost_attribution__{name}" for name in MARTS),
        "--warn-error",
        clock=clock,
    )
    return {"first": first, "second": project.mart("queries"), "statements": statements}


@pytest.fixture(scope="module")
def queries(nights):
    return index([row for row in nights["second"] if row["query_id"] != "same id"], "query_id")


@pytest.fixture(scope="module")
def archived(project, nights):
    return {row["query_id"]: row for row in project.table("cost_attribution__archive_queries")}


@pytest.mark.parametrize("channel", ["text", "labels"])
def test_marts_show_the_original_spelling(queries, project, channel):
    columns = "node_id", "team", "owner_source", "invocation_id"
    assert {name: pick(queries[f"{channel} {name}"], *columns) for name in TEAMS} == {
        name: (f"model.shop.{name}", team, "node_tag", project.invocation_id)
        for name, team in TEAMS.items()
    }


@pytest.mark.parametrize("name", UNTAGGED)
def test_dbts_own_comment_or_labels_find_the_node(queries, name):
    assert pick(queries[name], "node_id", "owner_source") == ("model.shop.plain", "current_node")


def test_labels_alone_give_a_tag_column_and_a_tests_owner(queries):
    assert queries["labels featured"]["feature"] == "Sign-up Funnel"
    assert pick(queries["labels test"], "node_id", "team", "owner_source") == (
        "test.shop.plain_has_rows",
        "data_platform",
        "parent_node",
    )


def test_labels_alone_give_no_mangled_fact_about_the_run(archived):
    columns = "selector", "run_url", "job", "triggered_by", "git_sha", "tags"
    assert pick(archived["text spaced"], *columns) == (
        *("package:shop", "https://github.com/acme/shop/actions/runs/0"),
        *("Nightly/dbt", "schedule", "0" * 40, None),
    )
    assert pick(archived["labels spaced"], *columns) == (
        *(None, None),
        *(f"nightly_dbt--{short_hash('Nightly/dbt')}", "schedule", "0" * 40, None),
    )


def test_a_script_is_counted_once_through_its_children(queries, archived):
    children = {"bare child": 6, "labelled child": 12, "far child": 6, "late child": 12}
    assert {name: pick(queries[name], "node_id", "team", "cost") for name in children} == {
        name: ("model.shop.spaced", "Data Platform", cost) for name, cost in children.items()
    }
    assert archived["labelled child"]["selector"] == "package:shop"
    assert not {"script", "far script", "overnight", "script whose child failed"} & set(queries)


def test_a_script_that_is_still_running_names_its_children(nights):
    first = {row["query_id"]: row for row in nights["first"]}
    assert first["early child"]["node_id"] == "model.shop.spaced"
    assert not {"overnight", "running"} & set(first)


def test_a_failure_between_a_scripts_statements_is_kept_at_no_cost(queries):
    assert pick(queries["script that failed"], "status", "cost") == ("failed", 0)
    assert pick(queries["child before it"], "status", "cost") == ("success", 6)


def test_what_is_free_and_what_is_not(queries):
    expected = {
        "cached": ("success", 0),
        "failed": ("failed", 0),
        "failed child": ("failed", 0),
        "drop": ("success", 0),
        "load": ("success", 0),
        "copy": ("success", 0),
        "cancelled": ("cancelled", 3),
        "model": ("success", Decimal("37.5")),
    }
    assert {name: pick(queries[name], "status", "cost") for name in expected} == expected


def test_hidden_bytes_are_unknown_in_every_mart(project, queries):
    columns = "quantity", "cost", "has_unpriced_usage"
    assert pick(queries["hidden"], *columns) == (None, None, True)
    (daily,) = (row for row in project.mart("daily_costs") if row["has_unpriced_usage"])
    assert pick(daily, "team", *columns) == ("growth", None, None, True)
    coverage = project.mart("coverage")
    assert [row["usage_date"] for row in coverage if row["has_unpriced_usage"]] == [MONDAY.date()]
    months = {pick(row, "usage_month", "has_unpriced_usage") for row in project.mart("chargeback")}
    assert months == {(date(2026, 2, 1), False), (date(2026, 3, 1), True)}


def test_jobs_with_no_tags_reach_their_node_by_destination(queries, archived, project):
    assert {
        name: pick(queries[name], "node_id", "team")
        for name in ("load", "copy", "no comment", "by hand")
    } == {
        "load": ("seed.shop.countries", "reference"),
        "copy": ("model.shop.plain", "data_platform"),
        "no comment": ("model.shop.plain", "data_platform"),
        "by hand": (None, None),
    }
    written_for = {queries[name]["node_id"] for name in [*TEMPORARY_SUFFIXES, "bigframes"]}
    assert written_for == {"model.shop.plain"}
    assert archived["by hand"]["target_relation"] == f"emulator.{project.schema}.plain"
    assert archived["result"]["target_relation"] is None


def test_another_tools_labels_give_an_owner_and_only_listed_keys_are_kept(queries, archived):
    assert pick(queries["airflow"], "tool", "team") == ("airflow", "ingest")
    assert json.loads(archived["airflow"]["tags"]) == {"airflow-dag": "sync"}


def test_a_job_id_is_unique_only_in_its_project(nights):
    same = [row for row in nights["second"] if row["query_id"] == "same id"]
    assert totals(same, "resource_name") == {"emulator/on_demand": 6, "acme-bi/on_demand": 12}


def test_the_ledger_mixes_bytes_with_estimated_slot_time(project, nights):
    ledger = project.mart("ledger")
    assert totals(ledger, ("allocated_by", "unit", "sku"), "quantity") == {
        # One old job, 7 with text, 9 with labels, 3 for the same id, 8 in children, half for the
        # cancelled job, and 5 others.
        ("per_query", "tib", "ON_DEMAND"): Decimal("33.5"),
        ("per_query", "tib", "CREATE_MODEL"): Decimal("0.125"),
        ("estimate", "slot_hour", "STANDARD"): 3,
    }
    assert [row["usage_hour"] for row in ledger if row["query_id"] == "across midnight"] == [
        TUESDAY
    ]
    billed_by = {pick(row, "unit", "billed_by") for row in project.mart("reconciliation")}
    assert billed_by == {("tib", "per_query"), ("slot_hour", "estimate")}


def test_nodes_link_to_the_console(project, nights):
    nodes = index(project.mart("nodes"), "node_id")
    console = "https://console.cloud.google.com/bigquery?p=emulator"
    assert (
        nodes["model.shop.plain"]["relation_url"]
        == f"{console}&d={project.schema}&t=plain&page=table"
    )
    assert (
        nodes["source.shop.raw.a&b é"]["relation_url"]
        == f"{console}&d=raw&t=a%26b%20%C3%A9&page=table"
    )
    assert pick(nodes["source.shop.raw.events_*"], "relation_url", "relation_url_problem") == (
        None,
        "A wildcard names many tables.",
    )


def test_a_nightly_run_reads_only_recent_partitions(nights):
    """Counts reach back over the days that have no job yet. Text and our own tables do not."""
    counts, reads = set(), {}
    for statement in nights["statements"]:
        is_count = statement["tags"].get("node_id", "").endswith("archive_days")
        for table, bound in lower_bounds(statement["sql"]):
            assert bound, f"{statement['tags'].get('node_id')} reads all of {table}"
            if is_count:
                counts.add((table, bound))
            else:
                reads[table] = min(bound, reads.get(table, bound))
    assert counts == {(view, date(2025, 8, 30)) for view in ("JOBS", "JOBS_BY_ORGANIZATION")}
    assert reads == {
        "JOBS": MONDAY.date(),
        "JOBS_BY_ORGANIZATION": MONDAY.date(),
        "cost_attribution__archive_queries": MONDAY.date(),
        "int_cost_attribution__allocations": MONDAY.date(),
        "int_cost_attribution__shared_allocations": MONDAY.date(),
    }


@pytest.mark.parametrize(
    "sql",
    [
        "select 1 from d.cost_attribution__archive_queries",
        "select 1 from d.cost_attribution__archive_queries where usage_date >= current_date()",
        "select 1 from d.cost_attribution__archive_queries where usage_date >= '2026-01-01' or x",
        "merge d.cost_attribution__archive_queries t using s on t.a = s.a when matched then delete",
        "merge d.cost_attribution__archive_queries t using s on t.usage_date = s.usage_date "
        "when matched then delete",
    ],
)
def test_a_missing_bound_is_noticed(sql):
    assert list(lower_bounds(sql)) == [("cost_attribution__archive_queries", None)]


def test_the_large_tables_are_partitioned_and_clustered(engine, project, nights):
    for name, cluster in [
        ("cost_attribution__archive_queries", "resource_id"),
        ("int_cost_attribution__shared_allocations", "query_date"),
    ]:
        table = engine.client.get_table(project.relation(name).replace("`", ""))
        assert table.time_partitioning.field == "usage_date"
        assert table.clustering_fields == [cluster]


def test_the_type_check_fails_on_an_error_that_the_emulator_runs(project, nights, tmp_path):
    for folder in ("macros", "models"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copy(REPOSITORY / "dbt_project.yml", tmp_path)
    model = next(tmp_path.rglob("stg_cost_attribution__bigquery_day_counts.sql"))
    model.write_text(
        model.read_text().replace(
            "{{ ca_near_days", "creation_time >= date '2026-01-01' and {{ ca_near_days"
        )
    )

    project.package = tmp_path
    try:
        with pytest.raises(InvalidStatementError, match=r"operator >= .* TIMESTAMP, DATE"):
            project.dbt("run", "-s", "cost_attribution__archive_days", clock=TUESDAY)
    finally:
        project.package = REPOSITORY
