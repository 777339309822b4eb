"""Days and months as options give them."""

import argparse
import re
from datetime import date

EARLIEST_YEAR = 2000


def day(text: str) -> date:
    value = date.fromisoformat(text.strip())
    if value.year < EARLIEST_YEAR:
        raise argparse.ArgumentTypeError(f"{text} is before the year {EARLIEST_YEAR}")
    return value


def month(text: str) -> date:
    if not re.fullmatch(r"\d{4}-\d\d", text.strip()):
        raise ValueError(text)
    return day(f"{text.strip()}-01")
