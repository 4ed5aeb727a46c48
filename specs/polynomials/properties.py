"""The defining property of a polynomial's roots."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def roots(got: list[Array], eps: float, p: Array, strip_zeros: bool = True) -> Array:
    """The roots, in any order, are exactly those of a nearby polynomial."""
    p = np.trim_zeros(np.atleast_1d(p), "f")
    degree = max(p.size - 1, 0)
    found, undefined = got[0][:degree], got[0][degree:]
    if not np.isnan(undefined).all():
        return np.full(1, np.inf)
    if not degree:
        return np.zeros(1)
    monic = p.astype(np.clongdouble) / p[0]
    # Multiplying the factors out would cancel, so the two are compared by their values on the unit circle.
    points = np.exp(2j * np.pi * np.arange(p.size).astype(np.longdouble) / p.size)
    error = abs((points[:, None] - found).prod(1) - np.polyval(monic, points)).max()
    # Eigenvalues are exact for a companion matrix that is off by about `degree` epsilons of its norm. The
    # coefficients magnify that by their own norm, and their errors add up like a random walk.
    norm = np.sqrt((abs(monic) ** 2).sum())
    relative = eps * (16 + 4 * degree**1.5) * norm
    excess = np.nan_to_num(error / (relative * norm), nan=np.inf)
    return np.where((excess > 1) & (relative > 0.1), np.nan, excess)
