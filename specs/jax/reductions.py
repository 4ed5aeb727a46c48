"""The `when` conditions of reductions.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes, working_dtype


def large_max_drops_nan(seen: FailedCall) -> Any:
    return seen.case.size * seen.lanes >= 4096 and np.isnan(seen.want)


def _over_several_axes(seen: FailedCall) -> bool:
    axis = seen.args.get("axis")
    return bool((seen.args["a"].ndim if axis is None else np.size(axis)) > 1)


def _adds_in_16_bits(seen: FailedCall) -> bool:
    is_narrow = seen.args.get("dtype") is not None or seen.case.op == "nanmean"
    return is_narrow and dtypes.is_narrow_float(seen.dtype)


def half_dtype_over_several_axes(seen: FailedCall) -> Any:
    return _adds_in_16_bits(seen) and _over_several_axes(seen)


def half_count_overflows(seen: FailedCall) -> Any:
    count = seen.args["a"].size / np.size(seen.want)
    over_infinity = np.where(np.isinf(seen.want), np.isnan(seen.got), seen.got == 0)
    return _adds_in_16_bits(seen) and count > seen.finfo[2] and over_infinity


def within_sequential_error(seen: FailedCall) -> Any:
    return dtypes.is_inexact(seen.dtype) and seen.within_serial_error(seen.case.size / np.size(seen.want))


def sequential_error_over_several_axes(seen: FailedCall) -> Any:
    return _over_several_axes(seen) and within_sequential_error(seen)


def sequential_error_in_a_batch_of_one(seen: FailedCall) -> Any:
    is_weighted = any(seen.args.get(name) is not None for name in ("weights", "x"))
    is_alone = np.size(seen.want) * seen.lanes == 1 and seen.output == 0
    is_long_row = any(a.ndim > 1 and a.size == max(a.shape) >= 4096 for a in seen.batch)
    is_affected = seen.dtype == "float32" and is_weighted and is_alone and is_long_row
    return is_affected and within_sequential_error(seen)


def broadcast_mask_is_overcounted(seen: FailedCall) -> Any:
    a, where, axis = seen.args["a"], seen.args.get("where"), seen.args.get("axis")
    # Of floats, nanmean makes a whole mask first.
    is_whole = seen.case.op == "nanmean" and a.dtype.kind in "fc"
    if where is None or is_whole or a.size * seen.lanes <= 2**13:
        return False
    lengths = (1,) * (a.ndim - np.ndim(where)) + np.shape(where)
    axes = range(a.ndim) if axis is None else sorted(np.mod(np.ravel(axis), a.ndim))
    varies = [lengths[each] > 1 for each in axes if a.shape[each] > 1]
    # About a wrong mean of its own, a variance may also be too large.
    has_own_mean = seen.case.op in ("var", "std") and seen.args.get("mean") is None
    return any(varies) and not varies[0] and has_own_mean | (abs(seen.got) < abs(seen.want))


def nan_is_due(seen: FailedCall) -> Any:
    return np.isnan(seen.want)


def result_is_bool(seen: FailedCall) -> Any:
    return seen.args.get("dtype") == np.dtype(bool)


def half_total_overflows(seen: FailedCall) -> Any:
    count = seen.case.size / np.size(seen.want)
    return ~np.isfinite(seen.got) & (abs(seen.want) * count > seen.finfo[2]) | (count > seen.finfo[2])


def imaginary_part_of_infinity_lost(seen: FailedCall) -> Any:
    return np.isinf(seen.want.real) & (seen.got == seen.want.real)


def minus_one_among_nans(seen: FailedCall) -> Any:
    a, axis = seen.args["a"], seen.args.get("axis")
    return a.size > 0 and np.array_equal(seen.got[0] == -1, np.isnan(a).all(axis))


def imaginary_number_read_as_false(seen: FailedCall) -> Any:
    a, tiny = seen.args["a"], dtypes.float_info(seen.case.dtype)[1]
    lanes = {key: seen.args[key] for key in ("axis", "keepdims", "where") if key in seen.args}
    return seen.got.dtype == bool and ~seen.got & np.any((abs(a.real) < tiny) & (a.imag != 0), **lanes)


def wraps_in_own_dtype(seen: FailedCall) -> Any:
    if "dtype" in seen.args:
        return False
    own = seen.case.dtype
    return seen.got == (own if isinstance(seen.got, str) else seen.want.astype(own))


def weights_broadcast_at_high_rank(seen: FailedCall) -> Any:
    """Under vmap the batch is one more axis."""
    a, weights, batched = seen.args["a"], seen.args.get("weights"), seen.case.is_batched
    if weights is None or a.ndim + batched < 7:
        return False
    return a.size * seen.lanes >= 4096 and (batched or weights.shape != a.shape)


def rise_rounds_to_half_a_period(seen: FailedCall) -> Any:
    p, axis = seen.arrays[0], seen.args.get("axis", -1)
    period = p.dtype.type(seen.args.get("period", 2 * np.pi))
    rises = np.diff(p, axis=axis, prepend=p.take([0], axis))
    return np.logical_or.accumulate((rises > 0) & ((rises + period / 2) % period == 0), axis)


def _samples(seen: FailedCall) -> Any:
    return np.moveaxis(seen.operands[0], seen.args.get("axis", -1), 0)


def ends_are_not_finite(seen: FailedCall) -> Any:
    y = _samples(seen)
    ends = y[0] + y[-1]
    evenly = seen.args.get("x") is None or len(y) == 2
    return evenly and ~np.isfinite(seen.got) & ~(np.maximum(abs(ends.real), abs(ends.imag)) <= seen.finfo[2])


def no_samples(seen: FailedCall) -> Any:
    return seen.args.get("x") is None and not len(_samples(seen))


def vector_beside_columns(seen: FailedCall) -> Any:
    return seen.args.get("rowvar") is False and {array.ndim for array in seen.operands} == {1, 2}


def empty_vector_beside_columns(seen: FailedCall) -> Any:
    return vector_beside_columns(seen) and seen.operands[0].shape == (0,) and seen.got == (0, 0)


def widened_by_weights(seen: FailedCall) -> Any:
    weights = [data.dtype for data in seen.case.inputs if data.name == "aweights"]
    return "dtype" in seen.args and seen.got in [np.promote_types(seen.dtype, w).name for w in weights]


def rounded_before_widening(seen: FailedCall) -> Any:
    if "dtype" not in seen.args:
        return False
    own = seen.case.dtype
    coarse = dtypes.float_info(working_dtype("inexact", own, x64=True))[0] > seen.finfo[0]
    rounded = own in ("int32", "uint32") and any((a.real.astype("f4") != a).any() for a in seen.operands)
    return coarse and (rounded or {"fweights", "aweights"} <= seen.args.keys())


def dtype_without_observations(seen: FailedCall) -> Any:
    return "dtype" in seen.args and not seen.args["m"].size


def variances_are_negative(seen: FailedCall) -> Any:
    variances = np.diag(np.atleast_2d(seen.got.real))
    return (seen.args.get("ddof") or 0) > 1 and not (variances > 0).any() and ~np.isfinite(seen.want)


def _observations(seen: FailedCall) -> Any:
    return sum(seen.args[name].size for name in ("m", "y") if name in seen.args) / np.size(seen.want) ** 0.5


def count_of_observations_overflows(seen: FailedCall) -> Any:
    return _observations(seen) > seen.finfo[2] and (seen.got == 0) | np.isnan(seen.got)


def sequential_error_over_observations(seen: FailedCall) -> Any:
    return seen.within_serial_error(_observations(seen))


def follows_jump_just_past_half_an_odd_period(seen: FailedCall) -> Any:
    p, period, axis = seen.args["p"], seen.args.get("period", 0), seen.args.get("axis", -1)
    if dtypes.is_inexact(seen.dtype) or period % 2 == 0:
        return False
    jumps = np.diff(p, axis=axis, prepend=p.take([0], axis))
    return np.logical_or.accumulate((jumps > 0) & ((jumps + period // 2) % period == 0), axis)


def large_range_saturates(seen: FailedCall) -> Any:
    return np.size(seen.want) * seen.lanes >= 4096 and (seen.want < 0) & (seen.got == 127)


def a_lane_has_one_element(seen: FailedCall) -> Any:
    lanes = {key: seen.args[key] for key in ("axis", "where") if key in seen.args}
    return np.any(np.sum(~np.isnan(seen.args["a"]), **lanes) == 1) and np.isnan(seen.got)
