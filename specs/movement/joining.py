"""Arguments of the ops that join arrays."""

import math
from collections.abc import Callable
from typing import Any

from harness.authoring import ArrayArgument, Context, Pick, Shape, Term, dtypes, free, operand

# JAX joins long lists in groups of 16. Only small cases can afford such a list.
_MANY = 18
_SMALL = 256


def joined_dtype(context: Context, name: str, pick: Pick) -> Term:
    """One that NumPy's same_kind rule allows, and that no library reaches by rounding twice."""

    def fits(target: str) -> bool:
        rounds_twice = context.dtype == "float64" and dtypes.is_narrow_float(target)
        return dtypes.casts_in_kind(context.dtype, target) and not rounds_twice

    return {"dtype": pick.one([*filter(fits, context.allowed)])}


def _maker(context: Context, name: str, pick: Pick) -> Callable[[Shape], Term]:
    """Makes the arrays of one call. They have two dtypes at most, so the order of promotion is no matter."""
    converts = "dtype" in context.spec.options and context.given("dtype")
    other = pick.one([context.dtype, context.dtype, pick.one(context.allowed)])
    # Beside a dtype that is not the case's, a Python number might be out of range.
    argument = ArrayArgument(kind="array", scalars=other == context.dtype and not converts)

    def make(shape: Shape) -> Term:
        label = f"{name}{len(context.inputs)}"
        if context.inputs and not shape and argument.scalars:
            return operand(context, label, shape, argument, pick)
        is_other = context.inputs and not converts and not pick.flag()
        return context.array(label, shape, dtype=other if is_other else None)

    return make


def _resized(shape: Shape, axis: int, pick: Pick) -> Shape:
    lengths = list(shape)
    lengths[axis] = pick.one([shape[axis], 1, shape[axis] // 2, 0])
    return tuple(lengths)


def _pieces(context: Context, name: str, pick: Pick, axis: int | None, *, bare: bool = False) -> Any:
    """Arrays that differ along `axis`, if they have it. A `bare` one may lack it, which counts as 1."""
    shape = context.shape
    count = pick.one([2, 3, 1, 5, _MANY if math.prod(shape) <= _SMALL else 2])
    container: Any = pick.one([list, list, tuple, tuple, None])
    if container is None:
        # An array is a sequence too.
        return context.array(name, (min(count, 3), *shape))
    make, shapes = _maker(context, name, pick), [shape]
    for _ in range(count - 1):
        if axis is None or axis >= len(shape):
            shapes.append(shape)
        elif bare and pick.one([False, False, True]):
            shapes.append(shape[:axis] + shape[axis + 1 :])
        else:
            shapes.append(_resized(shape, axis, pick))
    return container(map(make, shapes))


def along_axis(context: Context, name: str, pick: Pick) -> Any:
    return _pieces(context, name, pick, context.axis("axis") or 0)


def alike(context: Context, name: str, pick: Pick) -> Any:
    return _pieces(context, name, pick, None)


def side_by_side(context: Context, name: str, pick: Pick) -> Any:
    is_vector = len(context.shape) == 1
    return _pieces(context, name, pick, 0 if is_vector else 1, bare=is_vector)


def rows(context: Context, name: str, pick: Pick) -> Any:
    rank = len(context.shape)
    return _pieces(context, name, pick, 0 if rank > 1 else None, bare=rank == 2)


def columns(context: Context, name: str, pick: Pick) -> Any:
    return _pieces(context, name, pick, 1, bare=len(context.shape) == 2)


def layers(context: Context, name: str, pick: Pick) -> Any:
    return _pieces(context, name, pick, 2, bare=len(context.shape) == 3)


def new_axis(context: Context, name: str, pick: Pick) -> int:
    rank = len(context.shape) + 1
    return pick.one([*range(-1, -rank - 1, -1), *range(rank)])


def blocks(context: Context, name: str, pick: Pick) -> Any:
    """Nested lists of two items each. The innermost join along the last axis."""
    depth, make = pick.one([2, 1, 2, 3, 0]), _maker(context, name, pick)
    shape = context.shape
    seconds = {axis: _resized(shape, axis, pick)[axis] for axis in range(-min(depth, len(shape)), 0)}

    def nest(own: Shape, axis: int) -> Any:
        if axis == 0:
            return make(own)
        second = list(own)
        if axis in seconds:
            second[axis] = seconds[axis]
        return [nest(own, axis + 1), nest(tuple(second), axis + 1)]

    return nest(shape, -depth)


def appended(context: Context, name: str, pick: Pick) -> Term:
    axis = context.axis("axis")
    argument = ArrayArgument(kind="free", dtype="mixed", scalars=axis is None)
    if axis is None:
        return free(context, name, argument, pick)
    return operand(context, name, _resized(context.shape, axis, pick), argument, pick)
