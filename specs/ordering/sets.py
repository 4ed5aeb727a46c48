"""The set functions with JAX's `size` and `fill_value`, and the properties of unique, which build on them."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _padded(values: Array, size: int | None, fill_value: Any, axis: int = 0) -> Array:
    if size is None:
        return values
    values = np.moveaxis(values, axis, 0)
    padded = np.zeros((size, *values.shape[1:]), values.dtype)
    if fill_value is not None:
        padded[...] = fill_value
    elif len(values):
        padded[...] = values[0]
    padded[: len(values)] = values[:size]
    return np.moveaxis(padded, 0, axis)


def union1d(ar1: Array, ar2: Array, size: int | None = None, fill_value: Any = None) -> Array:
    return _padded(np.union1d(ar1, ar2), size, fill_value)


def setdiff1d(
    ar1: Array, ar2: Array, size: int | None = None, fill_value: Any = None, **options: Any
) -> Array:
    values = np.setdiff1d(ar1, ar2, **options)
    least = np.sort(values)[0] if values.size else None
    return _padded(values, size, least if fill_value is None else fill_value)


def setxor1d(
    ar1: Array, ar2: Array, size: int | None = None, fill_value: Any = None, **options: Any
) -> Array:
    return _padded(np.setxor1d(ar1, ar2, **options), size, fill_value)


def intersect1d(
    ar1: Array,
    ar2: Array,
    assume_unique: bool = False,
    return_indices: bool = False,
    size: int | None = None,
    fill_value: Any = None,
) -> Any:
    found = np.intersect1d(ar1, ar2, assume_unique, return_indices=True)
    padded = [
        _padded(each, size, fill) for each, fill in zip(found, [fill_value, ar1.size, ar2.size], strict=True)
    ]
    return padded if return_indices else padded[0]


def _parts(ar: Array, options: dict[str, Any]) -> dict[str, Array]:
    """The results of unique with these options, by name."""
    axis, size = options.get("axis") if ar.ndim > 1 else None, options.get("size")
    values, index, inverse, counts = np.unique(
        ar, True, True, True, axis, equal_nan=options.get("equal_nan", True)
    )
    extras = {"index": _padded(index, size, None), "inverse": inverse, "counts": _padded(counts, size, 0)}
    asked = {name: part for name, part in extras.items() if options.get(f"return_{name}")}
    return {"values": _padded(values, size, options.get("fill_value"), axis or 0), **asked}


def unique(ar: Array, **options: Any) -> Any:
    parts = list(_parts(ar, options).values())
    return parts if len(parts) > 1 else parts[0]


def _slices(array: Array, axis: int | None) -> Array:
    """One row for each of the things that unique compares."""
    moved = array.ravel() if axis is None else np.moveaxis(array, axis, 0)
    return moved.reshape(len(moved), int(np.prod(moved.shape[1:])))


def _in_order(parts: dict[str, Array], axis: int | None) -> dict[str, Array]:
    order = np.lexsort(_slices(parts["values"], axis).T[::-1])
    return {
        name: np.append(np.argsort(order), -1)[np.clip(part, -1, order.size)]
        if name == "inverse"
        else part.take(order, axis if name == "values" else 0)
        for name, part in parts.items()
    }


def is_unique(got: list[Array], eps: float, ar: Array, **options: Any) -> Array:
    """Each value comes once, in order if that is promised, with its first index, its places and its count."""
    axis, want = options.get("axis"), _parts(ar, options)
    have = dict(zip(want, got, strict=True))
    if not options.get("sorted", True) and options.get("size") is None and have["values"].size:
        have = _in_order(have, axis)
    right = {name: have[name] == want[name] for name in want}
    right["values"] = right["values"] | (np.isnan(have["values"]) & np.isnan(want["values"]))
    # NaNs that stay apart may come in any order, and any complex NaN may stand for the others.
    is_free = ar.dtype.kind == "c" or axis is not None or not options.get("equal_nan", True)
    free = np.append(np.isnan(_slices(ar, axis)).any(1) & is_free, False)
    if "index" in want:
        right["index"] |= free[want["index"]] & free[np.clip(have["index"], -1, free.size - 1)]
    if "inverse" in want:
        shuffled = np.array_equal(np.sort(have["inverse"], None), np.sort(want["inverse"], None))
        right["inverse"] = right["inverse"].ravel() | (free[:-1] & shuffled)
    return np.where(np.concatenate([each.ravel() for each in right.values()]), 0, np.inf)


def _array_api(*extras: str) -> dict[str, Any]:
    """The options of unique that one of the array API's functions stands for."""
    return {"equal_nan": False, "sorted": False} | {f"return_{name}": True for name in extras}


def unique_values(x: Array, **options: Any) -> Any:
    return unique(x, **_array_api(), **options)


def unique_counts(x: Array, **options: Any) -> Any:
    return unique(x, **_array_api("counts"), **options)


def unique_inverse(x: Array, **options: Any) -> Any:
    return unique(x, **_array_api("inverse"), **options)


def unique_all(x: Array, **options: Any) -> Any:
    return unique(x, **_array_api("index", "inverse", "counts"), **options)


def is_unique_values(got: list[Array], eps: float, x: Array, **options: Any) -> Array:
    """Each value comes once."""
    return is_unique(got, eps, x, **_array_api(), **options)


def is_unique_counts(got: list[Array], eps: float, x: Array, **options: Any) -> Array:
    """Each value comes once, with its count."""
    return is_unique(got, eps, x, **_array_api("counts"), **options)


def is_unique_inverse(got: list[Array], eps: float, x: Array, **options: Any) -> Array:
    """Each value comes once, and the inverse rebuilds the input."""
    return is_unique(got, eps, x, **_array_api("inverse"), **options)


def is_unique_all(got: list[Array], eps: float, x: Array, **options: Any) -> Array:
    """Each value comes once, with its first index, its places and its count."""
    return is_unique(got, eps, x, **_array_api("index", "inverse", "counts"), **options)
