"""Slices and updates at traced starts. A start that is out of range is clamped, so that the slice fits."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term, index_dtype


def _part_of(length: int, pick: Pick) -> int:
    return min(length, pick.one([length - length // 4, 1, length, 2, length // 2, 0]))


def _index(context: Context, name: str, shape: Shape, length: int, dtype: str) -> Term:
    """JAX leaves a negative start undefined unless it is allowed."""
    low = -length - 2 if context.value("allow_negative_indices") is None else 0
    return context.integers(name, shape, low, length + 2, dtype)


def sizes(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(_part_of(length, pick) for length in context.shape)


def update(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, sizes(context, name, pick))


def starts(context: Context, name: str, pick: Pick) -> Any:
    """A scalar for each axis, or one vector."""
    shape, dtype = context.shape, index_dtype(context, pick)
    if len(shape) > 0 and pick.one([False, False, True]):
        return _index(context, name, (len(shape),), max(shape), dtype)
    return tuple(_index(context, f"start{k}", (), length, dtype) for k, length in enumerate(shape))


def axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one(range(len(context.shape)))


def start(context: Context, name: str, pick: Pick) -> Term:
    return _index(context, name, (), context.shape[context.value("axis")], index_dtype(context, pick))


def size(context: Context, name: str, pick: Pick) -> int:
    return _part_of(context.shape[context.value("axis")], pick)


def _along(context: Context, name: str, length: Shape) -> Term:
    shape, at = context.shape, context.value("axis")
    return context.array(name, (*shape[:at], *length, *shape[at + 1 :]))


def update_along(context: Context, name: str, pick: Pick) -> Term:
    return _along(context, name, (size(context, name, pick),))


def one_row(context: Context, name: str, pick: Pick) -> Term:
    return _along(context, name, pick.one([(), (1,)]))


def _region(shape: Shape, start_indices: Any, lengths: Shape) -> tuple[Any, ...]:
    firsts = (
        min(max(int(first) + (n if first < 0 else 0), 0), n - length)
        for first, n, length in zip(start_indices, shape, lengths, strict=True)
    )
    return *(slice(first, first + length) for first, length in zip(firsts, lengths, strict=True)), ...


def _only(operand: Array, at: int, value: Any, others: Any) -> tuple[Any, ...]:
    """`value` for one axis, and `others` for the rest."""
    return tuple(value if k == at else other for k, other in enumerate(np.broadcast_to(others, operand.ndim)))


def dynamic_slice(operand: Array, start_indices: Any, slice_sizes: Shape, **_: Any) -> Array:
    return operand[_region(operand.shape, start_indices, slice_sizes)]


def dynamic_update_slice(operand: Array, update: Array, start_indices: Any, **_: Any) -> Array:
    result = np.array(operand)
    result[_region(operand.shape, start_indices, update.shape)] = update
    return result


def dynamic_slice_in_dim(operand: Array, start_index: Any, slice_size: int, axis: int, **_: Any) -> Array:
    return dynamic_slice(
        operand, _only(operand, axis, start_index, 0), _only(operand, axis, slice_size, operand.shape)
    )


def dynamic_index_in_dim(operand: Array, index: Any, axis: int, keepdims: bool, **_: Any) -> Array:
    row = dynamic_slice_in_dim(operand, index, 1, axis)
    return row if keepdims else row.squeeze(axis)


def dynamic_update_in_dim(operand: Array, update: Array, start_index: Any, axis: int, **_: Any) -> Array:
    update = update if np.ndim(update) == operand.ndim else np.expand_dims(update, axis)
    return dynamic_update_slice(operand, update, _only(operand, axis, start_index, 0))
