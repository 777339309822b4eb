"""Noisy factors, kept as logarithms."""

import math
from dataclasses import dataclass
from statistics import NormalDist, quantiles

# The distance between the quartiles of a normal distribution, in standard deviations.
QUARTILE_RANGE = 1.349
# Two figures that are more standard deviations apart do not measure the same thing.
DISAGREEMENT = 2.5


@dataclass(frozen=True)
class Ratio:
    log: float
    # The standard deviation of `log`.
    noise: float

    @property
    def factor(self) -> float:
        return math.exp(self.log)

    def is_above(self, other: "Ratio") -> bool:
        return self.log - other.log > DISAGREEMENT * math.hypot(self.noise, other.noise)

    def differs_from(self, other: "Ratio") -> bool:
        return self.is_above(other) or other.is_above(self)

    def pooled_with(self, other: "Ratio") -> "Ratio":
        own, others = self.noise**-2, other.noise**-2
        return Ratio((own * self.log + others * other.log) / (own + others), (own + others) ** -0.5)


def spread_of(logs: list[float]) -> float:
    """Their standard deviation, going by the quartiles, which one wild value does not move."""
    if len(logs) < 3:
        return 0
    low, _, high = quantiles(logs, n=4, method="inclusive")
    return (high - low) / QUARTILE_RANGE


def deviations(false_alarms: float, node_count: int) -> float:
    """How many standard deviations wide a range is on each side. More nodes need wider ones."""
    return NormalDist().inv_cdf(1 - false_alarms / 2 / max(1, node_count))
