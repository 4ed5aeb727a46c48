"""Judges a second derivative, against second differences of the reference.

The backend returns its floating results, its first derivative and then its second. The first is judged as
ever, and a fault there is not reported again. A second derivative is due to have half of its dtype's digits:
the check is for wrong rules, and a right one may well cancel.

The truth is a second difference of the wider reference, at values of modest size. It is also taken with twice
the step, and eight steps to either side. If those estimates spread by over 1% of the scale, as at a kink in
the function or in its slope, the case is undecided.

The bound is four times that spread, plus sqrt(eps) of the scale, which is the largest value, slope and
curvature together. To that comes 64 eps times the cube of the largest input, for a function that has
flattened out. Forward over forward is judged element by element, and the other orders along a random
direction.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.outcome import Returned
from harness.oracle import compare
from harness.oracle.bounds import Tolerance
from harness.oracle.derivatives import floating_outputs, judge_derivative, misfit, relative_error
from harness.oracle.differences import PROBES, largest, moved, probe
from harness.oracle.evidence import Evidence, Undecided, widened
from harness.oracle.judge import Deviation
from harness.worker.stacks import weights_by_order

# The step is this power of the reference's epsilon, so that noise and the third derivative are both small.
_STEP_EXPONENT = 0.3
# The differences are also taken so many steps to either side, which is past any kink that they straddle.
_SHIFT = 8
# If those estimates spread by more than this share of the scale, there may be no second derivative.
_USELESS = 0.01
_SPREAD_MULTIPLE = 4
_LOSS_MULTIPLE = 64
# A bound above this share of the scale says nothing.
_MOST_FLOOR = 0.1
_UNRESOLVED = "no second derivative here, or none that differences can resolve"

Direction = Sequence[Array]


def _curvatures(
    evidence: Evidence, outputs: list[int], u: Direction, v: Direction
) -> list[tuple[Array, float, float]]:
    """For each result: its second derivative along `u` and `v`, the spread of that, and its scale."""
    assert evidence.case.derivative is not None
    indices, centre = evidence.case.derivative.inputs, [evidence.truth.arrays[k] for k in outputs]
    varied = [evidence.wide[i] for i in indices]
    if not all(np.isfinite(array).all() for array in [*evidence.wide, *centre]):
        raise Undecided("no derivative at a NaN or an infinity")
    unit = min(largest([x]) or 1.0 for x in varied)
    eps = max(np.finfo(a.dtype).eps for a in [*varied, *centre] if a.dtype.kind in "fc")
    step = varied[0].dtype.type(2) ** round(math.log2(unit * float(eps) ** _STEP_EXPONENT))

    def at(shift: int, a: int, b: int) -> list[Array]:
        by = [
            step * (shift * probe(x, PROBES[0]) + a * p + b * q) for x, p, q in zip(varied, u, v, strict=True)
        ]
        return moved(evidence, outputs, dict(zip(indices, by, strict=True)))

    def estimate(shift: int, stride: int) -> list[Array]:
        corners = zip(*(at(shift, a * stride, b * stride) for a in (1, -1) for b in (1, -1)), strict=True)
        return [((pp - pm) - (mp - mm)) / (2 * stride * step) ** 2 for pp, pm, mp, mm in corners]

    found, others = [], [estimate(0, 2), estimate(_SHIFT, 1), estimate(-_SHIFT, 1)]
    sides = zip(estimate(0, 1), at(0, 1, 0), at(0, -1, 0), centre, strict=True)
    for k, (truth, above, below, middle) in enumerate(sides):
        slope = min(largest([above - middle]), largest([middle - below])) / float(step)
        scale = largest([truth]) + slope / unit + largest([middle]) / unit**2
        spread = float(np.max([largest([each[k] - truth]) for each in others]))
        # A jump at the very point cancels out of all the estimates, but not out of this.
        bend = largest([(above - middle) - (middle - below)]) / float(step) / unit
        if not (spread <= _USELESS * scale and bend <= _USELESS * scale):
            raise Undecided(_UNRESOLVED)
        found.append((truth, spread, scale))
    return found


def _deviations(evidence: Evidence, primals: list[Array], got: list[Array], offset: int) -> list[Deviation]:
    derivative, ways, outputs = evidence.case.derivative, evidence.case.ways, floating_outputs(evidence)
    assert derivative is not None
    varied = [evidence.arrays[i] for i in derivative.inputs]
    inner, outer = (
        [*map(widened, each)]
        for each in evidence.weights or weights_by_order(ways, varied, primals, derivative.seed)
    )
    eps, tiny, most = dtypes.float_info(evidence.working)
    lost = max(relative_error(own, evidence.truth.arrays[k]) for own, k in zip(primals, outputs, strict=True))

    def bounded(u: Direction, v: Direction) -> list[tuple[Array, float]]:
        found = _curvatures(evidence, outputs, u, v)
        # A formula may take the fourth power of what the function only uses.
        sizes = [*(scale for *_, scale in found), *(largest([x]) for x in evidence.wide)]
        if any(size and not tiny**0.25 < size < most**0.25 for size in sizes):
            raise Undecided(_UNRESOLVED)
        # Where a function has flattened out, its formula still cancels terms that grow with the input.
        floor = _LOSS_MULTIPLE * eps * max(1.0, largest([evidence.wide[i] for i in derivative.inputs])) ** 3
        if all(floor > _MOST_FLOOR * scale for *_, scale in found):
            raise Undecided(_UNRESOLVED)
        share = math.sqrt(max(eps, _matmul_loss(evidence))) + _LOSS_MULTIPLE * lost
        return [(truth, _SPREAD_MULTIPLE * spread + share * scale + floor) for truth, spread, scale in found]

    if ways == ("jvp", "jvp"):
        return [
            Deviation(
                "elements",
                k,
                own,
                truth,
                compare.excess(own, truth, own.dtype.name, Tolerance(bound)),
                Tolerance(bound),
            )
            for k, (own, (truth, bound)) in enumerate(zip(got, bounded(inner, outer), strict=True), offset)
        ]
    # Whichever way it was taken, this is the cotangents, times the Hessian, times a direction.
    direction, cotangents = (inner, outer) if ways[0] == "jvp" else (outer, inner)
    found = []
    for k, own in enumerate(got):
        along = [probe(x, PROBES[0]) * (j == k) for j, x in enumerate(got)]
        parts = list(zip(cotangents, bounded(along, direction), strict=True))
        want = float(sum((c * truth).real.sum() for c, (truth, _) in parts))
        have, bound = (
            float((widened(own) * along[k]).sum()),
            sum(b * math.sqrt(c.size) for c, (_, b) in parts),
        )
        excess = 0.0 if have == want else np.nan_to_num(np.divide(abs(have - want), bound), nan=np.inf)
        given = np.array(have), np.array(want), np.array(excess), Tolerance(bound), PROBES[0]
        found.append(Deviation("projection", offset + k, *given))
    return found


def _matmul_loss(evidence: Evidence) -> float:
    """As an epsilon whose square root is what a few products at a reduced precision lose."""
    return (_LOSS_MULTIPLE * evidence.matmul_epsilon) ** 2


def judge_second_derivative(evidence: Evidence, result: Returned) -> list[Deviation]:
    """Every deviation; none for a pass. Raises Undecided if nothing is wrong and no value was judged."""
    derivative, ways, count = evidence.case.derivative, evidence.case.ways, len(floating_outputs(evidence))
    assert derivative is not None
    varied, primals = [evidence.arrays[i] for i in derivative.inputs], result.arrays[:count]
    offset = count + (count if ways[0] == "jvp" else len(varied))
    like = primals if ways == ("jvp", "jvp") else varied
    if count and len(result.arrays) != offset + len(like):
        return [Deviation("form", 0, result.form, f"{offset + len(like)} arrays")]
    if first := judge_derivative(evidence, replace(result, arrays=result.arrays[:offset])):
        return first
    if not all(np.isfinite(each).all() for each in result.arrays[count:offset]):
        raise Undecided("no second derivative where there is no first")
    found = misfit(result.arrays[offset:], like, offset) or _deviations(
        evidence, primals, result.arrays[offset:], offset
    )
    return [replace(each, is_second=True) for each in found if each.failing.any()]
