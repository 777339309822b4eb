import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from cost_attribution import focus, staleness, statements
from cost_attribution.dates import from_epoch_ms, month
from cost_attribution.dbt import Dbt, add_dbt_options
from cost_attribution.errors import EXIT_OK, UserError
from cost_attribution.queries import Answer, ask
from cost_attribution.spreadsheet import ENCODING, add_csv_options
from cost_attribution.statement_files import Sheet, file_stem, lines_sheet, owed_sheet
from cost_attribution.statements import Statement
from cost_attribution.wording import printable

QUERIES = (*statements.QUERIES, "export/statements", *staleness.QUERIES)
STATEMENT_SHEETS = {"owed": owed_sheet, "statement": lines_sheet}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what",
        choices=[*STATEMENT_SHEETS, "focus"],
        help="a row for each team, the statement's lines, or its cost in FOCUS format",
    )
    parser.add_argument("--month", type=month, required=True, metavar="YYYY-MM")
    parser.add_argument("--output", "-o", type=Path, help="default: WHAT-MONTH.csv")
    add_csv_options(parser)
    add_dbt_options(parser)


def main(arguments: argparse.Namespace) -> int:
    named = arguments.output or Path(f"{file_stem(arguments.what, arguments.month)}.csv")
    output = named.expanduser().absolute()
    if output.suffix.lower() != ".csv" or output.is_dir() or not output.parent.is_dir():
        raise UserError(f"--output must name a .csv file in a directory that exists: {output}")

    is_focus = arguments.what == "focus"
    answer = ask(
        Dbt.from_arguments(arguments),
        [*QUERIES, "export/focus_days"] if is_focus else QUERIES,
        {"month": str(arguments.month), "columns": focus.COLUMNS, "timestamps": focus.TIMESTAMPS},
        for_each=("focus_days", ["export/focus_rows"]) if is_focus else None,
    )
    staleness.warn_if_stale(answer)
    if not answer["statement_months"]:
        raise UserError(
            f"There is no statement for {arguments.month:%Y-%m}, since history has no cost in it."
        )
    statement = statements.statements(answer.tables)[arguments.month]
    sheet = focus_sheet(answer) if is_focus else STATEMENT_SHEETS[arguments.what](statement)

    with output.open("w", encoding=ENCODING, newline="") as file:
        arguments.csv_style.write(file, *sheet)
    for note in notes(statement):
        print(printable(note), file=sys.stderr)
    print(output)
    return EXIT_OK


def focus_sheet(answer: Answer) -> Sheet:
    if any(day["unpriced_rows"] for day in answer["focus_days"]):
        raise UserError(
            "Some usage of that month has no price, and FOCUS allows no null cost. "
            "Add it to cost_attribution_prices, then run the cost models."
        )
    rows = (focus.cells(row) for day in answer.each() for row in day["focus_rows"])
    return Sheet(focus.COLUMNS, rows)


def notes(statement: Statement) -> Iterator[str]:
    """What to know before the file is sent."""
    facts = statement.facts
    if facts["status"] != "closed":
        yield f"The month is not closed ({facts['status']}), so it can change."
    if facts["warning"]:
        yield f"Check it before you send it: {facts['warning']}."
    if statement.has_unpriced_usage:
        yield "Some usage has no price, and the costs leave it out."
    for row in statement.reopenings:
        yield f"It was reopened on {from_epoch_ms(row['reopened_ms']):%Y-%m-%d}: {row['reason']}"
    for later in statement.later_statements:
        yield (
            f"It was corrected by {later['amount']:+,.2f} {later['currency']}, "
            f"which is on the statement for {later['month']:%Y-%m} and not in this file."
        )
    if len(statement.by_currency) > 1:
        yield f"It has lines in {' and '.join(statement.by_currency)}. Add up each one apart."
