"""Samples a result's error in ULPs, by the magnitude of the input. It is drawn, and decides nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from harness.core import dtypes
from harness.core.accuracy import Point, gravity, worst_by_magnitude
from harness.core.dtypes import Array
from harness.core.modes import PLAIN_MODES
from harness.oracle import compare
from harness.oracle.evidence import Evidence, widened
from harness.oracle.judge import Deviation

# Elements looked at in a result, besides its worst. A pass over all would cost as much as the verdict.
_SAMPLE = 32
_UNROUNDED = ("exact", "equal", "property")


def accuracy_of(
    evidence: Evidence, measured: Iterable[Deviation], deviations: Sequence[Deviation]
) -> tuple[Point, ...]:
    """`measured` has every result, and `deviations` what stands as wrong with them."""
    if evidence.spec.oracle.rule in _UNROUNDED or evidence.case.mode not in PLAIN_MODES:
        return ()
    points: list[Point] = []
    for each in measured:
        if each.want.size and each.got.dtype.name in dtypes.ALL and dtypes.is_inexact(each.got.dtype.name):
            wrong = next((d for d in deviations if (d.aspect, d.output) == ("elements", each.output)), None)
            points += _points(evidence, wrong or each, stands=wrong is not None)
    return worst_by_magnitude(points)


def worst_point(evidence: Evidence, deviation: Deviation, failing: Array) -> Point | None:
    """Of the `failing` elements of a function's own value. None if their error is not one in ULPs."""
    is_float = deviation.aspect == "elements" and dtypes.is_inexact(deviation.got.dtype.name)
    if not is_float or evidence.spec.oracle.rule in _UNROUNDED or deviation.excess is None:
        return None
    own = replace(deviation, excess=np.where(failing, deviation.excess, 0))
    return max((p for p in _points(evidence, own, stands=True) if p[1] > p[2]), key=gravity, default=None)


def _spread(size: int) -> Array:
    return np.arange(0, size, -(-size // _SAMPLE))


def _chosen(excess: Array) -> Array:
    """Flat indices: the worst element's, and an even spread."""
    spread = _spread(excess.size)
    if excess.size <= _SAMPLE or not any(excess.strides):
        return spread
    worst = excess.argmax()
    return np.append(spread, np.fmax(excess, 0).argmax() if np.isnan(excess.flat[worst]) else worst)


def _magnitudes(evidence: Evidence, shape: tuple[int, ...], at: Array) -> Array:
    """Of the first operand: at each element of an elementwise op, and otherwise the largest of a sample."""
    inputs = zip(evidence.case.inputs, evidence.arrays, strict=True)
    operand = next((array for data, array in inputs if data.operand and array.size), None)
    if operand is None:
        return np.zeros(at.size)
    if evidence.spec.oracle.rule == "ulps" and operand.shape == shape:
        return abs(operand.flat[at].astype(complex))
    sample = abs(operand.flat[_spread(operand.size)].astype(complex))
    return np.full(at.size, sample[np.isfinite(sample)].max(initial=0))


def _points(evidence: Evidence, deviation: Deviation, *, stands: bool) -> list[Point]:
    assert deviation.excess is not None
    dtype, at = deviation.got.dtype.name, _chosen(deviation.excess)
    eps, tiny, largest = dtypes.float_info(dtype)
    truth, excess = deviation.want.flat[at], deviation.excess.flat[at]
    got = widened(deviation.got.flat[at])
    if got.dtype.kind == "c" and truth.dtype.kind != "c":
        return []
    size = abs(truth).astype(float)
    ulp = np.ldexp(eps, np.frexp(np.fmin(np.fmax(size, tiny), largest))[1] - 1)
    error = (compare.distance(got, truth, dtype) / ulp).astype(float)
    error = np.where(np.isnan(error), np.inf, error)
    if (tolerance := deviation.tolerance) is None:
        if evidence.spec.oracle.rule != "ulps":
            return []
        budget = np.full(at.size, evidence.spec.oracle.ulps)
    elif tolerance.ulps is not None:
        budget = np.full(at.size, tolerance.ulps)
    else:
        budget = (np.broadcast_to(tolerance.bound, deviation.want.shape).flat[at] / ulp).astype(float)
    magnitude = _magnitudes(evidence, deviation.want.shape, at)
    # An error over budget that was excused, as by a flush to zero, would read as a fault. And a result
    # that is zero or subnormal has no digits of its own to count in.
    plain = (error <= budget) & (size >= tiny) & (size <= largest) & ~np.isnan(excess)
    shown = np.where((excess > 1) & stands, error > budget, plain) & np.isfinite(budget)
    columns = np.where(np.isfinite(magnitude), magnitude, 0), error, budget
    return list(zip(*(column[shown].tolist() for column in columns), strict=True))
