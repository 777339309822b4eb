"""Teams: each month's statement with its CSV files, and the period's direct cost."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import itemgetter

from cost_attribution.report.formats import CENT
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, cut, grouped, largest_first, total
from cost_attribution.statement_files import file_stem, lines_sheet, owed_sheet
from cost_attribution.statements import (
    OWED_COSTS,
    Statement,
    billed,
    is_adjustment,
    name_key,
    owed_costs,
    own_lines,
    payers,
    statements,
)

SHOWN_PAYERS, SHOWN_TEAMS = 200, 20
# Cost with no team has the name that it has on a statement.
UNOWNED_NAMES = {"idle": "(idle)", "unattributed": "(unattributed)"}


def teams(marts: Marts) -> Row:
    by_month, period = statements(marts.tables), marts.period
    shown = {month for month in by_month if period.first.replace(day=1) <= month <= period.last}
    shown |= {marts.chosen_month} if marts.chosen_month else set()
    # The last closed month is the one that finance bills from.
    closed = [month for month, own in by_month.items() if own.facts["status"] == "closed"]
    shown |= {max(closed)} if closed and marts.is_current and not marts.is_for_team else set()
    # A month that corrects one of these, or that one of these corrects, is a link away.
    shown |= {
        line[end]
        for month in shown
        for line in by_month[month].lines + by_month[month].corrections
        for end in ("statement_month", "usage_month")
    }
    views = {
        month: statement_view(by_month[month], marts)
        for month in sorted(shown.intersection(by_month), reverse=True)
    }
    is_one_month = period.first == period.last.replace(day=1) and period.first in by_month
    direct = direct_costs(marts, by_month[period.first].lines if is_one_month else [])
    return {
        "statements": views,
        "chosen": views[marts.chosen_month] if marts.chosen_month else None,
        "direct": cut(direct, SHOWN_TEAMS, "amount"),
    }


def statement_view(statement: Statement, marts: Marts) -> Row:
    chosen_teams, style = marts.request.filters.get("team", []), marts.request.csv_style
    invoice = None if marts.is_for_team else statement.facts["invoice_amount"]
    return {
        **statement.facts,
        "month": statement.month,
        "budgets": budgets(statement.month, marts),
        "is_partial": statement.is_partial,
        "has_unpriced_usage": statement.has_unpriced_usage,
        "later_statements": statement.later_statements,
        "reopenings": statement.reopenings,
        "parts": [
            part(currency, lines, invoice if currency == statement.facts["currency"] else None)
            for currency, lines in statement.by_currency.items()
        ],
        "files": {
            what: {
                "name": f"{file_stem(what, statement.month, chosen_teams)}.csv",
                "content": sheet(statement).as_csv(style),
            }
            for what, sheet in (("owed", owed_sheet), ("statement", lines_sheet))
        },
    }


def budgets(month: date, marts: Marts) -> list[Row]:
    """Those of a month that has ended. The present one has a forecast beside its budgets."""
    months_to_come = {row["usage_month"] for row in marts.tables.get("forecast", [])}
    rows = marts.tables["budgets"] if month not in months_to_come else []
    return [row for row in rows if row["usage_month"] == month and row["amount"] is not None]


def part(currency: str, lines: list[Row], invoice: Decimal | None) -> Row:
    """All that a statement has in one currency."""
    rows = payers(lines)
    usage, rest = (billed(own_lines(lines, kind)) for kind in ("usage", "invoice_rest"))
    entries = grouped(own_lines(lines, "invoice_entry"), itemgetter("entry_name"))
    adjustments = grouped(
        filter(is_adjustment, lines),
        lambda line: (line["usage_month"], line["reason"], line["entry_name"]),
    )
    return {
        "currency": currency,
        **owed_costs(lines),
        "teams": cut([r for r in rows if r["line_type"] == "team"], SHOWN_PAYERS, *OWED_COSTS),
        "others": [row for row in rows if row["line_type"] != "team"],
        "not_billed": owed_costs([line for line in lines if line["line_type"] != "team"]),
        "usage": usage,
        "rest": rest,
        "invoice": invoice,
        "difference": None if invoice is None else (usage or 0) + (rest or 0) - invoice,
        "additions": [
            alike[0] | {"total_cost": billed(alike)}
            for alike in (*entries.values(), *adjustments.values())
        ],
    }


def direct_costs(marts: Marts, lines: list[Row]) -> list[Row]:
    """`lines` are those of the statement for the same days, if there is one.

    A statement moves a line by up to a cent, so that its cents add up. Where that is all the
    difference, `billed` is the statement's figure, and the page shows that one.
    """
    billed_lines = grouped(own_lines(lines, "usage"), lambda line: name_key(line["team"]))
    owners = grouped(
        marts.tables["breakdown"],
        lambda row: row["team"] or UNOWNED_NAMES.get(row["category"], "(unowned)"),
    )
    costs = []
    for name, rows in owners.items():
        exact, own = total(rows), billed_lines.get(name_key(name), [])
        cents = total(own, "direct_cost")
        is_same = exact is not None and cents is not None and abs(exact - cents) < CENT * len(own)
        costs.append(
            {
                "name": name,
                "team": rows[0]["team"],
                "amount": exact,
                "billed": cents if is_same else exact,
            }
        )
    return largest_first(costs)


def with_billed_cents(marts: Marts, direct: Sequence[Row]) -> Marts:
    """A team's page has its direct cost in many totals, which must all read as on its statement."""
    if not marts.is_for_team or total(direct) is None:
        return marts
    measure = replace(marts.measure, exact=total(direct), billed=total(direct, "billed"))
    return replace(marts, measure=measure)
