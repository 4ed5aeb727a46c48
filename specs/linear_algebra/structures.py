"""Structures that make a filled array a valid input."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def hermitian(a: Array) -> Array:
    below = np.tril(a, -1)
    return below + below.conj().swapaxes(-1, -2) + np.tril(np.triu(a.real))


def positive_definite(a: Array) -> Array:
    """A Gram matrix of the magnitude of `a`, just far enough from singular to stay definite."""
    identity = np.eye(a.shape[-1])
    if a.dtype.kind == "i":
        small = a % 7 - 3.0
        gram = small @ small.swapaxes(-1, -2)
        return gram + identity * (1 + gram.trace(0, -2, -1)[..., None, None] // 2**20)
    info, wide = np.finfo(a.dtype), a.astype(np.result_type(a, float))
    unit = np.clip(abs(wide).max((-2, -1), keepdims=True, initial=0), info.tiny / info.eps, info.max / 4)
    gram = (wide / unit) @ (wide / unit).conj().swapaxes(-1, -2) / (16 * a.shape[-1])
    shift = 8 * info.eps * np.maximum(gram.real.trace(0, -2, -1), 1 / 16)
    return hermitian(gram + identity * shift[..., None, None]) * unit


def lower_half_of_definite(a: Array) -> Array:
    """Its mean with its own transpose is positive definite too."""
    return np.tril(positive_definite(a))


def nonsingular(a: Array) -> Array:
    """A matrix that is exactly singular gives way to a permuted triangular one."""
    floats: Array = a if a.dtype.kind in "fc" else a.astype(np.float64 if a.itemsize == 8 else np.float32)
    singular = np.linalg.slogdet(floats)[0] == 0
    others = np.triu(a != 0, a.shape[-1] // 2) | np.eye(a.shape[-1], dtype=bool)
    return np.where(singular[..., None, None], others[..., ::-1, :], a)


def determinant_in_range(a: Array) -> Array:
    """A large matrix is scaled, as its determinant would else be 0 or infinite whatever a backend did."""
    if a.dtype.kind not in "fc" or a.shape[-1] <= 8:
        return a
    wide = a.astype(np.result_type(a, float))
    mean_log = np.nan_to_num(np.linalg.slogdet(wide)[1] / a.shape[-1], posinf=0, neginf=0)
    # Rounded, so that the last bits of one LAPACK or another do not change the input.
    return wide * np.exp(-np.round(mean_log, 3))[..., None, None]
