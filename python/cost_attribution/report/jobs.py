"""Jobs: a card for each job, and the details of the runs in its strip."""

from operator import itemgetter

from cost_attribution.report.formats import NOTHING, Measure, duration, https_only, label, moment
from cost_attribution.report.links import Link, Links
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, cut, grouped, remainder

SHOWN_JOBS = 48
JOB_KEY = itemgetter("job", "env")
RUN_AMOUNTS = ("queued_seconds", "execution_seconds", "amount")
NO_RUNS = {"runs": 0, "failures": 0, "amount": 0}


def jobs(marts: Marts, links: Links) -> Row | None:
    if "jobs" not in marts.tables:
        return None
    states = {JOB_KEY(row): row for row in marts.tables["jobs"]}
    sums = {JOB_KEY(row): row for row in marts.tables["job_totals"]}
    runs = grouped(marts.tables["runs"], JOB_KEY)
    keys = sums.keys() | states.keys()
    cards = [card(key, states.get(key), sums.get(key, NO_RUNS), runs.get(key, [])) for key in keys]
    cards.sort(key=urgency)
    # No job with a failed run is cut.
    last_failed = max((n for n, each in enumerate(cards, 1) if each["failures"]), default=0)
    listing = cut(cards, max(SHOWN_JOBS, last_failed), *NO_RUNS)
    shown_runs = [run for shown in listing.shown for run in shown["strip"]]
    links.jobs = {shown["job"] for shown in listing.shown}
    links.runs = {run["invocation_id"] for run in shown_runs}
    return {
        "cards": listing,
        "checked_ms": next((state["checked_ms"] for state in states.values()), None),
        "details": run_details(shown_runs, marts.tables["node_runs"], marts.measure, links),
    }


def card(key: tuple[str | None, str | None], state: Row | None, sums: Row, runs: list[Row]) -> Row:
    whole = {"count": sums["runs"], "amount": sums["amount"]}
    return {
        **sums,
        "job": key[0],
        "env": key[1],
        "state": state,
        "status": state and ("overdue" if state["is_overdue"] else state["last_status"]),
        "strip": strip(runs, sums["runs"]),
        "largest": max((run["amount"] or 0 for run in runs), default=0),
        "not_drawn": {"count": whole["count"] - len(runs), **remainder(whole, runs, "amount")},
    }


def strip(runs: list[Row], count: int) -> list[Row]:
    """From the oldest, each with the number of runs before it that are not drawn."""
    runs = sorted(runs, key=itemgetter("place"), reverse=True)
    places = [count + 1, *(run["place"] for run in runs)]
    return [run | {"gap": places[n] - run["place"] - 1} for n, run in enumerate(runs)]


def urgency(card: Row) -> tuple[object, ...]:
    is_well = card["status"] in ("success", None)
    return (
        is_well,
        not card["failures"],
        not card["job"],
        -(card["amount"] or 0),
        card["job"] or "",
        card["env"] or "",
    )


def run_details(runs: list[Row], node_runs: list[Row], measure: Measure, links: Links) -> Row:
    """Text for the script to put in the dialog."""
    by_run = grouped(node_runs, itemgetter("invocation_id"))

    def figures(row: Row) -> list[str]:
        times = duration(row["queued_seconds"]), duration(row["execution_seconds"])
        return [*times, measure.cost(row["amount"])]

    def node_line(row: Row) -> list[str | Link]:
        node = links.node(row["node_id"], row["node_name"])
        failure = "" if row["status"] == "success" else outcome(row)
        if not row["is_own"]:
            return [node, failure, "Another team’s node", "", "", ""]
        return [node, failure, label(row["build_reason"]), *figures(row)]

    details = {}
    for run in runs:
        nodes = by_run.get(run["invocation_id"], [])
        rest = remainder(run, nodes, *RUN_AMOUNTS)
        has_rest = any(round(value or 0, 6) for value in rest.values())
        # In the order of the dialog's fields.
        facts = [
            run["job"] or "A run outside any job",
            outcome(run),
            moment(run["started_ms"]),
            duration((run["ended_ms"] - run["started_ms"]) / 1000),
            measure.cost(run["amount"]) + ", provisional" * run["is_provisional"],
            run["env"] or NOTHING,
            f"dbt {run['command']}" if run["command"] else NOTHING,
            run["selector"] or NOTHING,
            links.page("commit", run["git_sha"], run["git_sha"]),
            run["pull_request"] or NOTHING,
        ]
        details[run["invocation_id"]] = [
            https_only(run["run_url"]),
            facts,
            [node_line(row) for row in nodes],
            figures(rest) if has_rest else None,
            figures(run),
        ]
    return details


def outcome(row: Row) -> str:
    return label(row["status"]) + (f", error {row['error_code']}" if row["error_code"] else "")
