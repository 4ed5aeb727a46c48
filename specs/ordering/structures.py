"""Structures that make inputs valid, or make them meet each other."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _comparable(x: Array) -> Array:
    """NumPy puts NaNs last only in its own dtypes. `isbuiltin` is 2 for another library's."""
    return x.astype(np.float32) if x.dtype.isbuiltin == 2 else x


def _sorted(x: Array) -> Array:
    """With AVX-512, NumPy's default sort misorders some float16 arrays."""
    return np.sort(_comparable(x), kind="stable")


def tied(x: Array) -> Array:
    """Every other finite element repeats one of the first few."""
    flat, place = x.ravel(), np.arange(x.size)
    return np.where((place % 2 == 1) & np.isfinite(flat), flat[place % 3], flat).reshape(x.shape)


def nudged(x: Array) -> Array:
    """Reversed, and with the last bit of every third element flipped, so that a match is missed narrowly."""
    flat = x.ravel().copy()
    chosen = (np.arange(x.size) % 3 == 1) & np.isfinite(flat) & (flat.real != 0)
    flat.view(np.uint8)[:: x.itemsize] ^= chosen
    return flat[::-1].reshape(x.shape)


def distinct(x: Array) -> Array:
    """Repeats, and numbers that may be flushed to zero, give way to whole numbers that are not there yet."""
    flat = _comparable(x).ravel().copy()
    for part in (flat.real, flat.imag) if flat.dtype.kind == "c" else (flat,):
        part[(part > -(2.0**-126)) & (part < 2.0**-126)] = 0
    kept, first = np.unique(flat, return_index=True)
    repeats = np.setdiff1d(np.arange(x.size), first)
    flat[repeats] = np.setdiff1d(np.arange(x.size).astype(flat.dtype), kept)[: repeats.size]
    return flat.reshape(x.shape)


def nudged_distinct(x: Array) -> Array:
    return distinct(nudged(x))


def rotated(x: Array) -> Array:
    """Sorted, and then rolled by a third."""
    return np.roll(_sorted(x), x.size // 3)


def rotation(x: Array) -> Array:
    """The indices that sort what `rotated` gives."""
    return np.roll(np.arange(x.size), -(x.size // 3))


def falling(x: Array) -> Array:
    """With ends so far apart that the direction survives any conversion."""
    x = _sorted(x)[::-1]
    x[:1], x[-1:] = np.maximum(x[:1], 1), np.minimum(x[-1:], 0)
    return x


def with_last_bin(x: Array) -> Array:
    """The largest element, and so the length of a count, follows from the shape."""
    x[x.size // 2 :][:1] = 1 if x.dtype == bool else min(x.size, np.iinfo(x.dtype).max)
    return x


def divisible_columns(x: Array) -> Array:
    """Each column is a small constant, or spans enough to be cut into bins whose edges differ."""
    is_narrow_float = x.dtype.kind in "fV" and x.dtype.itemsize < 4
    share, least = (0.5, 2.0**-8) if is_narrow_float else (2.0**-11, 2.0**-60)
    for column in x.T if x.size else ():
        span, size = np.ptp(column.astype(float)), abs(column.astype(float)).max()
        if span <= max(share * size, least) and (span or size > 2):
            column[0] = 0
            if abs(column.astype(float)).max() <= least:
                column[-1] = 1
    return x


def divisible(x: Array) -> Array:
    return divisible_columns(x.reshape(-1, 1)).reshape(x.shape)
