"""How far results on polynomials may be from the truth."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, load_function


def _size(array: Any) -> Array:
    """Magnitudes, in which a part that is not finite counts as zero."""
    return np.hypot(*(np.where(np.isfinite(part), part, 0) for part in (array.real, array.imag)))


def _roundings(site: Site, count: Any) -> Any:
    """The relative error after `count` epsilons. Complex arithmetic rounds about twice as often."""
    eps = site.eps + 2 * site.evidence.matmul_epsilon
    return np.expm1(count * eps * (2 if site.is_complex else 1))


def _relative(site: Site, count: Any) -> Tolerance:
    size = _size(site.truth)
    bound = _roundings(site, count) * size + 2 * count * site.underflow
    # A part of a complex product may overflow where the whole does not.
    unsound = site.is_complex & (size > site.largest / 4) & (size < 2 * np.longdouble(site.largest))
    return Tolerance(np.where(unsound, np.nan, bound), any_non_finite=site.is_complex)


def addition(site: Site) -> Array:
    """A rounding of the magnitudes that are added."""
    return site.eps * _size(site.truth) + site.underflow


def calculus(site: Site) -> Tolerance:
    """Each order takes a factor, which a narrow dtype rounds, and a product."""
    return _relative(site, 2 * site.evidence.args.get("m", 1) + 1)


def powers(site: Site) -> Tolerance:
    """Repeated products, or a library's power, which takes a complex number by way of its logarithm."""
    (x,), exponents = site.operands, np.arange(site.truth.shape[1])
    each = 1 + _size(np.log(x))[:, None] if site.is_complex else 0.5
    return _relative(
        site, 2 + each * (exponents if site.evidence.args.get("increasing") else exponents[::-1])
    )


class _Untrimmed(Site):
    """A product whose magnitudes do not lose other leading coefficients than the truth has."""

    def on(self, function: Callable[[Array], Array]) -> Array:
        first, second = map(function, self.operands)
        return np.convolve(first, second)[-self.truth.size :]


def product(site: Site) -> Tolerance:
    """The `sum` rule over the terms of each coefficient."""
    site = _Untrimmed(site.evidence, site.output, site.dtype)
    tolerance = load_function("signal/bounds.py:convolution")(site)
    leading = [size for a in site.operands for size in _size(a[a != 0][:1])]
    if not site.evidence.args.get("trim_leading_zeros", True) or min(leading, default=1) >= site.underflow:
        return tolerance
    # A backend that flushes may keep a subnormal coefficient when it trims, and still multiply by it as zero.
    lost = site.on(_size) - site.on(lambda a: np.where(_size(a) < site.underflow, 0, _size(a)))
    return replace(tolerance, bound=tolerance.bound + lost)


def _nested(site: Site, steps: int, magnitude: Array, partial: Array) -> Array:
    """For `steps` of a product and a sum, none of whose partial results can be above `partial`."""
    bound = _roundings(site, steps) * magnitude + 2 * steps * partial * site.underflow
    if site.integral() and not site.evidence.matmul_epsilon:
        bound = np.where(partial <= 2 / site.eps, 0, bound)
    # From finite operands, a NaN only means that the reference has overflowed too.
    is_nan_due = np.isnan(site.truth) & any(not np.isfinite(a).all() for a in site.operands)
    return np.where(is_nan_due, 0, np.where(2 * partial < site.largest, bound, np.nan))


def evaluation(site: Site) -> Tolerance:
    """An epsilon for each step of Horner's rule, on the magnitudes."""
    p, x = site.operands
    bound = _nested(site, p.size, site.on(_size), site.on(lambda a: np.maximum(_size(a), 1)))
    # A constant may or may not be multiplied by zero times x.
    return Tolerance(np.where((p.size == 1) & ~np.isfinite(x), np.nan, bound), any_non_finite=True)


def expansion(site: Site) -> Tolerance:
    """A rounding for each factor; of a matrix, what a backward error of that size leads to."""
    (zeros,) = site.operands
    if zeros.ndim == 2:
        # Eigenvalues are exact for a nearby matrix, whose minors the singular values bound.
        singular = np.linalg.svd(zeros.astype(complex), compute_uv=False)
        eps = max(site.eps, dtypes.float_info(site.evidence.working)[0], site.evidence.matmul_epsilon)
        moved = singular + 16 * len(zeros) * eps * singular[0]
        return Tolerance(np.poly(-moved) - np.poly(-singular) + site.underflow)
    partial = np.maximum.accumulate(np.atleast_1d(site.on(lambda a: -np.maximum(_size(a), 1))))
    bound = _nested(site, zeros.size, abs(site.on(lambda a: -_size(a))), partial.reshape(site.truth.shape))
    return Tolerance(bound, any_non_finite=True)


def division(site: Site) -> Tolerance:
    """The results are exact for a dividend that is off by roundings of what is subtracted from it."""
    u, v = site.operands
    quotient, steps = _size(site.evidence.truth.arrays[0]), u.size - v.size + 1
    if steps < 1:
        return Tolerance(0.0)
    relative = _roundings(site, min(steps, v.size) / 2 + 2)
    magnitude = _size(u) + np.convolve(quotient, _size(v))
    backward = relative * magnitude + 2 * site.underflow * (v.size + _size(v).sum())
    # How an error in one coefficient of the dividend reaches the quotient's later ones.
    response = abs(np.polydiv(np.eye(1, u.size, dtype=v.dtype)[0], np.nan_to_num(v))[0])

    def spread(errors: Array) -> Array:
        return np.convolve(response, errors)[:steps]

    # The quotient's errors are rounded in turn. While that halves them, they at most double the bound.
    forward = 2 * spread(backward)
    carried = np.convolve(forward, _size(v))
    unsound = ~(2 * (magnitude + carried) < site.largest)
    unsound[:steps] |= ~(2 * spread(relative * carried) <= forward) | ~(
        2 * (quotient + forward) < site.largest
    )
    # The reciprocal of the leading coefficient may leave the range.
    unsound |= not 4 / site.largest < abs(v[0]) < site.largest / 4
    unsound = np.logical_or.accumulate(unsound | np.isinf(site.evidence.truth.arrays[0]).any())
    bound = np.where(unsound[:steps], np.nan, forward)
    if site.output:
        bound = np.where(unsound, np.nan, 2 * backward + carried)[-site.truth.size :]
    return Tolerance(np.where(np.isnan(site.truth), 0, bound), any_non_finite=True)


def fit(site: Site) -> Array:
    """What least squares makes of a backward error in the weighted Vandermonde matrix, with unit columns."""
    args, results = site.evidence.args, site.evidence.truth.arrays
    x, order = args["x"].real.astype(float), args["deg"] + 1
    w = np.ones(x.size) if args.get("w") is None else args["w"].real.astype(float)
    matrix, target = np.vander(x, order) * w[:, None], args["y"].reshape(x.size, -1) * w[:, None]
    scale = np.linalg.norm(matrix, axis=0)[:, None]
    coefficients = results[0].reshape(order, -1)
    singular = np.linalg.svd(matrix / scale.T, compute_uv=False)
    eps, tiny, _ = dtypes.float_info(site.evidence.working)
    backward = float(replace(site, dtype=site.evidence.working).growth(x.size)) + (16 + 4 * order) * eps
    cutoff = singular[0] * (args.get("rcond") or x.size * eps)
    kept = singular[singular > cutoff]
    if not kept.size or (abs(singular - cutoff) < backward * singular[0]).any():
        return np.array(np.nan)
    condition = singular[0] / (kept[-1] - singular[kept.size :].max(initial=0))
    residual = np.linalg.norm(target - matrix @ coefficients, axis=0)
    # With a floor, below which squares underflow.
    size = (
        np.linalg.norm(target, axis=0)
        + singular[0] * np.linalg.norm(coefficients * scale, axis=0)
        + tiny**0.5
    )
    moved = 2 * backward * condition * size
    squares = moved * (2 * residual + moved) + x.size * tiny
    if site.output == 0:
        bound = (moved + backward * condition**2 * residual) / singular[0] / scale
        return np.where(backward * condition < 0.1, bound, np.nan).reshape(site.truth.shape)
    if args.get("full"):
        return np.asarray(
            [squares[: site.truth.size], 0, backward * singular[0], eps * cutoff][site.output - 1]
        )
    # The covariance inverts the normal equations, which squares the condition number.
    backward += order * site.evidence.matmul_epsilon
    lost, inverse = 4 * backward * condition**2, (kept[-1] ** -2 / (scale * scale.T))[..., None]
    factor = lost if args["cov"] == "unscaled" else (lost * residual**2 + 2 * squares) / (x.size - order)
    return np.where(lost < 0.1, inverse * factor + tiny, np.nan).reshape(site.truth.shape)
