"""NumPy's functions in any width, with the options that JAX adds."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _frequencies(bins: Array, n: int, d: Any, dtype: Any) -> Array:
    return bins.astype(np.result_type(dtype or float, np.longdouble)) / n / d


def fftfreq(n: int, d: Any = 1.0, dtype: Any = None) -> Array:
    return _frequencies(np.roll(np.arange(n) - n // 2, -(n // 2)), n, d, dtype)


def rfftfreq(n: int, d: Any = 1.0, dtype: Any = None) -> Array:
    return _frequencies(np.arange(n // 2 + 1), n, d, dtype)


def segments(
    x: Array, xp: Array, fp: Array, period: float | None
) -> tuple[Array, Array, Array, Array, Array]:
    """The points and the table, reduced by the period, then the index of each point's two knots."""
    x, xp = x.real, xp.real
    if period is not None:
        period = abs(period)
        order = np.argsort(xp % period)
        x, xp, fp = x % period, xp[order] % period, fp[order]
        xp, fp = np.r_[xp[-1] - period, xp, xp[0] + period], np.r_[fp[-1], fp, fp[0]]
    high = np.minimum(np.maximum(np.searchsorted(xp, x, "right"), 1), xp.size - 1)
    return x, xp, fp, np.maximum(high - 1, 0), high


def interp(
    x: Array, xp: Array, fp: Array, left: Any = None, right: Any = None, period: float | None = None
) -> Array:
    x, xp, fp, low, high = segments(x, xp, fp, period)
    line = fp[low] + (x - xp[low]) / (xp[high] - xp[low]) * (fp[high] - fp[low])
    # At a knot its neighbours do not count, even if they are not finite.
    result = np.where(x == xp[high], fp[high], np.where((x == xp[low]) | (low == high), fp[low], line))
    for given, beyond, end in ((left, x < xp[0], fp[0]), (right, x > xp[-1], fp[-1])):
        if given != "extrapolate":
            result = np.where(beyond, end if given is None else given, result)
    return result
