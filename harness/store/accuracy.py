"""A signature's errors in ULPs, as the text of its `accuracy` column."""

import json
import sqlite3
import sys
from collections.abc import Sequence
from typing import Any

from harness.core.accuracy import Point, band_of_magnitude, gravity

COLUMNS = ["backend", "op", "dtype", "size", "magnitude", "error", "budget"]
_SIGNATURES = """
SELECT backend, signatures.op, dtype, size, accuracy FROM signatures JOIN jobs USING (job)
WHERE accuracy IS NOT NULL
"""


def _short(number: float) -> float:
    """To three digits, unless that would overflow."""
    return number if number > 1e308 else float(f"{number:.3g}")


def to_text(points: Sequence[Point]) -> str | None:
    rounded = [[*map(_short, point)] for point in points]
    # An error just over its budget must not read as one just within it.
    kept = [[*p] if p[1] > p[2] and r[1] <= r[2] else r for p, r in zip(points, rounded, strict=True)]
    return json.dumps(kept, separators=(",", ":")) if kept else None


def rows(db: sqlite3.Connection) -> list[tuple[Any, ...]]:
    """Of each op and dtype, the gravest point at each size, and in each band of magnitudes."""
    worst: dict[tuple[Any, ...], tuple[tuple[bool, float], tuple[Any, ...]]] = {}
    for *names, size, text in db.execute(_SIGNATURES):
        names = [*map(sys.intern, names)]
        for magnitude, error, budget in json.loads(text):
            point = gravity((magnitude, error, budget)), (*names, size, magnitude, error, budget)
            for key in ((*names, size), (*names, "band", band_of_magnitude(magnitude))):
                if key not in worst or point[0] >= worst[key][0]:
                    worst[key] = point
    return list(dict.fromkeys(row for _, row in worst.values()))
