"""References for the ops whose NumPy function is too slow, or differs between its releases."""

from collections.abc import Callable
from typing import Any

import numpy as np


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *further: Any) -> Any:
    """The functions drawn only move elements, so one call on the positions serves for every line."""
    return np.take(arr, func1d(np.arange(arr.shape[axis]), *further), axis)


def unwrap(p: Any, discont: Any = None, axis: int = -1, *, period: Any = 2 * np.pi) -> Any:
    """Before 2.6, NumPy takes a jump of the least integer for a small one, as its `abs` is negative."""
    unwrapped = np.unwrap(p, discont, axis, period=period)
    if unwrapped.dtype.kind != "i" or np.lib.NumpyVersion(np.__version__) >= "2.6.0":
        return unwrapped
    jumps = np.diff(p, axis=axis, prepend=np.take(p, [0], axis)) if np.size(p) else unwrapped
    half = period // 2
    missed = np.where(jumps == np.iinfo(jumps.dtype).min, (jumps + half) % period - half - jumps, 0)
    return unwrapped + np.cumsum(missed, axis, unwrapped.dtype)
