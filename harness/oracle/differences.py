"""Derivatives of the reference by central differences, with a bound on what a backend may make of them."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.oracle.evidence import Evidence, Undecided

# A bend above this share of the slope is a kink; a bound above this share says nothing.
_KINK = 1e-3
_USELESS = 0.02
# How many roundings of the largest slope a derivative may be off by, besides those that grow with size.
_ROUNDINGS = 64
_LOSS_MULTIPLE = 16
# A 16-bit derivative has float32's roundings and this many of its own. Its bound is of use up to this share.
_NARROW_ROUNDINGS = 4
_USELESS_WHEN_NARROW = 0.2
# Directions that every input is moved in: of mixed signs, and of one sign, so that nothing cancels in both.
PROBES = (-1.0, 0.25)


def probe(like: Array, low: float) -> Array:
    """For a complex array, the two directions are at right angles."""
    phase = 1 if like.dtype.kind != "c" else 0.6 + 0.8j if low > 0 else 0.8 - 0.6j
    return np.asarray(np.random.RandomState(int(low > 0)).uniform(low, 1, like.shape) * phase)


@dataclass(frozen=True)
class Slopes:
    """Of the floating results, with respect to one input."""

    # By direction, then by result.
    along: list[list[Array]]
    # By result: how far any of its elements may be off, for a direction of at most 1 in each element.
    bounds: list[float]
    # Whether a right formula, or the reference, may overflow or underflow on its way.
    extreme: bool
    step: np.floating


def largest(arrays: Sequence[Array]) -> float:
    return max((float(abs(array).max(initial=0)) for array in arrays), default=0.0)


def _period(evidence: Evidence) -> float:
    if evidence.args.get("period") is not None:
        return float(np.max(abs(evidence.args["period"])))
    return 2 * math.pi if evidence.spec.derivative == "periodic" else math.inf


def moved(evidence: Evidence, outputs: Iterable[int], by: dict[int, Array]) -> list[Array]:
    """The reference's results at `outputs`, for some inputs moved."""
    arrays = evidence.ask(
        [np.asarray(x + by[i]) if i in by else x for i, x in enumerate(evidence.wide)]
    ).arrays
    if [array.shape for array in arrays] != [array.shape for array in evidence.truth.arrays]:
        raise Undecided("no derivative where the result's shape changes")
    return [arrays[output] for output in outputs]


def _has_a_tie(evidence: Evidence, index: int) -> bool:
    """Whether an element of that input equals another of it, or one of another operand."""
    x, inputs = evidence.wide[index], enumerate(evidence.case.inputs)
    others = (evidence.wide[i] for i, data in inputs if data.operand and i != index)
    return np.unique(x).size < x.size or any(np.isin(x, other).any() for other in others)


def slopes(
    evidence: Evidence, index: int, outputs: dict[int, float], extra: Sequence[Array] = (), *, stride: int = 1
) -> Slopes:
    """Along each of PROBES, then each of `extra`. Raises Undecided where there may be no derivative.

    `outputs` has the backend's relative error in each floating result, which conditioning magnifies alike
    in the derivative.
    """
    x = evidence.wide[index]
    centre = [evidence.truth.arrays[output] for output in outputs]
    if not all(np.isfinite(array).all() for array in [*evidence.wide, *centre]):
        raise Undecided("no derivative at a NaN or an infinity")
    if evidence.spec.derivative == "ordering" and _has_a_tie(evidence, index):
        raise Undecided("no derivative at a tie")
    eps, tiny, most = dtypes.float_info(evidence.working)
    # A reference that calls LAPACK answers in doubles, however wide its input.
    coarsest = max(
        (np.finfo(a.dtype) for a in [x, *centre] if a.dtype.kind in "fc"), key=lambda info: info.eps
    )
    fine = math.sqrt(coarsest.eps)
    unit = largest([x]) or 1.0
    if not unit * fine:
        raise Undecided("the inputs are too small for a step")
    step = stride * x.real.dtype.type(2) ** round(math.log2(unit * fine))
    if step > _KINK * _period(evidence):
        raise Undecided("no derivative here, or none that differences can resolve")

    along, bends = [], []
    for direction in [*(probe(x, low) for low in PROBES), *extra]:
        ends = (moved(evidence, outputs, {index: by * direction}) for by in (step, -step))
        sides = list(zip(*ends, centre, strict=True))
        along.append([(above - below) / (2 * step) for above, below, _ in sides])
        bends.append([((above - middle) + (below - middle)) / step for above, below, middle in sides])
    inner, outer, loss_multiple, useless = eps, 0.0, _LOSS_MULTIPLE, _USELESS
    # The derivative passes through its input's dtype, though the function may compute in a wider one.
    if narrow := [
        d for d in (evidence.working, evidence.case.inputs[index].dtype) if dtypes.is_narrow_float(d)
    ]:
        eps, tiny, most = dtypes.float_info(narrow[-1])
        inner, outer = dtypes.float_info("float32")[0], _NARROW_ROUNDINGS * eps
        loss_multiple, useless = _NARROW_ROUNDINGS, _USELESS_WHEN_NARROW
    bounds, sizes = [], [largest([array]) for array in evidence.wide]
    for k, (value, lost) in enumerate(zip(centre, outputs.values(), strict=True)):
        scale = largest([each[k] for each in along]) + largest([value]) / unit
        bend = largest([each[k] for each in bends])
        roundings = _ROUNDINGS + 2 * math.sqrt(max(evidence.case.size, value.size))
        # The bend measures the second derivative, through which the inputs' roundings reach the first.
        bound = (roundings * (inner + fine) + outer + loss_multiple * lost) * scale
        bound += (1 + (_ROUNDINGS * inner + outer) / fine) * bend
        if not (bend <= _KINK * scale and bound <= useless * scale):
            raise Undecided("no derivative here, or none that differences can resolve")
        bounds.append(bound + roundings * tiny * (eps if "float16" in narrow else 1))
        sizes += [scale, largest([value])]
    # A derivative's formula may square or cube what the function only uses.
    extreme = any(size and not tiny ** (1 / 3) < size < most ** (1 / 3) for size in sizes)
    # A result that has underflowed in the reference too does not move, whatever its slope.
    return Slopes(along, bounds, extreme or bool(coarsest.smallest_subnormal / step > min(bounds)), step)


def require_converged(evidence: Evidence, index: int, outputs: dict[int, float]) -> None:
    """Raises Undecided if the slopes depend on the step, as that of x ** 3 at 0 does, which has no bend."""
    near, far = (slopes(evidence, index, outputs, stride=stride) for stride in (1, 2))
    for own, other in zip(near.along, far.along, strict=True):
        if any(largest([a - b]) > bound for a, b, bound in zip(own, other, near.bounds, strict=True)):
            raise Undecided("no derivative here, or none that differences can resolve")


def require_jointly_smooth(evidence: Evidence, indices: Sequence[int], outputs: dict[int, float]) -> None:
    """Raises Undecided at a kink that needs several inputs to move, as that of max(min(x, y), 0) at 0."""
    parts = {index: slopes(evidence, index, outputs) for index in indices}

    def unexplained(direction: int, stride: int) -> list[float]:
        by = {i: stride * p.step * probe(evidence.wide[i], PROBES[direction]) for i, p in parts.items()}
        left = []
        for k, (output, there) in enumerate(zip(outputs, moved(evidence, outputs, by), strict=True)):
            linear = sum(stride * part.step * part.along[direction][k] for part in parts.values())
            left.append(largest([there - evidence.truth.arrays[output] - linear]))
        return left

    allowed = [sum(part.step * part.bounds[k] for part in parts.values()) for k in range(len(outputs))]
    for direction, side in itertools.product(range(len(PROBES)), (1, -1)):
        near, far = unexplained(direction, side), unexplained(direction, 2 * side)
        # Twice the step doubles what a kink leaves, and quadruples what a product of the inputs does.
        if any(most < one and two < 3 * one for most, one, two in zip(allowed, near, far, strict=True)):
            raise Undecided("no derivative here, or none that differences can resolve")
