import argparse
import json
import sys
import tempfile
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from cost_attribution.dates import month
from cost_attribution.dbt import Dbt, add_dbt_options
from cost_attribution.errors import EXIT_OK, UserError
from cost_attribution.spreadsheet import ENCODING, write_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", choices=["statement", "focus"])
    parser.add_argument("--month", type=month, required=True, metavar="YYYY-MM")
    parser.add_argument("--output", "-o", type=Path, help="default: WHAT-MONTH.csv")
    add_dbt_options(parser)


def main(arguments: argparse.Namespace) -> int:
    named = arguments.output or Path(f"{arguments.what}-{arguments.month:%Y-%m}.csv")
    output = named.expanduser().absolute()
    if output.suffix.lower() != ".csv" or output.is_dir() or not output.parent.is_dir():
        raise UserError(f"--output must name a .csv file in a directory that exists: {output}")

    # The pages wait on disk, so that a failure leaves an earlier export as it was.
    with tempfile.TemporaryFile("w+", encoding="utf-8") as pages:
        answer = Dbt.from_arguments(arguments).call(
            "ca_export_month",
            connect=True,
            pages=pages,
            what=arguments.what,
            month=str(arguments.month),
        )
        pages.seek(0)
        with output.open("w", encoding=ENCODING, newline="") as file:
            write_csv(file, answer["names"], rows(pages, answer))
    if answer["status"] != "closed":
        print(f"The month is not closed ({answer['status']}), so it can change.", file=sys.stderr)
    print(output)
    return EXIT_OK


def rows(pages: Iterable[str], answer: Any) -> Iterator[list[object]]:
    columns = list(zip(answer["names"], answer["types"], strict=True))
    for page in pages:
        for row in map(json.loads, json.loads(page)):
            yield [decoded(row[name], kind) if name in row else None for name, kind in columns]


def decoded(text: str, kind: str) -> object:
    match kind:
        case "text" | "boolean":
            return text
        case "date":
            return date(1970, 1, 1) + timedelta(days=int(text))
        case "timestamp":
            return datetime.fromtimestamp(int(text) // 1000, UTC)
        case "cents":
            return round(Decimal(text), 2)
        case "bigint":
            return int(text)
    # Engines pad a decimal differently. A point is kept, since FOCUS reads 5 as an integer.
    whole, _, fraction = f"{Decimal(text):f}".partition(".")
    return Decimal(f"{whole}.{fraction.rstrip('0') or '0'}")
