"""Bounds for functions that are made of several roundings.

No standard gives these functions a budget, so a result has to be nearly right for nearly its inputs. It may
be off by the sum of:

- a budget for its roundings: 8 ULPs for an activation, 16 for a fixed formula, 256 for a series or a
  continued fraction. 16-bit floats get at most 4, and float64 four times as many, as its truth is no wider;
- what moving each input by half the budget, and at most 8 eps, changes. Near a zero or a pole, no method has
  a small relative error;
- twice the least normal number, since a result below that may be flushed;
- for a quotient of gamma functions, a few eps of their logarithms, since it is computed as the exponential of
  their difference.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes

# In a 16-bit float a budget of more than this would accept nearly anything.
_NARROW_ULPS = 4
# The truth for float64 is itself computed in float64.
_DOUBLE_MULTIPLE = 4
# An input may be off by this share of the budget, and by no more than so many epsilons.
_BACKWARD_SHARE, _MOST_BACKWARD = 0.5, 8


def finite(x: Any) -> Array:
    return np.where(np.isfinite(x), abs(x), 0)


def _budget(site: Site) -> float:
    """As a relative error."""
    ulps = site.evidence.spec.oracle.ulps
    if dtypes.is_narrow_float(site.dtype):
        return site.eps * min(ulps, _NARROW_ULPS)
    return site.eps * ulps * (_DOUBLE_MULTIPLE if site.dtype in dtypes.NEED_X64 else 1)


def _moved(site: Site) -> Array:
    """How far the truth moves when each operand is a little off, one way or the other."""
    evidence, share = site.evidence, min(_budget(site) * _BACKWARD_SHARE, _MOST_BACKWARD * site.eps)
    wide, total = evidence.wide, np.zeros(site.truth.shape)
    for i in (i for i, data in enumerate(evidence.case.inputs) if data.operand):
        # Among the subnormals, a ULP no longer shrinks with the number.
        step = share * np.sign(wide[i]) * np.maximum(finite(wide[i]), dtypes.float_info(site.dtype)[1])
        inputs = ([*wide[:i], np.asarray(wide[i] + way * step), *wide[i + 1 :]] for way in (1, -1))
        total = total + np.maximum(
            *(finite(evidence.ask(each).arrays[site.output] - site.truth) for each in inputs)
        )
    return np.where(np.isfinite(site.truth), total, 0)


def stable(site: Site, absolute: Any = 0.0) -> Tolerance:
    """Nearly the right result for nearly these inputs. `absolute` adds to the size that ULPs are of.

    A result below the normal numbers may be flushed, and at a pole any result that is not finite will do.
    """
    size = np.minimum(finite(site.truth), site.largest)
    bound = _budget(site) * (size + absolute) + _moved(site) + 2 * dtypes.float_info(site.dtype)[1]
    has_pole = not site.evidence.case.op.startswith("nn.")
    return Tolerance(bound, any_non_finite=has_pole)


def iterated(site: Site) -> Tolerance:
    """A term that underflows may be one of many, or be multiplied later."""
    tolerance = stable(site)
    return replace(tolerance, bound=tolerance.bound + site.underflow / site.eps)


def _log_gammas(site: Site) -> Any:
    """About the size of the logarithms of the operands' gamma functions, and of the terms of those."""
    return sum(1 + finite(x * np.log(abs(x))) + finite(np.log(abs(x))) for x in site.operands)


def log_gammas(site: Site) -> Tolerance:
    """Lanczos's formula subtracts terms larger than 1, so its error does not shrink at a zero."""
    is_sum = len(site.operands) > 1
    return stable(site, _log_gammas(site) / 4 if is_sum else 1)


def of_log_gammas(site: Site, plain: Callable[[Site], Tolerance] = stable) -> Tolerance:
    """An error in a logarithm is a relative one in its exponential."""
    tolerance, lost = (
        plain(site),
        site.eps * _log_gammas(site) * (2 if dtypes.is_narrow_float(site.dtype) else 4),
    )
    bound = tolerance.bound + np.expm1(np.minimum(lost, 1)) * np.minimum(finite(site.truth), site.largest)
    return replace(tolerance, bound=np.where((lost > 1) & np.isfinite(site.truth), np.nan, bound))


def incomplete(site: Site) -> Tolerance:
    """A series, times a quotient of gamma functions."""
    return of_log_gammas(site, iterated)


def entropies(site: Site) -> Tolerance:
    """A difference of p log p and p log q, each of which may overflow."""
    p, q = site.operands
    terms = finite(p) * (1 + finite(np.log(p)) + finite(np.log(q))) + finite(q)
    tolerance = stable(site, terms)
    return replace(tolerance, bound=np.where(terms > site.largest / 2, np.nan, tolerance.bound))


def harmonics(site: Site) -> Tolerance:
    """Their amplitude is about 1. Near a pole, a sine that comes of the cosine loses half its digits."""
    sine = np.sin(site.evidence.args["theta"])
    return stable(site, 1 + 1 / np.maximum(sine, site.eps**0.5) / 16)
