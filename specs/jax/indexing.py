"""The `when` conditions of indexing.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def index_is_clamped(seen: Seen) -> Any:
    return isinstance(seen.args["key"], int) and np.array_equal(seen.got[0], seen.args["a"][-1])


def result_is_not_finite(seen: Seen) -> Any:
    return not np.isfinite(seen.got[0]).all()


def index_dtype_is_narrow(seen: Seen) -> Any:
    array = seen.args["a"]
    axis = seen.args.get("axis")
    length = max(array.shape, default=1) if seen.case.op == "getitem" else np.size(array, axis)
    indices = [data.dtype for data in seen.case.inputs if not data.operand and data.dtype != "bool"]
    return any(length > dtypes.integer_range(dtype)[1] for dtype in indices)
