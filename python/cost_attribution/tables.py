"""Rows of text as a table, for a terminal or for Markdown."""

import re
from collections.abc import Sequence
from decimal import Decimal

from cost_attribution.dates import from_epoch_ms
from cost_attribution.wording import printable

Rows = Sequence[Sequence[str]]

# GitHub refuses a comment of more than 65,536 characters.
MARKDOWN_ROWS = 100


def text_table(rows: Rows, figures: Sequence[int] = ()) -> list[str]:
    """Indented lines. The columns that `figures` numbers are set to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.rjust if n in figures else str.ljust for n in range(len(widths))]
    padded = ([pad(c, w) for pad, c, w in zip(pads, row, widths, strict=True)] for row in cells)
    return ["  " + "  ".join(row).rstrip() for row in padded]


def markdown_table(rows: Rows, figures: Sequence[int] = ()) -> list[str]:
    head, *body = ([markdown_text(cell) for cell in row] for row in rows)
    rule = ["---:" if n in figures else "---" for n in range(len(head))]
    return [f"| {' | '.join(row)} |" for row in (head, rule, *body)]


def markdown_text(text: str) -> str:
    """Text that cannot become markup. An underscore inside a word is none."""
    markup = r"[\\`*\[\]<>|&~$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\."
    # An escaped @ would still notify someone, so a space of no width follows it.
    return re.sub(markup, r"\\\g<0>", printable(text)).replace("@", "@&#8203;")


def money(value: Decimal, sign: str = "-") -> str:
    """Two places, or four for what would otherwise look like nothing."""
    return f"{value:{sign},.{4 if 0 < abs(value) < Decimal('0.01') else 2}f}"


def amount(value: Decimal | None) -> str:
    return "no price" if value is None else money(value)


def moment(epoch_ms: Decimal) -> str:
    return f"{from_epoch_ms(epoch_ms):%Y-%m-%d %H:%M}"
