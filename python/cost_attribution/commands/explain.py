import argparse
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from cost_attribution import known_names, staleness
from cost_attribution.commands.savings import saving_lines
from cost_attribution.dbt import Dbt, add_dbt_options
from cost_attribution.errors import EXIT_OK, UserError
from cost_attribution.queries import Answer, Row, ask
from cost_attribution.tables import amount, moment, money, text_table
from cost_attribution.wording import printable

OWNER_SOURCES = {
    "node_tag": "the node's own tags",
    "current_node": "the project as it is now",
    "parent_node": "the node that it tests",
    "run_tag": "the run's tags",
    "query_tag": "the query's tags",
    "default_team": "the default team",
    "unowned": "nothing gives it a team",
}
COMMIT_LENGTH = 12
QUERIES = (
    *("explain/matches", "explain/candidates", "explain/environments"),
    *("shared/last_builds", "explain/ids", "explain/definitions", "explain/owners"),
    *("explain/builds", "explain/changes", "explain/costs", "explain/readers", "explain/savings"),
    *("explain/exposure", "explain/upstream"),
    *staleness.QUERIES,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("node", metavar="NODE", help="the name or id of a node or an exposure")
    parser.add_argument("--env", help="show only this environment")
    parser.add_argument(
        "--limit", type=int, default=10, help="the most builds, and changes, to show (default: 10)"
    )
    add_dbt_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.limit < 1:
        raise UserError("--limit must be at least 1.")
    name = arguments.node.strip()
    given = {"name": name, "env": arguments.env, "limit": arguments.limit}
    answer = ask(Dbt.from_arguments(arguments), QUERIES, given)
    staleness.warn_if_stale(answer)
    node_id = only_match(name, answer)
    if node_id.startswith("exposure."):
        sections = [exposure(node_id, answer)]
    else:
        known_names.require_environment(arguments.env, answer["environments"], "build")
        parts = owners, costs, builds, changes
        sections = [heading(node_id, answer), *(part(answer) for part in parts)]
    if savings := answer.tables.get("savings"):
        sections.append(["Savings", *saving_lines(savings, answer.currency)])
    print("\n\n".join("\n".join(lines) for lines in sections))
    return EXIT_OK


def only_match(name: str, answer: Answer) -> str:
    matches = answer["matches"]
    if not matches:
        raise UserError(unknown_node(name, answer["candidates"]))
    preferred = min(row["preference"] for row in matches)
    best: list[str] = [row["node_id"] for row in matches if row["preference"] == preferred]
    if len(best) > 1:
        raise UserError(f"Several nodes have that name. Give one of these ids: {', '.join(best)}.")
    return best[0]


def unknown_node(name: str, known: list[Row]) -> str:
    names = {text.lower(): text for node in known for text in (node["node_name"], node["node_id"])}
    # A path to the node's file is as good a clue as its name.
    clue = name.lower().rpartition("/")[2].removesuffix(".sql")
    close = [names[match] for match in get_close_matches(clue, names)]
    advice = "A new node is known once the cost models have run."
    return printable(
        f"No node is named {name!r}. "
        + (f"Did you mean {' or '.join(close)}?" if close else advice)
    )


def heading(node_id: str, answer: Answer) -> list[str]:
    facts = []
    for node in answer["definitions"]:
        removed = "" if node["is_current"] else ", since removed"
        facts.append(["Defined in", f"{node['path']} ({node['materialization']}{removed})"])
        if node["relation_name"]:
            facts.append(["Relation", node["relation_name"]])
            facts.append(["Catalog", node["relation_url"] or node["relation_url_problem"]])
        facts += readers(node, answer["readers"])
    facts += [["Renamed from", i["built_as"]] for i in answer["ids"] if i["built_as"] != node_id]
    facts = facts or [["Defined in", "another project, or before the cost models first ran"]]
    return [printable(node_id), *text_table(facts)]


def readers(node: Row, tools: list[Row]) -> list[list[str]]:
    facts = [["Exposures", node["exposures"].replace(",", ", ")]] if node["exposures"] else []
    if node["reads_last_30_days"] is not None:
        by = f", by {', '.join(row['tool'] for row in tools)}" if tools else ""
        facts.append(["Reads", f"{node['reads_last_30_days']:,.0f} in 30 days{by}"])
    if node["last_read_ms"]:
        facts.append(["Last read", f"{moment(node['last_read_ms'])} UTC"])
    return facts


def exposure(node_id: str, answer: Answer) -> list[str]:
    facts = [
        [name, f"{amount(row[column])} {answer.currency}"]
        for row in answer["exposure"]
        for name, column in [
            ("A month of all that is upstream", "monthly_cost"),
            ("Of which serves nothing else", "exclusive_monthly_cost"),
            *[("A month of its own queries", "monthly_query_cost")] * bool(row["asset_id"]),
        ]
    ]
    rows = [[row["node_id"], amount(row["cost"])] for row in answer["upstream"]]
    upstream = section(
        "Most expensive upstream nodes, last 30 days", ["node", answer.currency], rows, (1,)
    )
    return [printable(node_id), *text_table(facts, (1,)), "", *upstream]


def costs(answer: Answer) -> list[str]:
    rows = [[row["cost_type"], amount(row["cost"])] for row in answer["costs"]]
    return section("Cost in the last 30 days", ["for", answer.currency], rows, (1,))


def owners(answer: Answer) -> list[str]:
    # A node that has never run has only what the project says of it.
    found = answer["owners"] or [
        node | {"env": "any", "owner_source": "current_node" if node["team"] else "unowned"}
        for node in answer["definitions"]
    ]
    rows = [[o["env"], o["team"], o["cost_center"], owner_source(o["owner_source"])] for o in found]
    return section("Owner at its last build", ["env", "team", "cost center", "from"], rows)


def owner_source(code: str) -> str:
    return OWNER_SOURCES.get(code) or f"the rule {code.removeprefix('rule:')!r}"


def builds(answer: Answer) -> list[str]:
    rows = [
        [
            moment(build["started_ms"]),
            build["env"],
            build["job"],
            with_detail(build["status"], build["error_code"]),
            with_detail(build["build_reason"], build["rebuilt_parent_id"]),
            (build["git_sha"] or "")[:COMMIT_LENGTH],
            amount(build["cost"]) + " so far" * build["is_provisional"],
        ]
        for build in answer["builds"]
    ]
    head = ["started, UTC", "env", "job", "status", "reason", "commit", answer.currency]
    return section("Recent builds", head, rows, figures=(6,))


def changes(answer: Answer) -> list[str]:
    rows = [
        [
            moment(c["changed_ms"]),
            c["env"],
            (c["git_sha"] or "")[:COMMIT_LENGTH],
            c["verdict"],
            figure(c["cost_per_run_before"]),
            figure(c["cost_per_run_after"]),
            span(c["change_low"], c["change_high"]),
            figure(c["monthly_effect"], "+"),
        ]
        for c in answer["changes"]
    ]
    head = ["built, UTC", "env", "commit", "verdict", "before", "after", "change", "a month"]
    title = f"Recent changes of code, in attributed {answer.currency} a run"
    return section(title, head, rows, figures=(4, 5, 6, 7))


def figure(value: Decimal | None, sign: str = "-") -> str:
    return "" if value is None else money(value, sign)


def span(low: Decimal | None, high: Decimal | None) -> str:
    return "" if low is None else f"{figure(low, '+')} to {figure(high, '+')}"


def section(
    title: str, head: list[str], rows: list[list[Any]], figures: tuple[int, ...] = ()
) -> list[str]:
    cells = [[cell or "-" for cell in row] for row in rows]
    return [title, *(text_table([head, *cells], figures) if rows else ["  None in history."])]


def with_detail(text: str, detail: str | None) -> str:
    return f"{text} ({detail})" if detail else text
