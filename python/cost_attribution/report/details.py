"""What all the pages of one thing have in common. detail.js draws them from this text."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from operator import itemgetter

from cost_attribution.report.advice import advice_pieces, saving_reason, saving_size
from cost_attribution.report.formats import days, duration, label, moment
from cost_attribution.report.links import ID_COLUMNS, Link, Links
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, grouped, largest_first, total
from cost_attribution.wording import counted

SHOWN_ROWS = 25
Cell = str | Link | dict[str, list[str]]
# A table's name in detail.html, its rows, and a note below them.
Table = tuple[str, Sequence[Sequence[Cell]], str]


class Details:
    """Makes the pages of one kind."""

    def __init__(self, marts: Marts, links: Links, kind: str) -> None:
        self.marts, self.links, self.kind, self.measure = marts, links, kind, marts.measure
        self.names = links.pages[kind]
        self.savings, self.anomalies = self.by_id("savings"), self.by_id("anomalies")
        self.queries = self.by_id("queries")

    def by_id(self, table: str) -> dict[str | None, list[Row]]:
        column = ID_COLUMNS.get(self.kind, "")
        return grouped(self.marts.tables.get(table, []), lambda row: row.get(column))

    def page(
        self,
        id: str,
        costs: list[Row] | None,
        facts: dict[str, Sequence[Cell]],
        tables: Iterable[Table],
        url: str | None = None,
        marks: Sequence[tuple[int, str]] = (),
    ) -> list[object]:
        """`costs` have a `bar` and an `amount`. An empty fact or table is left out."""
        bars = grouped(costs or [], itemgetter("bar"))
        heights = [total(bars.get(bar, [])) or 0 for bar in range(bar_count(self.marts))]
        all_tables = *self.advice_tables(id), *tables, self.query_table(id)
        return [
            self.links.page(self.kind, id),
            None if costs is None else self.measure.amount(total(costs)),
            url,
            [round(float(height), 2) for height in heights] if costs else [],
            marks,
            [[name, *cells] for name, cells in facts.items() if cells],
            [table for table in all_tables if table[1]],
        ]

    def advice_tables(self, id: str) -> list[Table]:
        savings: list[list[Cell]] = [
            [
                self.links.subject(row),
                label(row["kind"]),
                saving_reason(row),
                {"pieces": advice_pieces(row)},
                saving_size(row, self.measure),
            ]
            for row in self.savings.get(id, [])
        ]
        anomalies: list[list[Cell]] = [
            [
                self.links.day(row),
                self.links.page("resource", row["resource_name"]),
                self.links.cause(row),
                self.measure.cost(row["cause_change"], signed=True),
            ]
            for row in self.anomalies.get(id, [])
        ]
        return [largest("savings", savings), largest("anomalies", anomalies)]

    def query_table(self, id: str) -> Table:
        rows: list[list[Cell]] = [
            [
                self.links.query(row["query_id"]),
                moment(row["started_ms"]),
                duration(row["execution_seconds"]),
                self.measure.amount(row["amount"]),
            ]
            for row in largest_first(self.queries.get(id, []), name="query_id")[:1]
        ]
        return "query", rows, ""

    def split(self, rows: Iterable[Row], column: str, *, is_code: bool = False) -> list[str]:
        """The amount for each value of a column, the largest first."""
        groups = grouped((row for row in rows if row[column]), itemgetter(column))
        parts = largest_first({"name": name, "amount": total(r)} for name, r in groups.items())
        return [
            f"{label(part['name']) if is_code else part['name']} "
            f"{self.measure.amount(part['amount'])}"
            for part in parts
        ]


def largest(name: str, rows: Sequence[Sequence[Cell]]) -> Table:
    """A table of rows that come with the largest first."""
    others = len(rows) - SHOWN_ROWS
    note = f"Not listed: {counted(others, 'smaller one')}." if others > 0 else ""
    return name, rows[:SHOWN_ROWS], note


def bar_count(marts: Marts) -> int:
    return -(-marts.period.days // marts.bar_days)


def bar_of(marts: Marts, when: date) -> int:
    return (when - marts.period.first).days // marts.bar_days


def chart(marts: Marts) -> Row:
    """What the charts of all pages share."""
    period, step = marts.period, timedelta(days=marts.bar_days)
    starts = [period.first + step * bar for bar in range(bar_count(marts))]
    provisional = {bar_of(marts, row["usage_date"]) for row in marts.tables["provisional_days"]}
    return {
        "bars": [
            [days(start, min(start + step - timedelta(days=1), period.last)), bar in provisional]
            for bar, start in enumerate(starts)
        ],
        "symbol": marts.measure.symbol,
        "suffix": marts.measure.suffix,
    }
