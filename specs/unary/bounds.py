"""Bounds for the unary ops that a count of ULPs does not describe."""

from dataclasses import replace

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, ulps


def exact_unless_flushed(site: Site) -> Tolerance:
    """Exact, but a subnormal result may be flushed."""
    flushes = site.dtype in site.evidence.backend.flushed_dtypes
    return Tolerance(np.where(flushes & (abs(site.truth) < site.underflow), site.underflow, 0))


def angle(site: Site) -> Tolerance:
    """The conversion to degrees magnifies what the radians lost by underflowing."""
    plain = ulps(site)
    if not site.evidence.args.get("deg"):
        return plain
    return replace(plain, bound=plain.bound + np.rad2deg(site.underflow))


def exp2(site: Site) -> Tolerance:
    """A complex power is exp(z log 2), and the rounding of that product is a relative error in the result."""
    plain = ulps(site)
    if not site.is_complex:
        return plain
    (z,) = site.operands
    # However far the phase is off, the result stays on its circle.
    moved = np.nan_to_num((site.eps * abs(z.real) + np.fmin(site.eps * abs(z.imag), 2)) * abs(site.truth))
    return replace(plain, bound=plain.bound + moved, ulps=None)


def sinc(site: Site) -> Tolerance:
    """Rounding pi x moves the sine by its slope times that error, and at most by twice its amplitude."""
    plain, angle = ulps(site), np.pi * site.operands[0]
    amplitude = np.cosh(angle.imag)
    swing = 1 + site.eps * (abs(angle.imag) + site.evidence.spec.oracle.ulps)
    moved = 2 * amplitude * np.fmin(site.eps, swing / abs(angle))
    # At an infinity, the formula's NaN and the limit 0 are both defensible.
    overflows = 2 * np.fmax(abs(angle), amplitude) > site.largest
    bound = np.where(overflows, np.nan, plain.bound + np.nan_to_num(moved))
    return replace(plain, bound=bound, ulps=None, signed_zeros=False)


def _rounded_part(site: Site, x: Array, decimals: int) -> Array:
    step = x.dtype.type(10) ** -decimals
    scaled = abs(x) / step
    near_tie = abs(scaled - np.floor(scaled) - 0.5) <= 2 * site.eps * scaled
    is_tie = abs(x) * 2 ** (decimals + 1) % 2 == 1 if decimals > 0 else abs(x) % step == step / 2
    # Scaling an exact tie rounds nothing, if the dtype has both the factor and the product.
    stays_tie = is_tie & (5 ** abs(decimals) * site.eps < 1) & (scaled * site.eps < 0.5)
    bound = 2 * site.eps * (abs(x) + step) + np.where(near_tie & ~stays_tie, step, 0)
    # NumPy's scaling overflows too. For float16 it need not, as float32 is at hand.
    limit = max(site.largest, dtypes.float_info("float32")[2])
    return np.where(np.isfinite(x), np.where(scaled * (1 + 2 * site.eps) > limit, np.nan, bound), 0)


def rounded(site: Site) -> Tolerance:
    """Scaling by a power of ten rounds, which can tip a number beside a tie to the other side."""
    decimals = site.evidence.args.get("decimals", 0)
    if not decimals:
        return Tolerance(0.0, signed_zeros=True)
    (x,) = site.operands
    parts = (x.real, x.imag) if site.is_complex else (x,)
    return Tolerance(sum(_rounded_part(site, part, decimals) for part in parts), signed_zeros=True)
