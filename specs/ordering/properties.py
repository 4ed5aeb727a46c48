"""Defining properties of orderings that are not unique."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def argsort(got: list[Array], eps: float, a: Array, axis: int | None = -1, stable: bool = False) -> Array:
    """The indices are a permutation that sorts; with `stable`, the one that keeps ties in order."""
    a, axis = (a.ravel(), 0) if axis is None else (a, axis)
    index, want = got[0], np.argsort(a, axis, kind="stable")
    if stable:
        return np.where(index == want, 0, np.inf)
    have, ordered = (
        np.take_along_axis(a, np.clip(index, 0, a.shape[axis] - 1), axis),
        np.take_along_axis(a, want, axis),
    )
    in_order = (have == ordered) | ((have != have) & (ordered != ordered))
    return np.where(in_order & (np.sort(index, axis) == np.sort(want, axis)), 0, np.inf)


def partition(got: list[Array], eps: float, a: Array, kth: int, axis: int = -1) -> Array:
    """Sorting each side of the kth element gives the sorted input."""
    sides = np.split(got[0], [kth % a.shape[axis], kth % a.shape[axis] + 1], axis)
    have, want = np.concatenate([np.sort(side, axis) for side in sides], axis), np.sort(a, axis)
    return np.where((have == want) | ((have != have) & (want != want)), 0, np.inf)
