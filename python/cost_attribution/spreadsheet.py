"""CSV that opens rightly in Excel, and in which no text starts a formula."""

import csv
import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import TextIO

# The byte-order mark tells Excel that it is UTF-8.
ENCODING = "utf-8-sig"
# A spreadsheet would run text that starts so, also after a separator of another locale.
FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")


def write_csv(file: TextIO, names: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(file)
    writer.writerow(names)
    writer.writerows(map(as_cell, row) for row in rows)


def as_cell(value: object) -> object:
    match value:
        case str():
            return FORMULA_START.sub("'", value)
        case bool():
            return str(value).lower()
        case Decimal():
            return f"{value:f}"
        case datetime():
            return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    return value
