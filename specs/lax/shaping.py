"""References for the functions of `lax` that move or make elements."""

import math
from typing import Any

import numpy as np

from harness.authoring import Array, Shape


def reshape(operand: Array, new_sizes: Shape, dimensions: Shape | None = None) -> Array:
    return (operand if dimensions is None else operand.transpose(dimensions)).reshape(new_sizes)


def transpose(operand: Array, permutation: Shape) -> Array:
    return operand.transpose(permutation)


def reverse(operand: Array, dimensions: Shape) -> Array:
    return np.flip(operand, dimensions)


def slice_(operand: Array, starts: Shape, limits: Shape, strides: Shape | None = None) -> Array:
    return operand[tuple(map(slice, starts, limits, strides or [1] * operand.ndim))]


def broadcast_in_dim(operand: Array, shape: Shape, broadcast_dimensions: Shape) -> Array:
    added = tuple(axis for axis in range(len(shape)) if axis not in broadcast_dimensions)
    return np.broadcast_to(np.expand_dims(operand.transpose(np.argsort(broadcast_dimensions)), added), shape)


def concatenate(operands: list[Array], axis: int) -> Array:
    return np.concatenate(operands, axis)


def broadcast(operand: Array, sizes: Shape) -> Array:
    return np.broadcast_to(operand, (*sizes, *operand.shape))


def broadcast_like(operand: Array, like: Array) -> Array:
    return np.broadcast_to(operand, like.shape)


def to_rank(operand: Array, rank: int) -> Array:
    return broadcast(operand, (1,) * (rank - operand.ndim))


def collapse(operand: Array, start: int, stop: int) -> Array:
    shape = operand.shape
    return operand.reshape(*shape[:start], math.prod(shape[start:stop]), *shape[stop:])


def expand_dims(operand: Array, dimensions: Shape) -> Array:
    return np.expand_dims(operand, dimensions)


def squeeze(operand: Array, dimensions: Shape) -> Array:
    return operand.squeeze(dimensions)


def tile(operand: Array, reps: Shape) -> Array:
    return np.tile(operand, reps)


def slice_in_dim(operand: Array, start: int, limit: int, stride: int, axis: int) -> Array:
    return operand.take(np.arange(start, limit, stride), axis)


def index_in_dim(operand: Array, index: int, axis: int, keepdims: bool) -> Any:
    return operand.take([index] if keepdims else index, axis)


def index_take(operand: Array, indices: tuple[Array, ...], axes: Shape) -> Array:
    return np.moveaxis(operand, axes, range(len(axes)))[indices]


def split(operand: Array, sizes: Shape, axis: int) -> list[Array]:
    return np.split(operand, np.cumsum(sizes)[:-1], axis)


def stack(operands: list[Array], axis: int) -> Array:
    return np.stack(operands, axis)


def unstack(operand: Array, axis: int) -> tuple[Array, ...]:
    return np.unstack(operand, axis=axis)


def iota(dtype: Any, size: int) -> Array:
    return np.arange(size).astype(dtype)


def broadcasted_iota(dtype: Any, shape: Shape, axis: int) -> Array:
    return broadcast_in_dim(iota(dtype, shape[axis]), shape, (axis,))


def full(shape: Shape, fill_value: Array) -> Array:
    return np.broadcast_to(fill_value, shape)


def full_like(operand: Array, fill_value: Array) -> Array:
    return full(operand.shape, fill_value)


def shape_as_value(shape: Shape) -> Array:
    return np.array(shape, np.int32)
