"""A page for each unusual day: its cause, what moved outside dbt, and its queries."""

from collections.abc import Iterator, Sequence

from cost_attribution.report.details import Cell, Details
from cost_attribution.report.formats import duration, label, moment, number
from cost_attribution.report.links import Link, Links, day_id, queries_link, team_link
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, grouped


def day_pages(marts: Marts, links: Links) -> Iterator[object]:
    details, cost = Details(marts, links, "day"), marts.measure.cost
    patterns, queries = (
        grouped(marts.tables.get(name, []), day_id)
        for name in ("unusual_patterns", "unusual_queries")
    )
    for row in marts.tables.get("anomalies", []):
        id, resource = day_id(row), row["resource_name"]
        facts: dict[str, Sequence[Cell]] = {
            "Warehouse": [links.page("resource", resource)],
            "Cost": [cost(row["cost"])] if "cost" in row else [],
            "Usual": [cost(row["expected_cost"])] if "cost" in row else [],
            "Cause": [links.subject(row), cost(row["cause_change"], signed=True)],
            "Team": [team_link(row["team"])] if row["team"] else [],
            "Queries": [
                queries_link("That day’s queries", day=row["usage_date"], resource=resource)
            ],
        }
        moved = [pattern_line(each, details) for each in patterns.get(id, [])]
        expensive = [query_line(each, details) for each in queries.get(id, [])]
        note = "Those that moved most. Usual is the mean day of the four weeks before."
        yield details.page(id, None, facts, [("moved", moved, note), ("queries", expensive, "")])


def pattern_line(row: Row, details: Details) -> list[Cell]:
    links, cost = details.links, details.measure.cost
    kind = "asset" if row["asset_id"] else "pattern"
    id = row["asset_id"] or row["pattern_id"]
    return [
        links.page(kind, id) if id else Link("Small patterns"),
        links.page("tool", row["tool"], label(row["tool"])),
        number(row["queries"]),
        cost(row["amount"]),
        cost(row["usual_amount"]),
        cost(row["amount"] - row["usual_amount"], signed=True),
    ]


def query_line(row: Row, details: Details) -> list[Cell]:
    return [
        details.links.subject(row),
        details.links.query(row["query_id"]),
        moment(row["started_ms"]),
        duration(row["execution_seconds"]),
        details.measure.amount(row["amount"]),
    ]
