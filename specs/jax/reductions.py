"""The `when` conditions of reductions.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def _lanes(seen: Seen, marked: Any) -> Any:
    """Marks the whole of each line along the call's axis that holds a marked element."""
    axis = seen.args.get("axis", -1)
    return marked.any() if axis is None else marked.any(axis, keepdims=True)


def large_max_drops_nan(seen: Seen) -> Any:
    return seen.case.size >= 4096 and np.isnan(seen.want)


def _over_several_axes(seen: Seen) -> bool:
    axis = seen.args.get("axis")
    return bool((seen.args["a"].ndim if axis is None else np.size(axis)) > 1)


def half_dtype_over_several_axes(seen: Seen) -> Any:
    return (
        seen.args.get("dtype") is not None
        and seen.dtype in ("float16", "bfloat16")
        and _over_several_axes(seen)
    )


def within_sequential_error(seen: Seen) -> Any:
    """Adding n terms in a row errs by at most about the square root of n times the bound."""
    terms = seen.case.size / np.size(seen.want)
    return dtypes.is_inexact(seen.dtype) and terms > 32 and seen.excess <= terms**0.5 / 2


def sequential_error_over_several_axes(seen: Seen) -> Any:
    return _over_several_axes(seen) and within_sequential_error(seen)


def complex_nan_is_compared(seen: Seen) -> Any:
    if seen.case.op == "max":
        return np.isnan(seen.want)
    if seen.case.op in ("sort", "argsort"):
        return _lanes(seen, np.isnan(seen.args["a"]))
    return any(np.isnan(operand).any() for operand in seen.operands)


def result_is_bool(seen: Seen) -> Any:
    return seen.args.get("dtype") == np.dtype(bool)


def half_total_overflows(seen: Seen) -> Any:
    count = seen.case.size / np.size(seen.want)
    return ~np.isfinite(seen.got) & (abs(seen.want) * count > seen.finfo[2]) | (count > seen.finfo[2])
