"""Follows a row of `savings` as a user would: by what its action says, and by nothing else."""

import re
from dataclasses import replace
from datetime import timedelta

from company.account import PullRequest
from company.draws import digest
from company.source import git_sha

# An incremental build, or a test of new rows only, is taken to do this share of the work.
NEW_ROWS_SHARE = 0.2


def set_auto_suspend(company, row, name, seconds):
    return company.with_warehouse(name, auto_suspend=timedelta(seconds=int(seconds)))


def disable(company, row, names):
    return company.without(*(name for name in names.split(", ") if name in company.nodes))


def drop_tables(company, row):
    names = re.findall(r"drop table (\S+);", row["action"].replace('"', ""))
    return replace(company, dropped_tables=company.dropped_tables.union(names))


def reschedule(company, row, job, line):
    return company.with_job(job, schedule=line)


def exclude(company, row, name, job):
    return company.with_job(job, exclude=(*company.jobs[job].exclude, name))


def keep_builds(company, row, name, job, hours, weekdays):
    rule = name, f"0 {hours} * * {weekdays or '*'}"
    return company.with_job(job, only_at=(*company.jobs[job].only_at, rule))


def undo_change(company, row):
    name, sha = row["node_name"], re.search(r"commit (\w+)", row["evidence"])[1]
    commit = next(m for m in company.merges if git_sha(m.number, "prod").startswith(sha))
    edit = company.edits_at(name, commit.merged_at)[-1]
    number = 1 + len(company.pull_requests)
    return company.with_pull_request(PullRequest(number, (name,), (), company.now, 1 / edit.factor))


def fix_failure(company, row):
    return company.with_node(row["node_name"], failure_rate=0)


def stop_full_refreshes(company, row):
    return company.with_node(row["node_name"], ignores_full_refresh=True)


def make_incremental(company, row):
    node = company.nodes[row["node_name"]]
    return company.with_node(
        node.name,
        kind="incremental",
        seconds=node.seconds * NEW_ROWS_SHARE,
        full_refresh_factor=1 / NEW_ROWS_SHARE,
    )


def test_new_rows(company, row, names):
    for name in names.split():
        company = company.with_node(name, seconds=company.nodes[name].seconds * NEW_ROWS_SHARE)
    return company


def named_clients(company, names):
    """Those whose asset an action names, or one of whose patterns."""
    words = set(re.findall(r"[\w:-]+", names))
    assets = {(word.partition(":")[0], word.rpartition(":")[2]) for word in words}
    return [
        client
        for client in company.clients.values()
        if (client.tool, client.asset_id) in assets
        or words & {digest(f"{client.name}/{n}") for n in range(len(client.patterns))}
    ]


def pause_timers(company, row, names, hours):
    for client in named_clients(company, names):
        minutes, _, *days = client.schedule.split()
        company = company.with_client(client.name, schedule=" ".join([minutes, hours, *days]))
    return company


def slow_timers(company, row, names, hours):
    for client in named_clients(company, names):
        company = company.with_client(client.name, schedule=f"0 */{hours} * * *")
    return company


ACTIONS = {
    r'alter warehouse "(\w+)" set auto_suspend = (\d+);': set_auto_suspend,
    r"Set config: {enabled: false} in the YAML of (.+?)\. Then": disable,
    r"drop table": drop_tables,
    r"Run the job (\S+) .*`(.+)`": reschedule,
    r"Pass `--exclude (\w+)` to the job (\S+)\.": exclude,
    r"Keep .*? (\w+) in the job (\S+) .* hours (\S+) UTC(?: on the weekdays (\S+))?": keep_builds,
    r"Undo or tune": undo_change,
    r"Fix the failure": fix_failure,
    r".*`full_refresh=false`": stop_full_refreshes,
    r"Set `materialized='incremental'`": make_incremental,
    r"Test only the new rows, .* YAML of (.+)\.": test_new_rows,
    r".* pause the refresh of (.+) from .*`(.+)`": pause_timers,
    r".* fresher, refresh (.+) only once every (\d+) hours": slow_timers,
}


def follow(company, *rows):
    """The company once it has taken these actions, at its `now`."""
    for row in rows:
        matches = ((re.match(words, row["action"]), action) for words, action in ACTIONS.items())
        found, action = next((pair for pair in matches if pair[0]), (None, None))
        if not found:
            raise ValueError(f"The simulator cannot follow this: {row['action']}")
        company = action(company, row, *found.groups())
    return company
