"""References for JAX's indexed updates, and for its modes of handling an index out of range."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from harness.authoring import Array


def _is_integer(part: Any) -> bool:
    return np.asarray(part).dtype.kind in "iu"


def _width(part: Any) -> int:
    """How many axes a part of a key takes, if it is no ellipsis."""
    if part is None or part is Ellipsis:
        return 0
    return np.ndim(part) if np.asarray(part).dtype == bool else 1


def integer_parts(key: tuple[Any, ...], rank: int) -> Iterator[tuple[int, int]]:
    """Where each integer or integer array is in `key`, and which axis it indexes."""
    axis = 0
    for at, part in enumerate(key):
        if _is_integer(part):
            yield at, axis
        axis += rank - sum(map(_width, key)) if part is Ellipsis else _width(part)


def _signed(index: Any, length: int, wrap: bool) -> Array:
    """As int64, counted from the front. Whatever is out of range stays so."""
    index = np.asarray(index)
    signed = np.array(np.minimum(index, np.uint64(length)) if index.dtype.kind == "u" else index, np.int64)
    return np.where((signed < 0) & wrap, signed + length, signed)


def _positions(shape: tuple[int, ...], key: Any, mode: str | None, wrap: bool) -> Array:
    """The flat position of each element that `key` selects, and -1 for those that `mode` leaves out."""
    numbered = np.arange(np.prod(shape, dtype=int)).reshape(shape)
    if mode in (None, "promise_in_bounds"):
        return np.asarray(numbered[key])
    parts = list(key) if isinstance(key, tuple) else [key]
    outside = {}
    for at, axis in integer_parts(tuple(parts), len(shape)):
        index = _signed(parts[at], shape[axis], wrap)
        parts[at] = np.clip(index, 0, shape[axis] - 1)
        outside[at, axis] = np.asarray(parts[at] != index, int)
    positions = np.asarray(numbered[tuple(parts)])
    for (at, axis), flags in () if mode == "clip" else outside.items():
        # The same key lays the flags out like the positions, if they index an axis of False and True.
        line = np.array([False, True]).reshape(2, *[1] * (len(shape) - axis - 1))
        table = np.broadcast_to(line, (*shape[:axis], 2, *shape[axis + 1 :]))
        positions = np.where(table[(*parts[:at], flags, *parts[at + 1 :])], -1, positions)
    return positions


def landings(
    a: Array,
    key: Any,
    values: Any = 0,
    mode: str | None = None,
    wrap_negative_indices: bool = True,
    **hints: Any,
) -> tuple[Array, Array]:
    """The flat position in `a` of each update that is made, and its value."""
    positions = _positions(a.shape, key, mode, wrap_negative_indices)
    kept = positions >= 0
    return positions[kept], np.broadcast_to(values, positions.shape)[kept]


def _default_fill(dtype: np.dtype[Any]) -> Any:
    if dtype.kind in "iu":
        return np.iinfo(dtype).min if dtype.kind == "i" else np.iinfo(dtype).max
    return True if dtype.kind == "b" else np.nan


def at_get(
    a: Array,
    key: Any,
    mode: str | None = None,
    fill_value: Any = None,
    wrap_negative_indices: bool = True,
    **hints: Any,
) -> Any:
    positions = _positions(a.shape, key, mode, wrap_negative_indices)
    fill = np.array([_default_fill(a.dtype) if fill_value is None else fill_value], a.dtype)
    return np.append(a, fill)[positions]


def _updated(update: Callable[..., None], a: Array, key: Any, values: Array, **options: Any) -> Array:
    flat = a.flatten()
    update(flat, *landings(a, key, values, **options))
    return flat.reshape(a.shape)


def at_set(*args: Any, **options: Any) -> Array:
    return _updated(np.put, *args, **options)


def at_add(*args: Any, **options: Any) -> Array:
    return _updated(np.add.at, *args, **options)


def at_subtract(*args: Any, **options: Any) -> Array:
    return _updated(np.subtract.at, *args, **options)


def at_multiply(*args: Any, **options: Any) -> Array:
    return _updated(np.multiply.at, *args, **options)


def at_divide(*args: Any, **options: Any) -> Array:
    return _updated(np.divide.at, *args, **options)


def at_power(a: Array, *args: Any, **options: Any) -> Array:
    # np.power takes a lone exponent of 0.5 for a square root, which differs at minus infinity.
    power = np.float_power if a.dtype.kind == "f" else np.power
    return _updated(power.at, a, *args, **options)


def at_min(*args: Any, **options: Any) -> Array:
    return _updated(np.minimum.at, *args, **options)


def at_max(*args: Any, **options: Any) -> Array:
    return _updated(np.maximum.at, *args, **options)


def at_apply(a: Array, key: Any, func: np.ufunc, **options: Any) -> Array:
    flat = a.flatten()
    func.at(flat, landings(a, key, **options)[0])
    return flat.reshape(a.shape)


def take(a: Array, indices: Any, axis: int | None = None, mode: Any = None, **options: Any) -> Any:
    if mode != "fill":
        return np.take(a, indices, axis, mode=mode or "raise")
    a, axis = (a.ravel(), 0) if axis is None else (a, axis % a.ndim)
    return at_get(a, (*[slice(None)] * axis, indices), mode, **options)


def _along(arr: Array, indices: Array, axis: int | None) -> tuple[Array, tuple[Array, ...]]:
    """The array that is indexed, and the key that pairs each of its lines with a line of `indices`."""
    arr, axis = (arr.ravel(), 0) if axis is None else (arr, axis % arr.ndim)
    grid = np.indices(arr.shape, sparse=True)
    return arr, (*grid[:axis], indices, *grid[axis + 1 :])


def take_along_axis(arr: Array, indices: Array, axis: int | None, **options: Any) -> Any:
    return at_get(*_along(arr, indices, axis), **options)


def put_along_axis(arr: Array, indices: Array, values: Array, axis: int | None, **options: Any) -> Array:
    return at_set(*_along(arr, indices, axis), values, **options).reshape(arr.shape)


def unravel_index(indices: Array, shape: Any, order: Any = "C") -> tuple[Array, ...]:
    """NumPy 2.4 repeats earlier results past the first 8,193 rows of a column of indices."""
    return tuple(
        each.reshape(np.shape(indices)) for each in np.unravel_index(np.ravel(indices), shape, order)
    )
