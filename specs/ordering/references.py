"""References for options that only JAX has, and for dtypes that NumPy's function refuses."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def sort(a: Array, axis: int | None = -1, stable: bool = False, descending: bool = False) -> Array:
    ordered = np.sort(a, axis, stable=stable)
    return np.flip(ordered, axis) if descending else ordered


def partition(a: Array, kth: int, axis: int = -1) -> Array:
    """Any arrangement passes, but derivatives can only be compared for the same one. This is JAX's."""
    lower, upper = np.split(np.sort(a, axis), [kth % a.shape[axis] + 1], axis)
    return np.concatenate([lower, np.flip(upper, axis)], axis)


def bincount(x: Array, weights: Array | None = None, minlength: int = 0, length: int | None = None) -> Array:
    totals: Array = np.bincount(x, minlength=length or minlength)
    if weights is not None:
        totals = np.zeros(totals.shape, weights.dtype)
        np.add.at(totals, x.astype(np.intp), weights)
    return totals[:length]


def bincount_dtype(common: str, case: Any) -> str:
    return common if "weights" in case.call.args and common != "bool" else "int64" if case.x64 else "int32"
