"""NumPy's functions, with the options and the kinds of result that JAX documents."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _double(array: Array) -> Array:
    """The widest that LAPACK has."""
    return array.astype(complex if array.dtype.kind == "c" else float)


def polymul(a1: Array, a2: Array, trim_leading_zeros: bool = True) -> Array:
    return np.polymul(a1, a2) if trim_leading_zeros else np.convolve(a1, a2)


def polydiv(u: Array, v: Array, trim_leading_zeros: bool = True) -> tuple[Array, Array]:
    quotient, remainder = np.polydiv(u, v)
    if trim_leading_zeros:
        return quotient, remainder
    # NumPy's remainder has lost any coefficient below 1e-8.
    steps, remainder = max(u.size - v.size + 1, 0), u.copy()
    if steps:
        remainder -= np.convolve(quotient, v)
    return quotient, remainder


def polyval(p: Array, x: Array, unroll: int | None = None) -> Array:
    # NumPy reads a Python integer as an int64, and so wraps no sooner than that.
    return np.polyval(p, x.astype(x.dtype.kind + "8") if x.dtype.kind in "iu" else x)


def vander(x: Array, n: int | None, increasing: bool = False) -> Array:
    # NumPy gives floats for uint64, where JAX's integers wrap as int64's do.
    return np.vander(x.astype(np.int64) if x.dtype == np.uint64 else x, n, increasing)


def poly(seq_of_zeros: Array) -> Array:
    """Complex for a matrix or for complex roots, whatever the values."""
    if seq_of_zeros.ndim == 2:
        return np.poly(_double(seq_of_zeros)).astype(complex)
    coefficients = np.ones(1, seq_of_zeros.dtype)
    for zero in seq_of_zeros.flat:
        coefficients = np.r_[
            coefficients[0], coefficients[1:] - zero * coefficients[:-1], -zero * coefficients[-1]
        ]
    return coefficients if seq_of_zeros.size else coefficients[0]


def roots(p: Array, strip_zeros: bool = True) -> Array:
    found = np.roots(_double(np.atleast_1d(p))).astype(complex)
    return found if strip_zeros else np.r_[found, [np.nan] * (p.size - 1 - found.size)]


def polyfit(x: Array, y: Array, deg: int, rcond: float | None = None, w: Any = None, **options: Any) -> Any:
    cutoff = x.size * float(np.finfo(x.dtype).eps) if rcond is None else rcond
    weights = None if w is None else _double(w.real)
    fitted = np.polyfit(_double(x.real), _double(y), deg, cutoff, w=weights, **options)
    if options.get("cov") and not options.get("full") and not fitted[1].size:
        # NumPy scales by residuals that it does not compute for such a fit. With other shapes it raises.
        raise ValueError("a fit of deficient rank has no scaled covariance")
    return fitted
