"""Judges readings of memory and compile time along a ladder of sizes."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

ANALYSIS = "the compiler's analysis"
EXPONENTS = {"constant": 0, "linear": 1, "quadratic": 2}
# Between n log n, which is about 0.1 above linear at these sizes, and n**1.5.
_SLACK = 0.4
# "Vastly more" is this many times as much, and at least this many bytes.
_VAST = 16
_VAST_BYTES = 8 * 2**20
# Growth that stays within this many times the data is a change of method, and no threat.
_MODEST = 4
# A compile is slow from this long, and grows with size if it does so as the square root or faster.
_SLOW_SECONDS = 0.5
_TIME_EXPONENT = 0.5
_TIME_MULTIPLE = 4


@dataclass(frozen=True)
class Reading:
    """The memory and compile time that one call needs at one size."""

    size: int
    # Bytes: what the call needs besides its inputs and its result; those; and its result alone.
    temporary: int
    data: int
    result: int
    source: str
    compile_seconds: float = 0.0

    @property
    def noise(self) -> int:
        """Bytes that may come and go for no reason."""
        return 2**14 if self.source == ANALYSIS else 2**19

    @property
    def total(self) -> int:
        return self.temporary + self.data


def _exponent(low: Reading, high: Reading, below: float, above: float) -> float:
    return math.log(max(above, 1e-9) / max(below, 1e-9)) / math.log(high.size / low.size)


def exponent(low: Reading, high: Reading) -> float:
    return _exponent(low, high, max(low.temporary, low.noise), high.temporary)


def is_notable(reading: Reading, growth: str) -> bool:
    """Whether it is large enough for its growth to be measured, and to matter."""
    return reading.temporary > max(16 * reading.noise, 0 if growth == "constant" else _MODEST * reading.data)


def is_steep(low: Reading, high: Reading, growth: str) -> bool:
    allowed: float = EXPONENTS[growth]
    if growth != "constant":
        allowed = max(allowed, _exponent(low, high, low.data, high.data))
    return exponent(low, high) > allowed + _SLACK


def too_steep(readings: Sequence[Reading], growth: str) -> bool:
    """Whether the last three readings rise too fast. One steep step alone is a threshold, not growth."""
    steps = list(itertools.pairwise(readings[-3:]))
    return len(steps) == 2 and is_notable(readings[-1], growth) and all(is_steep(*s, growth) for s in steps)


def ceiling(baseline: float) -> float:
    """The most temporary bytes that are not vastly more than `baseline`."""
    return max(_VAST_BYTES, _VAST * baseline)


def is_slow(readings: Sequence[Reading]) -> bool:
    quickest = min(reading.compile_seconds for reading in readings)
    return readings[-1].compile_seconds > max(_SLOW_SECONDS, _TIME_MULTIPLE * quickest)


def compile_time_grows(readings: Sequence[Reading]) -> bool:
    last = readings[-1]
    below = [reading for reading in readings if 3 * reading.size <= last.size]
    return (
        bool(below)
        and is_slow(readings)
        and _exponent(below[-1], last, below[-1].compile_seconds, last.compile_seconds) > _TIME_EXPONENT
    )


def size_at(readings: Sequence[Reading], limit: int) -> float | None:
    """The size at which memory reaches `limit`, by the nearest two readings. None if it does not grow."""
    steps = list(itertools.pairwise(readings))
    low, high = next((step for step in steps if step[1].total > limit), steps[-1])
    power = _exponent(low, high, low.total, high.total)
    return high.size * (limit / high.total) ** (1 / power) if power > 0.25 else None
