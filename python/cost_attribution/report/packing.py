"""Data for the page's scripts, with each value written once. A year's runs repeat most of them."""

import re
from collections import Counter
from collections.abc import Callable

from cost_attribution.report.links import Link

# A node's name is also in its address, its path and its catalog's URL.
LONG_NAME = re.compile(r"([\w-]{20,})")


def packed(data: object) -> dict[str, object]:
    """In `data`, each value but a list or a mapping is replaced by its place in `values`.

    There, a text with a long name in it is the list of the places of its pieces.
    """
    counts: Counter[tuple[type, object]] = Counter()
    mapped(data, lambda value: counts.update([(type(value), value)]))
    # The most frequent values get the shortest numbers.
    places = {key: place for place, (key, _) in enumerate(counts.most_common())}

    def place_of(value: object) -> int:
        return places.setdefault((type(value), value), len(places))

    def stored(value: object) -> object:
        pieces = list(filter(None, LONG_NAME.split(value))) if isinstance(value, str) else []
        return list(map(place_of, pieces)) if len(pieces) > 1 else value

    values = [stored(value) for _, value in list(places)]
    new_pieces = [piece for _, piece in list(places)[len(values) :]]
    return {"data": mapped(data, place_of), "values": values + new_pieces}


def mapped(data: object, change: Callable[[object], object]) -> object:
    """A link becomes the list of its text and its address, or only its text if it leads nowhere."""
    match data:
        case dict():
            return {key: mapped(item, change) for key, item in data.items()}
        case list() | tuple():
            return [mapped(item, change) for item in data]
        case Link(text, address):
            return mapped([text, address] if address else text, change)
    return change(data)
