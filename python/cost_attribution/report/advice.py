"""What to look at next: the anomalies and the savings."""

from cost_attribution.commands.savings import SHOWN_SAVINGS
from cost_attribution.report.formats import CENT, Measure
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, cut, total

SHOWN_ANOMALIES = 100


def advice(marts: Marts) -> Row | None:
    if "savings" not in marts.tables:
        return None
    savings = marts.tables["savings"]
    return {
        "anomalies": cut(marts.tables["anomalies"], SHOWN_ANOMALIES),
        "realized": marts.tables["realized_savings"],
        "realized_total": total(marts.tables["realized_savings"], "realized_saving"),
        "savings": savings[:SHOWN_SAVINGS],
        "other_savings": len(savings[SHOWN_SAVINGS:]),
    }


def saving_size(saving: Row, measure: Measure) -> str:
    return f"{'up to ' * saving['is_upper_bound']}{measure.cost(saving['monthly_saving'])}"


def saving_reason(saving: Row) -> str:
    amount, attributed = saving["monthly_saving"], saving["monthly_attributed_cost"]
    if amount is None or attributed is None or amount <= attributed + CENT:
        return str(saving["evidence"])
    return (
        f"{saving['evidence']} The saving is more than the attributed cost, because the idle time "
        "that is billed around these queries would go too."
    )


def advice_pieces(saving: Row) -> list[str]:
    """Words and code in turn. A `drop` keeps its backticks, which quote its names."""
    text: str = saving["advice"]
    return [text] if saving["kind"] in ("unread", "abandoned_storage") else text.split("`")
