"""Queries: the most expensive, the sum of all the others, and what they can be filtered by."""

from cost_attribution.report.formats import day, label
from cost_attribution.report.links import Links
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Listing, Row, remainder

SHOWN_QUERIES = 1000
# Each filter's name in the address, and its column.
FILTERS = {
    "day": "usage_date",
    "env": "env",
    "team": "team",
    "model": "node_id",
    "tool": "tool",
    "resource": "resource_name",
    "asset": "asset_id",
    "pattern": "pattern_id",
}


def queries(marts: Marts, links: Links) -> Row:
    kept = marts.tables.get("unusual_queries", []) + marts.tables["queries"]
    shown = list({row["query_id"]: row for row in kept}.values())[:SHOWN_QUERIES]
    shown.sort(key=lambda row: (-(row["amount"] or 0), -(row["execution_seconds"] or 0)))
    links.queries = {row["query_id"] for row in shown}

    [sums] = marts.tables["query_totals"]
    whole = {
        "count": sums["queries"],
        "execution_seconds": sums["seconds_executing"],
        "amount": sums["amount"] if shown else 0,
    }
    others = whole["count"] - len(shown)
    rest = {"count": others, **remainder(whole, shown, "execution_seconds", "amount")}
    choices = {name: choices_of(name, shown, links) for name in FILTERS}
    places = {name: {value: n for n, value in enumerate(own, 1)} for name, own in choices.items()}
    # Each row names its option of every filter by number, which takes far less room.
    rows = [
        row | {"options": [places[name].get(row[column], 0) for name, column in FILTERS.items()]}
        for row in shown
    ]
    return {"list": Listing(rows, rest if others else None, whole), "filters": choices}


def choices_of(name: str, rows: list[Row], links: Links) -> dict[object, str]:
    """{value: text}, in the order in which they are offered."""
    column = FILTERS[name]

    def text(row: Row) -> str:
        value = row[column]
        if name == "model":
            return links.node(value, row["node_name"]).text
        if name in ("asset", "pattern"):
            return links.page(name, value).text
        return day(value) if name == "day" else label(value) if name == "tool" else str(value)

    choices = {row[column]: text(row) for row in rows if row[column]}
    if name == "day":
        return dict(sorted(choices.items(), reverse=True))
    return dict(sorted(choices.items(), key=lambda choice: choice[1].lower()))
