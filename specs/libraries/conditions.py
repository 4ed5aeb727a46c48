"""The conditions of the entries for libraries other than JAX."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, cast, dtypes, widened


def integer_divisor_is_zero(seen: FailedCall) -> Any:
    return not dtypes.is_inexact(seen.dtype) and (seen.operands[1] == 0).any()


def is_floor_of_quotient(seen: FailedCall) -> Any:
    if not dtypes.is_inexact(seen.dtype):
        return False
    return seen.got == np.floor(widened(cast(np.asarray(np.divide(*seen.operands)), seen.dtype)))


def has_nan(seen: FailedCall) -> Any:
    return any(np.isnan(operand).any() for operand in seen.operands)


def is_zero_for_infinite_modulus(seen: FailedCall) -> Any:
    return (abs(seen.operands[0] / 2) > seen.finfo[2] / 2) & (seen.got == 0)


def reciprocal_overflows(seen: FailedCall) -> Any:
    modulus = abs(seen.operands[0])
    return (modulus > 0) & (modulus * seen.finfo[2] <= 1) & ~np.isfinite(seen.got)


def is_numerically_singular(seen: FailedCall) -> Any:
    a = seen.operands[0]
    if not (a.size and dtypes.is_inexact(seen.dtype) and np.isfinite(a).all()):
        return False
    (eps, tiny, _), s = seen.finfo, np.linalg.svd(a, compute_uv=False)
    return (s[..., -1] < np.maximum(a.shape[-1] * eps * s[..., 0], tiny)).any()


def is_not_inverted(seen: FailedCall) -> Any:
    return bool(seen.args.get("invert")) and np.array_equal(seen.got, ~seen.want)


def has_no_axis(seen: FailedCall) -> bool:
    return seen.args["axis"] is None


def _has_strides(seen: FailedCall) -> bool:
    return any(data.layout not in ("contiguous", "read-only", "offset") for data in seen.case.inputs)


def is_numpys_on_strides(seen: FailedCall) -> Any:
    return _has_strides(seen) and (seen.got == seen.numpys_own)


def is_numpys_in_float16(seen: FailedCall) -> Any:
    is_summed = any(call.function in ("sum", "cumsum", "mean", "var", "std") for call in seen.case.calls)
    if not (is_summed and "float16" in seen.case.dtypes):
        return False
    return (seen.got == seen.numpys_own) | (np.isnan(seen.got) & np.isnan(seen.numpys_own))


def errs_as_a_row_does(seen: FailedCall) -> Any:
    return _has_strides(seen) and seen.within_serial_error(seen.case.size)


def number_is_left_out(seen: FailedCall) -> Any:
    return seen.case.inputs[0].weak and not np.any(seen.args.get("where", True)) and np.isnan(seen.got)


def is_numpys_in_a_long_column(seen: FailedCall) -> Any:
    indices = seen.arrays[0]
    return indices.size > 8193 and indices.shape[-1] == 1 and (seen.got == seen.numpys_own)
