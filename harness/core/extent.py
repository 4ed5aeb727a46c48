"""At which values a result is wrong, and by how much. An accepted fault is held to this."""

import math
from dataclasses import dataclass
from typing import Literal

Sign = Literal["", "negative", "positive"]


@dataclass(frozen=True)
class Extent:
    """Of one failure, or as limits for all that one fault may do. The defaults limit nothing.

    For `sin` giving 0 above 1e30: `from_value` 1e30, `sign` positive, `error` 1, `relative_error` 1.
    """

    # Each wrong result had an input of at least the first magnitude, and an input of at most the second.
    from_value: float = 0.0
    to_value: float = math.inf
    # Each wrong result had an input with this sign.
    sign: Sign = ""
    # The largest finite errors.
    error: float = math.inf
    relative_error: float = math.inf
    # Some result is NaN or infinite, where the truth is finite.
    non_finite: bool = True
    # Errors of sums grow with size. Beyond this size they may grow in proportion; 0 if size does not matter.
    size: int = 0

    def holds(self, other: "Extent") -> bool:
        growth = max(1.0, other.size / self.size) if self.size else 1.0
        # A fault is steady in one of the two errors. The other varies without limit from input to input.
        is_further_off = (
            other.error > self.error * growth and other.relative_error > self.relative_error * growth
        )
        return (
            other.from_value >= self.from_value
            and other.to_value <= self.to_value
            and self.sign in ("", other.sign)
            and self.non_finite >= other.non_finite
            and not is_further_off
        )

    def union(self, other: "Extent") -> "Extent":
        return Extent(
            min(self.from_value, other.from_value),
            max(self.to_value, other.to_value),
            self.sign if self.sign == other.sign else "",
            max(self.error, other.error),
            max(self.relative_error, other.relative_error),
            self.non_finite or other.non_finite,
            max(self.size, other.size),
        )


def united(first: dict[str, Extent], second: dict[str, Extent]) -> dict[str, Extent]:
    """Limits by dtype that hold both."""
    both = {dtype: first[dtype].union(second[dtype]) for dtype in first.keys() & second.keys()}
    return first | second | both
