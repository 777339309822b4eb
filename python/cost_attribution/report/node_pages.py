"""A page for each model, snapshot and seed, and for each commit that changed one."""

from collections.abc import Iterator, Sequence

from cost_attribution.dates import from_epoch_ms
from cost_attribution.report.details import SHOWN_ROWS, Cell, Details, Table, bar_of, largest
from cost_attribution.report.formats import NOTHING, day, https_only, label, moment, number
from cost_attribution.report.links import UNKNOWN_TOOL, Links, pull_request_link, team_link
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, largest_first


def node_pages(marts: Marts, links: Links) -> Iterator[object]:
    details = Details(marts, links, "model")
    names = "breakdown", "node_costs", "kept_node_runs", "code_changes", "readers"
    tables = {name: details.by_id(name) for name in names}
    children: dict[str, list[str]] = {}
    for node_id, node in links.nodes.items():
        if node["resource_type"] not in ("test", "unit_test", "exposure"):
            for parent in listed(node["parents"]):
                children.setdefault(parent, []).append(node_id)

    for node_id in sorted(details.names):
        node = links.nodes.get(node_id, {})
        usage, costs, runs, changes, readers = (tables[name].get(node_id, []) for name in names)
        teams = {row["team"] for row in usage} - {None}
        yield details.page(
            node_id,
            costs,
            {
                "Team": [team_link(team) for team in sorted(teams) or [None]] if usage else [],
                "Cost center": [node["cost_center"]] if node.get("cost_center") else [],
                "Defined in": [node.get("path") or "Another project"],
                "By service": details.split(usage, "service", is_code=True),
                "By environment": details.split(usage, "env"),
                "Reads in 30 days": reads(node, readers, links),
            },
            [
                ("changes", [change_line(row, details) for row in changes], ""),
                run_table(runs, details),
                node_list("parents", listed(node.get("parents")), links),
                node_list("children", sorted(children.get(node_id, [])), links),
                node_list("exposures", listed(node.get("exposures")), links),
            ],
            https_only(node.get("relation_url")),
            [
                (bar_of(marts, from_epoch_ms(row["changed_ms"]).date()), commit_name(row))
                for row in changes
            ],
        )


def commit_pages(marts: Marts, links: Links) -> Iterator[object]:
    details = Details(marts, links, "commit")
    for sha, rows in details.by_id("code_changes").items():
        if sha:
            lines: list[list[Cell]] = [
                [links.subject(row), row["env"] or NOTHING, *verdict(row, details)]
                for row in largest_first(rows, "monthly_effect", "node_id")
            ]
            pull_requests = dict.fromkeys(filter(None, map(pull_request_link, rows)))
            facts: dict[str, Sequence[Cell]] = {
                "Commit": [sha],
                "First built": [moment(min(row["changed_ms"] for row in rows))],
                "Pull request": list(pull_requests),
            }
            yield details.page(sha, None, facts, [largest("changed", lines)])


def reads(node: Row, readers: list[Row], links: Links) -> list[Cell]:
    if node.get("reads_last_30_days") is None:
        return ["Cannot be seen"]
    tools = [UNKNOWN_TOOL if row["tool"] == "other" else row["tool"] for row in readers]
    return [number(node["reads_last_30_days"]), *(links.page("tool", t, label(t)) for t in tools)]


def commit_name(row: Row) -> str:
    return (row["git_sha"] or "")[:7] or "Code changed"


def change_line(row: Row, details: Details) -> list[Cell]:
    return [
        details.links.page("commit", row["git_sha"], commit_name(row)),
        day(from_epoch_ms(row["changed_ms"])),
        pull_request_link(row) or "",
        row["env"] or NOTHING,
        *verdict(row, details),
    ]


def verdict(row: Row, details: Details) -> list[str]:
    effect = row["monthly_effect"]
    amount = NOTHING if effect is None else details.measure.cost(effect, signed=True)
    return [label(row["verdict"]), amount]


def run_table(runs: list[Row], details: Details) -> Table:
    links = details.links
    lines: list[list[Cell]] = [
        [
            links.run(row["invocation_id"], moment(row["started_ms"])),
            links.job(row["job"]),
            row["env"] or NOTHING,
            "✕ " * (row["status"] == "failed") + label(row["status"]),
            details.measure.cost(row["amount"]),
        ]
        for row in runs
    ]
    count = runs[0]["run_count"] if runs else 0
    note = f"{len(runs):,} of {count:,} runs: the latest, the most expensive, and all that failed."
    return "runs", lines, note if count > len(runs) else ""


def node_list(name: str, node_ids: list[str], links: Links) -> Table:
    """A model near the sources can be upstream of every dashboard. Those with a page come first."""
    nodes = sorted(map(links.node, node_ids), key=lambda link: not link.address)
    others = len(nodes) - SHOWN_ROWS
    note = f"And {others:,} more, which are in the mart of nodes." if others > 0 else ""
    return name, [[link] for link in nodes[:SHOWN_ROWS]], note


def listed(ids: str | None) -> list[str]:
    return ids.split(",") if ids else []
