"""`lax.dot_general`, with any batch and contracting axes in any order."""

import math
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term, dtypes

# A result with more elements than this is at most twice as large as the left operand.
_ROOM = 2**16


def _width(rows: int, size: int, pick: Pick) -> int:
    """A free length of the right operand, for a result that has `rows` elements for each."""
    return min(pick.one([2, 1, 3, 8, 33, 129]), max(max(_ROOM, 2 * size) // max(rows, 1), 1))


def dimension_numbers(context: Context, name: str, pick: Pick) -> Any:
    """The simplest contracts the last axis with the first."""
    axes = pick.shuffled(range(len(context.shape))[::-1])
    contracted = axes[: pick.one([1, 1, 2, 0, 3])]
    batched = axes[len(contracted) :][: pick.one([0, 1, 2, 1, 3])]
    places = pick.shuffled(range(len(contracted) + len(batched) + pick.one([1, 0, 2])))
    theirs = places[: len(contracted)], places[len(contracted) :][: len(batched)]
    return (tuple(contracted), tuple(theirs[0])), (tuple(batched), tuple(theirs[1]))


def right(context: Context, name: str, pick: Pick) -> Term:
    (contracted, theirs), (batched, their_batch) = context.value("dimension_numbers")
    lengths = {b: context.shape[a] for a, b in zip(contracted + batched, theirs + their_batch, strict=True)}
    rows = math.prod(n for axis, n in enumerate(context.shape) if axis not in contracted)
    for axis in range(max(max(lengths, default=-1) + 1, len(lengths) + pick.one([1, 0]))):
        if axis not in lengths:
            lengths[axis] = _width(rows, math.prod(context.shape), pick)
            rows *= lengths[axis]
    return context.array(name, tuple(lengths[axis] for axis in sorted(lengths)))


def matrices(context: Context, name: str, pick: Pick) -> Term:
    shape = context.shape
    return context.array(
        name, (*shape[:-2], shape[-1], _width(math.prod(shape[:-1]), math.prod(shape), pick))
    )


def vector_or_matrix(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape[-1:]) if pick.flag() else matrices(context, name, pick)


def accumulator(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": "float32" if dtypes.is_inexact(context.dtype) else "int32"}


def _as_matrices(array: Array, batch: Shape, contracted: Shape) -> tuple[Array, Shape]:
    """By batch, free and contracted position; and the free lengths."""
    free = tuple(axis for axis in range(array.ndim) if axis not in batch + contracted)
    sides = [tuple(array.shape[axis] for axis in axes) for axes in (batch, free, contracted)]
    return array.transpose(batch + free + contracted).reshape([*map(math.prod, sides)]), sides[1]


def dot_general(lhs: Array, rhs: Array, dimension_numbers: Any, **_: Any) -> Array:
    contracted, batch = dimension_numbers
    (left, rows), (other, columns) = map(_as_matrices, (lhs, rhs), batch, contracted)
    product: Array = np.einsum("bik,bjk->bij", left, other)
    return product.reshape((*(lhs.shape[axis] for axis in batch[0]), *rows, *columns))


def matmul(lhs: Array, rhs: Array, **_: Any) -> Array:
    return np.asarray(np.matmul(lhs, rhs))
