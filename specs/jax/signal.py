"""The `when` conditions of signal.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes, load_function, widened


def undone_scaling_underflows(seen: FailedCall) -> Any:
    transform = load_function("signal/transforms.py:transform")(seen.case.op, seen.got.ndim, seen.args)
    lengths = np.array([seen.got.shape[axis] for axis in transform.axes], float)
    # JAX takes the last three axes of a real result in one call, which scales at its end.
    early = lengths[:-3] if transform.from_half else lengths
    power = {"forward": 1, "ortho": 0.5}.get(seen.args.get("norm", ""))
    if power is None or early.size < 2:
        return False
    # The later axes add up this many terms, of which each part may have been flushed.
    lost = 2 * seen.finfo[1] * early.prod() / early.min()
    return abs(seen.got - seen.want) <= lost * lengths.prod() ** power


def size_is_negative(seen: FailedCall) -> Any:
    return seen.args["M"] < 0


def _factors(seen: FailedCall) -> list[Any]:
    """The two operands of a convolution, in order."""
    trims = seen.args.get("trim_leading_zeros")
    return [np.trim_zeros(a, "f") if trims and a.any() else a[: 1 if trims else None] for a in seen.operands]


def padding_meets_non_finite(seen: FailedCall) -> Any:
    if seen.case.op == "poly":
        is_leading = np.arange(np.size(seen.got)) == 0
        return not np.isfinite(seen.operands[0][1:]).all() and is_leading & np.isnan(seen.got)
    factors = _factors(seen)
    shorter = int(factors[1].size <= factors[0].size)
    marks = [1.0 * (~np.isfinite(a) | (i != shorter)) for i, a in enumerate(factors)]
    slide = np.correlate if seen.case.op == "correlate" else np.convolve
    met = slide(*marks, *([seen.args["mode"]] if "mode" in seen.args else []))
    return met.shape == np.shape(seen.got) and (met < marks[shorter].sum()) & np.isnan(seen.got)


def another_lane_is_not_finite(seen: FailedCall) -> Any:
    is_double = seen.dtype in ("float64", "complex128")
    source = not all(np.isfinite(widened(array)).all() for array in seen.batch)
    return is_double and seen.lanes > 1 and source and np.isnan(seen.got)


def another_lane_has_non_finite_root(seen: FailedCall) -> Any:
    own, whole = (np.count_nonzero(~np.isfinite(widened(each[0]))) for each in (seen.arrays, seen.batch))
    return whole > own and another_lane_is_not_finite(seen) & (np.arange(np.size(seen.got)) > 0)


def false_coefficient_hides_nan(seen: FailedCall) -> Any:
    divisor = seen.arrays[1]
    return divisor.dtype == bool and not divisor.all() and np.isnan(seen.want) & ~np.isnan(seen.got)


def false_point_hides_nan(seen: FailedCall) -> Any:
    x = seen.arrays[1]
    return x.dtype == bool and ~x & np.isnan(seen.want) & ~np.isnan(seen.got)


def false_hides_nan_in_one_product(seen: FailedCall) -> Any:
    has_false = any(array.dtype == bool and not array.all() for array in seen.arrays)
    is_one_product = np.size(seen.want) == 1 or any(a.size == 1 and a.dtype != bool for a in seen.arrays)
    return has_false and is_one_product and np.isnan(seen.want) & ~np.isnan(seen.got)


def leading_coefficient_is_imaginary(seen: FailedCall) -> Any:
    tiny = seen.finfo[1]
    leading = [a[abs(a) >= tiny][:1] for a in seen.operands]
    return seen.args["trim_leading_zeros"] and any((abs(first.real) < tiny).any() for first in leading)


def imaginary_factor_is_read_as_zero(seen: FailedCall) -> Any:
    is_lost = any(a.any() and (abs(a.real) < seen.finfo[1]).all() for a in seen.operands)
    # Zero times an infinity is NaN.
    may_be_nan = not all(np.isfinite(a).all() for a in seen.operands)
    is_zero = (seen.got == 0) | (np.isnan(seen.got) & may_be_nan)
    return bool(seen.args.get("trim_leading_zeros")) and is_lost and is_zero


def one_operand_is_empty(seen: FailedCall) -> Any:
    return sum(not array.size for array in seen.arrays) == 1


def _segments(seen: FailedCall) -> Any:
    return load_function("signal/references.py:segments")(*seen.operands, seen.args.get("period"))


def segment_is_short(seen: FailedCall) -> Any:
    _, xp, fp, low, high = _segments(seen)
    is_short = xp[high] - xp[low] <= seen.finfo[0] ** 2 * (1 + seen.finfo[0])
    if seen.case.derivative:
        return is_short.any()
    return is_short & np.isclose(seen.got, fp[low], rtol=0, atol=seen.finfo[1], equal_nan=True)


def knot_is_beside_non_finite(seen: FailedCall) -> Any:
    x, xp, fp, low, high = _segments(seen)
    return ((x == xp[low]) | (x == xp[high])) & ~np.isfinite(fp[high] - fp[low]) & np.isnan(seen.got)


def only_knot_is_infinite(seen: FailedCall) -> Any:
    x, xp, *_ = _segments(seen)
    left, right = (seen.args.get(side) == "extrapolate" for side in ("left", "right"))
    is_an_end_value = ((x < xp[0]) & (not left)) | ((x > xp[0]) & (not right))
    return (xp.size == 1 and np.isinf(xp[0])) & ~is_an_end_value & np.isnan(seen.got)


def _beta_finfo(seen: FailedCall) -> tuple[float, float, float]:
    is_float = seen.arrays and dtypes.is_inexact(seen.case.dtype)
    return dtypes.float_info(seen.case.dtype) if is_float else seen.finfo


def exp_of_beta_overflows(seen: FailedCall) -> Any:
    overflows = abs(float(seen.args["beta"])) > np.log(_beta_finfo(seen)[2])
    return overflows & (np.isnan(seen.got) | (seen.got == 0))


def is_as_accurate_as_beta(seen: FailedCall) -> Any:
    return abs(seen.got - seen.want) <= 4 * _beta_finfo(seen)[0] * seen.want + seen.finfo[1]


def remainder_is_zero_and_gone(seen: FailedCall) -> Any:
    return seen.got == (0,) and not np.polydiv(*seen.operands)[1].any()


def exp_of_twice_beta_overflows(seen: FailedCall) -> Any:
    return 2 * abs(seen.args["beta"]) > np.log(seen.finfo[2])


def slope_at_zero_is_nan(seen: FailedCall) -> Any:
    is_zero = abs(seen.operands[0]) < seen.finfo[1]
    if not np.ndim(seen.got):
        return is_zero.any() & np.isnan(seen.got)
    powers = np.arange(seen.got.shape[1])[:: 1 if seen.args.get("increasing") else -1]
    return is_zero[:, None] & (powers == 0) & np.isnan(seen.got)


def powers_of_x_wrap(seen: FailedCall) -> Any:
    highest = abs(seen.operands[0]) ** seen.args["deg"]
    # Weights make the matrix a float before its columns are squared and summed.
    largest = (highest**2).sum() if seen.args.get("w") is None else highest.max()
    return largest > dtypes.integer_range(seen.case.dtype)[1]


def covariance_has_sequential_error(seen: FailedCall) -> Any:
    points = seen.args["x"].size
    is_covariance = seen.output == 1 and not seen.args.get("full")
    return is_covariance and points > 32 and seen.excess <= points**0.5 / 8


def fit_of_columns_has_sequential_error(seen: FailedCall) -> Any:
    points = seen.args["x"].size
    # Under vmap, the lanes of y become columns.
    columns = (seen.batch or seen.arrays)[1].size // max(points, 1)
    # The residual, and the covariance that it scales, hold the square of the coefficients' error.
    is_squared = seen.output == 1 and (seen.args.get("full") or seen.args.get("cov") is True)
    is_affected = points > 32 and columns > 1 and (seen.output == 0 or is_squared)
    return is_affected and seen.excess <= (points**0.5 / 8) ** (2 if is_squared else 1)


def has_no_columns(seen: FailedCall) -> Any:
    columns = seen.args.get("N")
    return (seen.args["x"].size if columns is None else columns) == 0


def _exponents(seen: FailedCall) -> Any:
    exponents = np.arange(seen.want.shape[1])
    return exponents if seen.args.get("increasing") else exponents[::-1]


def exponent_is_cut_to_six_bits(seen: FailedCall) -> Any:
    x, exponents = seen.operands[0][:, None], _exponents(seen)
    return (exponents >= 64) & (seen.got == x ** (exponents % 64).astype(x.dtype))


def exponent_is_rounded(seen: FailedCall) -> Any:
    # Falling exponents are all subtracted from the highest.
    exponents = _exponents(seen)
    return (exponents if seen.args.get("increasing") else exponents.max()) > 2 / seen.finfo[0]


def bins_are_rounded(seen: FailedCall) -> Any:
    n, eps = seen.args["n"], seen.finfo[0]
    # The bins are then off by a few roundings of n, or by n itself where they wrap.
    turns = abs(seen.got - seen.want) * abs(seen.args.get("d", 1))
    return n + n // 2 > 2 / eps and np.minimum(turns, abs(turns - 1)) <= 4 * eps


def duration_overflows(seen: FailedCall) -> Any:
    longest = seen.args["n"] * max(abs(seen.args.get("d", 1)), 1.5 if seen.case.op == "fft.fftfreq" else 0.5)
    return longest > seen.finfo[2] and (seen.got == 0) | ~np.isfinite(seen.got)


def count_overflows(seen: FailedCall) -> Any:
    return seen.args.get("num", 0) > seen.finfo[2]


def factor_overflows(seen: FailedCall) -> Any:
    eps, _, largest = seen.finfo
    order = seen.args.get("m", 1)
    degrees = np.arange(seen.want.size)[::-1] + (order if seen.case.op == "polyder" else 0)
    factors = np.prod([degrees - float(step) for step in range(order)], 0)
    return (factors * (1 + 2 * order * eps) > largest) & ((seen.got == 0) | ~np.isfinite(seen.got))


def base_is_misaligned(seen: FailedCall) -> Any:
    rank = max(np.ndim(seen.args["start"]), np.ndim(seen.args["stop"])) + 1
    return seen.args.get("axis", 0) % rank >= rank - np.ndim(seen.args.get("base", 10))


def broadcast_end_at_high_rank(seen: FailedCall) -> bool:
    derivative = seen.case.derivative
    if derivative is None or derivative.direction != "reverse":
        return False
    ends = np.broadcast(seen.args["start"], seen.args["stop"])
    is_broadcast = any(seen.arrays[index].size < ends.size for index in derivative.inputs)
    return is_broadcast and ends.ndim >= 6 and ends.size * seen.args["num"] >= 4096
