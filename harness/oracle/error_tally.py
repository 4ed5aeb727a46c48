"""Tallies the errors of a call on a dtype's bit patterns. The tally is reported, and decides nothing."""

import numpy as np

from harness.core import dtypes
from harness.core.error_tally import ErrorTally
from harness.core.outcome import Returned
from harness.oracle.evidence import Evidence, widened

# A truth this near a number of the dtype, in ULPs, says nothing of how a backend rounds.
_NEARLY_EXACT = 1 / 16
# A larger error counts as this much in the lean, which a few wrong results would else decide.
_MOST_LEAN = 2


def tally_of(evidence: Evidence, result: Returned) -> ErrorTally | None:
    """Of the first result. None for other inputs, and for a result of another shape or dtype."""
    case = evidence.case
    if [data.fill for data in case.inputs] != ["patterns"] or case.is_batched or case.derivative:
        return None
    x, truth, got = evidence.wide[0], evidence.truth.arrays[0], result.arrays[0]
    if (got.shape, truth.shape, got.dtype.name, truth.dtype.kind) != (x.shape, x.shape, case.dtype, "f"):
        return None
    eps, tiny, largest = dtypes.float_info(case.dtype)
    is_normal = (abs(x) >= tiny) & (abs(x) <= largest) & (abs(truth) >= tiny) & (abs(truth) <= largest)
    is_counted = is_normal & np.isfinite(widened(got))
    at, truth, got = x[is_counted], truth[is_counted], widened(got[is_counted])
    ulp = np.ldexp(eps, np.frexp(truth)[1] - 1)
    errors = (got - truth) / ulp
    is_rounded = abs(truth / ulp - np.rint(truth / ulp)) > _NEARLY_EXACT
    leaning = np.clip(errors[is_rounded], -_MOST_LEAN, _MOST_LEAN)
    worst = abs(errors).argmax() if errors.size else None
    return ErrorTally(
        inputs=x.size,
        worst=0.0 if worst is None else float(abs(errors[worst])),
        at=0.0 if worst is None else float(at[worst]),
        non_finite=int(is_normal.sum()) - errors.size,
        rounded=leaning.size,
        upward=float(leaning.sum()),
        outward=float((leaning * np.sign(truth[is_rounded])).sum()),
    )
