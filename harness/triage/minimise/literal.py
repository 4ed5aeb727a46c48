"""Shrinks an elementwise case past what its recipe can say, to the one element that is wrong.

A spec may derive one operand from another, as `isclose` does. No recipe of one element then has its values.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from harness.core import dtypes
from harness.core.case import Case, Data
from harness.core.finding import Failure
from harness.generate.arrays import expand_all, format_number
from harness.oracle.evidence import widened


def _holding(case: Case, numbers: list[int | float | complex]) -> Case:
    def one(data: Data, number: complex) -> Data:
        plain = replace(data, fill="constant", params=("1",), domain=None, structure="")
        return replace(plain, shape=(1,) if data.shape else (), edits=((0, format_number(number)),))

    return replace(case, inputs=tuple(map(one, case.inputs, numbers)))


def _candidates(case: Case, failure: Failure) -> Iterator[Case]:
    assert failure.assertion is not None
    try:
        arrays = np.broadcast_arrays(*map(widened, expand_all(case)))
    except ValueError:
        return
    if (index := failure.assertion.indices[0]) >= arrays[0].size:
        return
    numbers = [array.flat[index].item() for array in arrays]
    is_least = [
        data.dtype in dtypes.SIGNED and number == dtypes.integer_range(data.dtype)[0]
        for data, number in zip(case.inputs, numbers, strict=True)
    ]
    if any(is_least):
        # The least integer is a need only if its neighbours pass.
        for step in (1, 2):
            yield _holding(
                case, [n + step if least else n for n, least in zip(numbers, is_least, strict=True)]
            )
    if case.size > 1:
        yield _holding(case, numbers)


def literal_case(
    case: Case, failure: Failure, fails: Callable[[Case], Failure | None]
) -> tuple[Case, Failure]:
    """The plainest case of one element that `fails`, or else `case` as it is."""
    is_derived = any(data.structure for data in case.inputs)
    # An operand that a pick stretches keeps its three elements at any shape.
    is_derived |= {data.size if data.operand else 0 for data in case.inputs} == {1, 3}
    has_elements = failure.assertion is not None and failure.assertion.indices
    if is_derived and has_elements and len(case.calls) == 1 and not (case.derivative or case.is_mapped):
        for candidate in _candidates(case, failure):
            if found := fails(candidate):
                return candidate, found
    return case, failure
