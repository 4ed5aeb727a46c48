"""References for the ops whose result JAX cuts or pads to a given `size`."""

from typing import Any

import numpy as np

from harness.authoring import Array


def _resized(x: Array, size: int | None, fill: Any, axis: int = 0) -> Array:
    """Cut or padded to `size` along `axis`."""
    if size is None:
        return x
    x = np.moveaxis(x, axis, 0)[:size]
    padding = np.full((size - len(x), *x.shape[1:]), fill, x.dtype)
    return np.moveaxis(np.concatenate([x, padding]), 0, axis)


def compress(
    condition: Array, a: Array, axis: int | None = None, size: int | None = None, fill_value: Any = 0
) -> Array:
    return _resized(np.compress(condition, a, axis), size, fill_value, axis or 0)


def extract(condition: Array, arr: Array, size: int | None = None, fill_value: Any = 0) -> Array:
    return _resized(np.extract(condition, arr), size, fill_value)


def argwhere(a: Array, size: int | None = None, fill_value: Any = 0) -> Array:
    return _resized(np.argwhere(a), size, fill_value)


def nonzero(a: Array, **options: Any) -> tuple[Array, ...]:
    return tuple(argwhere(a, **options).T)


def flatnonzero(a: Array, **options: Any) -> Array:
    return nonzero(a.ravel(), **options)[0]


def mask_indices(n: int, mask_func: Any, k: int = 0, size: int | None = None) -> tuple[Array, ...]:
    return tuple(_resized(x, size, 0) for x in np.mask_indices(n, mask_func, k))
