"""The `when` conditions of binary.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def _operands(seen: Seen) -> tuple[Any, ...]:
    return np.broadcast_arrays(*seen.operands)


def integer_divisor_is_zero(seen: Seen) -> Any:
    return not dtypes.is_inexact(seen.dtype) and _operands(seen)[1] == 0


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


def zero_divisor_gives_nan(seen: Seen) -> Any:
    return dtypes.is_inexact(seen.dtype) and (abs(_operands(seen)[1]) < seen.finfo[1]) & np.isnan(seen.got)
