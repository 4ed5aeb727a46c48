"""Whether a backend and its control are wrong alike.

An accelerator has JAX's formulas, and so their faults, but it rounds differently. So wrong values are
compared in two steps.

1. An element is shared if both are wrong there with the same value, within the bound or four roundings. So is
   one that is within a bound of the control's, in a result that the control gets wrong somewhere.
2. What is left of the two results is compared by its worst error. Inaccurate elements are shared up to four
   times the control's worst. Plainly wrong ones are shared if their worst is from a quarter to twice the
   control's.

A backend that repeats the control's wrong values and adds one of its own has nothing to be compared with in
the second step, so that one is new. A NaN, an infinity or a wrong integer is shared only in the first step.
"""

from collections.abc import Sequence

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.outcome import Returned
from harness.oracle.evidence import widened
from harness.oracle.judge import NEAR_MULTIPLE, NEAR_SHARE, Deviation

# Two wrong values are the same within this many epsilons.
_SAME_EPSILONS = 4
# The worst of one set of rounding errors is seldom more than this many times the worst of another.
_SLIGHT_RATIO = 4.0
# An error that leaves few digits right is like the control's only within these multiples of it.
_GROSS_RATIOS = (0.25, 2.0)
# Two whole results are the same within this share of their largest element.
_SAME_SHARE = 1e-3


def is_identical(own: Returned, theirs: Returned) -> bool:
    contents = [[(a.dtype, a.shape, a.tobytes()) for a in each.arrays] for each in (own, theirs)]
    return own.form == theirs.form and contents[0] == contents[1]


def counterpart(own: Deviation, theirs: Sequence[Deviation]) -> Deviation | None:
    """The control's deviation in the same respect."""
    key = own.aspect, own.output, own.probe, own.of_primal
    return next(
        (each for each in theirs if (each.aspect, each.output, each.probe, each.of_primal) == key), None
    )


def alike(own: Deviation, theirs: Deviation, results: tuple[Returned, Returned]) -> Array:
    """Marks those of `own.failing` that the control has too. `results` are the two whole results."""
    if own.excess is None or theirs.excess is None:
        return np.array(own.got == theirs.got)
    if own.excess.shape != theirs.excess.shape:
        return np.zeros_like(own.failing)
    if own.aspect == "elements":
        same = _same_values(own, theirs)
        is_near = abs(widened(own.got).astype(complex) - own.want) <= NEAR_SHARE * abs(own.want)
        slight = is_near | (own.excess <= NEAR_MULTIPLE)
    else:
        # These errors belong to no one element, so it is the whole results that are the same or not.
        same = np.array(_same_results(*results, may_differ=own.aspect == "property"))
        same = same & (np.isinf(own.excess) == np.isinf(theirs.excess))
        slight = np.array(True)
    is_measured = np.isfinite(own.excess)
    # The control only just passes there.
    is_borderline = is_measured & ~theirs.failing & (own.excess <= np.nan_to_num(theirs.excess) + 1)
    shared = same & theirs.failing | is_borderline
    left = theirs.failing & ~same & np.isfinite(theirs.excess)
    shared |= slight & is_measured & (own.excess <= _SLIGHT_RATIO * theirs.excess[left].max(initial=0))
    # A result that the control has lost altogether, as to underflow, is no rounding error to be matched.
    worst = theirs.excess[left & (theirs.got != 0 if own.aspect == "elements" else True)].max(initial=0)
    gross = own.failing & is_measured & ~slight & ~shared
    low, high = _GROSS_RATIOS
    if low * worst <= own.excess[gross].max(initial=0) <= high * worst:
        shared |= gross
    return np.asarray(own.failing & shared)


def _same_values(own: Deviation, theirs: Deviation) -> Array:
    got, other = widened(own.got), widened(theirs.got)
    same = (got == other) | ((got != got) & (other != other))
    if own.tolerance is None or not dtypes.is_inexact(own.got.dtype.name):
        return same
    rounding = _SAME_EPSILONS * dtypes.float_info(own.got.dtype.name)[0] * abs(other)
    return same | np.isfinite(other) & (abs(got - other) <= np.fmax(own.tolerance.bound, rounding))


def _same_results(own: Returned, theirs: Returned, *, may_differ: bool) -> bool:
    """Where right answers `may_differ`, as factors do, the same NaNs and infinities are enough."""
    if [a.shape for a in own.arrays] != [a.shape for a in theirs.arrays]:
        return False
    pairs = [
        (widened(a).astype(complex), widened(b).astype(complex))
        for a, b in zip(own.arrays, theirs.arrays, strict=True)
    ]
    for test in (np.isnan, np.isfinite):
        if any((test(a) != test(b)).any() for a, b in pairs):
            return False
    if may_differ and any(np.isnan(b).any() for _, b in pairs):
        return True
    finite = [(a[np.isfinite(b)], b[np.isfinite(b)]) for a, b in pairs]
    return all((abs(a - b) <= _SAME_SHARE * abs(b).max(initial=0)).all() for a, b in finite)
