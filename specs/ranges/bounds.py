"""How far the points of a range may be from the truth."""

import numpy as np

from harness.authoring import Array, Site, Tolerance

# Epsilons for the index, the count, their ratio, and the products and the sum that weigh the ends.
_WEIGHING = 4
# Epsilons for a logarithm or a power.
_LIBRARY = 4


def arange(site: Site) -> Array:
    """The start, the step and the index are rounded, then a product and a sum. Small integers are not."""
    truth = site.truth.real
    magnitude = abs(truth[:1]) + abs(truth - truth[:1])
    is_exact = (truth[:2] % 1 == 0).all() & (magnitude <= 2 / site.eps)
    return np.where(magnitude > site.largest, np.nan, np.where(is_exact, 0, 2 * site.eps * magnitude))


def _laid_out(site: Site, *arrays: Array) -> list[Array]:
    """Each point's share of the way, then `arrays`, with the result's axes."""
    args, shape = site.evidence.args, site.evidence.truth.arrays[0].shape
    axis = args.get("axis", 0) % len(shape)
    share = np.linspace(0, 1, shape[axis], endpoint=args.get("endpoint", True))
    others = shape[:axis] + shape[axis + 1 :]
    return [
        share.reshape(-1, *[1] * (len(others) - axis)),
        *(np.expand_dims(np.broadcast_to(array, others), axis) for array in arrays),
    ]


def linspace(site: Site) -> Tolerance:
    """What steps from the start, or a weighted mean of the ends, can lose. The ends themselves are exact."""
    ends = [abs(end) for end in site.operands]
    first, last = (np.where(np.isfinite(end), end, 0) for end in ends)
    if site.output:
        steps = max(_laid_out(site)[0].size - site.evidence.args.get("endpoint", True), 1)
        bound = np.where(first + last > site.largest, np.nan, 2 * site.eps * (first + last) / steps)
        # Without a step there is one NaN, whatever the shape of the ends.
        return Tolerance(
            bound + 2 * site.underflow if bound.shape == site.truth.shape else 0.0, any_non_finite=True
        )
    share, first, last, is_finite = _laid_out(site, first, last, np.isfinite(ends[0]) & np.isfinite(ends[1]))
    # A step that underflows is lost once for each point, and a share that does is magnified by the ends.
    underflow = site.underflow * (2 + share.size + first + last)
    bound = np.where(
        share % 1 == 0, site.underflow, _WEIGHING * site.eps * (first + share * last) + underflow
    )
    # The first point may be the start itself, or that plus zero times a step that is not finite.
    unsound = (first + last > site.largest) | ((share == 0) & ~is_finite)
    return Tolerance(np.where(unsound, np.nan, bound), any_non_finite=True)


def _powers(site: Site, error: Array) -> Tolerance:
    """For powers whose natural logarithms are off by `error` epsilons."""
    size = abs(site.truth)
    bound = np.expm1(site.eps * (error + _LIBRARY) * (2 if site.is_complex else 1)) * size
    # A complex power's modulus may overflow where its parts do not.
    unsound = site.is_complex & (size + bound > site.largest) & (size / 2 < site.largest)
    return Tolerance(np.where(unsound, np.nan, bound + 2 * site.underflow), any_non_finite=site.is_complex)


def logspace(site: Site) -> Tolerance:
    """What `linspace` may lose, in the exponent."""
    start, stop = map(abs, site.operands[:2])
    share, start, stop, base = _laid_out(site, start, stop, np.asarray(site.evidence.args.get("base", 10.0)))
    # The exponent magnifies the rounding of the base too.
    return _powers(site, (start + share * stop) * ((_WEIGHING + 1) * abs(np.log(base)) + 0.5))


def geomspace(site: Site) -> Tolerance:
    """What `linspace` may lose, in the exponent."""
    turn = np.pi if site.is_complex else 0
    share, start, stop = _laid_out(site, *(abs(np.log(abs(end))) + turn for end in site.operands))
    return _powers(site, (start + share * stop) * (_WEIGHING + _LIBRARY) + 2)
