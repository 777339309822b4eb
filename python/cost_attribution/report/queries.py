"""Queries: the most expensive, and the sum of all the others."""

from cost_attribution.report.marts import LIMITS, Marts
from cost_attribution.report.rows import Listing, remainder


def queries(marts: Marts) -> Listing:
    # Beyond the most expensive, each model has one, and the largest models' come first.
    shown, [sums] = marts.tables["queries"][: 2 * LIMITS["queries"]], marts.tables["query_totals"]
    whole = {
        "count": sums["queries"],
        "execution_seconds": sums["seconds_executing"],
        "amount": sums["amount"] if shown else 0,
    }
    others = whole["count"] - len(shown)
    rest = {"count": others, **remainder(whole, shown, "execution_seconds", "amount")}
    return Listing(shown, rest if others else None, whole)
