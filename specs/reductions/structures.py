"""Structures for the operands of reductions. Reproducers quote them, so they use only NumPy."""

from typing import Any

import numpy as np


def _last_largest(a: Any) -> Any:
    """A mask of one element. Value classes put their NaNs and extremes at the edges of blocks."""
    sizes = abs(a.astype(complex)).reshape(-1)
    return (np.arange(a.size)[::-1] == (sizes[::-1].argmax() if a.size else 0)).reshape(a.shape)


def one_nonzero(a: Any) -> Any:
    return np.where(_last_largest(a), a, np.zeros_like(a))


def at_most_one_zero(a: Any) -> Any:
    zero = _last_largest(a) & (a.astype(complex).real > 0)
    return np.where(zero, np.zeros_like(a), np.where(a == 0, np.ones_like(a), a))


def no_line_of_nans(a: Any) -> Any:
    """NumPy refuses to look for an index among NaNs alone."""
    a = np.where((a != a).all(), np.ones_like(a), a)
    for axis in np.flatnonzero(np.array(a.shape) > 1):
        lines = np.moveaxis(a, axis, 0)
        lines[0, ...][(lines != lines).all(0)] = 1
    return a


def product_in_range(a: Any) -> Any:
    """Moves many factors towards 1 until no order of multiplying them leaves the range."""
    if a.dtype.kind in "iub" or a.size <= 8:
        return a
    wide = a.astype(complex if a.dtype.kind == "c" else float)
    with np.errstate(all="ignore"):
        plain = np.isfinite(abs(wide)) & (abs(wide) > 1e-300)
        size = np.where(plain, abs(wide), 1)
        logs = np.log(size)
        if a.itemsize == 2:
            # In 16 bits, more roundings than these would leave nothing to judge.
            logs.reshape(-1)[np.arange(a.size)[::-1] % (a.size // 16 + 1) != 0] = 0
        reach = max(logs[logs > 0].sum(), -logs[logs < 0].sum(), 1)
        share = min(1, (6 if a.dtype == np.float16 else 60) / reach)
        return np.where(plain, wide / size * np.exp(logs * share), wide)


def running_total(a: Any) -> Any:
    return np.cumsum(a.astype(float))
