"""`lax.scaled_dot`: a product whose factors have a scale for each block along the contracted axis."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term

_BLOCKS = (32, 8, 2)


def _left_shape(context: Context) -> Shape:
    """A block has at least two elements."""
    batch, rows, inner = context.shape
    return batch, rows, inner + inner % 2


def left(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _left_shape(context))


def right(context: Context, name: str, pick: Pick) -> Term:
    batch, _, inner = _left_shape(context)
    return context.array(name, (batch, inner, pick.one([2, 1, 3])))


def powers_of_two(x: Array) -> Array:
    """Scaling by these rounds nothing."""
    return 2.0 ** (x.astype(int) % 4)


def scales(context: Context, name: str, pick: Pick) -> Term:
    side = name.removesuffix("_scale")
    shape, axis = [*context.inputs[context.value(side)["input"]].shape], 2 if side == "lhs" else 1
    shape[axis] //= pick.one([block for block in _BLOCKS if shape[axis] % block == 0])
    structure = "lax/blocks.py:powers_of_two"
    return context.array(name, tuple(shape), None, "bfloat16", "counts", operand=False, structure=structure)


def _scaled(x: Array, scale: Array | None, axis: int) -> Array:
    return (
        x if scale is None else x * np.repeat(scale.astype(float), x.shape[axis] // scale.shape[axis], axis)
    )


def scaled_dot(
    lhs: Array, rhs: Array, lhs_scale: Array | None = None, rhs_scale: Array | None = None, **_: Any
) -> Array:
    return _scaled(lhs, lhs_scale, 2) @ _scaled(rhs, rhs_scale, 1)
