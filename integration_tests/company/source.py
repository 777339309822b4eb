"""A history as the warehouse would record it, and its load into DuckDB's source tables."""

import json
from functools import cache
from importlib.metadata import version

from company.account import PROJECT
from company.comments import as_sent
from company.draws import digest, new_uuid
from company.project import owner, raw_code
from company.statement import Run
from harness.engines.duckdb import charge_row, insert, query_row, service_row
from harness.history import Query
from simulator.metering import nine_places, to_micros

ROLES = {"loader": "LOADER", "analyst": "ANALYST", "monitor": "MONITOR"}
BYTES_A_SECOND = 200_000_000


def node_id(node):
    if node.kind != "test":
        return f"{'snapshot' if node.kind == 'snapshot' else 'model'}.{PROJECT}.{node.name}"
    # dbt ends a generic test's id with a hash of its name and arguments.
    model = f"{{{{ get_where_subquery(ref('{node.parents[0]}')) }}}}"
    test = {"kwargs": {"column_name": "id", "model": model}, "name": node.test, "namespace": "None"}
    return f"test.{PROJECT}.{node.name}.{digest(node.name + repr(test))[-10:]}"


def node_payload(company, node, revision):
    """The part of the package's payload that is about the node. docs/tags.md describes it."""
    payload = {"node_id": node_id(node), "node_hash": digest(node_id(node), 10)}
    if node.kind == "test":
        parent = node_id(company.nodes[node.parents[0]])
        payload |= {"parent_id": parent, "parent_hash": digest(parent, 10)}
    payload |= {"code_hash": digest(raw_code(company, node, revision), 8)}
    tags = owner(node.team)
    return payload | {"materialized": node.kind, "node_keys": "-".join(tags)} | tags


def git_sha(commit, env):
    sha = digest(f"commit {commit} {env}")
    return sha + digest(sha, 8)


def run_payload(run, dbt_version):
    job = run.job
    facts = {
        "invocation_id": new_uuid(run.key),
        "command": job.command,
        "full_refresh": job.full_refresh and "true",
        "selector": run.selector,
    }
    if run.trigger:
        facts |= {"job": job.name, "trigger": run.trigger, "git_sha": git_sha(run.commit, job.env)}
    if run.pull_request:
        number = int(digest(run.key, 8), 16)
        facts["run_url"] = f"https://github.example.com/data/dbt/actions/runs/{number}"
        facts["pull_request"] = str(run.pull_request.number)
    return {
        "app": "dbt",
        "dbt_version": dbt_version,
        "profile_name": PROJECT,
        "target_name": job.env,
        "cost_tags_version": "1",
        **{key: value for key, value in facts.items() if value},
        "default_keys": "project_name-env",
        "project_name": PROJECT,
        "env": job.env,
    }


def sql_of(statement):
    select = f"select * from {' natural join '.join(statement.reads) or 'staged_rows'}"
    if statement.pattern:
        select += f" where day >= '{statement.started_at:%F}'"
    return {
        "SHOW": "show objects",
        "SELECT": select,
        "CREATE_VIEW": f"create or replace view {statement.writes} as ({select})",
        "CREATE_TABLE_AS_SELECT": f"create or replace table {statement.writes} as ({select})",
        "MERGE": f"merge into {statement.writes} using ({select})",
    }[statement.statement_type]


def query_id(statement):
    return new_uuid(statement.key)


def queries(history):
    """The finished statements as `Query`."""
    dbt_version, now = version("dbt-core"), to_micros(history.companies[-1].now)

    @cache
    def run_part(run):
        return json.dumps(run_payload(run, dbt_version))[:-1]

    @cache
    def node_part(name, revision):
        home = name and history.company_with(name)
        payload = node_payload(home, home.nodes[name], revision) if name else {"node_keys": ""}
        return json.dumps(payload)[1:]

    for statement in history.statements:
        if statement.ended >= now:
            continue
        sender, sql = statement.sender, sql_of(statement)
        if isinstance(sender, Run):
            comment = f"{run_part(sender)}, {node_part(statement.node, statement.revision)}"
            text, tags, user, role = f"{sql}\n/* {comment} */", None, sender.job.user, "TRANSFORMER"
            shape = f"{sql}{statement.node}{statement.revision}"
        else:
            text, tags = as_sent(statement, sql)
            user, role, shape = sender.user, ROLES.get(sender.kind, "REPORTER"), statement.pattern
        scanned = BYTES_A_SECOND * statement.length // 10**6 if statement.reads else 0
        yield Query(
            query_id(statement),
            statement.started_at,
            statement.length // 1000,
            nine_places(statement.credits),
            statement.queued // 1000,
            resource=statement.warehouse,
            text=text,
            tags=tags,
            user=user,
            role=role,
            status="success" if statement.succeeded else "failed",
            statement_type=statement.statement_type,
            rows_written=statement.rows_written,
            target_relation=statement.writes,
            reads=statement.reads,
            shape=digest(shape),
            columns={"bytes_scanned": scanned},
        )


def load(engine, history):
    """Replaces DuckDB's source tables."""
    engine.load([], [])
    append(engine, history)


def append(engine, history):
    """Queries are streamed, since there are many."""
    charges = [*map(charge_row, history.hours), *map(service_row, history.storage)]
    reads = []

    def rows():
        for query in queries(history):
            reads.extend((query.query_id, relation) for relation in query.reads)
            yield query_row(query)

    table = "cost_attribution_source.queries"
    with engine.connect() as connection:
        insert(connection, "cost_attribution_source.charges", charges)
        insert(connection, table, rows())
        read_rows = ({"query_id": query, "relation_name": name} for query, name in reads)
        insert(connection, "cost_attribution_source.reads", read_rows)


def create_raw_tables(engine, company):
    """Empty tables for the project's sources, so that its own models can be built too."""
    with engine.connect() as connection:
        for node in company.nodes.values():
            if node.kind == "source":
                connection.execute(f"create schema if not exists {node.folder}")
                connection.execute(f"create table if not exists {node.relation()} (id bigint)")
