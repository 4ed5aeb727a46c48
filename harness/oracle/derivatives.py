"""Judges a backend's derivatives. It returns its floating results (the primals) first, and then those.

A backend's own forward mode is not the truth, as both modes often share a fault. Tangents and cotangents are
powers of two of either sign. The function's own value, which comes back with the derivative, is judged as a
plain call's. The derivative has to be there, in the shape and dtype of that value in forward mode, and of the
input in reverse mode.

- An elementwise op is held against a formula in the wider dtype, element by element. It may be off by twice
  the op's budget plus 8 ULPs, and by what moving an input by 2 eps changes.
- Another op, in forward mode, is held against central differences of the wider reference along the tangent.
  It may be off by 64 + 2 sqrt(n) eps of the largest slope, and more by the curvature and the backend's own
  error in the result.
- In reverse mode, such differences along two random directions are held against the gradient's dot product
  with each. The bound is the same, times the root of the number of results.

Differences resolve float64 to only about eight digits. They are taken at ordinary, scaled and small whole
numbers, and at ordinary ones with a few zeros among them.

A 16-bit derivative gets float32's allowance and four roundings of its own. A complex input is moved in two
directions at right angles, and its gradient follows JAX's convention; on other libraries, which may conjugate
it, only forward mode is judged. A case is undecided:

- at a kink, in one differentiated input or in all of them together, at a tie in a sort or between two sets,
  and where the bound passes 2% of the slope (20% at 16 bits);
- where twice the step gives another slope, or the step passes a thousandth of the op's `period`;
- where the backend's result is another valid one than the reference's, as with the signs in a QR.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.functions import load_function
from harness.core.outcome import Returned
from harness.oracle import compare
from harness.oracle.bounds import Site, Tolerance
from harness.oracle.differences import PROBES, probe, require_converged, require_jointly_smooth, slopes
from harness.oracle.evidence import Evidence, Undecided, cast, widened
from harness.oracle.judge import Deviation, judge
from harness.worker.derivatives import weights

# A formula is a few operations, on top of twice what the function itself may lose.
_FORMULA_ULPS = 8
# A formula may also be exact for inputs that are this many epsilons off.
_BACKWARD_ERROR = 2
# A result within this share of the reference's, or so many epsilons, is the same one.
_SAME_RESULT = 1e-3
_SAME_ROUNDINGS = 4


def summed_to(array: Array, shape: tuple[int, ...]) -> Array:
    """The reverse of broadcasting."""
    array = np.sum(array, tuple(range(array.ndim - len(shape))))
    return np.sum(array, tuple(axis for axis, n in enumerate(shape) if n == 1), keepdims=True)


def relative_error(got: Array, truth: Array) -> float:
    error = abs(widened(got) - truth).max(initial=0)
    return float(error and error / abs(truth).max())


def floating_outputs(evidence: Evidence) -> list[int]:
    """Which of the function's results are differentiated."""
    count = len(evidence.truth.arrays)
    return [k for k in range(count) if dtypes.is_inexact(evidence.allowed_dtypes(k)[0])]


def primal_evidence(evidence: Evidence) -> Evidence:
    """For the function's own value."""
    case = replace(evidence.case, derivative=None, stack=())
    return Evidence(evidence.spec, evidence.backend, case, evidence.arrays, evidence.reference)


def misfit(got: Sequence[Array], like: Sequence[Array], offset: int) -> list[Deviation]:
    """The first derivative with a wrong shape or dtype, if any. They are the results from `offset` on."""
    for k, (array, same) in enumerate(zip(got, like, strict=True), offset):
        if array.shape != same.shape:
            return [Deviation("shape", k, array.shape, same.shape)]
        if array.dtype != same.dtype:
            return [Deviation("dtype", k, array.dtype.name, (same.dtype.name,))]
    return []


def judge_derivative(evidence: Evidence, result: Returned) -> list[Deviation]:
    """Every deviation; none for a pass. Raises Undecided if nothing is wrong and no value was judged."""
    derivative, outputs = evidence.case.derivative, floating_outputs(evidence)
    assert derivative is not None
    if not outputs:
        raise Undecided("there is no floating result to differentiate")
    is_forward = derivative.direction == "forward"
    due = len(outputs) + len(outputs if is_forward else derivative.inputs)
    if len(result.arrays) != due:
        return [Deviation("form", 0, result.form, f"{due} arrays")]
    primals, got = result.arrays[: len(outputs)], result.arrays[len(outputs) :]
    found = _primal_deviations(evidence, outputs, primals)
    if any(deviation.aspect == "shape" for deviation in found):
        return found
    like = primals if is_forward else [evidence.arrays[i] for i in derivative.inputs]
    if misfits := misfit(got, like, len(primals)):
        return found + misfits
    try:
        return found + _derivative_deviations(evidence, outputs, primals, got)
    except Undecided:
        if not found:
            raise
        return found


def _primal_deviations(evidence: Evidence, outputs: list[int], primals: list[Array]) -> list[Deviation]:
    """As for the plain call. The results that are not floating do not come back, so the truth stands in."""
    plain, returned, truth = (
        primal_evidence(evidence),
        dict(zip(outputs, primals, strict=True)),
        evidence.truth,
    )
    misfits = [
        Deviation("shape", k, array.shape, truth.arrays[k].shape)
        for k, array in returned.items()
        if array.shape != truth.arrays[k].shape
    ]
    whole = [
        returned[k] if k in returned else cast(array, evidence.allowed_dtypes(k)[0])
        for k, array in enumerate(truth.arrays)
    ]
    found = misfits[:1]
    with contextlib.suppress(Undecided):
        found = found or judge(plain, Returned(truth.form, whole))
    if len(returned) < len(whole) and any(deviation.aspect == "property" for deviation in found):
        # A reproducer could not check the property without the other results.
        found = [_beside_the_truth(k, array, truth.arrays[k]) for k, array in returned.items()]
    own = (each for each in found if each.output in returned and each.failing.any())
    return [replace(deviation, of_primal=True) for deviation in own]


def _beside_the_truth(output: int, got: Array, truth: Array) -> Deviation:
    scale = abs(truth[np.isfinite(truth)]).max(initial=0)
    return _elements(output, got, truth, np.array(_SAME_RESULT * scale))


def _derivative_deviations(
    evidence: Evidence, outputs: list[int], primals: list[Array], got: list[Array]
) -> list[Deviation]:
    derivative, truth = evidence.case.derivative, evidence.truth.arrays
    assert derivative is not None
    is_forward = derivative.direction == "forward"
    like = [evidence.arrays[i] for i in derivative.inputs] if is_forward else primals
    seeds = evidence.weights[0] if evidence.weights else weights(like, derivative.seed)
    if evidence.spec.has_formula(evidence.working):
        by_formula = _by_parts if dtypes.is_complex(evidence.working) else _by_formula
        measured = list(by_formula(evidence, outputs, got, [*map(widened, seeds)]))
    else:
        lost = {k: relative_error(primal, truth[k]) for primal, k in zip(primals, outputs, strict=True)}
        same = max(_SAME_RESULT, _SAME_ROUNDINGS * dtypes.float_info(evidence.working)[0])
        if not all(error <= same for error in lost.values()):
            raise Undecided("the result that is differentiated is not the reference's")
        by_differences = _forward if is_forward else _reverse
        measured = list(by_differences(evidence, lost, got, [*map(widened, seeds)]))
        if any(each.failing.any() for each in measured):
            for index in derivative.inputs:
                require_converged(evidence, index, lost)
            if len(derivative.inputs) > 1:
                require_jointly_smooth(evidence, derivative.inputs, lost)
    if evidence.matmul_epsilon:
        # Every bound is a multiple of epsilon.
        coarser = evidence.matmul_epsilon / dtypes.float_info(evidence.working)[0]
        measured = [replace(each, excess=np.divide(np.asarray(each.excess), coarser)) for each in measured]
    found = [replace(each, output=each.output + len(primals)) for each in measured if each.failing.any()]
    ratios = [each.excess for each in measured if each.excess is not None and each.excess.size]
    if not found and ratios and all(np.isnan(ratio).all() for ratio in ratios):
        raise Undecided("no derivative here, or no sound bound for it")
    return found


def _elements(output: int, got: Array, want: Array, bound: Array, *, extreme: bool = False) -> Deviation:
    tolerance = Tolerance(bound)
    excess = compare.excess(got, want, got.dtype.name, tolerance)
    return Deviation(
        "elements", output, got, want, np.where(extreme & (excess > 1), np.nan, excess), tolerance
    )


def _partials(evidence: Evidence, output: int) -> list[tuple[Array, Array]]:
    """For each differentiated input, a result's partial derivative and its bound, in the result's shape."""
    assert evidence.spec.derivative is not None
    assert evidence.case.derivative is not None
    formula, wide = load_function(evidence.spec.derivative), evidence.wide
    value = evidence.truth.arrays[output]
    eps, tiny, largest = dtypes.float_info(evidence.working)

    def partials(arrays: Sequence[Array]) -> Sequence[Array]:
        by_result = formula(*arrays)
        found = (by_result if isinstance(by_result, list) else [by_result])[output]
        return found if isinstance(found, tuple) else [found]

    exists = abs(value) <= largest
    # At 16 bits, a slope may swing and come back within that error.
    nearby, shifts = (
        [],
        [_BACKWARD_ERROR / k for k in ((1, 2, 3) if dtypes.is_narrow_float(evidence.working) else (1,))],
    )
    for i, data in enumerate(evidence.case.inputs):
        if data.operand:
            exists = exists & np.isfinite(wide[i]) & ((wide[i] == 0) | (abs(wide[i]) >= tiny))
            nearby.append(
                [partials([*wide[:i], wide[i] - wide[i] * by * eps, *wide[i + 1 :]]) for by in shifts]
            )
    found, exact = [], partials(wide)
    for i in evidence.case.derivative.inputs:
        slope = np.broadcast_to(cast(np.asarray(exact[i]), evidence.wide_dtype), value.shape)
        moved = sum(
            np.max([np.nan_to_num(abs(each[i] - slope), posinf=0) for each in own], 0) for own in nearby
        )
        bound = (2 * evidence.spec.oracle.ulps + _FORMULA_ULPS) * eps * abs(slope) + moved + 16 * tiny
        sound = exists & (abs(slope) + bound < largest / 2)
        found.append((np.where(sound, slope, 0), np.where(sound, bound, np.nan)))
    return found


def _by_formula(
    evidence: Evidence, outputs: Sequence[int], got: Sequence[Array], seeds: Sequence[Array]
) -> Iterator[Deviation]:
    assert evidence.case.derivative is not None
    by_result = [_partials(evidence, output) for output in outputs]
    if evidence.case.derivative.direction == "forward":
        for k, partials in enumerate(by_result):
            want = np.sum([slope * seed for (slope, _), seed in zip(partials, seeds, strict=True)], 0)
            yield _elements(k, got[k], np.asarray(want), np.sum([bound for _, bound in partials], 0))
        return
    site = Site(evidence, 0, evidence.working)
    for k, i in enumerate(evidence.case.derivative.inputs):
        shape = evidence.arrays[i].shape
        # The results are along the first axis, and are summed like one that was broadcast.
        slope, bound = (np.stack(part) for part in zip(*(each[k] for each in by_result), strict=True))
        terms, total = slope[0].size // max(math.prod(shape), 1), summed_to(abs(slope), shape)
        bound = summed_to(bound, shape) + (site.growth(terms) * total if terms > 1 else 0)
        want = np.asarray(summed_to(slope * np.stack(seeds), shape))
        yield _elements(k, got[k], want, np.where(total < site.largest / 2, bound, np.nan))


def _by_parts(
    evidence: Evidence, outputs: Sequence[int], got: Sequence[Array], seeds: Sequence[Array]
) -> Iterator[Deviation]:
    """For a function of one complex array. Its formula may give a slope's limit at an infinity."""
    assert evidence.spec.complex_derivative is not None
    assert evidence.case.derivative is not None
    (z,), (seed,), (eps, tiny, _) = evidence.wide, seeds, dtypes.float_info(evidence.working)
    by_real, by_imag = load_function(evidence.spec.complex_derivative)(z)
    if evidence.case.derivative.direction == "forward":
        want = by_real * seed.real + by_imag * seed.imag
    else:
        want = (seed * by_real).real - 1j * (seed * by_imag).real
    bound = (2 * evidence.spec.oracle.ulps + _FORMULA_ULPS) * eps * (abs(by_real) + abs(by_imag)) + 16 * tiny
    # A backend may flush a subnormal part.
    yield _elements(0, got[0], np.asarray(want), np.where((z != 0) & (abs(z) < tiny / eps), np.nan, bound))


def _forward(
    evidence: Evidence, outputs: dict[int, float], got: Sequence[Array], tangents: Sequence[Array]
) -> Iterator[Deviation]:
    assert evidence.case.derivative is not None
    inputs = zip(evidence.case.derivative.inputs, tangents, strict=True)
    parts = [slopes(evidence, i, outputs, [tangent]) for i, tangent in inputs]
    for k, array in enumerate(got):
        want, bound = np.sum([part.along[-1][k] for part in parts], 0), sum(part.bounds[k] for part in parts)
        yield _elements(
            k, array, np.asarray(want), np.array(bound), extreme=any(part.extreme for part in parts)
        )


def _reverse(
    evidence: Evidence, outputs: dict[int, float], got: Sequence[Array], cotangents: Sequence[Array]
) -> Iterator[Deviation]:
    """A gradient, dotted with a direction, has to be the cotangents dotted with the slope along it."""
    assert evidence.case.derivative is not None
    parts = [slopes(evidence, i, outputs) for i in evidence.case.derivative.inputs]
    extreme = any(part.extreme for part in parts)
    for k, (gradient, part) in enumerate(zip(got, parts, strict=True)):
        # The cotangents' signs are random, so the results' errors add like a random walk.
        bound = sum(b * math.sqrt(c.size) for b, c in zip(part.bounds, cotangents, strict=True))
        for low, along in zip(PROBES, part.along, strict=True):
            want = float(sum((c * slope).real.sum() for c, slope in zip(cotangents, along, strict=True)))
            have = float((widened(gradient) * probe(gradient, low)).real.sum())
            excess = 0.0 if have == want else np.nan_to_num(np.divide(abs(have - want), bound), nan=np.inf)
            excess = np.nan if extreme and excess > 1 else excess
            yield Deviation(
                "projection", k, np.array(have), np.array(want), np.array(excess), Tolerance(bound), low
            )
