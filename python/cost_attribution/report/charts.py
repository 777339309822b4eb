"""The geometry of the charts, in percent of their area. The templates draw them as SVG."""

import math
from collections.abc import Sequence
from decimal import Decimal

from cost_attribution.report.rows import Row

GRID_LINES = 4


def axis(low: float, high: float) -> list[float]:
    """Round values that enclose a range and zero."""
    low, high = min(low, 0), max(high, 0)
    rough = (high - low or 1) / GRID_LINES
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [number * step for number in range(first, max(last, first + 1) + 1)]


def stacked_bars(series: Sequence[Sequence[Decimal | None]]) -> Row:
    """Each series as (place, top, height) for its bars, and the grid as (value, top)."""
    count = len(series[0]) if series else 0
    ups, downs, spans = [0.0] * count, [0.0] * count, []
    for values in series:
        bars = []
        for place, value in enumerate(values):
            if value:
                ends = ups if value > 0 else downs
                start, ends[place] = ends[place], ends[place] + float(value)
                bars.append((place, max(start, ends[place]), abs(float(value))))
        spans.append(bars)
    ticks = axis(min(downs, default=0), max(ups, default=0))
    scale = 100 / (ticks[-1] - ticks[0])
    return {
        "grid": [(Decimal(f"{tick:.10g}"), (ticks[-1] - tick) * scale) for tick in ticks],
        "series": [
            [(place, (ticks[-1] - top) * scale, size * scale) for place, top, size in bars]
            for bars in spans
        ],
    }
