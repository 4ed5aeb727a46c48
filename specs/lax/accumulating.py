"""The reductions and running reductions of `lax`. Each works in its operand's dtype."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, Term, Tolerance, dtypes, load_function, sum_

additions = load_function("lax/common.py:additions")


def index_dtype(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": "int32"}


def reduce_sum(a: Array, axes: Shape) -> Any:
    return a.sum(axes, a.dtype)


def reduce_prod(a: Array, axes: Shape) -> Any:
    return a.prod(axes, a.dtype)


def reduce_max(a: Array, axes: Shape) -> Any:
    return a.max(axes)


def reduce_min(a: Array, axes: Shape) -> Any:
    return a.min(axes)


def reduce_and(a: Array, axes: Shape) -> Any:
    return np.bitwise_and.reduce(a, axes)


def reduce_or(a: Array, axes: Shape) -> Any:
    return np.bitwise_or.reduce(a, axes)


def reduce_xor(a: Array, axes: Shape) -> Any:
    return np.bitwise_xor.reduce(a, axes)


def argmax(a: Array, axis: int, index_dtype: Any) -> Any:
    return a.argmax(axis)


def argmin(a: Array, axis: int, index_dtype: Any) -> Any:
    return a.argmin(axis)


def _running(operation: np.ufunc, a: Array, axis: int, reverse: bool) -> Array:
    flipped = (axis,) * reverse
    return np.flip(operation.accumulate(np.flip(a, flipped), axis, a.dtype), flipped)


def cumsum(a: Array, axis: int, reverse: bool = False) -> Array:
    return _running(np.add, a, axis, reverse)


def cumprod(a: Array, axis: int, reverse: bool = False) -> Array:
    return _running(np.multiply, a, axis, reverse)


def cummax(a: Array, axis: int, reverse: bool = False) -> Array:
    return _running(np.maximum, a, axis, reverse)


def cummin(a: Array, axis: int, reverse: bool = False) -> Array:
    return _running(np.minimum, a, axis, reverse)


def cumlogsumexp(a: Array, axis: int, reverse: bool = False) -> Array:
    return _running(np.logaddexp, a, axis, reverse)


def sums(site: Site) -> Tolerance:
    """Nothing asks for a wider accumulator, so 16-bit floats may be added one by one as they are."""
    tolerance: Tolerance = additions(site) if dtypes.is_narrow_float(site.dtype) else sum_(site)
    return tolerance


def logarithms_of_sums(site: Site) -> Tolerance:
    """Each step rounds a logarithm. One that is far below the result has next to no weight in it."""
    terms = np.exp(site.on(np.zeros_like))
    steps = site.eps * terms if dtypes.is_narrow_float(site.dtype) else site.growth(terms)
    size = np.where(np.isfinite(site.truth), abs(site.truth), 0)
    return Tolerance(np.where(steps > 0.25, np.nan, steps * (size + np.log(terms) + 3)))
