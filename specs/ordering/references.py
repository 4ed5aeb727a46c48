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


def searchsorted(a: Array, v: Array, side: Any = "left", sorter: Any = None, **options: Any) -> Any:
    """A table that was sorted may not be once it is promoted: without x64, uint32 beside int32 is int32."""
    table = a if sorter is None else a[sorter]
    if table.dtype.kind in "iu" and (table[1:] < table[:-1]).any():
        raise ValueError("the table is not sorted")
    return np.searchsorted(a, v, side, sorter)
