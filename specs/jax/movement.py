"""The `when` conditions of movement.yaml."""

import math
from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes

_FLOAT16_OVERFLOWS = 65520
# Steps of an eighth take three more bits than the integers at their ends.
_EXACT_IN_FLOAT32 = 2**21


def _border(seen: FailedCall, *modes: str) -> Any:
    """Marks the elements that pad added, if it did so in one of these modes."""
    inside = np.zeros(seen.args["a"].shape, bool)
    return seen.args.get("mode") in modes and np.pad(inside, seen.args["pad_width"], constant_values=True)


def _summing_error(dtype: str, terms: int) -> float:
    return dtypes.float_info(dtype)[0] * (4 + math.log2(terms) + math.sqrt(terms))


def only_constants_are_differentiated(seen: FailedCall) -> Any:
    derivative = seen.case.derivative
    varied = [seen.case.inputs[i].name for i in derivative.inputs] if derivative else []
    return derivative is not None and derivative.direction == "reverse" and varied == ["constant_values"]


def pad_values_are_swapped(seen: FailedCall) -> Any:
    values = np.asarray(seen.args.get("constant_values", 0))

    def is_given(result: Any) -> Any:
        return np.isin(result, values) | np.isnan(result) & np.isnan(values).any()

    return values.size > 1 and seen.args["a"].ndim > 1 and is_given(seen.got) & is_given(seen.want)


def array_is_empty(seen: FailedCall) -> Any:
    return seen.args["a"].size == 0


def empty_array_is_read(seen: FailedCall) -> Any:
    return array_is_empty(seen) and seen.args.get("mode") in ("maximum", "minimum", "median", "linear_ramp")


def reflection_is_odd(seen: FailedCall) -> Any:
    return seen.args.get("reflect_type") == "odd"


def border_is_rounded_to_float32(seen: FailedCall) -> Any:
    a = seen.args["a"].astype(float)
    most = abs(a).max()
    near = abs(seen.got.astype(float) - seen.want) <= a.ndim * (1 + most * _summing_error("float32", a.size))
    return most > _EXACT_IN_FLOAT32 and _border(seen, "mean", "median", "linear_ramp") & near


def mean_is_near_a_half(seen: FailedCall) -> Any:
    """The result is between those of means that are a rounding error too low, and too high, on each axis."""
    if seen.args.get("mode") != "mean":
        return False
    a = seen.args["a"].astype(float)
    floats = "float64" if seen.dtype in dtypes.NEED_X64 else "float32"
    widths = np.broadcast_to(seen.args["pad_width"], (a.ndim, 2))
    windows = np.broadcast_to(seen.args.get("stat_length") or a.size, (a.ndim, 2))

    def padded(array: Any, axis: int) -> Any:
        return np.pad(array, widths * (np.arange(a.ndim) == axis)[:, None], "mean", stat_length=windows)

    low = high = a
    for axis, length in enumerate(a.shape):
        error = padded(abs(high), axis) * _summing_error(floats, length)
        low, high = np.rint(padded(low, axis) - error), np.rint(padded(high, axis) + error)
    return _border(seen, "mean") & (low <= seen.got) & (seen.got <= high)


def doubled_median_overflows(seen: FailedCall) -> Any:
    return _border(seen, "median") & np.isinf(seen.got) & (abs(seen.want) > seen.finfo[2] / 2)


def ramp_is_too_long(seen: FailedCall) -> Any:
    return np.max(seen.args["pad_width"]) >= _FLOAT16_OVERFLOWS and _border(seen, "linear_ramp")


def extreme_is_nan(seen: FailedCall) -> Any:
    return _border(seen, "maximum", "minimum") & np.isnan(seen.want)


def extreme_is_the_start(seen: FailedCall) -> Any:
    start = -np.inf if seen.args.get("mode") == "maximum" else np.inf
    return _border(seen, "maximum", "minimum") & (seen.got == start) & (seen.want.real == start)


def large_extreme_is_nan(seen: FailedCall) -> Any:
    # Later axes are reduced with the borders of earlier ones.
    return seen.want.size * seen.lanes >= 4096 and extreme_is_nan(seen)


def indices_do_not_rise(seen: FailedCall) -> Any:
    shape, indices = seen.args["a"].shape, seen.args["indices_or_sections"]
    axis = {"hsplit": min(len(shape) - 1, 1), "dsplit": 2}.get(seen.case.op, seen.args.get("axis", 0))
    return np.ndim(indices) == 1 and (np.diff([0, *indices, shape[axis]]) < 0).any()


def counts_overflow(seen: FailedCall) -> Any:
    a, counts, axis = seen.args["a"], seen.args["repeats"], seen.args.get("axis")
    if not isinstance(counts, np.ndarray):
        return False
    total = np.broadcast_to(counts, a.size if axis is None else a.shape[axis]).sum()
    return max(total, seen.args.get("total_repeat_length", 0)) > np.iinfo(counts.dtype).max


def has_many_constant_counts(seen: FailedCall) -> Any:
    return any(data.name == "repeats" and data.static and data.size > 2**19 for data in seen.case.inputs)


def a_length_overflows(seen: FailedCall) -> Any:
    counts, length = seen.args["repeats"], np.size(seen.args["a"], seen.args.get("axis"))
    is_one_count = isinstance(counts, np.ndarray) and counts.size == 1
    return counts_overflow(seen) or (is_one_count and length > np.iinfo(counts.dtype).max)


def imaginary_is_false(seen: FailedCall) -> Any:
    source = np.real(seen.args["fill_value" if "fill_value" in seen.args else "a"])
    return seen.dtype == "bool" and ~seen.got & (abs(source) < dtypes.float_info(seen.case.dtype)[1])


def default_is_float32(seen: FailedCall) -> Any:
    return "dtype" not in seen.args and seen.got == "float32"
