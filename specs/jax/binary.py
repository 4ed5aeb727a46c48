"""The `when` conditions of binary.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, cast, common_dtype, dtypes, load_function, widened

# Tangents go down to a quarter, and a formula may halve what it has scaled by one.
_HEADROOM = 8


def _operands(seen: FailedCall) -> tuple[Any, ...]:
    """In the result's shape. For an indexed update the second is what lands on each element, or else 1."""
    if not seen.case.op.startswith("at."):
        return np.broadcast_arrays(*seen.operands)
    positions, values = load_function("indexing/references.py:landings")(**seen.args)
    updates = np.ones(seen.args["a"].shape, values.dtype)
    updates.flat[positions] = values
    return seen.args["a"], updates


def _is_subnormal(seen: FailedCall, x: Any) -> Any:
    """Of the dtypes that JAX flushes."""
    is_flushed = dtypes.is_inexact(seen.dtype) and seen.dtype != "float16"
    return is_flushed and (x != 0) & (abs(x) < seen.finfo[1])


def _is_remainder(seen: FailedCall) -> bool:
    return seen.case.op in ("remainder", "mod") or seen.output == 1


def slope_by_divisor_has_flushed_remainder(seen: FailedCall) -> Any:
    derivative, (x1, x2) = seen.case.derivative, _operands(seen)
    if derivative is None or 1 not in derivative.inputs:
        return False
    # After the quotient and the remainder come their tangents, or else the inputs' cotangents.
    last = 3 if derivative.direction == "forward" else 1 + len(derivative.inputs)
    return seen.output == last and _is_subnormal(seen, np.fmod(x1, x2)) & ((x1 < 0) != (x2 < 0))


def remainder_by_zero_is_dividend(seen: FailedCall) -> Any:
    dividend, divisor = _operands(seen)
    is_integral = _is_remainder(seen) and not dtypes.is_inexact(seen.dtype)
    return is_integral and (divisor == 0) & (seen.got == dividend)


def integer_divisor_is_zero(seen: FailedCall) -> Any:
    guarded = _is_remainder(seen) or (seen.case.op == "fmod" and any(a.dtype != bool for a in seen.arrays))
    return not dtypes.is_inexact(seen.dtype) and not guarded and _operands(seen)[1] == 0


def exponent_is_cut_to_six_bits(seen: FailedCall) -> Any:
    if dtypes.is_inexact(seen.dtype):
        return False
    x1, x2 = _operands(seen)
    return (x2 >= 64) & (x1 != 0) & (seen.got == x1 ** (x2 % 64))


def division_has_subnormal_step(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    if seen.case.derivative and seen.case.op not in ("remainder", "mod"):
        return False
    if dtypes.is_complex(seen.dtype):
        eps, tiny, _ = seen.finfo
        return np.minimum(abs(x1), abs(x2)) < tiny / eps
    return seen.case.op not in ("divide", "true_divide", "lax.div") and _is_subnormal(seen, np.fmod(x1, x2))


def _common_to_first_two(seen: FailedCall) -> str:
    strong, weak = ([d.dtype for d in seen.case.inputs[:2] if d.weak == is_weak] for is_weak in (False, True))
    return common_dtype(strong, weak, seen.case.x64)


def gcd_of_least_integer(seen: FailedCall) -> Any:
    dtype = _common_to_first_two(seen)
    least = dtypes.integer_range(dtype)[0]
    return least < 0 and any((array.astype(dtype) == least).any() for array in seen.arrays)


def _divides_by_broadcast(seen: FailedCall) -> bool:
    # Under vmap, a divisor of the lane's own shape may be broadcast over the lanes.
    is_broadcast = seen.case.is_batched or seen.operands[1].shape != np.shape(seen.want)
    return dtypes.is_inexact(seen.dtype) and is_broadcast and not _is_remainder(seen)


def broadcast_reciprocal_is_out_of_range(seen: FailedCall) -> Any:
    if not _divides_by_broadcast(seen):
        return False
    (_, tiny, largest), reciprocal = seen.finfo, 1 / abs(_operands(seen)[1])
    return np.isfinite(reciprocal) & (reciprocal > 0) & ((reciprocal < tiny) | (reciprocal > largest))


def subnormal_divisor_gives_nan(seen: FailedCall) -> Any:
    return _divides_by_broadcast(seen) and _is_subnormal(seen, _operands(seen)[1]) & np.isnan(seen.got)


def false_operand_gives_zero(seen: FailedCall) -> Any:
    flags = [
        x == 0 for x, data in zip(_operands(seen), seen.case.inputs, strict=True) if data.dtype == "bool"
    ]
    return np.any(flags, axis=0) & (seen.got == 0)


def false_update_gives_zero(seen: FailedCall) -> Any:
    if np.asarray(seen.args["values"]).dtype != bool:
        return False
    return ~_operands(seen)[1] & (seen.got == 0)


def _is_flushed_first(seen: FailedCall, x1: Any) -> Any:
    """The first operand may be subnormal only in its own dtype, before it is converted."""
    own = seen.case.inputs[0].dtype
    return dtypes.is_inexact(own) and np.maximum(abs(x1.real), abs(x1.imag)) < dtypes.float_info(own)[1]


def _only_sign_of_zero_differs(seen: FailedCall) -> Any:
    return (seen.got == 0) & ((seen.want == 0) | _is_flushed_first(seen, _operands(seen)[0]))


def quotient_is_other_zero(seen: FailedCall) -> Any:
    return not _is_remainder(seen) and _only_sign_of_zero_differs(seen)


def remainder_is_zero_like_dividend(seen: FailedCall) -> Any:
    like_dividend = np.signbit(seen.got) == np.signbit(_operands(seen)[0])
    return _is_remainder(seen) and _only_sign_of_zero_differs(seen) & like_dividend


def zero_divisor_gives_nan(seen: FailedCall) -> Any:
    return dtypes.is_inexact(seen.dtype) and (abs(_operands(seen)[1]) < seen.finfo[1]) & np.isnan(seen.got)


def constant_zero_is_dropped(seen: FailedCall) -> Any:
    has_zero = any(data.static and a == 0 for data, a in zip(seen.case.inputs, seen.arrays, strict=True))
    return has_zero and _only_sign_of_zero_differs(seen)


def both_are_subnormal(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    return _is_subnormal(seen, x1) & _is_subnormal(seen, x2)


def subnormal_is_across_the_cut(seen: FailedCall) -> Any:
    return seen.dtype == "float64" and _is_subnormal(seen, _operands(seen)[0]) & (seen.got == -np.pi)


def base_is_subnormal(seen: FailedCall) -> Any:
    return _is_subnormal(seen, _operands(seen)[0])


def factor_of_modulus_is_out_of_range(seen: FailedCall) -> Any:
    if not dtypes.is_complex(seen.dtype):
        return False
    (x1, x2), limit = _operands(seen), -np.log(seen.finfo[1])
    logarithm = np.log(x1)
    stretch, turn = x2.real * logarithm.real, x2.imag * logarithm.imag
    beyond = abs(np.array([logarithm.real, stretch, turn, stretch - turn])).max(0) > limit - 1
    return beyond & (x1 != 0) & ((seen.got == 0) | ~np.isfinite(seen.got))


def zero_to_complex_power_is_nan(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    return ((x1 == 0) | _is_flushed_first(seen, x1)) & (x2.real > 0) & (x2.imag != 0) & np.isnan(seen.got)


def reciprocal_power_is_out_of_range(seen: FailedCall) -> Any:
    exponent = seen.case.inputs[1]
    if not (exponent.weak and exponent.dtype == "int32" and seen.arrays[1] < 0):
        return False
    (_, tiny, largest), size = seen.finfo, 1 / abs(seen.want)
    return (size < 2 * tiny) | (size > largest / 2)


def complex_nan_is_compared(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    return dtypes.is_complex(seen.dtype) and np.isnan(x1) | np.isnan(x2)


def _wrapped_integers(seen: FailedCall) -> tuple[Any, Any, Any]:
    """Both operands in their common dtype, and where that is an integer one that has changed either."""
    common = _common_to_first_two(seen)
    x1, x2 = (cast(array, common) for array in seen.arrays[:2])
    return x1, x2, not dtypes.is_inexact(common) and (x1 != seen.arrays[0]) | (x2 != seen.arrays[1])


def angle_of_wrapped_integers(seen: FailedCall) -> Any:
    y, x, has_wrapped = _wrapped_integers(seen)
    if not np.any(has_wrapped):
        return False
    return has_wrapped & np.isclose(seen.got, np.arctan2(y, x, dtype=float), rtol=8 * seen.finfo[0], atol=0)


def closeness_of_wrapped_integers(seen: FailedCall) -> Any:
    a, b, has_wrapped = _wrapped_integers(seen)
    if not np.any(has_wrapped):
        return False
    tolerances = {name: seen.args[name] for name in ("rtol", "atol") if name in seen.args}
    close = np.isclose(a.astype(seen.dtype), b.astype(seen.dtype), **tolerances)
    return seen.got == close.all() if seen.case.op == "allclose" else has_wrapped & (seen.got == close)


def clipped_in_narrower_dtype(seen: FailedCall) -> Any:
    if len(seen.arrays) < 3 or (narrow := _common_to_first_two(seen)) == seen.dtype:
        return False
    a, low = (widened(cast(cast(array, narrow), seen.dtype)) for array in seen.arrays[:2])
    return seen.got == np.clip(a, low, seen.operands[2])


def wraps_between_the_limits(seen: FailedCall) -> Any:
    if len(seen.arrays) < 3 or (_common_to_first_two(seen), seen.dtype) != ("uint32", "int32"):
        return False
    raised = np.maximum(*(cast(array, "uint32") for array in seen.arrays[:2]))
    return (raised >= 2**31) & (seen.got == np.minimum(raised.astype(np.int32), seen.operands[2]))


def meets_both_limits(seen: FailedCall) -> Any:
    if len(seen.operands) < 3:
        return False
    a, low, high = seen.operands
    meets = (a == low) & (a == high)
    return np.isfinite(seen.got) & (meets if np.ndim(seen.got) else meets.any())


def shapes_do_not_broadcast(seen: FailedCall) -> Any:
    lengths = zip(*(array.shape[::-1] for array in seen.arrays), strict=False)
    return any(len({*pair} - {1}) > 1 for pair in lengths)


def _inverse_square_is_out_of_range(seen: FailedCall, x: Any) -> Any:
    root = seen.finfo[1] ** 0.5
    return (abs(x) < root) | (abs(x) > 1 / root / _HEADROOM**0.5)


def _nearly_underflows(seen: FailedCall, x: Any) -> Any:
    return abs(x) < _HEADROOM * seen.finfo[1]


def quotient_rule_is_out_of_range(seen: FailedCall) -> Any:
    assert seen.case.derivative is not None
    x1, x2 = _operands(seen)
    if seen.case.op == "hypot":
        x1, x2 = np.minimum(abs(x1), abs(x2)), np.maximum(abs(x1), abs(x2))
        underflows = _nearly_underflows(seen, x1) | _nearly_underflows(seen, x1 / x2 / x2)
    elif 1 in seen.case.derivative.inputs:
        underflows = _nearly_underflows(seen, x1)
    else:
        return False
    return _inverse_square_is_out_of_range(seen, x2) | (underflows & (x1 != 0))


def squared_radius_is_out_of_range(seen: FailedCall) -> Any:
    (eps, tiny, largest), radius = seen.finfo, np.hypot(*_operands(seen))
    return (radius < (tiny / eps) ** 0.5) | (radius > largest**0.5 * (1 - 2 * eps))


def within_rounding_of_result(seen: FailedCall) -> Any:
    """The result's rounding, of up to its size in epsilons, is set against a bound of 12 of them."""
    return seen.excess <= 1 + abs(np.maximum(*_operands(seen))) / 8


def exponent_less_one_is_rounded(seen: FailedCall) -> Any:
    """The base's logarithm magnifies that rounding, against a bound of 40 epsilons; or it flips a sign."""
    x1, x2 = _operands(seen)
    magnified = seen.excess <= 1 + abs(np.log(abs(x1)) * (x2 - 1)) / 80
    return (magnified & (x1 != 0)) | ((x1 < 0) & (abs(x2) >= 2 / seen.finfo[0]))


def power_rule_is_out_of_range(seen: FailedCall) -> Any:
    (x1, x2), tiny = _operands(seen), seen.finfo[1]
    value, lowered = abs(x1) ** x2, abs(x1) ** (x2 - 1)
    return (x1 != 0) & ((np.minimum(value, lowered) < tiny) | (lowered > 1 / tiny))


def both_are_zero(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    return (x1 == 0) & (x2 == 0) & np.isnan(seen.got)


def _ldexp_inputs(seen: FailedCall) -> tuple[Any, ...]:
    return np.broadcast_arrays(seen.operands[0], seen.arrays[1])


def mantissa_is_zero(seen: FailedCall) -> Any:
    return _ldexp_inputs(seen)[0] == 0


def scaling_by_exponent_is_lossy(seen: FailedCall) -> Any:
    """exp2 errs by up to its argument in epsilons, against a bound of 10; or a step is out of range."""
    x1, x2 = _ldexp_inputs(seen)
    value = np.ldexp(x1, x2)
    beyond = _nearly_underflows(seen, np.minimum(abs(1 / x1), abs(value))) | (abs(value) > seen.finfo[2] / 2)
    return (x1 != 0) & (beyond | (seen.excess <= 1 + abs(np.log2(abs(x1))) / 10))


def result_is_zero(seen: FailedCall) -> Any:
    return seen.got == 0


def exponent_wraps(seen: FailedCall) -> Any:
    eps, tiny, largest = seen.finfo
    limit = 2.0 ** (8 * dtypes.numpy_dtype(seen.dtype).itemsize - 1)
    return abs(_ldexp_inputs(seen)[1].astype(float)) >= limit - max(np.log2(largest), -np.log2(tiny * eps))


def nan_gives_second_operand(seen: FailedCall) -> Any:
    x1, x2 = _operands(seen)
    return np.isnan(x1) & ((seen.got == x2) | _is_subnormal(seen, x2))
