"""How far transforms, convolutions, interpolation and windows may be from the truth."""

import math

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, load_function, sum_


def fourier(site: Site) -> Tolerance:
    """Errors spread over a whole transform, so each result is held to the largest of those."""
    evidence, truth, (signal,) = site.evidence, site.truth, site.operands
    transform = load_function("signal/transforms.py:transform")(evidence.case.op, signal.ndim, evidence.args)
    axes = transform.axes
    lengths = transform.lengths or [(truth if transform.from_half else signal).shape[axis] for axis in axes]
    read = dict(zip(axes, lengths, strict=True))
    if transform.from_half:
        read[axes[-1]] = lengths[-1] // 2 + 1
    signal = signal[tuple(slice(read.get(axis)) for axis in range(signal.ndim))]
    count, size = math.prod(lengths), abs(signal)
    norm = evidence.args.get("norm") or "backward"
    gain = count ** -(0.5 if norm == "ortho" else float((norm == "backward") == transform.is_inverse))
    # A real result drops a part of its input, but not before that part has been rounded.
    typical = gain * np.sqrt((size * size).sum(axes, keepdims=True))
    scale = np.maximum(abs(truth).max(axes, keepdims=True), typical)
    # Each term may underflow, as may a result that is scaled down and then up again.
    bound = 2 * site.eps * (math.log2(count) + 2) * scale + 8 * count * site.underflow
    # Bluestein's algorithm passes through sums of up to this size.
    bound = np.where(size.sum(axes, keepdims=True) * 4 * count < site.largest, bound, np.nan)
    if not transform.from_half:
        # A NaN or an infinity reaches at least one part of every result.
        return Tolerance(np.where(np.isfinite(size).all(axes, keepdims=True), bound, 0), any_non_finite=True)
    # A real result may skip a term whose weight is zero, but the first one adds up every real part.
    first = np.zeros([n if axis in axes else 1 for axis, n in enumerate(truth.shape)], bool)
    first.flat[0] = True
    reached = first & ~np.isfinite(signal.real).all(axes, keepdims=True)
    return Tolerance(np.where(reached, 0, bound), any_non_finite=True)


def frequencies(site: Site) -> Array:
    """Half an epsilon each for the bin, the length, the spacing, a product, a reciprocal and a product."""
    return 3 * site.eps * abs(site.truth) + site.underflow


def _size(array: Array) -> Array:
    return np.where(np.isfinite(array), abs(array), 0)


def convolution(site: Site) -> Tolerance:
    """The `sum` rule. A complex product may also be three real ones, of sums of the operands' parts."""
    tolerance = sum_(site)
    if not site.is_complex:
        return tolerance
    partial = 2 * site.on(_size)
    # Such a sum may underflow, which the other operand magnifies, or overflow by itself.
    underflow = 4 * site.underflow * site.on(lambda a: np.maximum(_size(a), 1))
    is_exact = (tolerance.bound == 0) & (partial <= 2 / site.eps)
    bound = np.where(is_exact, 0, site.growth(min(a.size for a in site.operands)) * partial + underflow)
    overflows = (partial + bound > site.largest) | any(
        (_size(a) > site.largest / 2).any() for a in site.operands
    )
    return Tolerance(
        np.where(np.isfinite(site.truth), np.where(overflows, np.nan, bound), tolerance.bound),
        any_non_finite=True,
    )


def interpolation(site: Site) -> Tolerance:
    """What a slope from one knot, or a weighted mean of both, can lose."""
    args, own = site.evidence.args, site.evidence.case.dtype
    segments = load_function("signal/references.py:segments")
    x, xp, fp, low, high = segments(args["x"], args["xp"], args["fp"], args.get("period"))
    # The table's differences may be taken before wider points promote it.
    eps, tiny, largest = dtypes.float_info(own if dtypes.is_inexact(own) else site.dtype)
    heights = _size(fp)
    run, width, rise = abs(x - xp[low]), xp[high] - xp[low], heights[low] + heights[high]
    magnitude = heights[low] + run / width * rise
    underflow = site.underflow if site.evidence.working == own else tiny
    bound = 4 * max(eps, site.eps) * magnitude + 2 * underflow * (1 + rise + run + rise / width)
    overflows = np.maximum.reduce([2 * magnitude, rise, run, width, run / width]) > largest
    bound = np.where(overflows, np.nan, bound)
    # At a knot that is there twice, NumPy does not say which height counts.
    twice = xp[1:][xp[1:] == xp[:-1]]
    bound = np.where(np.isin(x, twice), np.nan, np.where(low == high, 0, bound))
    for side, beyond in (("left", x < xp[0]), ("right", x > xp[-1])):
        bound = np.where(beyond & (args.get(side) != "extrapolate"), 0, bound)
    return Tolerance(np.where(np.isnan(x), 0, bound), any_non_finite=True)


def window(site: Site) -> float:
    """A phase of up to 2 pi is rounded a few times, so the error does not shrink towards the ends."""
    return 10 * site.eps


def kaiser(site: Site) -> Array:
    """I0(beta sqrt(u)) magnifies the roundings of its argument, and those of u, which cancels at the ends."""
    beta, u = abs(site.evidence.args["beta"]), 1 - np.linspace(-1, 1, site.truth.size) ** 2
    through_u = np.fmin(beta**2 / 4, beta / (2 * np.sqrt(u)))
    # The reference has only doubles, and errs as much as a 64-bit backend may.
    eps = site.eps + np.finfo(float).eps
    return eps * (16 + 2 * beta + 3 * through_u) * site.truth + site.underflow
