"""What a finding would do to a user, which is how findings are ranked."""

import math
from typing import Literal

from harness.core import dtypes, traits
from harness.core.extent import Extent
from harness.core.finding import FATAL, KINDS, STATUSES, Finding, Grade

Impact = Literal["grave", "moderate", "marginal"]
# Gravest first, with what each means.
IMPACTS: dict[Impact, str] = {
    "grave": "A crash or a hang; or an error or a wrong result on ordinary input.",
    "moderate": "A fault at extreme values, a loss of accuracy, a wrong dtype, or a waste of memory or time.",
    "marginal": "The sign of a zero, a subnormal number, a few ULPs, or the transfer of a scalar.",
}
_GRADES: tuple[Grade, ...] = ("wrong", "", "inaccurate", "sign of zero")
# An error of up to so many ULPs costs a float32 two of its seven digits at most.
_FEW_ULPS = 64


def _of_wrong_values(finding: Finding, extent: Extent) -> Impact:
    failure, dtype = finding.failure, finding.case.dtype
    eps, tiny, largest = dtypes.float_info(dtype if dtypes.is_inexact(dtype) else "float32")
    is_subnormal = 0 < extent.to_value < tiny or (0 < extent.error < tiny and not extent.non_finite)
    is_close = 0 < extent.relative_error <= _FEW_ULPS * min(eps, dtypes.float_info("float32")[0]) + eps
    if is_subnormal or (failure.grade == "inaccurate" and is_close and not extent.non_finite):
        return "marginal"
    # Beyond these, a square overflows or underflows. Float16's whole range is in everyday use.
    low, high = min(math.sqrt(tiny), 1e-8), max(math.sqrt(largest), 1e8)
    is_large = extent.from_value > high and (math.isfinite(extent.from_value) or not extent.size)
    is_extreme = is_large or 0 < extent.to_value < low
    return "moderate" if is_extreme or failure.grade == "inaccurate" else "grave"


def impact_of(finding: Finding) -> Impact:
    failure = finding.failure
    if failure.kind in FATAL:
        return "grave"
    if failure.grade == "sign of zero" or (failure.kind == "transfer" and failure.cause.endswith("scalar")):
        return "marginal"
    if failure.kind == "runtime" and failure.measure and "within the bound" in failure.cause:
        return "marginal"
    if failure.kind not in ("mismatch", "error", "runtime") or failure.cause.endswith("dtype"):
        return "moderate"
    impact = _of_wrong_values(finding, failure.extent) if failure.extent else "grave"
    is_unusual = not {*traits.VALUE_TRAITS, traits.EMPTY}.isdisjoint(finding.needs) or not finding.case.size
    return "moderate" if impact == "grave" and (is_unusual or failure.grade == "inaccurate") else impact


def gravity(finding: Finding) -> tuple[int, ...]:
    """Sorts the gravest first."""
    failure, impact = finding.failure, [*IMPACTS].index(impact_of(finding))
    return STATUSES.index(failure.status), impact, KINDS.index(failure.kind), _GRADES.index(failure.grade)
