"""Changes: why cost moved between the compared days, and what each change of code did."""

from datetime import timedelta
from decimal import Decimal
from operator import itemgetter

from cost_attribution.report.formats import label
from cost_attribution.report.links import Link, Links
from cost_attribution.report.marts import Marts, Period
from cost_attribution.report.outside import ranking
from cost_attribution.report.rows import Row, cut, grouped, largest_first, total, totals

SHOWN_MOVERS, SHOWN_PARTS, SHOWN_CODE_CHANGES = 10, 3, 50
CLEAR_VERDICTS = ("more_expensive", "cheaper")
BUILD_DRIVERS = ("usage_per_run", "full_refreshes", "failed_runs", "price")


def changes(marts: Marts, links: Links) -> Row | None:
    if "code_changes" not in marts.tables:
        return None
    whole = marts.tables["drivers"]
    rows = [part for row in whole for part in by_driver(row)]
    movers = largest_first(
        {
            "name": link.text,
            "link": link,
            "team": parts[0]["team"],
            "parts": cut(parts_of(parts, marts, links), SHOWN_PARTS),
            "amount": total(parts),
        }
        for link, parts in grouped(rows, lambda row: links.subject(row | {"job": None})).items()
    )
    code_changes = sorted(
        largest_first(marts.tables["code_changes"], "monthly_effect", "node_id"),
        key=lambda row: row["verdict"] not in CLEAR_VERDICTS,
    )
    first = marts.comparison.before.first if marts.comparison else marts.period.first
    known_from = marts.history and marts.history.last - timedelta(days=marts.recent_days)
    return {
        "amount": total(whole),
        "has_unpriced_usage": any(row["sole_driver"] == "unpriced" for row in whole),
        "drivers": sorted(drivers(rows), key=itemgetter("amount"), reverse=True),
        "jobs": cut(jobs_that_moved(rows, links), SHOWN_PARTS, "amount"),
        "movers": cut([mover for mover in movers if is_seen(mover)], SHOWN_MOVERS, "amount"),
        "code": cut(code_changes, SHOWN_CODE_CHANGES, "monthly_effect"),
        "code_period": Period(first, marts.period.last),
        "code_known_from": known_from if known_from and known_from > first else None,
    }


def by_driver(row: Row) -> list[Row]:
    if row["sole_driver"]:
        amounts = {row["sole_driver"]: row["amount"]}
    else:
        amounts = {driver: row[driver] for driver in BUILD_DRIVERS}
        amounts["run_count"] = row["amount"] - sum(amounts.values(), Decimal(0))
    return [row | {"driver": driver, "amount": amount} for driver, amount in amounts.items()]


def is_seen(row: Row) -> bool:
    """Whether an amount is more than what rounding leaves."""
    return bool(round(row["amount"], 3))


def drivers(rows: list[Row]) -> list[Row]:
    groups = grouped(rows, itemgetter("driver"))
    sums = ({"driver": d, "name": label(d), "amount": total(parts)} for d, parts in groups.items())
    return largest_first(filter(is_seen, sums))


def parts_of(rows: list[Row], marts: Marts, links: Links) -> list[Row]:
    """A node's drivers, or the assets of a tool that moved most, or else its patterns."""
    if rows[0]["node_id"]:
        return [driver | {"link": Link(driver["name"])} for driver in drivers(rows)]
    if rows[0]["category"] != "other_query" or set(marts.request.filters) - {"team"}:
        return []
    own = [row for row in marts.tables.get("patterns", []) if row["tool"] == rows[0]["tool"]]
    without_asset = [row for row in own if not row["asset_id"]]
    named = ranking(own, "asset", links) + ranking(without_asset, "pattern", links)
    return largest_first(filter(is_seen, (row | {"amount": row["cost_change"]} for row in named)))


def jobs_that_moved(rows: list[Row], links: Links) -> list[Row]:
    """The change in the number of runs, by job, with the counts of its node that moved most."""
    counted = [row for row in rows if row["driver"] == "run_count" and row["has_runs"]]
    groups = grouped(largest_first(counted, name="node_id"), itemgetter("job", "env"))
    jobs = (
        parts[0] | {"link": links.job(job), "name": job, **totals(parts, "amount")}
        for (job, _), parts in groups.items()
    )
    return largest_first(filter(is_seen, jobs))
