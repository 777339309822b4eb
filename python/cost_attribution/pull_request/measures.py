"""What a build is measured in, and how much of a difference is noise."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    name: str
    # The fields of an adapter's response that give it. With none, it is dbt's own timing.
    response_fields: tuple[str, ...]
    # A difference below this is never a change.
    resolution: float
    # The least standard deviation of its logarithm between two builds of the same code.
    least_noise: float
    # (size, name), from the smallest
    units: tuple[tuple[float, str], ...]

    @property
    def least_amount(self) -> float:
        """A smaller build is mostly overhead, and says nothing of CI's speed."""
        return 3 * self.resolution

    def text(self, amount: float) -> str:
        size, name = max((u for u in self.units if amount >= 1.5 * u[0]), default=self.units[0])
        count = amount / size
        return f"{count:,.{1 if count < 10 else 0}f}".removesuffix(".0") + f" {name}"


SECONDS = "seconds"
MEASURES = {
    SECONDS: Measure("time", (), 3, 0.15, ((1, "s"), (60, "min"), (3600, "h"))),
    "bytes": Measure(
        "bytes",
        ("bytes_processed", "bytes_billed"),
        10 * 2**20,
        0.05,
        ((2**20, "MiB"), (2**30, "GiB"), (2**40, "TiB")),
    ),
    "slot_ms": Measure(
        "slot time",
        ("slot_ms",),
        10_000,
        0.15,
        ((1e3, "slot s"), (6e4, "slot min"), (3.6e6, "slot h")),
    ),
}
