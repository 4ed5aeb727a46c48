"""Bounds on products and norms, from the magnitudes of their terms."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, load_function, sum_

_backward_error = load_function("linear_algebra/properties.py:backward_error")


def _finite_magnitude(array: Array) -> Array:
    return np.where(np.isfinite(array), abs(array), 0)


def _sums_one_operand(subscripts: str) -> bool:
    """Whether einsum sums over an index that only one operand has, once or along a diagonal."""
    given, arrow, kept = subscripts.partition("->")
    summed = [c for c in given if c.isalpha() and (c not in kept if arrow else given.count(c) > 1)]
    return any(sum(c in term for term in given.split(",")) == 1 for c in summed)


def chain(site: Site) -> Tolerance:
    """A sum of products, of which any part may be summed before it meets the other factors."""
    tolerance, operands = sum_(site), site.operands
    lone = _sums_one_operand(site.evidence.args.get("subscripts", ""))
    # Such a part can overflow by itself, or be the zero or the one sign that multiplies an infinity.
    has_part = len(operands) > 1 and (lone or not all(a.size for a in operands))
    if has_part and not all(2 * abs(a).sum() < site.largest for a in operands):
        return replace(tolerance, bound=np.where(np.isnan(site.truth), 0, np.nan), any_non_finite=True)
    return tolerance


def cross(site: Site) -> Tolerance:
    """Each element is a difference of two products."""
    args = site.evidence.args
    *axes, last = (args.get("axis", args.get(name, -1)) for name in ("axisa", "axisb", "axisc"))
    a, b = (np.moveaxis(_finite_magnitude(x), axis, -1) for x, axis in zip(site.operands, axes, strict=True))
    terms = np.roll(a, 1, -1) * np.roll(b, 2, -1) + np.roll(a, 2, -1) * np.roll(b, 1, -1)
    terms = np.moveaxis(terms, -1, last)
    bound = (4 if site.is_complex else 2) * (site.eps * terms + 2 * site.underflow)
    unsound = (terms + bound > site.largest) & ~np.isnan(site.truth)
    return Tolerance(np.where(unsound, np.nan, bound), any_non_finite=site.is_complex)


def _inverse_power(site: Site, a: Array, n: int) -> Tolerance:
    s = np.linalg.svd(a, compute_uv=False)[..., None, None, :]
    relative, norm = n * _backward_error(site.eps, a) * s[..., 0] / s[..., -1], s[..., -1] ** -n
    relative = relative + (n - 1) * site.evidence.matmul_epsilon * a.shape[-1]
    reach = site.largest * site.eps
    sound = (relative < 0.5) & (norm < reach) & (s[..., 0] < reach)
    return Tolerance(np.where(sound, 2 * relative * norm + a.shape[-1] * n * site.underflow, np.nan))


def matrix_power(site: Site) -> Tolerance:
    """However the factors are grouped, each product adds the error of one matrix product."""
    (a,), n = site.operands, site.evidence.args["n"]
    if n in (0, 1) or not a.size:
        return Tolerance(0.0)
    if n < 0:
        return _inverse_power(site, a, -n)
    size = _finite_magnitude(a)
    powers = [size]
    while len(powers) < n:
        powers.append(powers[-1] @ size)
    peak = np.max(powers, (0, -2, -1))[..., None, None]
    # At 64 bits the reference is no wider, and errs as much.
    roundings = (n - 1) * (2 if site.is_complex else 1) * (2 if site.dtype in dtypes.NEED_X64 else 1)
    lost = a.shape[-1] ** min(n - 1, 3) * site.underflow * np.maximum(peak, 1) ** min(n - 2, 2)
    bound = roundings * (site.growth(a.shape[-1]) * powers[-1] + 2 * lost)
    if site.integral():
        bound = np.where(peak <= 2 / site.eps, 0, bound)
    return Tolerance(np.where(2 * peak < site.largest, bound, np.nan), any_non_finite=True)


def _of_singular_values(site: Site, matrices: Array, order: Any) -> Array:
    top = np.linalg.norm(matrices.astype(complex if site.is_complex else float), 2, (-2, -1))
    top = top.reshape(site.truth.shape)
    bound = _backward_error(site.eps, matrices) * top * (min(matrices.shape[-2:]) if order == "nuc" else 1)
    return np.where(top < site.largest * site.eps, bound + matrices.size * site.underflow, np.nan)


def _of_powers(site: Site, count: int, order: float) -> Array:
    """For the root of a sum of `count` powers."""
    truth, eps = site.truth, site.eps
    total = truth**order
    exact = order in (1, 2) and not site.is_complex and site.integral()
    spread = site.growth(count) + (2 + 2 * abs(order)) * eps + 2 * count * site.underflow / total
    spread = np.where(exact & (total <= 1 / eps), 0, spread)
    moved = [abs(np.maximum(1 + sign * spread, 0) ** (1 / order) - 1) for sign in (1, -1)]
    # The root's exponent is itself rounded.
    root = 2 if order in (1, 2) else 4 + abs(np.log(truth))
    bound = np.where(np.isfinite(truth) & (truth > 0), truth * (np.maximum(*moved) + root * eps), 0)
    # Where the sum is sure to overflow, NumPy's does too, and that answer passes as well as the true one.
    # It is no guide at 16 bits, where its sum can stall.
    sure = (total > 2 * site.largest) & (eps < 1e-4)
    unsound = np.isinf(bound) | (np.isfinite(total) & (2 * total > site.largest) & ~sure)
    return np.where(unsound, np.nan, bound + site.underflow)


def norm(site: Site) -> Tolerance:
    """The `sum` rule on the powers, through the root; or what an SVD may lose of its largest value."""
    (x,), args, op = site.operands, site.evidence.args, site.evidence.case.op
    if not x.size:
        return Tolerance(0.0)
    order, axis = args.get("ord"), (-2, -1) if op == "linalg.matrix_norm" else args.get("axis")
    axes = tuple(range(x.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    count = math.prod(x.shape[each] for each in axes)
    of_matrices = len(axes) == 2 and op != "linalg.vector_norm"
    if order in (None, "fro"):
        bound = _of_powers(site, count, 2)
    elif of_matrices and order in (2, -2, "nuc"):
        bound = _of_singular_values(site, np.moveaxis(x, axes, (-2, -1)), order)
    elif of_matrices:
        bound = _of_powers(site, x.shape[axes[math.isinf(order)]], 1)
    elif math.isinf(order):
        bound = site.is_complex * (4 * site.eps * _finite_magnitude(site.truth) + 2 * site.underflow)
    elif order == 0:
        bound = np.where(site.truth <= 2 / site.eps, 0, site.growth(count) * site.truth)
    else:
        bound = _of_powers(site, count, order)
    return Tolerance(bound, any_non_finite=site.is_complex)
