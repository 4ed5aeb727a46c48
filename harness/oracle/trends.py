"""Statistics for the leak check: a slope that outliers do not move, and a paired test of slowdown."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# The normal quantile of a two-sided 99% interval.
_Z = 2.576


def slope(points: Sequence[tuple[float, float]]) -> float:
    """Theil and Sen's: the median slope between any two points."""
    return statistics.median(
        (y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in itertools.combinations(points, 2)
    )


@dataclass(frozen=True)
class Slowdown:
    """How much longer one of each pair takes, as a fraction, with a 99% interval."""

    estimate: float
    low: float
    high: float


def slowdown(pairs: Sequence[tuple[float, float]]) -> Slowdown:
    """Hodges and Lehmann's estimate for the pairs' ratio, with the interval of the signed-rank test."""
    logs = [math.log(slow / quick) for slow, quick in pairs]
    means = sorted((a + b) / 2 for a, b in itertools.combinations_with_replacement(logs, 2))
    n = len(logs)
    outside = max(0, int(len(means) / 2 - _Z * math.sqrt(n * (n + 1) * (2 * n + 1) / 24)))
    return Slowdown(*map(math.expm1, (statistics.median(means), means[outside], means[-1 - outside])))
