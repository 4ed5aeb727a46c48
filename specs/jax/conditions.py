"""The `when` conditions of JAX's entries. Where it can, each also requires the result that it explains."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def _operands(seen: Seen) -> tuple[Any, ...]:
    return np.broadcast_arrays(*seen.operands)


def _lanes(seen: Seen, marked: Any) -> Any:
    """Marks the whole of each line along the call's axis that holds a marked element."""
    axis = seen.args.get("axis", -1)
    return marked.any() if axis is None else marked.any(axis, keepdims=True)


def index_is_clamped(seen: Seen) -> Any:
    return isinstance(seen.args["key"], int) and np.array_equal(seen.got[0], seen.args["a"][-1])


def result_is_not_finite(seen: Seen) -> Any:
    return not np.isfinite(seen.got[0]).all()


def integer_divisor_is_zero(seen: Seen) -> Any:
    return not dtypes.is_inexact(seen.dtype) and _operands(seen)[1] == 0


def lane_has_negative_nan(seen: Seen) -> Any:
    return _lanes(seen, np.isnan(seen.args["a"]) & np.signbit(seen.args["a"]))


def division_has_subnormal_step(seen: Seen) -> Any:
    if not dtypes.is_inexact(seen.dtype) or seen.dtype == "float16":
        return False
    (eps, tiny, _), (x1, x2) = seen.finfo, _operands(seen)
    if dtypes.is_complex(seen.dtype):
        return np.minimum(abs(x1), abs(x2)) < tiny / eps
    remainder = abs(np.fmod(x1, x2))
    return seen.case.op == "floor_divide" and (remainder > 0) & (remainder < tiny)


def gcd_of_least_integer(seen: Seen) -> Any:
    return any((operand == dtypes.integer_range(seen.dtype)[0]).any() for operand in seen.operands)


def lane_has_least_integer(seen: Seen) -> Any:
    return _lanes(seen, seen.args["a"] == dtypes.integer_range(seen.dtype)[0])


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


def index_dtype_is_narrow(seen: Seen) -> Any:
    array = seen.args["a"]
    axis = seen.args.get("axis")
    length = max(array.shape, default=1) if seen.case.op == "getitem" else np.size(array, axis)
    indices = [data.dtype for data in seen.case.inputs if not data.operand and data.dtype != "bool"]
    return any(length > dtypes.integer_range(dtype)[1] for dtype in indices)


def broadcast_reciprocal_is_out_of_range(seen: Seen) -> Any:
    if not dtypes.is_inexact(seen.dtype) or seen.operands[1].shape == np.shape(seen.want):
        return False
    (_, tiny, largest), reciprocal = seen.finfo, 1 / abs(_operands(seen)[1])
    return np.isfinite(reciprocal) & (reciprocal > 0) & ((reciprocal < tiny) | (reciprocal > largest))


def false_operand_gives_zero(seen: Seen) -> Any:
    if seen.case.op == "matmul":
        has_false = any(array.dtype == bool and not array.all() for array in seen.arrays)
        return has_false and np.isnan(seen.want) & ~np.isnan(seen.got)
    flags = [
        x == 0 for x, data in zip(_operands(seen), seen.case.inputs, strict=True) if data.dtype == "bool"
    ]
    return np.any(flags, axis=0) & (seen.got == 0)


def only_sign_of_zero_differs(seen: Seen) -> Any:
    dividend = seen.case.inputs[0].dtype
    flushed = dtypes.is_inexact(dividend) and abs(_operands(seen)[0]) < dtypes.float_info(dividend)[1]
    return (seen.got == 0) & ((seen.want == 0) | flushed)


def exp_just_below_overflow(seen: Seen) -> Any:
    return seen.dtype == "float32" and (seen.operands[0] > 88) & (seen.excess <= 2)


def tanh_nears_one(seen: Seen) -> Any:
    return seen.dtype == "float64" and (abs(seen.operands[0]) > 4) & (seen.excess <= 1.6)


def tanh_near_pole(seen: Seen) -> Any:
    size = abs(seen.want)
    return (size > 4) & (abs(seen.got - seen.want) <= 4 * seen.finfo[0] * size**3)


def log_in_weak_range_of_log1p(seen: Seen) -> Any:
    return (abs(seen.operands[0]) > 0.7) & (abs(seen.operands[0]) < 0.85) & (seen.excess <= 17)


def sin_overflows_early(seen: Seen) -> Any:
    return (abs(seen.operands[0].imag) > np.log(seen.finfo[2])) & ~np.isfinite(seen.got)


def sqrt_below_branch_cut(seen: Seen) -> Any:
    z = seen.operands[0]
    on_cut = (z.real < 0) & (abs(z.imag) < seen.finfo[1]) & np.signbit(z.imag)
    return on_cut & (
        abs(seen.got.imag + seen.want.imag) <= 8 * seen.finfo[0] * abs(seen.want) + abs(seen.want.real)
    )


def result_is_bool(seen: Seen) -> Any:
    return seen.args.get("dtype") == np.dtype(bool)


def pad_values_are_swapped(seen: Seen) -> Any:
    pair = seen.args.get("constant_values")
    return (
        isinstance(pair, tuple)
        and seen.args["a"].ndim > 1
        and np.isin(seen.got, pair) & np.isin(seen.want, pair)
    )


def zero_divisor_gives_nan(seen: Seen) -> Any:
    return dtypes.is_inexact(seen.dtype) and (abs(_operands(seen)[1]) < seen.finfo[1]) & np.isnan(seen.got)


def modulus_overflows(seen: Seen) -> Any:
    return (abs(seen.operands[0]) > seen.finfo[2]) & np.isinf(seen.got)


def off_by_a_rounding_of_one(seen: Seen) -> Any:
    return abs(seen.got - seen.want) <= 2 * seen.finfo[0]


def exp_overflows_early(seen: Seen) -> Any:
    return (seen.operands[0].real > np.log(seen.finfo[2])) & ~np.isfinite(seen.got)


def sin_with_subnormal_exp(seen: Seen) -> Any:
    return (abs(seen.operands[0].imag) > -np.log(seen.finfo[1])) & ~np.isfinite(seen.got)


def tanh_with_small_real_part(seen: Seen) -> Any:
    size = abs(seen.want)
    return (abs(seen.operands[0].real) < 0.01) & (abs(seen.got - seen.want) <= 1e-7 * size * (1 + size**2))


def tanh_passes_one(seen: Seen) -> Any:
    return seen.dtype == "float32" and (abs(abs(seen.operands[0]) - 8.55) < 0.1) & (seen.excess <= 1.1)


def diagonal_has_stray_nan(seen: Seen) -> Any:
    diagonal = seen.args["subscripts"].startswith("ii")
    return diagonal and not np.isfinite(seen.operands[0]).all() and np.isnan(seen.got)


def half_total_overflows(seen: Seen) -> Any:
    count = seen.case.size / np.size(seen.want)
    return ~np.isfinite(seen.got) & (abs(seen.want) * count > seen.finfo[2]) | (count > seen.finfo[2])


def inverse_is_flat(seen: Seen) -> Any:
    return seen.want == seen.args["ar"].shape and seen.got == (seen.args["ar"].size,)
