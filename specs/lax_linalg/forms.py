"""References for the factorisations of `lax.linalg`. All but `lu` give only shapes and kinds of dtype."""

from typing import Any

import numpy as np
import scipy.linalg

from harness.authoring import Array, load_function

swapped = load_function("lax_linalg/tame.py:swapped")


def first(a: Array, *_: Any) -> Array:
    return a


def eigh(a: Array, **_: Any) -> tuple[Array, Array]:
    return a, a.real[..., 0]


def eig(a: Array) -> tuple[Array, Array, Array]:
    return a[..., 0] + 0j, a + 0j, a + 0j


def qr(a: Array, full_matrices: bool = True, pivoting: bool = False) -> tuple[Array, ...]:
    inner = a.shape[-2] if full_matrices else min(a.shape[-2:])
    order = np.zeros(a[..., 0, :].shape, int)
    return np.zeros((*a.shape[:-1], inner), a.dtype), a[..., :inner, :], *[order] * pivoting


def lu(a: Array) -> tuple[Array, Array, Array]:
    (factorise,) = scipy.linalg.get_lapack_funcs(["getrf"], [a])
    factors, pivots, _ = zip(*map(factorise, a.reshape(-1, *a.shape[-2:])), strict=True)
    swaps = np.reshape(pivots, (*a.shape[:-2], -1))
    return np.reshape(factors, a.shape), swaps, swapped(swaps, a.shape[-2])


def hessenberg(a: Array) -> tuple[Array, Array]:
    return a, a[..., 0, 1:]


def tridiagonal(a: Array, **_: Any) -> tuple[Array, ...]:
    return a, a.real[..., 0], a.real[..., 0, 1:], a[..., 0, 1:]


def schur(a: Array) -> tuple[Array, Array]:
    return a, a


def polar(a: Array) -> tuple[Array, ...]:
    return a, a, np.array(0), np.array(True)
