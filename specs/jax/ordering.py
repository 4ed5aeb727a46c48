"""The `when` conditions of ordering.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, cast, dtypes, flush, load_function, widened


def _lanes(seen: FailedCall, marked: Any) -> Any:
    """Marks the whole of each line along the call's axis that holds a marked element."""
    axis = seen.args.get("axis", -1)
    return marked.any() if axis is None else marked.any(axis, keepdims=True)


def _readings(seen: FailedCall) -> list[list[Any]]:
    """The operands as they are, and with subnormals as zeros."""
    if not dtypes.is_inexact(seen.dtype):
        return [seen.operands]
    return [seen.operands, [widened(flush(cast(each, seen.dtype))) for each in seen.operands]]


def _compares_slices(seen: FailedCall) -> bool:
    return seen.args.get("axis") is not None and seen.args["ar"].ndim > 1


def lane_has_negative_nan(seen: FailedCall) -> Any:
    return _lanes(seen, np.isnan(seen.args["a"]) & np.signbit(seen.args["a"]))


def lane_has_least_integer(seen: FailedCall) -> Any:
    return _lanes(seen, seen.args["a"] == dtypes.integer_range(seen.dtype)[0])


def complex_nan_is_compared(seen: FailedCall) -> Any:
    if seen.case.op in ("sort", "argsort", "sort_complex"):
        return _lanes(seen, np.isnan(seen.args["a"]))
    if seen.case.op == "lexsort":
        return _lanes(seen, np.any([np.isnan(key) for key in seen.args["keys"]], 0))
    # Where single elements are made unique first, their NaNs are made alike, and sort last.
    if seen.case.op == "unique" and not _compares_slices(seen):
        return False
    if seen.case.op == "setxor1d" and not seen.args.get("assume_unique"):
        return False
    return any(np.isnan(operand).any() for operand in seen.operands)


def inverse_is_flat(seen: FailedCall) -> Any:
    return seen.want == seen.args["ar"].shape and seen.got == (seen.args["ar"].size,)


def slices_with_nan_repeat(seen: FailedCall) -> Any:
    if not _compares_slices(seen) or not seen.args.get("equal_nan", True):
        return False
    slices = np.moveaxis(seen.args["ar"], seen.args["axis"], 0).reshape(
        seen.args["ar"].shape[seen.args["axis"]], -1
    )
    # Subnormals may be read as zero.
    slices = np.where(abs(slices) < seen.finfo[1], 0, slices)[np.isnan(slices).any(1)]
    marked = np.concatenate([np.where(np.isnan(slices), 0, slices), np.isnan(slices)], 1)
    return len(np.unique(marked, axis=0)) < len(marked)


def extras_are_empty(seen: FailedCall) -> Any:
    return input_is_empty(seen) and seen.output > 0 and seen.got == (0,)


def indexes_empty_operand(seen: FailedCall) -> Any:
    return seen.args.get("return_indices") and "size" in seen.args and not all(a.size for a in seen.operands)


def lone_element_is_padding(seen: FailedCall) -> Any:
    both = np.concatenate([seen.args["ar1"], seen.args["ar2"]], axis=None)
    by_default = "size" in seen.args and "fill_value" not in seen.args
    return by_default and both.size == 1 and (seen.got == both) | (np.isnan(seen.got) & np.isnan(both))


def size_is_zero(seen: FailedCall) -> Any:
    return seen.args.get("size") == 0


def _default_padding(seen: FailedCall, function: Any) -> Any:
    """Marks the elements that follow the result proper, if the call leaves their value to the op."""
    if "fill_value" in seen.args:
        return False
    return np.arange(seen.got.size) >= min(function(*each).size for each in _readings(seen))


def padding_is_zero(seen: FailedCall) -> Any:
    return _default_padding(seen, np.setdiff1d) & (seen.got == 0)


def padding_is_real_infinity(seen: FailedCall) -> Any:
    is_lost = (seen.got == np.inf) & (seen.want.real == np.inf) & (seen.want.imag > 0)
    return _default_padding(seen, getattr(np, seen.case.op)) & is_lost


def padding_follows_nan(seen: FailedCall) -> Any:
    has_nan = any(np.isnan(each).any() for each in seen.operands)
    # The extremes of complex numbers may drop a NaN, and then find the zeros that stand in for padding.
    spoilt = np.isnan(seen.got) | (dtypes.is_complex(seen.dtype) & (seen.got == 0))
    return has_nan and _default_padding(seen, np.setxor1d) & spoilt


def large_padding_is_an_element(seen: FailedCall) -> Any:
    elements = np.concatenate(seen.operands, axis=None)
    is_affected = seen.got.size * seen.lanes >= 4096 and np.isnan(elements).any()
    return is_affected and _default_padding(seen, np.setxor1d) & np.isin(seen.got, elements)


def only_nan_is_repeated(seen: FailedCall) -> Any:
    return np.isnan(seen.args["ar1"]).all() & np.isnan(seen.got)


def input_is_empty(seen: FailedCall) -> Any:
    return next(iter(seen.args.values())).size == 0


def bins_are_empty(seen: FailedCall) -> Any:
    return seen.args["bins"].size == 0


def many_elements_meet_no_bins(seen: FailedCall) -> Any:
    return bins_are_empty(seen) and seen.args["x"].size > 2**14


def one_axis_is_kept(seen: FailedCall) -> Any:
    is_whole = seen.args["a"].ndim > 1 and seen.args.get("axis") is None and seen.args.get("keepdims")
    return is_whole and seen.got == (*np.shape(seen.args.get("q", 0.5)), 1)


def rank_is_rounded(seen: FailedCall) -> Any:
    (a,) = seen.operands
    if seen.case.x64 or a.size <= 2**24 * seen.want.size:
        return False
    options = {name: seen.args[name] for name in ("axis", "keepdims") if name in seen.args}
    least, most = np.nanquantile(a, [0.5 - 2**-22, 0.5 + 2**-22], **options)
    return (least <= seen.got) & (seen.got <= most)


def midpoint_overflows(seen: FailedCall) -> Any:
    is_midpoint = seen.case.op.endswith("median") or seen.args.get("method") == "midpoint"
    return is_midpoint & (abs(seen.want) >= seen.finfo[2] / 2) & (seen.got == seen.want * np.inf)


def tie_goes_down(seen: FailedCall) -> Any:
    if seen.args.get("method") != "nearest":
        return False
    options = {name: seen.args[name] for name in ("axis", "keepdims", "method") if name in seen.args}
    function, q = getattr(np, seen.case.op), np.asarray(seen.args["q"], float)
    lower = [function(a, q * (1 - 1e-12), **options) for (a,) in _readings(seen)]
    if seen.case.derivative:
        return (lower[0] != function(seen.operands[0], q, **options)).any()
    return np.any([seen.got == each for each in lower], 0)


def quartile_rank_is_rounded(seen: FailedCall) -> Any:
    options = {name: seen.args[name] for name in ("axis", "keepdims", "method") if name in seen.args}
    function, q = getattr(np, seen.case.op), np.asarray(seen.args["q"], float)
    eps = dtypes.float_info("float64" if seen.case.x64 else "float32")[0]
    levels = [np.minimum(q * (1 + side * 2 * eps * (q % 25 == 0)), 100) for side in (-1, 1)]
    ends = np.array([function(a, level, **options) for a, *_ in _readings(seen) for level in levels])
    least, most = ends.min(0), ends.max(0)
    if seen.case.derivative:
        return options.get("method", "linear") != "linear" and (least < most).any()
    slack = 2 * seen.finfo[0] * abs(ends).max(0)
    return (least < most) & (least - slack <= seen.got) & (seen.got <= most + slack)


def scalar_gains_an_axis(seen: FailedCall) -> Any:
    return seen.args["a"].ndim == 0 and seen.args.get("keepdims") and seen.got == (*seen.want, 1)


def method_is_inverted_cdf(seen: FailedCall) -> Any:
    return seen.args.get("method") == "inverted_cdf"


def negatives_count_as_zero(seen: FailedCall) -> Any:
    return np.array_equal(seen.got[0], np.bincount(np.maximum(seen.args["x"], 0)))


def nothing_is_counted_in_booleans(seen: FailedCall) -> Any:
    return "weights" in seen.args and (input_is_empty(seen) or length_is_zero(seen)) and seen.got == "bool"


def length_is_zero(seen: FailedCall) -> Any:
    return seen.args.get("length") == 0


def length_exceeds_dtype(seen: FailedCall) -> Any:
    x = seen.args["x"]
    length = seen.args.get("length", max(seen.args.get("minlength", 0), int(x.max(initial=0)) + 1))
    return length > dtypes.integer_range(x.dtype.name)[1]


def is_running_sum(seen: FailedCall) -> Any:
    if "weights" not in seen.args:
        return False
    x = seen.args["x"].astype(int)
    totals = np.zeros(max(seen.got.size, x.max() + 1), dtypes.numpy_dtype(seen.dtype))
    np.add.at(totals, x, cast(seen.args["weights"], seen.dtype))
    running = widened(totals[: seen.got.size])
    # Each step may also flush a subnormal.
    return (seen.got == running) | (abs(seen.got - running) <= x.size * seen.finfo[1])


def count_saturates(seen: FailedCall) -> Any:
    if "weights" in seen.args:
        return False
    (counts, edges), most = seen.got, 2 / seen.finfo[0]
    full = np.any([np.histogram(each[-1], edges)[0] > most for each in _readings(seen)], 0)
    # A density is divided by the sum of all the counts.
    stuck = np.full(full.shape, full.any()) if seen.args.get("density") else full & (counts == most)
    return np.append(stuck, np.zeros(edges.size, bool))


_SAMPLES = ("a", "x", "y", "sample")


def _histogram_axes(seen: FailedCall) -> list[tuple[Any, Any, bool]]:
    """For each: the points, the edges returned, and whether those were computed rather than given."""
    (_, *edges), args = seen.got, seen.args
    samples = [args[name] for name in _SAMPLES if name in args]
    columns = list(args["sample"].T) if "sample" in args else [sample.ravel() for sample in samples]
    bins = args["bins"] if isinstance(args.get("bins"), list) else [args.get("bins", 10)] * len(edges)
    return list(zip(columns, edges, [np.ndim(cut) == 0 for cut in bins], strict=True))


def _no_edge(seen: FailedCall, bins: Any) -> Any:
    return np.append(bins, np.zeros(sum(own.size for own in seen.got[1:]), bool))


def density_is_by_other_widths(seen: FailedCall) -> Any:
    """Marks the bins that would be right if each computed edge were moved by a rounding."""
    columns, edges, computed = zip(*_histogram_axes(seen), strict=True)
    if not (seen.args.get("density") and any(computed)):
        return False
    got, eps = seen.got[0], seen.finfo[0]
    inside, cell = load_function("ordering/histograms.py:bins_of")(list(columns), list(edges))
    weights = seen.args["weights"].ravel()[inside] if "weights" in seen.args else None
    sums = np.bincount(cell, weights, got.size).reshape(got.shape)
    volume = sums / sums.sum() / got
    least, most = 1 - 4 * eps, 1 + 4 * eps
    for width, own, moves in zip(np.ix_(*map(np.diff, edges)), edges, computed, strict=True):
        slack = 2 * eps * abs(own).max() * moves
        least, most = least * np.maximum(width - slack, 0), most * (width + slack)
    return _no_edge(seen, (least <= volume) & (volume <= most))


def shared_point_is_on_a_computed_edge(seen: FailedCall) -> Any:
    """Marks the bins on both sides of such an edge."""
    inputs = zip(seen.case.inputs, seen.arrays, seen.batch, strict=True)
    if any(data.name in _SAMPLES and own.ndim != whole.ndim for data, own, whole in inputs):
        return False
    beside = np.zeros(seen.got[0].shape, bool)
    for axis, (column, own, is_computed) in enumerate(_histogram_axes(seen)):
        if is_computed:
            slack, points = seen.finfo[0] * abs(own).max(), np.sort(column)
            is_met = points.searchsorted(own[1:-1] + slack, "right") > points.searchsorted(own[1:-1] - slack)
            np.moveaxis(beside, axis, 0)[np.append(is_met, False) | np.append(False, is_met)] = True
    return _no_edge(seen, beside)


def counts_are_default_integers(seen: FailedCall) -> Any:
    is_plain = "weights" not in seen.args and not seen.args.get("density")
    return is_plain and seen.output == 0 and seen.got == ("int64" if seen.case.x64 else "int32")


def histogram_of_wrapped_points(seen: FailedCall) -> Any:
    """Marks what is right for the points that come out of the wrapping."""
    given = {name: seen.args[name] for name in ("x", "y")}
    kinds = sorted(column.dtype.kind for column in given.values())
    if seen.case.x64 or kinds != ["i", "u"] or all((c == c.astype(np.int32)).all() for c in given.values()):
        return False
    wrapped = {name: widened(cast(column.astype(np.int32), seen.dtype)) for name, column in given.items()}
    judge = load_function("ordering/histograms.py:histogram2d")
    return ~(judge(seen.got, seen.finfo[0], **seen.args | wrapped) > 1)
