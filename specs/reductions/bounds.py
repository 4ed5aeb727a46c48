"""Bounds for the ops that are built from sums and differences."""

from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, mean, overflowing, variance


def _finite(array: Array) -> Array:
    return np.where(np.isfinite(array), array, 0)


def _pairs(array: Array) -> Array:
    """The sums of neighbours along the last axis."""
    return np.add(array[..., 1:], array[..., :-1])


def index_among_numbers(site: Site) -> Any:
    """NumPy documents that the index cannot be trusted among only NaNs and the losing infinity."""
    args = site.evidence.args
    a, losing = args["a"], np.inf if site.evidence.case.op == "nanargmin" else -np.inf
    lanes = {key: args[key] for key in ("axis", "keepdims") if key in args}
    unsure = np.isnan(a).any(**lanes) & (np.isnan(a) | (a.real == losing)).all(**lanes)
    return np.where(unsure, np.nan, 0)


def one_subtraction(site: Site) -> Tolerance:
    """A rounding of the magnitudes that are subtracted."""
    bound = site.eps * abs(_finite(site.truth)) + 2 * site.underflow
    return Tolerance(bound, any_non_finite=site.is_complex)


def differences(site: Site) -> Tolerance:
    """A few epsilons of the magnitudes that are subtracted."""
    args = site.evidence.args
    order, axis = args.get("n", 1), args.get("axis", -1)
    if order <= 1:
        return one_subtraction(site)
    edge = (*np.moveaxis(args["a"], axis, -1).shape[:-1], 1)
    parts = [args[name] for name in ("prepend", "a", "append") if name in args]
    parts = [np.moveaxis(part, axis, -1) if part.ndim else np.broadcast_to(part, edge) for part in parts]
    magnitude = abs(_finite(np.concatenate(parts, -1)))
    for _ in range(order):
        magnitude = _pairs(magnitude)
    magnitude = np.moveaxis(magnitude, -1, axis)
    bound = order * site.eps * magnitude + 2 ** (order + 1) * site.underflow
    return overflowing(magnitude + bound > site.largest, bound, any_non_finite=site.is_complex)


def gradient(site: Site) -> Tolerance:
    """Three samples, each with a coefficient of at most one over the shorter step beside it."""
    args = site.evidence.args
    axes = range(args["f"].ndim) if args.get("axis") is None else np.atleast_1d(args["axis"])
    axis, spacing = axes[site.output], args.get(f"spacing{site.output}", args.get("spacing0", 1))
    f, step = np.moveaxis(args["f"], axis, -1), abs(spacing)
    if np.ndim(spacing):
        steps = np.pad(abs(np.diff(spacing)), 1, "edge")
        step = np.minimum(steps[1:], steps[:-1])
    sizes = abs(_finite(f))
    around = sizes.copy()
    around[..., 1:] += sizes[..., :-1]
    around[..., :-1] += sizes[..., 1:]
    bound = (6 * site.eps * around + 4 * site.underflow) / step + 4 * site.underflow
    # Between equal steps the middle sample's coefficient is zero, and it may or may not be used.
    overflows = (2 * around / np.minimum(step, 1) > site.largest) | (~np.isfinite(f) & np.ndim(spacing) > 0)
    return overflowing(
        np.moveaxis(overflows, -1, axis),
        np.moveaxis(bound, -1, axis) * (2 if site.is_complex else 1),
        any_non_finite=site.is_complex or np.ndim(spacing) > 0,
    )


def trapezoid(site: Site) -> Tolerance:
    """The `sum` rule over its terms."""
    args = site.evidence.args
    axis, x = args.get("axis", -1), args.get("x")
    heights = _pairs(abs(_finite(np.moveaxis(args["y"], axis, -1))))
    steps = args.get("dx", 1) if x is None else np.diff(np.moveaxis(x, axis if x.ndim > 1 else 0, -1))
    widths = abs(_finite(steps))
    # Twice the area's magnitude, which allows for adding the ends in full and taking half of them off.
    magnitude = (widths * heights).sum(-1)
    partial = ((1 + widths) * (1 + heights)).sum(-1)
    bound = site.growth(heights.shape[-1]) * magnitude * (2 if site.is_complex else 1)
    bound = bound + 4 * site.underflow * (1 + widths + heights).sum(-1)
    if site.integral():
        # Exact in any order; but not zero, so that NumPy's own error passes, which adds integers as such.
        bound = np.where((np.maximum(widths, 1) * heights).sum(-1) <= 1 / site.eps, site.underflow, bound)
    return overflowing(partial + bound > site.largest, bound, any_non_finite=site.is_complex or x is not None)


def unwrap(site: Site) -> Tolerance:
    """Each jump adds a correction, and one that rounding may decide either way adds itself to the bound."""
    args = site.evidence.args
    axis, period = args.get("axis", -1), args.get("period", 2 * np.pi)
    discont = max(args.get("discont") or 0, period / 2)
    p = np.moveaxis(args["p"], axis, -1)
    jumps = abs(_finite(np.diff(p, prepend=p[..., :1])))
    slack = 3 * site.eps * (jumps + period)
    if "period" in args and site.integral():
        slack = np.where(jumps + period <= 0.5 / site.eps, 0, slack)
    turns = jumps / period
    corrections = np.where(jumps + slack >= discont, (np.round(turns) + (slack >= period)) * period, 0)
    halfway = (abs(turns - np.floor(turns) - 0.5) * period < slack) & (jumps + slack >= discont)
    either = np.where(abs(jumps - discont) < slack, corrections, 0) + halfway * period
    # Below a `discont` that is less than half a period, the correction is zero only up to rounding.
    corrected = jumps + slack >= min(discont, args.get("discont") or discont)
    total = np.cumsum(corrections + either, -1)
    bound = np.cumsum(either + slack * corrected, -1) + site.growth(np.cumsum(corrected, -1)) * total
    overflows = total + abs(_finite(p)) + period > site.largest / 2
    bound = np.moveaxis(bound, -1, axis) + site.eps * abs(_finite(site.truth)) + site.underflow
    return overflowing(np.moveaxis(overflows, -1, axis), bound, any_non_finite=False)


def nanmean(site: Site) -> Tolerance:
    """NumPy adds 16-bit floats in their own dtype here, unlike in `mean`."""
    return mean(site, widens=False)


def deviation(site: Site) -> Tolerance:
    """The square root of a variance, which may overflow where its root would not."""
    truth = abs(_finite(site.truth))
    squared = variance(site, truth**2)
    spread = squared.bound if squared.if_finite is None else squared.if_finite
    bound = spread / np.maximum(truth, np.sqrt(spread)) + site.eps * truth
    overflows = np.isnan(squared.bound) | (truth**2 + spread > site.largest)
    return overflowing(overflows, bound, any_non_finite=True)


def _variables(args: dict[str, Any]) -> Array:
    """One row for each."""
    tables = [args[name] for name in ("m", "y") if name in args]
    rows = args.get("rowvar", True)
    return np.vstack([table if rows or table.ndim < 2 else table.T for table in tables])


def _covariances(site: Site) -> tuple[Array, Array, Array]:
    """Each variable's deviation; and for each pair, a bound and whether their sums may overflow."""
    args = site.evidence.args
    x = _finite(_variables(args))
    importances = np.asarray(args.get("aweights", 1.0), float)
    weights = np.ones(x.shape[1], x.real.dtype) * args.get("fweights", 1) * importances
    ddof = int(not args.get("bias")) if args.get("ddof") is None else args["ddof"]
    total, weighted = weights.sum(), "fweights" in args or "aweights" in args
    taken = ddof * (weights * importances).sum() / total if weighted else ddof
    freedom = total - taken if total > taken else 1
    centred = x - (x * weights).sum(1, keepdims=True) / (total or 1)
    squares, spreads = ((abs(each) ** 2 * weights).sum(1) for each in (x, centred))
    size, spread = np.sqrt(squares / freedom), np.sqrt(spreads / freedom)
    growth = site.growth(x.shape[1]) * (2 if weighted else 1) * (2 if site.is_complex else 1)
    # The degrees of freedom are a difference, which may cancel.
    doubt = growth * (total + taken) / abs(total - taken) if "aweights" in args else growth
    # The terms of the variance rule, for two variables.
    mixed = site.eps * np.outer(spread, size)
    bound = (growth + doubt) * np.outer(spread, spread) + growth**2 * np.outer(size, size) + mixed + mixed.T
    bound += 4 * site.underflow * (1 + x.shape[1] * (1 + spread + spread[:, None]) / freedom)
    if not doubt < max(0.5, 4 * growth) or (weighted and 16 * total > site.largest):
        bound *= np.nan
    large = 64 * squares > site.largest
    return spread, bound, large | large[:, None]


def covariance(site: Site) -> Tolerance:
    """The `variance` rule, for each pair of variables."""
    _, bound, overflows = _covariances(site)
    shape = site.truth.shape
    return overflowing(overflows.reshape(shape), bound.reshape(shape), any_non_finite=True)


def correlation(site: Site) -> Tolerance:
    """The `variance` rule, carried through the quotient."""
    spread, bound, overflows = _covariances(site)
    relative = bound / np.outer(spread, spread)
    own = np.diag(relative)
    both = own + own[:, None]
    truth = site.truth.reshape(bound.shape)
    # Up to a half, the variances' errors change the quotient by no more than their sum.
    bound = np.where((both < 0.5) & ~overflows, (1 + both) * relative + both * abs(truth), np.nan)
    x = _variables(site.evidence.args)
    # No rounding gives a number for a variable that is not finite, is all zeros, or was observed once.
    void = ~np.isfinite(x).all(1) | ~x.any(1) | (x.shape[1] < 2)
    bound = np.where(void | void[:, None], 0, bound + 4 * site.eps)
    return Tolerance(bound.reshape(site.truth.shape), any_non_finite=True)
