"""The arguments of the quantiles, and how far one may be from the truth."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from harness.authoring import OMIT, Array, Context, Pick, Site, Term, dtypes

# With NaNs to skip or with weights, NumPy takes the lanes one by one in Python.
_MOST_LOOPED_LANES = 256
# Rounding q, dividing it by 100 and multiplying it by the count may each move a rank by an epsilon.
_RANK_ROUNDINGS = 3


def _whole(op: str) -> int:
    return 100 if op.endswith("percentile") else 1


def _reduced(axis: Any, rank: int) -> tuple[int, ...]:
    return tuple(range(rank)) if axis is None else normalize_axis_tuple(axis, rank)


def _lanes(context: Context, axis: Any) -> int:
    return math.prod(n for i, n in enumerate(context.shape) if i not in _reduced(axis, len(context.shape)))


def axes(context: Context, name: str, pick: Pick) -> Any:
    axis = context.of_kind("axis", name, pick, tuples=True)
    if context.spec.name.startswith("nan") and _lanes(context, axis) > _MOST_LOOPED_LANES:
        axis = context.shape.index(max(context.shape))
        return axis if _lanes(context, axis) <= _MOST_LOOPED_LANES else None
    return axis


def levels(context: Context, name: str, pick: Pick) -> Term:
    whole, dtype = _whole(context.spec.name), "float64" if context.dtype in dtypes.NEED_X64 else "float32"
    quarters = [whole * share for share in (0.75, 0.5, 0.0, 1.0, 0.25)]
    # A rounded rank changes the weights of the neighbours, which are the derivative.
    numbers = quarters if context.mode == "grad" else [whole * 0.3, *quarters, whole * 0.999]
    # Only a percentile is documented to take an integer.
    numbers = [*numbers, 25] if whole == 100 else numbers
    form = pick.one(["number", "vector", "number", "vector", "array"])
    if form == "number":
        return pick.one(numbers)
    if form == "array":
        return context.literal(name, pick.one(numbers), dtype)
    count = pick.one([3, 1, 2, 8 if math.prod(context.shape) > 4096 else 33])
    fixed = pick.shuffled(quarters)[: count if context.mode == "grad" else count // 2]
    if context.mode == "grad":
        return context.literal(name, fixed, dtype)
    seed = context.inputs[0].seed + 1
    return context.literal(
        name, fixed, dtype, shape=(count,), fill="uniform", params=("0", str(whole)), seed=seed
    )


def weights(context: Context, name: str, pick: Pick) -> Any:
    """Small integers, whose running sum is exact."""
    axis = context.value("axis")
    if _lanes(context, axis) > _MOST_LOOPED_LANES or isinstance(axis, tuple):
        return OMIT
    # NumPy's nanquantile raises an IndexError for weights along one axis.
    along = axis is not None and pick.flag() and not context.spec.name.startswith("nan")
    return context.integers(name, (context.shape[axis],) if along else context.shape, 1, 4)


def _rows(array: Array, axis: Any) -> Array:
    """One row for each lane."""
    reduced = _reduced(axis, array.ndim)
    moved = np.moveaxis(array, reduced, range(-len(reduced), 0))
    return moved.reshape(-1, math.prod(array.shape[i] for i in reduced))


def _at(ordered: Array, rank: Array) -> Array:
    """For ranks by level and lane, the elements."""
    return np.take_along_axis(ordered, np.clip(rank.T, 0, ordered.shape[1] - 1).astype(int), 1).T


def _cumulative_weights(args: dict[str, Any]) -> Array:
    a: Array = args["a"]
    axis: Any = args.get("axis")
    given = args.get("weights", np.ones(a.shape, int))
    if given.shape != a.shape:
        given = np.moveaxis(np.broadcast_to(given, np.moveaxis(a, axis, -1).shape), -1, axis)
    ordered = np.take_along_axis(_rows(np.where(np.isnan(a), 0, given), axis), np.argsort(_rows(a, axis)), 1)
    return np.cumsum(ordered, 1)


def _ranks(site: Site, method: str, q: Array, last: Array) -> list[Array]:
    """The least and the greatest fractional rank that rounding allows, by level and lane."""
    eps = dtypes.float_info("float64" if site.evidence.case.x64 else "float32")[0]
    running = _cumulative_weights(site.evidence.args) if method == "inverted_cdf" else None
    total = last if running is None else running[:, -1]
    is_exact = (q * 4 % 1 == 0) & (total * 4 < 2 / eps)
    targets = [q * total * (1 + side * np.where(is_exact, 0, _RANK_ROUNDINGS * eps)) for side in (-1, 1)]
    if running is not None:
        targets = [np.array([(running < level[:, None]).sum(1) for level in each]) for each in targets]
    return [np.minimum(target, last) for target in targets]


def _value(ordered: Array, rank: Array, method: str) -> Array:
    if method not in ("linear", "midpoint"):
        return _at(ordered, {"higher": np.ceil, "nearest": np.rint}.get(method, np.floor)(rank))
    below, above = _at(ordered, np.floor(rank)), _at(ordered, np.ceil(rank))
    return np.asarray(below + (above - below) * (rank % 1 if method == "linear" else 0.5))


def _interpolation(site: Site, below: Array, above: Array) -> Array:
    return np.asarray(2 * site.eps * np.maximum(abs(below), abs(above)) + 2 * site.underflow)


def quantile(site: Site) -> Array:
    """Between the quantiles at the nearest ranks that rounding allows, and the rounding of interpolation."""
    args, op = site.evidence.args, site.evidence.spec.name
    method, ordered = args.get("method", "linear"), np.sort(_rows(args["a"], args.get("axis")))
    q = np.asarray(args["q"], ordered.dtype).reshape(-1, 1) / _whole(op)
    last = (~np.isnan(ordered)).sum(1) - 1
    least, most = _ranks(site, method, q, last)
    truth = site.truth.reshape(least.shape)
    ends = [_value(ordered, rank, method) for rank in (least, most)]
    bound = np.max([np.where(end == truth, 0, abs(end - truth)) for end in ends], 0)
    if method in ("linear", "midpoint"):
        below, above = _at(ordered, np.floor(least)), _at(ordered, np.ceil(most))
        bound = bound + _interpolation(site, below, above)
        # Beside an infinity, formulas differ in whether they meet inf - inf or 0 * inf.
        beside = np.isinf(below) | np.isinf(_at(ordered, np.minimum(np.floor(most) + 1, last)))
        bound = np.where(beside, np.nan, bound)
    is_nan = last < (0 if op.startswith("nan") else ordered.shape[1] - 1)
    return np.where(is_nan, 0, np.where(np.isinf(bound), np.nan, bound)).reshape(site.truth.shape)


def median(site: Site) -> Array | float:
    """The rounding of an interpolation between the two middle elements."""
    a, axis = site.evidence.args["a"], site.evidence.args.get("axis")
    if not a.size:
        return 0.0
    ordered = np.sort(_rows(a, axis))
    middle = ((~np.isnan(ordered)).sum(1)[None] - 1) / 2
    bound = _interpolation(site, _at(ordered, np.floor(middle)), _at(ordered, np.ceil(middle)))
    return np.where(np.isfinite(site.truth), bound.reshape(site.truth.shape), 0)
