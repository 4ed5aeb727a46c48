"""Says what a call was given, what came back and what was due: `sin(float32 1.0) gave 0.5, expected 0.84`."""

from collections.abc import Sequence

import numpy as np

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.text import count
from harness.oracle.excerpt import shortest

# An input with more elements is given by its shape, and a call with more inputs by its first few.
_MOST_VALUES = 4
_MOST_INPUTS = 4


def _input_text(array: Array) -> str:
    dtype = array.dtype.name
    if not 0 < array.size <= _MOST_VALUES or array.ndim > 1:
        is_constant = array.size and (array == array.flat[0]).all()
        filling = f" filled with {shortest(array.flat[0], dtype)}" if is_constant else ""
        return f"{dtype} of shape {array.shape}{filling}"
    values = ", ".join(shortest(value, dtype) for value in array.reshape(-1))
    return f"{dtype} [{values}]" if array.ndim else f"{dtype} {values}"


def call_text(case: Case, arrays: Sequence[Array]) -> str:
    """With the options that are plain words or numbers. The reproducer has the rest."""
    parts = [*map(_input_text, arrays[:_MOST_INPUTS]), *["..."] * (len(arrays) > _MOST_INPUTS)]
    for place, (name, term) in enumerate(case.call.args.items() if len(case.calls) == 1 else ()):
        if isinstance(term, str | int | float):
            parts.append(repr(term) if place < case.call.positional else f"{name}={term!r}")
    return f"{case.op}({', '.join(parts)})"


def wrong_element(got: str, due: str, at: int, failing: Array, *, has_place: bool, which: str = "") -> str:
    """`at` is a flat index, and `which` names the result. Without `has_place`, the call shows it."""
    place = (
        f" at {[*map(int, np.unravel_index(at, failing.shape))]}" if has_place and failing.size > 1 else ""
    )
    return f"gave {got}{place}{which}, expected {due}"


def how_many(failing: Array) -> str:
    return f"{int(failing.sum()):,} of {count(failing.size, 'element')} off" if failing.size > 1 else ""


def with_remarks(text: str, *remarks: str) -> str:
    return f"{text} ({'; '.join(filter(None, remarks))})" if any(remarks) else text
