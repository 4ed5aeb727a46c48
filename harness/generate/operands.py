"""Makers of array arguments, one for each way that a shape can relate to the case's."""

import math

from harness.core import dtypes
from harness.core.case import Term
from harness.generate.context import Context, Maker, Spread
from harness.generate.recipe import Pick
from harness.generate.shapes import Shape, with_rank
from harness.spec.arguments import AxisArrayArgument, BaseArray, OperandsArgument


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


def operand(context: Context, name: str, shape: Shape, argument: BaseArray, pick: Pick) -> Term:
    # The array that gives a case its size can be a number only where that size is one.
    odds = [False] * 4 + [True] if getattr(argument, "kind", "") != "array" else [False, shape == ()]
    if argument.scalars and pick.one(odds) and (numbers := _numbers(context, argument)):
        return context.number(name, pick.one(numbers), static=pick.flag())
    others = [dtype for dtype in context.allowed if dtype in context.spec.dtypes]
    mixed = argument.dtype == "mixed" and pick.one([False, False, False, True]) and others
    return context.array(name, shape, argument, pick.one(others) if mixed else None)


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
    return operand(context, name, within(context.shape, pick), argument, pick)


def broadcast(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    shape = within(context.shape, pick)
    if pick.one([False, False, True]):
        # Stretch the case's own array too: along an axis of length 1, or along a new one.
        full = (1,) * (len(context.shape) - len(shape)) + shape
        if 1 in context.shape:
            axis = context.shape.index(1)
            shape = (*full[:axis], 3, *full[axis + 1 :])
        elif len(full) < context.spec.shapes.max_rank and math.prod(full) <= max(
            math.prod(context.shape) // 2, 32
        ):
            shape = (2, *full)
    return operand(context, name, shape, argument, pick)


def free(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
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


def _columns(inner: int, size: int, pick: Pick) -> int:
    """A width for a right-hand matrix that keeps it, and the product, within about `size`."""
    most = max(min(inner, size // max(inner, 1)), 3 if size < 64 else 1)
    return pick.one([most, 1, min(3, most), min(8, most)])


def matmul_right(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    batch, inner = context.shape[:-2], context.shape[-1]
    if pick.one([False, False, False, True]):
        return operand(context, name, (inner,), argument, pick)
    columns = _columns(inner, math.prod(context.shape[-2:]), pick)
    return operand(context, name, (*within(batch, pick), inner, columns), argument, pick)


def solve_right(context: Context, name: str, argument: BaseArray, pick: Pick) -> Term:
    batch, side = context.shape[:-2], context.shape[-1]
    # NumPy 1 and 2 read a vector beside a batch of matrices differently, so a batch gets matrices.
    shape = (side,) if not batch and not pick.flag() else (*batch, side, pick.one([1, 2, min(side, 5)]))
    return operand(context, name, shape, argument, pick)


def operands(context: Context, name: str, argument: OperandsArgument, pick: Pick) -> Spread:
    groups = (context.value(argument.subscripts) or "").partition("->")[0].split(",")
    first = groups[0].removeprefix("...")
    shape = with_rank(
        context.shape, len(first), len(first) + (len(context.shape) if "..." in groups[0] else 0)
    )
    batch, size = shape[: len(shape) - len(first)], math.prod(shape[len(shape) - len(first) :])
    lengths = dict(zip(first, shape[len(batch) :], strict=True))
    if len(lengths) < len(first):
        lengths = dict.fromkeys(first, math.ceil(size ** (1 / len(first)) - 1e-9))
    for group in groups[1:]:
        inner = math.prod(lengths.get(letter, 1) for letter in group)
        for letter in group.removeprefix("..."):
            if letter not in lengths:
                lengths[letter] = _columns(inner, size, pick) if inner > 1 else pick.one([2, 1, 3])
                inner *= lengths[letter]
    shapes = [(*(batch if "..." in g else ()), *(lengths[c] for c in g.removeprefix("..."))) for g in groups]
    return Spread(context.array(f"{name}{i}", each, argument) for i, each in enumerate(shapes))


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
