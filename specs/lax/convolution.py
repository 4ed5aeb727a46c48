"""Convolutions in all their forms. The reference follows StableHLO's definition of `convolution`."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from harness.authoring import (
    OMIT,
    Array,
    Context,
    Pick,
    Shape,
    Site,
    Term,
    Tolerance,
    dtypes,
    load_function,
    sum_,
)

Pairs = tuple[tuple[int, int], ...]

# An input with more elements gets few output features and little dilation, which each multiply the work.
_SMALL = 4096
_MOST_GROUPS = 8

_spread, _explicit_padding, _pad, _taps = (
    load_function(f"lax/padding.py:{name}") for name in ("spread", "explicit_padding", "pad", "taps")
)


class Layout(NamedTuple):
    """Where the axes are: batch, feature and the spatial ones; for the kernel, output and input feature."""

    lhs_spec: Shape
    rhs_spec: Shape
    out_spec: Shape


def _usual(rank: int) -> Layout:
    return Layout(*[tuple(range(rank))] * 3)


def _layout(context: Context) -> Layout:
    if "dimension_numbers" in context.spec.options and context.given("dimension_numbers"):
        return Layout(**context.fields_of("dimension_numbers"))
    return _usual(len(context.shape))


def _given(context: Context, name: str, default: Any) -> Any:
    return (context.value(name) if name in context.spec.arguments else None) or default


def _sides(context: Context) -> Shape:
    """The input's batch, features and spatial lengths."""
    return tuple(context.shape[axis] for axis in _layout(context).lhs_spec)


def _dilated_sides(context: Context) -> list[int]:
    spatial = _sides(context)[2:]
    return list(map(_spread, spatial, _given(context, "lhs_dilation", [1] * len(spatial))))


def dimension_numbers(context: Context, name: str, pick: Pick) -> Term:
    rank = len(context.shape)
    spatial = tuple(range(1, rank - 1))
    features_last = Layout(
        (0, rank - 1, *spatial), (rank - 1, rank - 2, *range(rank - 2)), (0, rank - 1, *spatial)
    )
    layout = Layout(*(tuple(pick.shuffled(range(rank))) for _ in range(3))) if pick.flag() else features_last
    return context.record("lax.ConvDimensionNumbers", **layout._asdict())


def strides(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(pick.one([1, 1, 2, 3]) for _ in context.shape[2:])


def dilations(context: Context, name: str, pick: Pick) -> Shape:
    most = 3 if math.prod(context.shape) <= _SMALL else 2
    return tuple(min(pick.one([2, 1, 1, 3]), most) for _ in context.shape[2:])


def _group_count(length: int, pick: Pick) -> Any:
    counts = [n for n in range(2, _MOST_GROUPS + 1) if length % n == 0]
    return pick.one([length, *counts]) if length > 1 else OMIT


def feature_groups(context: Context, name: str, pick: Pick) -> Any:
    return _group_count(_sides(context)[1], pick)


def batch_groups(context: Context, name: str, pick: Pick) -> Any:
    """A convolution has groups of only one of the two kinds."""
    return OMIT if context.given("feature_group_count") else _group_count(_sides(context)[0], pick)


def padding(context: Context, name: str, pick: Pick) -> str | Pairs:
    if not _given(context, "lhs_dilation", None) and pick.one([True, False, False]):
        return pick.one(["SAME", "VALID", "SAME_LOWER"])
    pairs = []
    for length in _dilated_sides(context):
        low = max(pick.one([0, 1, -1, 2, -2, 0, -3]), 1 - length)
        # Opposite edges shift the input, and keep its length.
        high = pick.one([0, 1, -low, 2, -1, 3, 1 - low])
        pairs.append((low, max(high, 1 - length, 1 - length - low)))
    return tuple(pairs)


def kernel(context: Context, name: str, pick: Pick) -> Term:
    """Its window fits the padded input."""
    given, lengths = context.value("padding"), _dilated_sides(context)
    if not isinstance(given, str):
        lengths = [length + low + high for length, (low, high) in zip(lengths, given, strict=True)]
    spreads = _given(context, "rhs_dilation", [1] * len(lengths))
    window = [
        min(pick.one([3, 1, 1, 2, 5 if len(lengths) < 3 else 2]), (length - 1) // spread + 1)
        for length, spread in zip(lengths, spreads, strict=True)
    ]
    groups = _given(context, "feature_group_count", 1)
    each = pick.one([2, 1, 3, 8, 33] if math.prod(context.shape) <= _SMALL else [2, 1, 3])
    sides = each * groups * _given(context, "batch_group_count", 1), _sides(context)[1] // groups, *window
    by_axis = dict(zip(_layout(context).rhs_spec, sides, strict=True))
    return context.array(name, tuple(by_axis[axis] for axis in sorted(by_axis)))


def convolve(
    lhs: Array,
    rhs: Array,
    window_strides: Shape,
    padding: str | Pairs,
    lhs_dilation: Shape | None = None,
    rhs_dilation: Shape | None = None,
    dimension_numbers: Layout | None = None,
    feature_group_count: int = 1,
    batch_group_count: int = 1,
    **_: Any,
) -> Array:
    layout, ones = dimension_numbers or _usual(lhs.ndim), (1,) * (lhs.ndim - 2)
    lhs, rhs, spreads = lhs.transpose(layout.lhs_spec), rhs.transpose(layout.rhs_spec), rhs_dilation or ones
    pairs = _explicit_padding(padding, lhs.shape[2:], [*map(_spread, rhs.shape[2:], spreads)], window_strides)
    edges = [(*pair, dilation - 1) for pair, dilation in zip(pairs, lhs_dilation or ones, strict=True)]
    lhs = _pad(lhs, 0, [(0, 0, 0), (0, 0, 0), *edges])
    # By group, batch and input feature. Each group has its own share of the kernel's output features.
    groups, inputs = feature_group_count * batch_group_count, rhs.shape[1]
    if batch_group_count > 1:
        lhs = lhs.reshape(groups, -1, *lhs.shape[1:])
    else:
        lhs = lhs.reshape(len(lhs), groups, inputs, *lhs.shape[2:]).swapaxes(0, 1)
    weights = np.moveaxis(rhs.reshape(groups, len(rhs) // groups, inputs, -1), -1, 0)
    terms = zip(_taps(lhs, rhs.shape[2:], window_strides, spreads), weights, strict=True)
    total = np.asarray(sum(np.einsum("gbi...,goi->bgo...", tap, weight) for tap, weight in terms))
    return total.reshape(len(total), len(rhs), *total.shape[3:]).transpose(np.argsort(layout.out_spec))


def bound(site: Site) -> Tolerance:
    """Padding times an infinite weight is NaN, but a backend may skip its padding."""
    if not dtypes.is_inexact(site.dtype):
        return Tolerance(0.0)
    tolerance, args = sum_(site), site.evidence.args
    has_padding = args["padding"] != "VALID" or args.get("lhs_dilation")
    if np.isfinite(args["rhs"]).all() or not has_padding:
        return tolerance
    return replace(tolerance, bound=np.where(np.isnan(site.truth), np.nan, tolerance.bound))
