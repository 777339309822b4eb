"""What to look at next: this month's forecast, the anomalies and the savings."""

from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, total, totals

SHOWN_SAVINGS = 200


def advice(marts: Marts) -> Row | None:
    if "savings" not in marts.tables:
        return None
    rows, forecast = marts.tables["forecast"], None
    if rows and rows[0]["usage_month"] <= marts.period.last:
        # A line with no forecast, such as an invoice entry, stays as it is.
        ends = [{"amount": row["forecast_cost"] or row["cost_to_date"]} for row in rows]
        forecast = {
            "month": rows[0]["usage_month"],
            **totals(rows, "cost_to_date"),
            "amount": total(ends) if total(rows, "forecast_cost") is not None else None,
            "only": rows[0] if len(rows) == 1 else None,
            "over_budget": sorted(row["team"] for row in rows if row["is_over_budget"]),
        }
    savings = marts.tables["savings"]
    return {
        "forecast": forecast,
        "anomalies": marts.tables["anomalies"],
        "savings": savings[:SHOWN_SAVINGS],
        "other_savings": len(savings[SHOWN_SAVINGS:]),
    }
