"""Measures the extent of a deviation: the inputs behind its wrong results, and their errors."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.extent import Extent, Sign
from harness.oracle.evidence import Evidence, widened
from harness.oracle.excerpt import elementwise_operands
from harness.oracle.judge import Deviation


def _numbers(array: Array) -> Array:
    wide = widened(np.asarray(array))
    return wide if wide.dtype.kind in "fc" else wide.astype(float)


def of_inputs(case: Case, arrays: Sequence[Array]) -> Extent:
    """For a result that any element of the operands may have spoiled."""
    operands = [a for data, a in zip(case.inputs, arrays, strict=True) if data.operand]
    magnitudes = np.concatenate([np.zeros(0), *(abs(_numbers(array)).ravel() for array in operands)])
    magnitudes = magnitudes[magnitudes > 0]
    # Zeros and NaNs have no place among the magnitudes, so a case of nothing else is within any limits.
    largest = float(magnitudes.max()) if magnitudes.size else math.inf
    return Extent(largest, float(magnitudes.min()) if magnitudes.size else 0.0, size=case.size)


def _of_elements(operands: Sequence[Array], failing: Array) -> Extent:
    columns = np.stack([_numbers(array[failing]) for array in operands])
    columns = columns[:, ~np.isnan(columns).any(0)]
    if not columns.size:
        return Extent(math.inf, 0.0)
    magnitudes, negative = abs(columns), np.signbit(columns.real)
    sign: Sign = "negative" if negative.any(0).all() else "positive" if not negative.any() else ""
    return Extent(float(magnitudes.max(0).min()), float(magnitudes.min(0).max()), sign)


def extent_of(evidence: Evidence, deviation: Deviation, failing: Array) -> Extent | None:
    """None for a wrong form, shape or dtype, which is the same at any values."""
    if deviation.excess is None:
        return None
    has_elements = deviation.aspect == "elements"
    # Stored limits of the other families are of all the operands' elements.
    by_element = has_elements and evidence.spec.family in ("unary", "binary")
    operands = elementwise_operands(evidence, failing.shape) if by_element else []
    extent = _of_elements(operands, failing) if operands else of_inputs(evidence.case, evidence.arrays)
    if deviation.aspect == "property":
        # A property says only how many times its bound a result is off.
        errors = relative = deviation.excess[failing]
        non_finite = not np.isfinite(errors).all()
    else:
        got, truth = _numbers(deviation.got)[failing], _numbers(deviation.want)[failing]
        errors = abs(got - truth)
        relative = errors / abs(truth)
        non_finite = bool((np.isfinite(truth) & ~np.isfinite(got)).any())
    error, relative_error = (float(each[np.isfinite(each)].max(initial=0)) for each in (errors, relative))
    return replace(extent, error=error, relative_error=relative_error, non_finite=non_finite)
