"""An archive that the first release wrote opens whole, after the source has expired most of it."""

import json
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from harness import REPOSITORY
from harness.history import Hour, Query, commented
from harness.release import SECOND_RELEASE, released_package
from harness.rows import query_or_remainder, totals

pytestmark = pytest.mark.slow
MARTS = ["ledger", "daily_costs", "archive_reads"]

OLD, KEPT, NEW = (datetime(2026, 3, day, 10) for day in (2, 16, 20))
FIRST_NIGHT, SECOND_NIGHT = datetime(2026, 3, 18, 2), datetime(2026, 3, 22, 2)
HALF_HOUR_MS = 1_800_000
ORPHANS = ["node_costs", "seen_workloads", "team_costs"]
LINK = "https://airflow.example.com/dags/shop/grid?dag_run_id=a%3A1"
LOGIN = LINK.replace("//", "//admin:hunter2@")
# {a tag: (what was sent, what the archive keeps)}
SECRETS = {
    "board": (
        'see "https://bi.example.com/é?code=hunter2" now',
        'see "https://bi.example.com/é" now',
    ),
    "api_key": ("hunter2hunter2", "(hidden)"),
    "note": ('{"Password": "hunter2"}', "(hidden)"),
    "by": ("ghp_hunter2" + "x" * 20, "(hidden)"),
    "pull_request": ("12", "12"),
    "area": ("tokens; R&D?", "tokens; R&D?"),
}


def tagged(name, start, **tags):
    payload = {"app": "dbt", "cost_tags_version": "1", "node_id": "model.shop.orders"}
    text = commented(payload | {"team": "sales", "node_keys": "team", "run_id": name} | tags)
    return Query(name, start, HALF_HOUR_MS, Decimal(3), text=text)


def load(engine, *starts):
    sent = {key: text for key, (text, _) in SECRETS.items()} | {"run_url": LOGIN + "&key=hunter2"}
    queries = [tagged(f"run_{at.day}", at, invocation_id=str(at), **sent) for at in starts]
    later = timedelta(milliseconds=HALF_HOUR_MS)
    queries += [Query(f"other_{at.day}", at + later, HALF_HOUR_MS, Decimal(3)) for at in starts]
    hours = [Hour(at, Decimal(6), Decimal(6)) for at in starts]
    # The source later restates this hour. Its old row then gets a longer key than format 1 had.
    hours.append(Hour(KEPT, Decimal(2 if NEW in starts else 1), Decimal(0), "REPORTING"))
    readable = {"redacted": False} if engine.name == "databricks" else {}
    engine.load(queries, hours, **readable)


@pytest.fixture(scope="module")
def project(engine, new_project, tmp_path_factory):
    project = new_project(start_date=date(2026, 3, 1), prices=[{"unit": engine.unit, "price": 2}])
    project.package = released_package(tmp_path_factory.mktemp("release"))
    load(engine, OLD, KEPT)
    # All that holds state: the archive, and the tables that the upgrade has to drop.
    project.dbt("run", "-s", "+int_cost_attribution__node_costs", clock=FIRST_NIGHT)

    project.package = REPOSITORY
    project.set(tag_columns=["run_id", "pull_request"])
    load(engine, KEPT, NEW)
    # The first try dies after the migration, before the new format is recorded.
    project.configure({"models": {"+pre-hook": "select * from no_such_table"}})
    project.dbt("run", "-s", "cost_attribution__archive_days", clock=SECOND_NIGHT, succeeds=False)
    del project.config["models"]["+pre-hook"]
    project.configure({})
    project.output = project.attribute(SECOND_NIGHT).output
    return project


def test_the_ledger_has_the_old_rows_and_the_new(project):
    assert "upgrading the archive from format 1" in project.output
    assert totals(project.mart("ledger"), query_or_remainder) == {
        f"{name}_{at.day}": 6 for name in ("run", "other") for at in (OLD, KEPT, NEW)
    } | {"idle": 4}


def test_a_tag_that_is_listed_only_now_reaches_expired_history(project):
    assert totals(project.mart("daily_costs"), ("team", "run_id")) == {
        ("sales", "run_2"): 6,
        ("sales", "run_16"): 6,
        ("sales", "run_20"): 6,
        (None, None): 22,
    }


def test_a_custom_tag_named_pull_request_keeps_its_column_and_is_the_fact(project):
    assert totals(project.mart("daily_costs"), "pull_request") == {"12": 18, None: 22}
    archived = {row["query_id"]: row["pull_request"] for row in project.mart("archive_queries")}
    assert [archived[name] for name in ("run_2", "run_20", "other_2")] == ["12", "12", None]


def test_no_password_stays_in_the_archive(project):
    """The first query has expired, so only the migration reaches it. The last is read anew."""
    rows = [row for row in project.mart("archive_queries") if row["tags"]]
    kept = {key: text for key, (_, text) in SECRETS.items()}
    assert {row["query_id"]: (row["run_url"], json.loads(row["tags"])) for row in rows} == {
        name: (LINK, kept | {"run_id": name}) for name in ("run_2", "run_16", "run_20")
    }


def test_the_archive_has_the_documented_columns_and_the_orphans_are_gone(project):
    nodes = project.artifact("manifest.json")["nodes"]
    for table in "days", "queries", "charges", "items", "nodes", "reads":
        name = f"cost_attribution__archive_{table}"
        stored = project.engine.fetch(f"select * from {project.relation(name)} limit 0")[0]
        assert set(map(str.lower, stored)) == set(
            nodes[f"model.cost_attribution.{name}"]["columns"]
        )
    for name in ORPHANS:
        with pytest.raises(Exception, match=r"(?i)not exist|not found|cannot be found"):
            project.table(f"int_cost_attribution__{name}")


@pytest.mark.engines("duckdb")
def test_a_later_format_is_refused(engine, project):
    days = project.relation("cost_attribution__archive_days")
    engine.fetch(f"update {days} set archive_format = 4")
    output = project.dbt("run", "-s", "cost_attribution__archive_days", succeeds=False).output
    assert "is in archive format 4, which a later release" in output


@pytest.fixture
def unusual_account(engine):
    engine.fetch("alter account set default_ddl_collation = 'en-ci'")
    engine.fetch("alter account set autocommit = false")
    yield
    engine.fetch("alter account set default_ddl_collation = ''")
    engine.fetch("alter account set autocommit = true")


@pytest.mark.engines("snowflake")
@pytest.mark.usefixtures("unusual_account")
def test_an_accounts_default_collation_reaches_no_table(engine, new_project, tmp_path):
    project = new_project(start_date=date(2026, 3, 1))
    project.package = released_package(tmp_path, SECOND_RELEASE)
    load(engine, OLD)
    project.dbt("run", "-s", "+cost_attribution__archive_queries", clock=FIRST_NIGHT)
    archive = project.relation("cost_attribution__archive_queries")
    with pytest.raises(Exception, match="does not support collation"):
        engine.fetch(f"update {archive} set tags = regexp_replace(tags, 'a', 'a')")

    project.package = REPOSITORY
    load(engine, NEW)
    engine.fetch(f"alter table {archive} modify column user_name set masking policy hide")
    output = project.dbt("run", "-s", "cost_attribution__archive_days", succeeds=False).output
    assert 'a copy would store the masked values of "USER_NAME"' in output
    assert "COLLATE" in str(engine.rows(f"describe table {archive}"))
    engine.fetch(f"alter table {archive} modify column user_name unset masking policy")

    # The user's copy of a view takes the collation too. The emulator keeps it for such a name.
    copy = project.relation("cost_attribution__copy_of_history")
    engine.fetch(f"create table {copy} as select * from snowflake.account_usage.query_history")
    assert "COLLATE" in str(engine.rows(f"describe table {copy}"))
    project.set(sources={"query_history": copy})
    sent = engine.record(project, "run", "-s", "+int_cost_attribution__owners", clock=SECOND_NIGHT)
    assert len(project.mart("archive_queries")) == 4
    for name in "cost_attribution__archive_queries", "int_cost_attribution__owners":
        assert "COLLATE" not in str(engine.rows(f"describe table {project.relation(name)}"))
    assert any(statement["sql"].startswith("commit") for statement in sent)
