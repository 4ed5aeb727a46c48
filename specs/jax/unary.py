"""The `when` conditions of unary.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen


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
