"""How far pad's result may be off: not at all, except in a border that is computed."""

import math
from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes

# In epsilons: half of one each for the index, the width, their ratio, its complement, two products and a sum.
_RAMP_ROUNDINGS = 4


def _by_side(site: Site, value: Any) -> Array:
    return np.broadcast_to(value, (site.truth.ndim, 2))


def _over_borders(site: Site, values: Any, combine: Any = np.add) -> Array:
    """For each element, the `values` of the borders that it lies in, combined."""
    args = site.evidence.args
    total = np.full(site.truth.shape, float(combine.identity))
    sides = zip(args["a"].shape, _by_side(site, args["pad_width"]), _by_side(site, values), strict=True)
    for axis, (length, (before, after), (first, last)) in enumerate(sides):
        line = np.repeat([first, combine.identity, last], [before, length, after])
        total = combine(total, line.reshape(-1, *[1] * (total.ndim - axis - 1)))
    return total


def _unless_overflow(site: Site, relative: Array, magnitude: Array, room: Any) -> Tolerance:
    """`room` is the largest magnitude that no step of the computation overflows from."""
    bound = relative * magnitude + relative / site.eps * site.underflow
    bound = np.where(magnitude * (1 + relative) <= room, bound * (2 if site.is_complex else 1), np.nan)
    return Tolerance(np.where(relative > 0, bound, 0), any_non_finite=site.is_complex)


def _statistic(site: Site, how: str) -> Tolerance:
    args = site.evidence.args
    a, window = args["a"], args.get("stat_length")
    terms = np.minimum(_by_side(site, a.size if window is None else window), np.array(a.shape)[:, None])
    finite = np.where(np.isfinite(a), abs(a), 0)
    if how == "median":
        # The middle of an odd number is copied. A median moves no more than its terms do.
        magnitude = np.pad(finite, args["pad_width"], "maximum", stat_length=window)
        relative = _over_borders(site, np.where(terms % 2, 0, site.eps))
        return _unless_overflow(site, relative, magnitude, site.largest / 2)
    magnitude = np.pad(finite, args["pad_width"], "mean", stat_length=window)
    # float16 is added up in float32.
    largest = max(site.largest, dtypes.float_info("float32")[2])
    room = largest / _over_borders(site, terms, np.multiply)
    return _unless_overflow(site, _over_borders(site, site.growth(terms)), magnitude, room)


def _ramp(site: Site) -> Tolerance:
    args = site.evidence.args
    magnitude = np.pad(abs(args["a"]), args["pad_width"], "edge") + np.max(np.abs(args.get("end_values", 0)))
    relative = _over_borders(site, _RAMP_ROUNDINGS * site.eps)
    return _unless_overflow(site, relative, magnitude, site.largest / 2)


def _odd_reflection(site: Site) -> Tolerance:
    """k reflections magnify a value, and each of their k roundings, at most 2k + 1 times."""
    args = site.evidence.args
    periods = np.maximum(np.array(args["a"].shape) - 1, 1)
    turns = np.ceil(_by_side(site, args["pad_width"]) / periods[:, None])
    gain = 2 * turns + 1
    magnitude = np.pad(abs(args["a"]), args["pad_width"], "maximum") * _over_borders(site, gain, np.multiply)
    return _unless_overflow(site, _over_borders(site, turns * gain * site.eps), magnitude, site.largest / 2)


def border(site: Site) -> Tolerance:
    """Exact, but a border that is computed gets the rule for its mean, ramp or reflections."""
    args = site.evidence.args
    how = args.get("mode")
    if how == "empty":
        return Tolerance(_over_borders(site, math.nan))
    if how in ("maximum", "minimum"):
        return Tolerance(0.0, any_nan=True)
    if args["a"].size and args["a"].ndim:
        if how in ("mean", "median"):
            return _statistic(site, how)
        if how == "linear_ramp":
            return _ramp(site)
        if args.get("reflect_type") == "odd":
            return _odd_reflection(site)
    return Tolerance(0.0, signed_zeros=True)
