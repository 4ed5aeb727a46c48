"""Arguments of the ops that rearrange one array."""

import math
from typing import Any

from harness.authoring import (
    ArrayArgument,
    Context,
    Pick,
    Shape,
    Spread,
    Term,
    index_dtype,
    length_along,
    operand,
    within,
)

_ARRAY_OR_NUMBER = ArrayArgument(kind="array", scalars=True)


def _axes(among: list[int], rank: int, count: int, pick: Pick) -> tuple[int, ...]:
    """`count` of those axes, some of them counted from the end."""
    return tuple(axis - rank * pick.flag() for axis in pick.shuffled(among)[:count])


def _last_first(context: Context) -> list[int]:
    return [*reversed(range(len(context.shape)))]


def _bare(values: tuple[int, ...], pick: Pick) -> Any:
    """A lone integer mostly goes without its tuple."""
    return values[0] if len(values) == 1 and pick.one([True, True, False]) else values


def resized(context: Context, name: str, pick: Pick) -> Any:
    size = math.prod(context.shape)
    shapes = [
        (2 * size + 1,),
        (3, size // 2 + 1),
        (size // 2,),
        context.shape[::-1],
        (2, 1, size),
        (),
        (0, 2),
    ]
    return _bare(pick.one(shapes), pick)


def new_axes(context: Context, name: str, pick: Pick) -> Any:
    count = pick.one([1, 1, 1, 2, 3, 0])
    rank = len(context.shape) + count
    return _bare(_axes([*range(rank)], rank, count, pick), pick)


def with_unit_axes(context: Context, name: str, pick: Pick) -> Term:
    shape = list(context.shape)
    for _ in range(pick.one([1, 2, 3, 0])):
        shape.insert(pick.one(range(len(shape) + 1)), 1)
    return context.array(name, tuple(shape))


def unit_axes(context: Context, name: str, pick: Pick) -> Any:
    shape = context.inputs[context.value("a")["input"]].shape
    units = [axis for axis, length in enumerate(shape) if length == 1]
    return _bare(_axes(units, len(shape), pick.one([1, 1, 2, 0]), pick), pick)


def _unpromoted(context: Context, name: str, shapes: list[Shape]) -> Spread:
    """Arrays that each keep their dtype. From the third on that is int32, as the specs' `result` says."""
    return Spread(
        context.array(f"{name}{i}", shape) if i < 2 else context.integers(f"{name}{i}", shape, -99, 99)
        for i, shape in enumerate(shapes)
    )


def one_or_several(context: Context, name: str, pick: Pick) -> Any:
    if count := pick.one([0, 0, 1, 2]):
        return _unpromoted(context, name, [context.shape, *pick.shuffled([(), (3,), (2, 3)])[:count]])
    return operand(context, name, context.shape, _ARRAY_OR_NUMBER, pick)


def order_of_axes(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    """JAX documents that permute_dims takes no negative axis."""
    return tuple(pick.shuffled(_last_first(context)))


def late_axis(context: Context, name: str, pick: Pick) -> int:
    """Any axis, the last being the simplest, so that the simplest call moves something."""
    return _axes(_last_first(context), len(context.shape), 1, pick)[0]


def destination(context: Context, name: str, pick: Pick) -> Any:
    source = context.value("source")
    if isinstance(source, int):
        return late_axis(context, name, pick)
    return _axes(_last_first(context), len(context.shape), len(source), pick)


def roll_start(context: Context, name: str, pick: Pick) -> int:
    rank = len(context.shape)
    return pick.one([*range(1, rank + 1), *range(-rank, 1)])


def plane(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    return _axes(_last_first(context), len(context.shape), 2, pick)


def second_axis(context: Context, name: str, pick: Pick) -> int:
    rank = len(context.shape)
    others = [axis for axis in _last_first(context) if axis != context.axis("axis1") % rank]
    return _axes(others, rank, 1, pick)[0]


def shifts(context: Context, name: str, pick: Pick) -> Any:
    length, axes = length_along(context, "axis"), context.axis("axis")
    # Several shifts of one axis add up.
    shape = pick.one([(), (len(axes) or 1,)] if isinstance(axes, tuple) else [(), (), (), (2,)])
    # In eager mode JAX reads the numbers out of an array, and compiles for each.
    if pick.one([False, False, True]) and context.mode != "eager":
        return context.integers(name, shape, -2 * length - 1, 2 * length + 1)
    amounts = [1, -1, 0, 3, length // 2, length, -length - 2]
    return tuple(pick.one(amounts) for _ in range(*shape)) if shape else pick.one(amounts)


def broadcast_shape(context: Context, name: str, pick: Pick) -> Any:
    return _bare((*pick.one([(2,), (), (), (1, 3)]), *context.shape), pick)


def broadcasting(context: Context, name: str, pick: Pick) -> Spread:
    # This one stretches the case's array, and is stretched by it.
    across = (2, *(1,) * len(context.shape))
    shapes = pick.shuffled([context.shape, pick.one([across, within(context.shape, pick)])])
    return _unpromoted(context, name, [*shapes, within(context.shape, pick)] if pick.flag() else shapes)


def coordinates(context: Context, name: str, pick: Pick) -> Spread:
    more = pick.one([(2,), ()]) if len(context.shape) == 1 else ()
    return _unpromoted(context, name, [(length,) for length in (*context.shape, *more)])


def tiling(context: Context, name: str, pick: Pick) -> Any:
    rank = len(context.shape)
    reps = [1] * pick.one([1, rank, rank, rank + 1, rank + 2, rank // 2])
    for count in pick.one([[2], [3], [2, 3], [2, 2], [5], [0], []]) if reps else ():
        reps[pick.one(range(len(reps)))] = count
    return _bare(tuple(reps), pick)


def repeats(context: Context, name: str, pick: Pick) -> Term:
    length, is_traced = length_along(context, "axis"), context.given("total_repeat_length")
    shape = pick.one([None, (length,), (length,), (length,), (), (1,)])
    if shape is None:
        return pick.one([2, 3, 1] if is_traced else [2, 3, 1, 0])
    # NumPy refuses uint64 counts.
    dtype = index_dtype(context, pick).replace("uint64", "int64")
    if not is_traced:
        return context.integers(name, shape, 0, 3, dtype, static=True)
    # A result that is too short is filled with "the final value", which is ambiguous if that is left out.
    last = math.prod(shape) - 1
    return context.integers(name, shape, 0, 3, dtype, edits=((last, "2"),) if last >= 0 else ())


def total_length(context: Context, name: str, pick: Pick) -> int:
    length = length_along(context, "axis")
    return length and pick.one([2 * length, length, 3 * length + 2, length // 2, 1, 0])


def offset(context: Context, name: str, pick: Pick) -> int:
    rows, columns = context.shape[-2:]
    return pick.one([1, -1, 0, 2, -3, columns // 2, -(rows // 2), columns - 1, 1 - rows, columns, -rows - 1])


def _side(context: Context) -> int:
    """Of a square of the case's size."""
    return math.ceil(math.sqrt(math.prod(context.shape)))


def near_offset(context: Context, name: str, pick: Pick) -> int:
    """One that does not make a diagonal's matrix much larger."""
    half = _side(context) // 2
    return pick.one([1, -1, 0, 2, -3, half, -half])


def matrix_or_diagonal(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, pick.one([context.shape, (_side(context),)]))


def any_diagonal(context: Context, name: str, pick: Pick) -> Term:
    side = _side(context)
    shapes = [(side,), (2, side // 2), (side // 3, 1, 3)] if context.shape else [()]
    return context.array(name, pick.one(shapes))


def bit_count(context: Context, name: str, pick: Pick) -> int:
    bits = 8 * length_along(context, "axis")
    # NumPy does not fill in the bits beyond an empty array.
    return bits and pick.one([bits - 3, -3, bits + 5, bits, bits // 2, 1, 0, -bits])
