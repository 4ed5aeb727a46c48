"""How an input lies in memory when a backend is given it. Reproducers quote these functions."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np

# Of the host's array, which the backend then takes as it can.
ON_THE_HOST = ("strided", "reversed", "fortran", "broadcast", "read-only", "offset", "misaligned")
# Made on the backend, of a contiguous array.
VIEWS = ("sliced view", "stepped view", "transposed view")


def at_offset(array: Any, offset: int) -> Any:
    """A copy that starts so many bytes past a multiple of 64."""
    pool = np.zeros(array.nbytes + offset + 64, np.uint8)
    start = -pool.ctypes.data % 64 + offset
    moved = pool[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def laid_out(array: Any, layout: str) -> Any:
    """The same elements, but for `broadcast`, which repeats the first row."""
    if layout == "fortran" and array.ndim:
        return np.asfortranarray(array)
    if layout == "strided" and array.ndim:
        return np.repeat(array, 2, -1)[..., ::2]
    if layout == "reversed" and array.ndim:
        return np.flip(np.flip(array).copy())
    if layout == "broadcast" and array.ndim:
        return np.broadcast_to(array[:1].copy(), array.shape)
    if layout == "read-only":
        return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)
    if layout in ("offset", "misaligned"):
        return at_offset(array, array.itemsize if layout == "offset" else 1)
    return array


def viewed(put: Callable[[Any], Any], array: Any, layout: str) -> Any:
    """The same elements, as a view of another of the backend's arrays."""
    if layout == "sliced view":
        return put(np.concatenate([array[..., -1:]] * 4 + [array], -1))[..., 4:]
    if layout == "stepped view":
        return put(np.repeat(array, 2, -1))[..., ::2]
    swapped = put(array.swapaxes(-1, -2).copy())
    return swapped.swapaxes(-1, -2) if hasattr(swapped, "swapaxes") else swapped.mT
