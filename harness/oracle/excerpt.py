"""Picks the few elements of a wrong result that a report sets beside what was due."""

from typing import Any

import numpy as np

from harness.core.dtypes import Array, info
from harness.core.finding import Compared
from harness.oracle.evidence import Evidence, cast
from harness.oracle.judge import NEAR_SHARE, Deviation

# A result up to this size is shown whole.
_WHOLE = 16
# Of a larger one: the first, the worst and the last wrong element, with this many on either side.
_AROUND = 2


def excerpt(evidence: Evidence, deviation: Deviation, failing: Array) -> tuple[Compared, ...]:
    got, want = deviation.got, deviation.want
    if deviation.aspect == "property":
        return _beside_the_reference(evidence, got)
    if deviation.aspect != "elements":
        due = " or ".join(want) if deviation.aspect == "dtype" else str(want)
        return (Compared(deviation.aspect, due, str(got), differs=True),)
    is_value = evidence.case.derivative is None
    dtype = evidence.allowed_dtypes(deviation.output)[0] if is_value else got.dtype.name
    operands = elementwise_operands(evidence, want.shape)
    assert deviation.excess is not None
    return tuple(
        Compared(
            str([*map(int, np.unravel_index(at, want.shape))]) if want.ndim else "result",
            shortest(want.flat[at], dtype),
            shortest(got.flat[at], got.dtype.name),
            differs=bool(deviation.excess.flat[at] > 1),
            inputs=", ".join(shortest(array.flat[at], array.dtype.name) for array in operands),
        )
        for at in _shown(deviation.excess, failing)
    )


def _beside_the_reference(evidence: Evidence, results: list[Array]) -> tuple[Compared, ...]:
    """A property is of all the results together. This shows the first that is far from the reference's."""
    pairs = list(zip(results, evidence.truth.arrays, strict=True))
    gaps = [np.asarray(~np.isclose(got, want, NEAR_SHARE, 0, equal_nan=True)) for got, want in pairs]
    output = next((number for number, far in enumerate(gaps) if far.any()), 0)
    (got, want), far, dtype = pairs[output], gaps[output], evidence.allowed_dtypes(output)[0]
    return tuple(
        Compared(
            f"result {output} " * (len(pairs) > 1) + str([*map(int, np.unravel_index(at, want.shape))]),
            shortest(want.flat[at], dtype),
            shortest(got.flat[at], dtype),
            differs=bool(far.flat[at]),
        )
        for at in _shown(far, far if far.any() else ~far)
    )


def _shown(excess: Array, failing: Array) -> list[int]:
    if excess.size <= _WHOLE:
        return [*range(excess.size)]
    wrong = np.flatnonzero(failing)
    centres = wrong[0], wrong[excess.reshape(-1)[wrong].argmax()], wrong[-1]
    near = {int(centre) + step for centre in centres for step in range(-_AROUND, _AROUND + 1)}
    return sorted(at for at in near if 0 <= at < excess.size)


def elementwise_operands(evidence: Evidence, shape: tuple[int, ...]) -> list[Array]:
    """In the result's shape; none unless each element of it comes from the same place in them."""
    spec, case = evidence.spec, evidence.case
    # An order, such as polygamma's, is no operand, and one element would say too little without it.
    is_special = spec.family == "special" and all(data.operand for data in case.inputs)
    is_elementwise = spec.elementwise or spec.paired or is_special or spec.family in ("unary", "binary")
    if not is_elementwise or len(case.calls) > 1:
        return []
    operands = [array for data, array in zip(case.inputs, evidence.arrays, strict=True) if data.operand]
    try:
        return [np.broadcast_to(array, shape) for array in operands]
    except ValueError:
        return []


def shortest(value: Any, dtype: str) -> str:
    """`value` with the digits that `dtype` has."""
    return str(cast(cast(np.asarray(value), dtype), info(dtype).numpy_stand_in)[()])
