"""Defining properties of orderings that are not unique."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _unless_same(have: Array, want: Array) -> Array:
    return np.where((have == want) | ((have != have) & (want != want)), 0, np.inf)


def _unless_permutation(index: Array, axis: int) -> Array:
    return _unless_same(np.sort(index, axis), np.indices(index.shape, sparse=True)[axis])


def _taken(a: Array, index: Array, axis: int) -> Array:
    return np.take_along_axis(a, np.clip(index, 0, a.shape[axis] - 1), axis)


def argsort(
    got: list[Array],
    eps: float,
    a: Array,
    axis: int | None = -1,
    stable: bool = False,
    descending: bool = False,
) -> Array:
    """The indices are a permutation that sorts; with `stable`, the one that keeps ties in order."""
    a, axis = (a.ravel(), 0) if axis is None else (a, axis)
    index, want = got[0], np.argsort(np.flip(a, axis) if descending else a, axis, kind="stable")
    if descending:
        want = a.shape[axis] - 1 - np.flip(want, axis)
    if stable:
        return _unless_same(index, want)
    in_order = _unless_same(_taken(a, index, axis), _taken(a, want, axis))
    return np.asarray(in_order + _unless_permutation(index, axis))


def partition(got: list[Array], eps: float, a: Array, kth: int, axis: int = -1) -> Array:
    """Sorting each side of the kth element gives the sorted input."""
    sides = np.split(got[0], [kth % a.shape[axis], kth % a.shape[axis] + 1], axis)
    return _unless_same(np.concatenate([np.sort(side, axis) for side in sides], axis), np.sort(a, axis))


def argpartition(got: list[Array], eps: float, a: Array, kth: int, axis: int = -1) -> Array:
    """The indices are a permutation that partitions."""
    in_order = partition([_taken(a, got[0], axis)], eps, a, kth, axis)
    return np.asarray(in_order + _unless_permutation(got[0], axis))
