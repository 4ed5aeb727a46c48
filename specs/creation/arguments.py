"""Arguments of the ops that make new arrays."""

import math
from typing import Any

from harness.authoring import OMIT, Context, Pick, Shape, Term, converted, dtypes, within


def own_dtype(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": context.dtype}


def any_dtype(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": pick.one(context.allowed)}


def counting_dtype(context: Context, name: str, pick: Pick) -> Any:
    """The case's dtype, if it has every index."""
    dtype = context.dtype
    most = 2 / dtypes.float_info(dtype)[0] if dtypes.is_inexact(dtype) else dtypes.integer_range(dtype)[1]
    return {"dtype": dtype} if max(context.shape) <= most else OMIT


def axes(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([context.shape, list(context.shape)])


def shape(context: Context, name: str, pick: Pick) -> Any:
    return context.shape[0] if len(context.shape) == 1 and pick.flag() else axes(context, name, pick)


def other_shape(context: Context, name: str, pick: Pick) -> Shape:
    own = context.shape
    return pick.one([(2, *own), own[::-1], (math.prod(own) + 1,), own[1:], (), (0, 2)])


def side(context: Context, name: str, pick: Pick) -> int:
    return math.ceil(math.sqrt(math.prod(context.shape)))


def rows(context: Context, name: str, pick: Pick) -> int:
    return side(context, name, pick) if context.value("M") is None else context.shape[0]


def columns(context: Context, name: str, pick: Pick) -> int:
    return context.shape[1]


def prototype(context: Context, name: str, pick: Pick) -> Term:
    """It is no operand, as its elements are never converted."""
    return context.array(name, context.shape, operand=False)


def _filling(context: Context, name: str, into: Shape, pick: Pick, *, is_cast: bool = False) -> Term:
    form = pick.one(["element", "number", "array"])
    if form == "number":
        number = context.of_kind("scalar", name, pick)
        return context.number(name, number, static=pick.flag())
    own = within(into, pick) if form == "array" else ()
    return converted(context, name, own, pick) if is_cast else context.array(name, own)


def filling(context: Context, name: str, pick: Pick) -> Term:
    return _filling(context, name, context.shape, pick)


def converted_filling(context: Context, name: str, pick: Pick) -> Term:
    """Sometimes a number of another kind, which takes the result's dtype instead of being promoted."""
    if pick.one([False, False, False, True]):
        return pick.one([2.75, 3, True, 0.5])
    into = context.value("shape")
    return _filling(context, name, context.shape if into is None else into, pick, is_cast=True)


def of_indices(context: Context, name: str, pick: Pick) -> Term:
    """A function that rounds nothing, of as many arguments as there are axes, and that tells them apart."""
    return {"function": ("negative", "subtract", "where")[len(context.shape) - 1]}
