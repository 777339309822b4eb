"""How figures, times and the marts' codes read on the page."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from cost_attribution.dates import from_epoch_ms

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
UNITS = {
    "credit": "credits",
    "tib": "TiB",
    "slot_hour": "slot-hours",
    "dbu": "DBUs",
    "dsu": "DSUs",
    "ai_credit": "AI credits",
    "tib_month": "TiB-months",
    "gib_month": "GiB-months",
}
MINUS = "−"
NOTHING = "–"
CENT = Decimal("0.01")
# Any other code reads as its own words.
LABELS = {
    "dbt_node": "dbt nodes",
    "dbt_overhead": "dbt overhead",
    "other_query": "Other queries",
    "other_service": "Other services",
    "unknown_tool": "Unknown tool",
    "looker_studio": "Looker Studio",
    "connected_sheets": "Connected Sheets",
    "unpriced": "Usage with no price on some days",
    "ai_functions": "AI functions",
    "powerbi": "Power BI",
    "dbt": "dbt",
    "new": "New nodes",
    "removed": "Removed nodes",
    "run_count": "Number of runs",
    # History cannot see a test that found bad rows, or a model that did not compile.
    "success": "No query failed",
}


def label(code: str | None) -> str:
    return LABELS.get(code, code.replace("_", " ").capitalize()) if code else NOTHING


def number(value: Decimal | int | None, places: int = 0) -> str:
    if value is None:
        return NOTHING
    rounded = Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{MINUS if rounded < 0 else ''}{abs(rounded):,f}"


def percent(share: Decimal | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return NOTHING
    text = number(share * 100)
    if text == "0" and share > 0:
        return "<1%"
    return ">99%" if text == "100" and share < 1 else f"{text}%"


def duration(seconds: Decimal | None) -> str:
    if seconds is None:
        return NOTHING
    if seconds < 10:
        return f"{number(seconds, 1)} s"
    if round(seconds) < 60:
        return f"{round(seconds)} s"
    for size, unit, limit, part_size, part_unit in (
        (60, "min", 60, 1, "s"),
        (3600, "h", 48, 60, "min"),
    ):
        whole, part = divmod(round(seconds / part_size), size // part_size)
        if whole < limit:
            return f"{whole} {unit} {part} {part_unit}"
    return "{:,} d {} h".format(*divmod(round(seconds / 3600), 24))


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def month_name(value: date) -> str:
    return f"{value:%B %Y}"


def days(first: date, last: date) -> str:
    if first == last:
        return day(last)
    start = day(first).removesuffix(f" {last:%b %Y}").removesuffix(f" {last.year}")
    return f"{start} to {day(last)}"


def moment(epoch_ms: Decimal | None) -> str:
    if epoch_ms is None:
        return NOTHING
    value = from_epoch_ms(epoch_ms)
    return f"{day(value)}, {value:%H:%M}"


def https_only(url: str | None) -> str | None:
    return url if url and re.fullmatch(r"(?i)https://[^\s/\\]\S*", url) else None


def unit_name(unit: str) -> str:
    return UNITS.get(unit, unit)


@dataclass(frozen=True)
class Measure:
    """What the page counts: money or, when nothing has a price, the quantity of `unit`."""

    currency: str
    unit: str | None = None
    # One exact amount that a statement has rounded in its own way, and the cents that it has there.
    exact: Decimal | None = None
    billed: Decimal | None = None

    @property
    def noun(self) -> str:
        return "usage" if self.unit else "cost"

    @property
    def name(self) -> str:
        return unit_name(self.unit) if self.unit else self.currency

    @property
    def symbol(self) -> str:
        return "" if self.unit else SYMBOLS.get(self.currency, "")

    @property
    def suffix(self) -> str:
        return "" if self.symbol else f"\N{NO-BREAK SPACE}{self.name}"

    def amount(self, value: Decimal | None, places: int = 2, signed: bool = False) -> str:
        if value is None:
            return NOTHING if self.unit else "no price"
        if self.exact and self.billed and not round(value - self.exact, 6):
            value = self.billed
        digits, sign = number(abs(value), places), MINUS if value < 0 else "+" * signed
        if digits == number(0, places):
            sign = f"{sign}<" if value else ""
            digits = number(Decimal(10) ** -places, places) if value else digits
        return f"{sign}{self.symbol}{digits}{self.suffix}"

    def cost(self, value: Decimal | None, places: int = 2, signed: bool = False) -> str:
        """For the marts that hold only money."""
        return replace(self, unit=None).amount(value, places, signed)


def money(value: Decimal | None, currency: str) -> str:
    """A statement's amounts are in its own currency, which may not be today's."""
    return Measure(currency).amount(value)
