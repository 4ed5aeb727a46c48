"""Makers of array arguments, one for each way that a shape can relate to the case's."""

import math
from collections.abc import Callable

from harness.core import dtypes
from harness.core.case import Term
from harness.core.recipe import Pick
from harness.generate.context import Context, Maker, Spread
from harness.generate.shapes import Shape, with_rank
from harness.spec.arguments import AxisArrayArgument, BaseArray, OperandsArgument

_ROOM_TO_STRETCH = 4096


def _numbers(context: Context, argument: BaseArray) -> list[complex]:
    """Python numbers for an operand. Those of another kind than the case's dtype count as mixed."""
    whole: list[complex] = [2, 3, 0, 1, 7, *([] if context.dtype in dtypes.UNSIGNED else [-1, -3])]
    fractional: list[complex] = [0.5, 2.0, -1.5, 3.0, 0.0, -0.0, 10.0]
    own = (
        fractional
        if dtypes.is_inexact(context.dtype)
        else [True, False]
        if context.dtype == "bool"
        else whole
    )
    if dtypes.is_complex(context.dtype):
        own = [*own, 1j, 0.5 - 2j]
    if argument.dtype == "mixed":
        own = [*own, *(whole if "int32" in context.spec.dtypes else ())]
        own = [*own, *(fractional[:3] if "float32" in context.spec.dtypes else ())]
    low, high = argument.domain or context.spec.domain or (-math.inf, math.inf)
    return [number for number in own if low <= number.real <= high]


def mixed_dtype(context: Context, pick: Pick, fits: Callable[[str], bool] = lambda _: True) -> str:
    """The case's dtype, or for a quarter of picks any of the op's that `fits`."""
    others = [dtype for dtype in context.allowed if dtype in context.spec.dtypes and fits(dtype)]
    return pick.one(others) if pick.one([False, False, False, True]) and others else context.dtype


def operand(context: Context, name: str, shape: Shape, argument: BaseArray, pick: Pick) -> Term:
    """An array of this shape. Its fields may make it a Python number, or give it another dtype."""
    # The array that gives a case its size can be a number only where that size is one.
    odds = [False] * 4 + [True] if getattr(argument, "kind", "") != "array" else [False, shape == ()]
    if argument.scalars and pick.one(odds) and (numbers := _numbers(context, argument)):
        return context.number(name, pick.one(numbers), static=pick.flag())
    dtype = mixed_dtype(context, pick) if argument.dtype == "mixed" else None
    return context.array(name, shape, argument, dtype)


def converted(context: Context, name: str, shape: Shape, pick: Pick) -> Term:
    """An array that the op casts to the case's dtype. In another dtype, it holds only what every one has."""
    dtype = mixed_dtype(context, pick, lambda other: dtypes.casts_in_kind(other, context.dtype))
    if dtype == context.dtype:
        return context.array(name, shape)
    return context.array(name, shape, None, dtype, "exact", domain=(0, 99), operand=False)


def within(shape: Shape, pick: Pick) -> Shape:
    """A shape that broadcasts to `shape`."""
    how = pick.one(["same", "same", "same", "scalar", "trailing", "ones"])
    if how == "trailing":
        return shape[pick.one(range(len(shape) + 1)) :]
    if how == "ones":
        return tuple(1 if pick.flag() else n for n in shape)
    return shape if how == "same" else ()


def array(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    return operand(context, name, context.shape, argument, pick)


def broadcast_to(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    """An array that broadcasts to the case's shape."""
    return operand(context, name, within(context.shape, pick), argument, pick)


def _stretched(shape: Shape, other: Shape) -> Shape:
    """`shape`, made longer along the first axis where `other` has length 1."""
    full, axis = with_rank(shape, len(other), len(other)), other.index(1)
    return (*full[:axis], 3, *full[axis + 1 :])


def broadcast(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    """An array that broadcasts with the case's shape."""
    shape = within(context.shape, pick)
    if pick.one([False, False, True]):
        # Stretch the case's own array too: along an axis of length 1, or along a new one.
        full = (1,) * (len(context.shape) - len(shape)) + shape
        if 1 in context.shape:
            shape = _stretched(shape, context.shape)
        elif len(full) < context.spec.shapes.max_rank and math.prod(full) <= max(
            math.prod(context.shape) // 2, 32
        ):
            shape = (2, *full)
    return operand(context, name, shape, argument, pick)


def free(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    """An array of a shape that is unrelated to the case's."""
    size = math.prod(context.shape)
    return operand(
        context, name, pick.one([(size,), (size,), (), (3,), (2, size // 2), (0,)]), argument, pick
    )


def along(context: Context, name: str, argument: AxisArrayArgument, pick: Pick) -> Term:
    axis = context.axis(argument.axis)
    shape = (context.shape[axis],) if isinstance(axis, int) and pick.flag() else context.shape
    return operand(context, name, shape, argument, pick)


def pieces(context: Context, name: str, argument: AxisArrayArgument, pick: Pick) -> list[Term]:
    axis = context.axis(argument.axis)
    shapes = [context.shape]
    for _ in range(pick.one([1, 0, 2, 4])):
        shape = list(context.shape)
        if isinstance(axis, int):
            shape[axis] = pick.one([shape[axis], 1, 0, shape[axis] // 2])
        shapes.append(tuple(shape))
    rest = [(f"{name}{i}", shape) for i, shape in enumerate(shapes)][1:]
    return [
        context.array(f"{name}0", shapes[0], argument),
        *(operand(context, *each, argument, pick) for each in rest),
    ]


def columns(inner: int, size: int, pick: Pick) -> int:
    """A width for a right-hand matrix that keeps it, and the product, within about `size`."""
    most = max(min(inner, size // max(inner, 1)), 3 if size < 64 else 1)
    return pick.one([most, 1, min(3, most), min(8, most)])


def batch_beside(batch: Shape, size: int, pick: Pick) -> Shape:
    """Batch axes that broadcast with `batch`. They may stretch it, unless the case's `size` is large."""
    shape = within(batch, pick)
    if not pick.one([False, False, True]) or size > _ROOM_TO_STRETCH:
        return shape
    return _stretched(shape, batch) if 1 in batch else (2, *with_rank(shape, len(batch), len(batch)))


def matmul_right(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    inner = context.shape[-1]
    if pick.one([False, False, False, True]):
        return operand(context, name, (inner,), argument, pick)
    width = columns(inner, math.prod(context.shape[-2:]), pick)
    batch = batch_beside(context.shape[:-2], math.prod(context.shape), pick)
    return operand(context, name, (*batch, inner, width), argument, pick)


def solve_right(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    side = context.shape[-1]
    if pick.one([True, False, False]):
        return operand(context, name, (side,), argument, pick)
    batch = batch_beside(context.shape[:-2], math.prod(context.shape), pick)
    return operand(context, name, (*batch, side, pick.one([1, 2, min(side, 5), side])), argument, pick)


def operands(context: Context, name: str, argument: OperandsArgument, pick: Pick) -> Spread:
    groups = (context.value(argument.subscripts) or "").partition("->")[0].split(",")
    first, *others = (group.replace("...", "") for group in groups)
    shape = with_rank(
        context.shape, len(first), len(first) + (len(context.shape) if "..." in groups[0] else 0)
    )
    batch, size = shape[: len(shape) - len(first)], math.prod(shape[len(shape) - len(first) :])
    lengths = dict(zip(first, shape[len(batch) :], strict=True))
    if len(lengths) < len(first):
        lengths = dict.fromkeys(first, math.ceil(size ** (1 / len(first)) - 1e-9))
    # NumPy loops over every letter at once, so of the new letters only a lone one may be long.
    lone = len(set("".join(others)) - set(first)) == 1
    for group in others:
        inner = math.prod(lengths.get(letter, 1) for letter in group)
        for letter in group:
            if letter not in lengths:
                lengths[letter] = columns(inner, size, pick) if lone and inner > 1 else pick.one([2, 1, 3])
    made = Spread([context.array(f"{name}0", (*batch, *map(lengths.__getitem__, first)), argument)])
    for i, group in enumerate(others, 1):
        own = within(batch, pick) if "..." in groups[i] else ()
        made.append(operand(context, f"{name}{i}", (*own, *map(lengths.__getitem__, group)), argument, pick))
    return made


MAKERS: dict[str, Maker] = {
    "array": array,
    "broadcast": broadcast,
    "broadcast_to": broadcast_to,
    "free": free,
    "along": along,
    "pieces": pieces,
    "matmul_right": matmul_right,
    "solve_right": solve_right,
    "operands": operands,
}
