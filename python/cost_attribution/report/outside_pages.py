"""A page for each tool, asset and pattern, and for each warehouse."""

from collections.abc import Iterator, Sequence

from cost_attribution.report.details import Cell, Details, Table, largest
from cost_attribution.report.formats import days, number
from cost_attribution.report.links import Links, queries_link, team_link
from cost_attribution.report.marts import Marts
from cost_attribution.report.node_pages import listed, node_list
from cost_attribution.report.outside import in_period, ranking, sums
from cost_attribution.report.rows import Row, largest_first

# What the page of each kind is broken down by.
PARTS = {
    "tool": ("asset", "pattern", "resource"),
    "asset": ("pattern", "resource"),
    "pattern": ("asset", "resource"),
}


def outside_pages(marts: Marts, links: Links) -> Iterator[object]:
    feeds = {row["exposure_id"]: row for row in marts.tables.get("exposure_costs", [])}
    for kind, parts in PARTS.items():
        details = Details(marts, links, kind)
        for id, rows in details.by_id("patterns").items():
            if id in details.names:
                facts = facts_of(id, rows, details)
                tables = [part_table(rows, part, details) for part in parts]
                exposure = max(row["exposure_id"] or "" for row in rows) if kind == "asset" else ""
                if exposure in feeds and feeds[exposure]["monthly_cost"] is not None:
                    cost = marts.measure.cost(feeds[exposure]["monthly_cost"])
                    facts["Its upstream nodes cost"] = [f"{cost} a month"]
                parents = listed(links.nodes.get(exposure, {}).get("parents"))
                tables.append(node_list("parents", parents, links))
                yield details.page(id, in_period(rows), facts, tables)


def resource_pages(marts: Marts, links: Links) -> Iterator[object]:
    details = Details(marts, links, "resource")
    costs, patterns = details.by_id("resource_costs"), details.by_id("patterns")
    for name in sorted(details.names):
        own = costs.get(name, [])
        facts: dict[str, Sequence[Cell]] = {
            "What it went on": details.split(own, "category", is_code=True),
            "Queries": listed_queries(name, details),
        }
        tables = [part_table(patterns.get(name, []), part, details) for part in ("tool", "asset")]
        yield details.page(name, own, facts, tables)


def facts_of(id: str, rows: list[Row], details: Details) -> dict[str, Sequence[Cell]]:
    [own] = ranking(rows, details.kind, details.links)
    comparison, is_tool = details.marts.comparison, details.kind == "tool"
    examples = [row for row in in_period(rows) or rows if row["example_query_id"]]
    facts: dict[str, Sequence[Cell]] = {
        "Id": [] if is_tool else [id],
        "Tool": [] if is_tool else [details.links.page("tool", tool) for tool in own["tools"]],
        "Team": [team_link(team) for team in own["teams"]],
        "Queries": [number(own["queries"]), *listed_queries(id, details)],
        "A query to look up": [
            details.links.query(row["example_query_id"])
            for row in largest_first(examples, name="example_query_id")[:1]
        ],
    }
    if comparison:
        change = details.measure.cost(sums(rows)["cost_change"], signed=True)
        facts[f"Against {days(comparison.before.first, comparison.before.last)}"] = [change]
    return facts


def listed_queries(id: str, details: Details) -> list[Cell]:
    is_listed = any(row["query_id"] in details.links.queries for row in details.queries.get(id, []))
    return [queries_link("The most expensive", **{details.kind: id})] if is_listed else []


def part_table(rows: list[Row], kind: str, details: Details) -> Table:
    lines: list[list[Cell]] = [
        [part["link"], number(part["queries"]), details.measure.cost(part["amount"])]
        for part in ranking(in_period(rows), kind, details.links)
    ]
    return largest(kind, lines)
