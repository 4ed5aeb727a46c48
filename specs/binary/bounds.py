"""Bounds for the ops whose error is not a fixed number of ULPs."""

from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import Site, Tolerance, dtypes, ulps

# OpenCL's budgets for an exponential and for log1p, and a product and its constant.
_CORRECTION_ULPS = 3 + 2 + 1
# Beyond this error in the exponent, the first-order bound of a complex power does not hold.
_LOST_EXPONENT = 0.25


def _unless(unsound: Any, plain: Tolerance) -> Tolerance:
    return replace(plain, bound=np.where(unsound, np.nan, plain.bound))


def product(site: Site) -> Tolerance:
    """With a modulus just out of range, both parts of a product may fit while a term of one does not."""
    if not site.is_complex:
        return ulps(site)
    share = abs(site.truth) / site.largest
    return _unless((share > 1) & (share < 2), ulps(site))


def quotient(site: Site) -> Tolerance:
    """Complex division, scaled as it should be, still adds up the two parts of each operand."""
    if not site.is_complex:
        return ulps(site)
    x1, x2 = (np.isfinite(z) & (abs(z.real) + abs(z.imag) > site.largest) for z in site.operands)
    return _unless(x1 | x2, ulps(site))


def log_sum(site: Site) -> Tolerance:
    """The larger operand plus a correction, whose error remains when the two cancel."""
    x1, x2 = site.operands
    unit = np.log(2) if site.evidence.case.op == "logaddexp2" else 1
    gap = np.nan_to_num(abs(x1 - x2).astype(float)) * unit
    correction = np.log1p(np.exp(-gap)) / unit
    # The gap is rounded, and so is its change of base. The exponential magnifies both.
    lost = site.eps * (_CORRECTION_ULPS * correction + 1.5 * (gap * correction)) + 2 * site.underflow
    return Tolerance(ulps(site).bound + lost)


def power(site: Site) -> Tolerance:
    """A complex power is exp(x2 log x1), where an error in the exponent is a relative one in the result."""
    plain, (x1, x2) = ulps(site), site.operands
    if not site.is_complex:
        # NumPy takes a square root for some such exponents only, which differs at -0 and -inf.
        either = (x2 == 0.5) & np.signbit(x1) & ((abs(x1) < site.underflow) | np.isinf(x1))
        return replace(_unless(either, plain), signed_zeros=not either.any())
    logarithm = np.log(np.where(x1 == 0, 1, x1))
    # The modulus may be rounded before its logarithm is taken; that and the product take 4 roundings.
    lost = site.eps * abs(x2) * (2 + 4 * abs(logarithm))
    bound = plain.bound + 2 * lost * np.fmin(abs(site.truth), site.largest)
    # NumPy multiplies out an integer power, and may overflow on its way to a small result.
    spoilt = ~np.isfinite(site.truth) & (x1 != 0) & ((x2 * logarithm).real < np.log(site.largest))
    bound = np.where((lost < _LOST_EXPONENT) & ~spoilt, bound, np.nan)
    # A NaN gives NaN, but libraries differ on whether 1 ** NaN is 1 as it is for reals.
    has_nan = np.isnan(site.truth) & (np.isnan(x1) | np.isnan(x2)) & (x1 != 1)
    return replace(plain, bound=np.where(has_nan, plain.bound, bound), ulps=None)


def step(site: Site) -> Tolerance:
    """Exact, but from one zero to the other NumPy stays put in float16, and moves in other dtypes."""
    x1, x2 = site.operands
    return Tolerance(0.0, signed_zeros=site.dtype != "float16" or not ((x1 == 0) & (x2 == 0)).any())


def closeness(site: Site) -> Any:
    """Exact, but undecided where rounding could put the gap on either side of the tolerance."""
    evidence, (a, b) = site.evidence, site.operands
    rtol, atol = evidence.args.get("rtol", 1e-5), evidence.args.get("atol", 1e-8)
    # NumPy works out the tolerance in the dtype of b.
    own = evidence.case.inputs[1].dtype
    is_narrow = evidence.backend.promotion == "numpy" and dtypes.is_inexact(own)
    infos = [dtypes.float_info(dtype) for dtype in (evidence.working, *[own] * is_narrow)]
    eps, tiny, largest = max(infos)
    underflow = tiny if evidence.working in evidence.backend.flushed_dtypes else tiny * eps
    gap, allowed = abs(a - b), atol + rtol * abs(b)
    slack = 4 * eps * allowed + 3 * underflow + (tiny * eps * abs(b) if 0 < rtol < tiny else 0)
    overflows = np.maximum(abs(b), allowed + slack) > largest
    doubtful = ((abs(gap - allowed) <= slack) | overflows) & (a != b) & ~np.isnan(gap) & np.isfinite(b)
    if evidence.case.op == "allclose":
        apart = ~np.isclose(a, b, rtol, atol, evidence.args.get("equal_nan", False))
        doubtful = doubtful.any() and not (apart & ~doubtful).any()
    return np.where(doubtful, np.nan, 0.0)
