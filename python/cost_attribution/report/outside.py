"""Outside dbt: the other queries, by tool, asset and pattern."""

from operator import itemgetter

from cost_attribution.report.links import ID_COLUMNS, Links
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Listing, Row, cut, grouped, largest_first, total, totals

SHOWN_ROWS = 50
SUMS = ("amount", "queries", "cost_change")


def outside(marts: Marts, links: Links) -> Row | None:
    if "patterns" not in marts.tables:
        return None
    rows = marts.tables["patterns"]
    return {
        **sums(rows),
        "named": total(in_period([row for row in rows if row["asset_id"] or row["pattern_id"]])),
        **{kind: listing(rows, kind, links) for kind in ("tool", "asset", "pattern")},
        # With these, each table adds up to the whole.
        "without": {
            kind: sums([row for row in rows if not row[ID_COLUMNS[kind]]])
            for kind in ("tool", "asset", "pattern")
        },
    }


def listing(rows: list[Row], kind: str, links: Links) -> Listing:
    return cut(ranking(rows, kind, links), SHOWN_ROWS, *SUMS)


def ranking(rows: list[Row], kind: str, links: Links) -> list[Row]:
    """Each tool, asset, pattern or resource among the rows, the most expensive first."""
    column = ID_COLUMNS[kind]
    groups = grouped((row for row in rows if row[column]), itemgetter(column))
    return largest_first(
        {
            "name": id,
            "link": links.page(kind, id),
            "tools": sorted({row["tool"] for row in own}),
            "assets": sorted({row["asset_id"] for row in own} - {None}),
            "teams": sorted({row["team"] for row in own}, key=lambda team: team or ""),
            **sums(own),
        }
        for id, own in groups.items()
    )


def sums(rows: list[Row]) -> Row:
    return totals(in_period(rows), "amount", "queries") | totals(rows, "cost_change")


def in_period(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["bar"] is not None]
