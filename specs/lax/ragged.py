"""Products in which the rows of the left matrix, or its columns, come in groups of unequal size."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Term


def _ragged_axis(context: Context) -> int:
    return context.fields_of("numbers")["lhs_ragged_dimensions"][0] if "numbers" in context.spec.args else 0


def dimension_numbers(context: Context, name: str, pick: Pick) -> Term:
    axis = pick.one([1, 0])
    return context.record(
        "lax.RaggedDotDimensionNumbers",
        dot_dimension_numbers=(((1,), (1 - axis,)), ((), ())),
        lhs_ragged_dimensions=(axis,),
        rhs_group_dimensions=() if axis else (0,),
    )


def group_sizes(context: Context, name: str, pick: Pick) -> Term:
    """They add up to the axis's length. A group may be empty."""
    length = context.shape[_ragged_axis(context)]
    cuts = sorted(pick.one([length // 2, 1, length, 0, length // 3]) for _ in range(pick.one([1, 2, 0])))
    return context.literal(name, np.diff([0, *cuts, length]).tolist(), "int32")


def right(context: Context, name: str, pick: Pick) -> Term:
    groups = context.inputs[context.value("group_sizes")["input"]].shape
    return context.array(name, (*groups * (1 - _ragged_axis(context)), context.shape[1], pick.one([2, 1, 3])))


def ragged_dot(lhs: Array, rhs: Array, group_sizes: Array, *_: Any, **__: Any) -> Array:
    cuts = np.cumsum(group_sizes)[:-1]
    if rhs.ndim == 3:
        return np.concatenate([*map(np.matmul, np.split(lhs, cuts), rhs)])
    return np.stack([*map(np.matmul, np.split(lhs, cuts, 1), np.split(rhs, cuts))])
