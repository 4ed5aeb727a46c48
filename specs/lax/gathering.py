"""The arguments of `lax.gather` and of the scatters, with general dimension numbers.

The two share one geometry. The last axis of the indices holds *index vectors*, and its other axes are *batch*
axes. Each vector starts a *window* of the operand. The gathered result, or the updates, have the batch axes
and those axes of the window that are not collapsed, mixed in any order.
"""

import math
from typing import Any, NamedTuple

from harness.authoring import OMIT, Context, Pick, Shape, Term, index_dtype


class Geometry(NamedTuple):
    """The dimension numbers, in the order that both of JAX's records have them."""

    # The places of the window's axes in the result.
    offsets: Shape
    # The operand's axes along which a window is one element long, and has no axis in the result.
    collapsed: Shape
    # The operand's axis for each number of an index vector.
    indexed: Shape
    # Axes of the operand and of the indices that go together, element by element.
    operand_batch: Shape = ()
    index_batch: Shape = ()


_GATHER = (
    "offset_dims",
    "collapsed_slice_dims",
    "start_index_map",
    "operand_batching_dims",
    "start_indices_batching_dims",
)
_SCATTER = (
    "update_window_dims",
    "inserted_window_dims",
    "scatter_dims_to_operand_dims",
    "operand_batching_dims",
    "scatter_indices_batching_dims",
)


def _generated(context: Context, pick: Pick) -> Geometry:
    """The simplest takes rows by their numbers."""
    axes = pick.shuffled(range(len(context.shape)))
    indexed = axes[: pick.one([1, 1, 2, 3])]
    paired = sorted(axes[len(indexed) :][: pick.one([0, 0, 1, 2])])
    odds = [[True, True, False] if axis in indexed else [False, False, False, True] for axis in sorted(axes)]
    collapsed = [axis for axis, each in enumerate(odds) if axis not in paired and pick.one(each)]
    batch, kept = len(paired) + pick.one([1, 0, 2]), len(axes) - len(paired) - len(collapsed)
    offsets = sorted(pick.shuffled(range(batch + kept)[::-1])[:kept])
    return Geometry(
        *map(tuple, (offsets, collapsed, indexed, paired, pick.shuffled(range(batch))[: len(paired)]))
    )


def _record(context: Context, kind: str, names: tuple[str, ...], geometry: Geometry) -> Term:
    """Old JAX has no batching axes, so they are named only where there are some."""
    used = names if geometry.operand_batch else names[:3]
    return context.record(f"lax.{kind}DimensionNumbers", **dict(zip(used, geometry, strict=False)))


def gather_numbers(context: Context, name: str, pick: Pick) -> Term:
    return _record(context, "Gather", _GATHER, _generated(context, pick))


def scatter_numbers(context: Context, name: str, pick: Pick) -> Term:
    return _record(context, "Scatter", _SCATTER, _generated(context, pick))


def _geometry(context: Context) -> Geometry:
    return Geometry(*context.fields_of("dimension_numbers").values())


def _window_axes(context: Context) -> list[int]:
    geometry = _geometry(context)
    return [
        axis for axis in range(len(context.shape)) if axis not in geometry.collapsed + geometry.operand_batch
    ]


def slice_sizes(context: Context, name: str, pick: Pick) -> Shape:
    kept, indexed = _window_axes(context), _geometry(context).indexed

    def length(axis: int, whole: int) -> int:
        lengths = [2, 1, 3, whole] if axis in indexed else [whole, whole, 1, whole - whole // 2]
        return min(pick.one(lengths), whole) if axis in kept else 1

    return tuple(length(axis, whole) for axis, whole in enumerate(context.shape))


def _batch_shape(context: Context, window: Shape, pick: Pick) -> Shape:
    """The simplest has about as many elements in all its windows as the operand has."""
    geometry = _geometry(context)
    lengths = {i: context.shape[k] for i, k in zip(geometry.index_batch, geometry.operand_batch, strict=True)}
    least = max(max(geometry.offsets, default=-1) + 1 - len(geometry.offsets), max(lengths, default=-1) + 1)
    for axis in range(max(least, len(lengths) + pick.one([1, 1, 2, 0]))):
        if axis not in lengths:
            room = max(math.prod(context.shape) // max(math.prod((*window, *lengths.values())), 1), 2)
            lengths[axis] = min(pick.one([room, 2, 3, 1, room, 5, 0]), max(room, 5))
    return tuple(lengths[axis] for axis in sorted(lengths))


def _indices(context: Context, name: str, batch: Shape, window: Shape, mode: str, pick: Pick) -> Term:
    indexed = _geometry(context).indexed
    lasts = [context.shape[axis] - window[axis] for axis in indexed]
    ranges = [(0, min(lasts)), (-2, min(lasts) + 2), (-1, max(lasts) + 1), (-(2**40), 2**40)]
    low, high = ranges[0] if mode == "promise_in_bounds" else pick.one([*ranges[:3], *ranges[1:]])
    return context.integers(name, (*batch, len(indexed)), low, high, index_dtype(context, pick))


def gather_indices(context: Context, name: str, pick: Pick) -> Term:
    window, mode = context.value("slice_sizes"), context.value("mode") or "promise_in_bounds"
    return _indices(context, name, _batch_shape(context, window, pick), window, mode, pick)


def updates(context: Context, name: str, pick: Pick) -> Term:
    window, offsets = slice_sizes(context, name, pick), _geometry(context).offsets
    shape = list(_batch_shape(context, window, pick))
    for place, axis in zip(offsets, _window_axes(context), strict=True):
        shape.insert(place, window[axis])
    return context.array(name, tuple(shape))


def _shape_of(context: Context, name: str) -> Shape:
    return context.inputs[context.value(name)["input"]].shape


def scatter_indices(context: Context, name: str, pick: Pick) -> Term:
    shape, offsets = _shape_of(context, "updates"), _geometry(context).offsets
    lengths = {axis: shape[place] for place, axis in zip(offsets, _window_axes(context), strict=True)}
    window = tuple(lengths.get(axis, 1) for axis in range(len(context.shape)))
    batch = tuple(n for place, n in enumerate(shape) if place not in offsets)
    return _indices(context, name, batch, window, context.value("mode") or "drop", pick)


def promise(context: Context, name: str, pick: Pick) -> Any:
    """That the indices are unique, or sorted. That is sure only of a single index vector."""
    shape = _shape_of(context, "start_indices" if "start_indices" in context.spec.args else "scatter_indices")
    return True if math.prod(shape[:-1]) == 1 else OMIT
