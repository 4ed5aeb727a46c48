"""Defining properties of the factorisations of `lax.linalg`, on those of `jax.numpy.linalg`."""

from typing import Any

import numpy as np

from harness.authoring import Array, load_function


def _shared(*names: str) -> list[Any]:
    return [load_function(f"linear_algebra/properties.py:{name}") for name in names]


eig, eigh, qr, backward_error = _shared("eig", "eigh", "qr", "backward_error")
_adjoint, _largest, _length, _scaled, _skew = _shared("_adjoint", "_largest", "_length", "_scaled", "_skew")
_extreme, _over, _unless, _worst = _shared("_extreme", "_over", "_unless", "_worst")
reflected, swapped = (load_function(f"lax_linalg/tame.py:{name}") for name in ("reflected", "swapped"))


def vectors_and_values(got: list[Array], eps: float, a: Array, **_: Any) -> Any:
    """The eigenvalues are right and ascend, and the vectors are orthonormal eigenvectors for them."""
    return eigh(got[::-1], eps, a)


def left_and_right(got: list[Array], eps: float, a: Array) -> Any:
    """The columns are unit eigenvectors, on the left and on the right, and no eigenvalue is missing."""
    w, left, right = got
    return np.maximum(eig([w, right], eps, a), eig([w.conj(), left], eps, _adjoint(a)))


def pivoted_qr(got: list[Array], eps: float, a: Array, **_: Any) -> Any:
    """Q is orthonormal, R is upper triangular, and together they give `a` back, in any order of pivots."""
    for order in got[2:]:
        if (np.sort(order) != np.arange(a.shape[-1])).any():
            return np.array(np.inf)
        a = np.take_along_axis(a, order[..., None, :], -1)
    return qr(got[:2], eps, a)


def lu(got: list[Array], eps: float, a: Array) -> Any:
    """The factors give the permuted `a` back, no multiplier is large, and the pivots make that order."""
    (factors, pivots, order), (a, unit), count = got, _scaled(a), min(a.shape[-2:])
    if ((pivots < 0) | (pivots >= a.shape[-2])).any() or (swapped(pivots, a.shape[-2]) != order).any():
        return np.array(np.inf)
    lower = np.tril(factors[..., :count], -1) + np.eye(a.shape[-2], count)
    upper = np.triu(factors[..., :count, :]) / unit[..., None, None]
    error = _largest(lower @ upper - np.take_along_axis(a, order[..., None], -2))
    # LAPACK compares complex pivots by the sum of their parts.
    ratios = [
        _over(error, backward_error(eps, a) * _largest(abs(lower) @ abs(upper))),
        _over(_largest(lower), 1.5),
    ]
    return _worst(ratios, _extreme(eps, unit))


def similar(q: Array, t: Array, eps: float, a: Array, has_its_form: Any = True) -> Any:
    """Q is unitary, and turns `t` into `a`."""
    (a, unit), tolerance = _scaled(a), backward_error(eps, a)
    error = _largest(q @ (t / unit[..., None, None]) @ _adjoint(q) - a)
    ratios = [_over(_skew(q), tolerance), _over(error, tolerance * _length(a)), _unless(has_its_form)]
    return _worst(ratios, _extreme(eps, unit))


def below_the_first_row(packed: Array, taus: Array) -> Array:
    """The product of reflections that leave the first row alone."""
    q = np.zeros_like(packed) + np.eye(packed.shape[-1])
    q[..., 1:, 1:] = reflected(packed[..., 1:, :-1], taus)
    return q


def hessenberg(got: list[Array], eps: float, a: Array) -> Any:
    """The reflections turn the Hessenberg matrix into `a`."""
    return similar(below_the_first_row(*got), np.triu(got[0], -1), eps, a)


def tridiagonal(got: list[Array], eps: float, a: Array, lower: bool = True) -> Any:
    """The reflections turn the matrix with these two diagonals into `a`."""
    packed, d, e, taus = got
    if not lower:
        a, packed, d, e, taus = (
            a[..., ::-1, ::-1],
            packed[..., ::-1, ::-1],
            d[..., ::-1],
            e[..., ::-1],
            taus[..., ::-1],
        )
    t, k = np.zeros(a.shape), np.arange(a.shape[-1])
    t[..., k, k], t[..., k[1:], k[:-1]], t[..., k[:-1], k[1:]] = d, e, e
    return similar(below_the_first_row(packed, taus), t, eps, a)


def schur(got: list[Array], eps: float, a: Array) -> Any:
    """Q is unitary and turns U into `a`. U is triangular, but for blocks of two rows if it is real."""
    u, q = got
    joined = u.diagonal(-1, -2, -1) != 0
    is_stray = joined if a.dtype.kind == "c" else joined[..., 1:] & joined[..., :-1]
    return similar(q, u, eps, a, (_largest(np.tril(u, -2)) == 0) & ~is_stray.any(-1))


def polar(got: list[Array], eps: float, a: Array) -> Any:
    """It converged. U is unitary, H is positive definite, and together they give `a` back."""
    (u, h, _, converged), tolerance = got, backward_error(eps, a)
    errors = [_skew(u), _largest(h - _adjoint(h)), _largest(u @ h - a)]
    is_definite = np.isfinite(h).all() and np.linalg.eigvalsh(h).min() > 0
    return _over(np.max(errors), tolerance) + _unless(converged and is_definite)


def updated(got: list[Array], eps: float, r: Array, w: Array) -> Any:
    """The result is upper triangular, and the factor of the old matrix plus the vector's outer product."""
    want = r.T @ r + np.outer(w, w)
    errors = [
        _largest(got[0].T @ got[0] - want) / _largest(want),
        _largest(np.tril(got[0], -1)) / _largest(got[0]),
    ]
    return _over(np.max(errors), backward_error(eps, want))
