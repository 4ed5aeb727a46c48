"""Softmax, logarithms of sums of exponentials, and standardising."""

from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, load_function

finite = load_function("special/bounds.py:finite")

# An exponential, a logarithm or a division, and the roundings between them.
_ULPS = 8


def _below_the_largest(x: Array, axis: Any, where: Any) -> Array:
    x = np.where(where, x, -np.inf)
    return np.asarray(x - x.max(axis, keepdims=True))


def log_softmax(x: Array, axis: Any = -1, where: Any = True) -> Array:
    shifted = _below_the_largest(x, axis, where)
    return np.where(where, shifted - np.log(np.exp(shifted).sum(axis, keepdims=True)), -np.inf)


def softmax(x: Array, axis: Any = -1, where: Any = True) -> Any:
    return np.exp(log_softmax(x, axis, where))


def logsumexp(x: Array, axis: Any = None, b: Any = 1, keepdims: bool = False, where: Any = True) -> Any:
    x = np.where(where, x, -np.inf)
    top = x.max(axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    result = np.log((b * np.exp(x - top)).sum(axis, keepdims=True)) + top
    return result if keepdims else result.squeeze(axis)


def logmeanexp(x: Array, axis: Any = None, keepdims: bool = False, where: Any = True) -> Any:
    count = np.broadcast_to(where, x.shape).sum(axis, x.dtype, keepdims=keepdims)
    return logsumexp(x, axis, 1, keepdims, where) - np.log(count)


def standardize(x: Array, axis: Any = -1, epsilon: float = 1e-5, algorithm: str = "fast") -> Any:
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + epsilon)


def _count(site: Site) -> int:
    """How many elements each sum is over."""
    args, x = site.evidence.args, site.operands[0]
    axis = args.get("axis", -1 if x.shape == site.truth.shape else None)
    return int(np.size(x) // np.size(x.max(axis)))


def _of_a_sum(site: Site, bound: Array) -> Tolerance:
    """A sum of terms up to 4 each may overflow float16."""
    return Tolerance(np.where(4 * _count(site) > site.largest, np.nan, bound))


def shares(site: Site) -> Tolerance:
    """The distance below the largest element is rounded, which is a relative error in its exponential."""
    count, truth = _count(site), finite(site.truth)
    relative = site.growth(count) + site.eps * (_ULPS + finite(np.log(truth)) + np.log(count))
    return _of_a_sum(site, relative * truth + 2 * dtypes.float_info(site.dtype)[1])


def log_of_sum(site: Site) -> Tolerance:
    """The `sum` rule's growth, and what rounding a logit changes in its exponential."""
    count, size = _count(site), np.minimum(finite(site.truth), site.largest)
    return _of_a_sum(site, site.growth(count) + site.eps * (_ULPS + 2 * size + 4 * np.log(count)))


def standardized(site: Site) -> Tolerance:
    """The `fast` algorithm is documented to take the square of the mean from the mean of the squares."""
    args, (x,) = site.evidence.args, site.operands
    lanes: dict[str, Any] = {"axis": args.get("axis", -1), "keepdims": True}
    squares, growth = (finite(x) ** 2).mean(**lanes), site.growth(_count(site))
    spread = np.nan_to_num(x.var(**lanes)) + args.get("epsilon", 1e-5)
    cancelled = growth**2 if args.get("algorithm") == "stable" else 3 * growth
    relative = (cancelled * squares + 2 * site.underflow) / spread + growth + _ULPS * site.eps
    bound = relative * finite(site.truth) + 2 * growth * np.sqrt(squares / spread) + 2 * site.underflow
    is_lost = (relative > 0.5) | (4 * finite(x).max(**lanes) ** 2 > site.largest)
    return Tolerance(np.where(is_lost & ~np.isnan(site.truth), np.nan, bound))
