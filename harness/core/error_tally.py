"""A tally of a function's errors over the bit patterns of one dtype, for `--check accuracy`."""

from collections.abc import Iterable
from dataclasses import dataclass

# Truncation gives half a ULP on average, and rounding to the nearest gives none.
_LEANING_ULPS = 0.25
_FEWEST_TO_LEAN = 100


@dataclass(frozen=True)
class ErrorTally:
    """Errors are in ULPs of the truth. Only results whose input and truth are normal numbers have one."""

    inputs: int
    worst: float
    # The input with the worst error.
    at: float
    # Results that are NaN or infinite, though the truth is a normal number.
    non_finite: int
    # The results that had to be rounded, and the sums of their errors upwards and away from zero.
    rounded: int
    upward: float
    outward: float

    @property
    def lean(self) -> tuple[str, float]:
        """Which way the errors lean, if they do, and their mean in that direction."""
        if self.rounded < _FEWEST_TO_LEAN:
            return "", 0.0
        ways = {"towards zero": -self.outward, "away from zero": self.outward}
        ways |= {"downwards": -self.upward, "upwards": self.upward}
        way = max(ways, key=ways.__getitem__)
        mean = ways[way] / self.rounded
        return way if mean >= _LEANING_ULPS else "", mean


def combined(tallies: Iterable[ErrorTally]) -> ErrorTally:
    parts = list(tallies)
    worst = max(parts, key=lambda part: (part.worst, -abs(part.at), part.at))
    return ErrorTally(
        sum(part.inputs for part in parts),
        worst.worst,
        worst.at,
        sum(part.non_finite for part in parts),
        sum(part.rounded for part in parts),
        sum(part.upward for part in parts),
        sum(part.outward for part in parts),
    )
