"""How accurate results were, in few enough points to store with every signature."""

import math
from collections.abc import Iterable

# An input's magnitude, or 0 if it has none; the error in ULPs, which may be infinite; and the ULPs allowed.
Point = tuple[float, float, float]


def gravity(point: Point) -> tuple[bool, float]:
    """Whether it is over its budget, and then its share of that budget."""
    _, error, budget = point
    return error > budget, error / budget if budget else error


def band_of_magnitude(magnitude: float) -> float:
    """Bands are a power of two wide near 1 and wider further out, so that 75 cover every double."""
    if not magnitude:
        return -math.inf
    exponent = math.frexp(magnitude)[1]
    return exponent - exponent % (1 << max(0, abs(exponent).bit_length() - 3))


def worst_by_magnitude(points: Iterable[Point]) -> tuple[Point, ...]:
    """The gravest point of each band of magnitudes."""
    # Of the points with one magnitude, as a reduction's are, only the last needs its band found.
    worst = {point[0]: point for point in sorted(points, key=gravity)}
    bands = {band_of_magnitude(point[0]): point for point in sorted(worst.values(), key=gravity)}
    return tuple(sorted(bands.values()))
