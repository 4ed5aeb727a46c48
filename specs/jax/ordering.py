"""The `when` conditions of ordering.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def _lanes(seen: Seen, marked: Any) -> Any:
    """Marks the whole of each line along the call's axis that holds a marked element."""
    axis = seen.args.get("axis", -1)
    return marked.any() if axis is None else marked.any(axis, keepdims=True)


def lane_has_negative_nan(seen: Seen) -> Any:
    return _lanes(seen, np.isnan(seen.args["a"]) & np.signbit(seen.args["a"]))


def lane_has_least_integer(seen: Seen) -> Any:
    return _lanes(seen, seen.args["a"] == dtypes.integer_range(seen.dtype)[0])


def complex_nan_is_compared(seen: Seen) -> Any:
    if seen.case.op == "max":
        return np.isnan(seen.want)
    if seen.case.op in ("sort", "argsort"):
        return _lanes(seen, np.isnan(seen.args["a"]))
    return any(np.isnan(operand).any() for operand in seen.operands)


def inverse_is_flat(seen: Seen) -> Any:
    return seen.want == seen.args["ar"].shape and seen.got == (seen.args["ar"].size,)
