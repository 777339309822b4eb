"""Changes: why cost moved between two periods, and what each change of code did."""

from operator import itemgetter

from cost_attribution.report.formats import label
from cost_attribution.report.marts import Marts, Period
from cost_attribution.report.rows import Row, cut, grouped, largest_first, total

SHOWN_MOVERS, SHOWN_CODE_CHANGES = 6, 50
CLEAR_VERDICTS = ("more_expensive", "cheaper")


def changes(marts: Marts) -> Row | None:
    if "cost_changes" not in marts.tables:
        return None
    rows = marts.tables["cost_changes"]
    movers = largest_first(
        {
            "name": parts[0]["node_name"] or node_id or label(driver),
            "team": parts[0]["team"],
            "drivers": drivers(parts) if node_id else [],
            "amount": total(parts),
        }
        for (node_id, driver), parts in grouped(rows, mover).items()
    )
    code_changes = sorted(
        largest_first(marts.tables["code_changes"], "monthly_effect", "node_id"),
        key=lambda row: row["verdict"] not in CLEAR_VERDICTS,
    )
    return {
        "periods": [
            Period(row[f"{side}_first_date"], row[f"{side}_last_date"])
            for row in rows[:1]
            for side in ("before", "after")
        ],
        "amount": total(rows),
        "drivers": sorted(drivers(rows), key=itemgetter("amount"), reverse=True),
        "movers": cut(movers, SHOWN_MOVERS, "amount"),
        "code": cut(code_changes, SHOWN_CODE_CHANGES, "monthly_effect"),
    }


def mover(row: Row) -> tuple[str | None, str | None]:
    return row["node_id"], None if row["node_id"] else row["driver"]


def drivers(rows: list[Row]) -> list[Row]:
    groups = grouped(rows, itemgetter("driver"))
    return largest_first({"name": label(d), "amount": total(parts)} for d, parts in groups.items())
