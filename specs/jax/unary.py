"""The `when` conditions of unary.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes


def _within(seen: FailedCall, epsilons: Any, want: Any = None) -> Any:
    """Whether the relative error is this small. A result may overflow, or be flushed, at the range's ends."""
    eps, tiny, largest = seen.finfo
    got, want = (
        np.clip(z.real, -largest, largest) + 1j * np.clip(z.imag, -largest, largest)
        for z in (seen.got, seen.want if want is None else want)
    )
    underflow = tiny * eps if seen.dtype == "float16" else tiny
    return abs(got - want) / 2 <= epsilons * eps * abs(want / 2) + underflow


def _off_by(seen: FailedCall, epsilons: Any) -> Any:
    """Whether the absolute error is this small."""
    return abs(seen.got - seen.want) <= epsilons * seen.finfo[0]


def _subnormal(seen: FailedCall, x: Any) -> Any:
    return (x != 0) & (abs(x) < seen.finfo[1])


def exp_just_below_overflow(seen: FailedCall) -> Any:
    return seen.dtype == "float32" and (seen.operands[0] > 88) & (seen.excess <= 2)


def tanh_nears_one(seen: FailedCall) -> Any:
    return seen.dtype == "float64" and (abs(seen.operands[0]) > 3) & (seen.excess <= 1.6)


def tanh_near_pole(seen: FailedCall) -> Any:
    size = abs(seen.want)
    return (size > 4) & (abs(seen.got - seen.want) <= 4 * seen.finfo[0] * size**3)


def log_in_weak_range_of_log1p(seen: FailedCall) -> Any:
    modulus = abs(seen.operands[0] + (seen.case.op.endswith("log1p")))
    return (modulus > 0.7) & (modulus < 0.85) & _within(seen, 140)


def sin_overflows_early(seen: FailedCall) -> Any:
    return (abs(seen.operands[0].imag) > np.log(seen.finfo[2])) & ~np.isfinite(seen.got)


def sqrt_below_branch_cut(seen: FailedCall) -> Any:
    z = seen.operands[0]
    on_cut = (z.real < 0) & (abs(z.imag) < seen.finfo[1]) & np.signbit(z.imag)
    return on_cut & (
        abs(seen.got.imag + seen.want.imag) <= 8 * seen.finfo[0] * abs(seen.want) + abs(seen.want.real)
    )


def modulus_overflows(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) > seen.finfo[2]) & ~np.isfinite(seen.got)


def off_by_a_rounding_of_one(seen: FailedCall) -> Any:
    return _off_by(seen, 2)


def exp_overflows_early(seen: FailedCall) -> Any:
    return (seen.operands[0].real > np.log(seen.finfo[2])) & ~np.isfinite(seen.got)


def sin_with_subnormal_exp(seen: FailedCall) -> Any:
    return (abs(seen.operands[0].imag) > -np.log(seen.finfo[1])) & ~np.isfinite(seen.got)


def tanh_with_small_real_part(seen: FailedCall) -> Any:
    size = abs(seen.want)
    return (abs(seen.operands[0].real) < 0.01) & (abs(seen.got - seen.want) <= 1e-7 * size * (1 + size**2))


def tanh_passes_one(seen: FailedCall) -> Any:
    return seen.dtype == "float32" and (abs(abs(seen.operands[0]) - 8.55) < 0.1) & (seen.excess <= 1.1)


def expm1_of_small_number(seen: FailedCall) -> Any:
    x = seen.operands[0]
    is_weak = (abs(x) <= 0.5) | ((x > 0) & (x < 1.1) & (seen.dtype == "float64"))
    return seen.dtype in ("float32", "float64") and is_weak & _within(seen, 6.5)


def exp2_of_rounded_product(seen: FailedCall) -> Any:
    eps = seen.finfo[0]
    return _within(
        seen, 4 + np.expm1(0.7 * eps * np.minimum(abs(seen.operands[0]), 1100)) / eps
    ) & np.isfinite(seen.operands[0])


def exp_of_rounded_difference(seen: FailedCall) -> Any:
    size = abs(seen.operands[0].real)
    return (size > 4) & (size < 711) & ("16" not in seen.dtype) & _within(seen, 6 + size / 2)


def exponentials_cancel(seen: FailedCall) -> Any:
    return (abs(seen.operands[0].real) < 1) & _off_by(seen, 2)


def expm1_near_whole_turn(seen: FailedCall) -> Any:
    return (abs(seen.operands[0].imag) > 5) & (abs(seen.operands[0].real) < 1) & _off_by(seen, 2)


def i0_overflows_early(seen: FailedCall) -> Any:
    size = abs(seen.operands[0])
    return (size > np.log(seen.finfo[2])) & (size < np.inf) & ~np.isfinite(seen.got)


def weak_range_of_log1p(seen: FailedCall) -> Any:
    x = -abs(seen.operands[0]) if not seen.case.op.endswith("log1p") else seen.operands[0]
    return (x > -0.4143) & (x < -0.3) & _within(seen, 140)


def log1p_of_rounded_sum(seen: FailedCall) -> Any:
    return (seen.operands[0] > 0.414) & (seen.operands[0] < 0.65) & (seen.excess <= 1.5)


def half_is_flushed(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) <= 2 * seen.finfo[1]) & (seen.got == 0)


def half_is_flushed_beside_one(seen: FailedCall) -> Any:
    z, tiny = seen.operands[0], seen.finfo[1]
    return (z.real == 1) & (abs(z.imag) <= 4 * tiny) & (abs(seen.got) <= 4 * np.sqrt(tiny))


def cbrt_of_subnormal(seen: FailedCall) -> Any:
    return _subnormal(seen, seen.operands[0]) & (abs(seen.got) < 1e-15)


def frexp_of_subnormal(seen: FailedCall) -> Any:
    eps, tiny, _ = seen.finfo
    return _subnormal(seen, seen.operands[0]) & (
        abs(seen.got) == (-np.log2(tiny * eps) if seen.output else 0.5)
    )


def imaginary_part_is_subnormal(seen: FailedCall) -> Any:
    return _subnormal(seen, seen.operands[0].imag)


def wrong_sign_for_subnormal_part(seen: FailedCall) -> Any:
    with_its_signs = np.copysign(seen.want.real, seen.got.real) + 1j * np.copysign(
        seen.want.imag, seen.got.imag
    )
    return (
        imaginary_part_is_subnormal(seen) & (seen.operands[0].real < 0) & _within(seen, 140, with_its_signs)
    )


def other_side_of_branch_cut(seen: FailedCall) -> Any:
    is_upright = seen.case.op.endswith(("tan", "sinh"))
    across = seen.operands[0].real if is_upright else seen.operands[0].imag
    mirrored = seen.want.conj() * (-1 if is_upright else 1)
    return (abs(across) < seen.finfo[1]) & np.signbit(across) & _within(seen, 12, mirrored)


def squared_distance_underflows(seen: FailedCall) -> Any:
    z = seen.operands[0] * (1j if seen.case.op.endswith("tan") else 1)
    return (abs(z.real) == 1) & (z.imag**2 < 4 * seen.finfo[1]) & np.isinf(seen.got)


def divides_by_infinite_modulus(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) >= seen.finfo[2]) & (seen.got == 0)


def keeps_negative_zero(seen: FailedCall) -> Any:
    x = seen.operands[0]
    return "float" in seen.dtype and (abs(x) < seen.finfo[1]) & np.signbit(x) & (seen.got == 0)


def fraction_is_positive_zero(seen: FailedCall) -> Any:
    return seen.output == 0 and np.signbit(seen.operands[0]) & (abs(seen.want) < seen.finfo[1]) & (
        seen.got == 0
    )


def nan_from_infinity(seen: FailedCall) -> Any:
    return seen.output == 0 and np.isinf(seen.operands[0]) & np.isnan(seen.got)


def infinity_from_infinity(seen: FailedCall) -> Any:
    return np.isneginf(seen.operands[0]) & np.isposinf(seen.got)


def left_unrounded(seen: FailedCall) -> Any:
    return seen.args.get("decimals", 0) > 4 and seen.got == seen.operands[0]


def expm1_slope_cancels(seen: FailedCall) -> Any:
    return (seen.operands[0] < -2) & _off_by(seen, 2)


def tanh_slope_cancels(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) > 1) & _off_by(seen, 10)


def i0_slope_cancels(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) < 1) & _off_by(seen, 8)


def sinc_slope_cancels(seen: FailedCall) -> Any:
    size = abs(seen.operands[0])
    underflows = ((np.pi * size) ** 2 < 2 * seen.finfo[1]) & ~np.isfinite(seen.got)
    return (size > 0) & (size < 0.5) & (_off_by(seen, 4 / size) | underflows)


def square_overflows(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) >= np.sqrt(seen.finfo[2])) & (seen.got == 0)


def square_underflows(seen: FailedCall) -> Any:
    return (abs(seen.operands[0]) <= np.sqrt(seen.finfo[1])) & ~np.isfinite(seen.got)


def power_of_two_from_exp2(seen: FailedCall) -> Any:
    return _within(seen, 4 + 0.7 * abs(np.frexp(seen.operands[0])[1]))


def replaced_twice(seen: FailedCall) -> Any:
    z, nan, posinf = seen.operands[0], seen.args.get("nan", 0), seen.args.get("posinf")
    again = [
        np.isnan(x) & np.isinf(nan) | np.isposinf(x) & np.isneginf(posinf if posinf is not None else 0)
        for x in (z.real, z.imag)
    ]
    return again[0] | again[1]


def is_scalar(seen: FailedCall) -> Any:
    return seen.operands[0].ndim == 0


def arccosh_near_one(seen: FailedCall) -> Any:
    return (seen.operands[0] > 1) & (seen.operands[0] < 1.6) & (seen.excess <= 1.25)


def arctan_just_below_a_thousandth(seen: FailedCall) -> Any:
    size = abs(seen.operands[0])
    return seen.dtype == "float32" and (size > 0.00095) & (size <= 2**-10) & (seen.excess <= 1.1)


def cbrt_of_c_library(seen: FailedCall) -> Any:
    return seen.dtype == "float64" and seen.excess <= 2


def log2_of_subnormal(seen: FailedCall) -> Any:
    return _subnormal(seen, seen.operands[0]) & (seen.got == -150)


def short_log_of_subnormal(seen: FailedCall) -> Any:
    is_short = seen.batch[0].shape in [(3,), (5,), (6,), (7,), (11,), (13,), (14,), (15,)]
    return is_short & _subnormal(seen, seen.operands[0]) & (seen.got == np.float32(-150 * np.log(2)))


def log2_of_rounded_modulus(seen: FailedCall) -> Any:
    return (abs(seen.operands[0] - 1) < 0.5) & _off_by(seen, 2)


def product_with_log2_is_flushed(seen: FailedCall) -> Any:
    return (seen.operands[0] < 1.45 * seen.finfo[1]) & np.isinf(seen.got)


def subnormal_read_as_zero(seen: FailedCall) -> Any:
    return _subnormal(seen, seen.operands[0]) & (seen.got == 0)


def constant_zero_loses_its_sign(seen: FailedCall) -> Any:
    return seen.dtype == "float64" and seen.case.inputs[0].static and (seen.want == 0) & (seen.got == 0)


def integer_becomes_float(seen: FailedCall) -> Any:
    if dtypes.is_inexact(seen.dtype):
        return False
    due = "float64" if seen.dtype in dtypes.NEED_X64 else "float32"
    return seen.got == due if isinstance(seen.got, str) else seen.got == seen.arrays[0].astype(due)
