"""Arguments of the ops that make indices, or convert them."""

import math
from typing import Any

from harness.authoring import OMIT, Case, Context, Pick, Spread, Term, dtypes, within

_LARGEST_SIDE = 2**31 - 1


def _dims(most: int, pick: Pick) -> tuple[int, ...]:
    """A shape of at most `most` elements. No array has it, so it can be as large as an index can."""
    left = min(most, pick.one([2**62, 2**62, 2**16, 120]))
    sides = []
    for remaining in range(pick.one([2, 3, 1, 4, 8]), 0, -1):
        even = min(left, int(left ** (1 / remaining)), _LARGEST_SIDE)
        sides.append(pick.one([even, even, max(even // 3, 1), min(even, 7), 1]))
        left //= sides[-1]
    return tuple(sides)


def dims(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    """JAX refuses a shape whose flat indices do not fit the result's dtype."""
    result = context.value("dtype") or {"dtype": context.dtype}
    return _dims(min(dtypes.integer_range(dtype)[1] for dtype in (context.dtype, result["dtype"])), pick)


def coordinates(context: Context, name: str, pick: Pick) -> tuple[Term, ...]:
    beyond = context.value("mode") in ("clip", "wrap")
    return tuple(
        context.integers(
            f"{name}{i}",
            within(context.shape, pick) if i else context.shape,
            -2 * side if beyond else 0,
            2 * side if beyond else side - 1,
            context.dtype,
        )
        for i, side in enumerate(context.value("dims"))
    )


def shape_to_unravel(context: Context, name: str, pick: Pick) -> Any:
    """Sometimes with more elements than a narrow dtype can number."""
    most = dtypes.integer_range(context.dtype)[1]
    shape = _dims(pick.one([most, most, most, max(most, 2**20)]), pick)
    return shape[0] if len(shape) == 1 and pick.flag() else shape


def flat_indices(context: Context, name: str, pick: Pick) -> Term:
    shape = context.value("shape")
    size = shape if isinstance(shape, int) else math.prod(shape)
    return context.integers(name, context.shape, 0, size - 1, context.dtype)


def vectors(context: Context, name: str, pick: Pick) -> Spread:
    lengths = math.prod(context.shape), *context.shape[1:]
    return Spread(context.array(f"{name}{i}", (length,)) for i, length in enumerate(lengths))


def dimensions(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    return context.shape


def counting_dtype(context: Context, name: str, pick: Pick) -> Any:
    """The case's dtype, if it has every index."""
    dtype = context.dtype
    most = 2 / dtypes.float_info(dtype)[0] if dtypes.is_inexact(dtype) else dtypes.integer_range(dtype)[1]
    return {"dtype": dtype} if max(context.shape, default=0) - 1 <= most else OMIT


def default_integer(common: str, case: Case) -> str:
    return "int64" if case.x64 else "int32"


def length(context: Context, name: str, pick: Pick) -> int:
    return math.prod(context.shape)


def rows(context: Context, name: str, pick: Pick) -> int:
    if "m" in context.spec.options and context.value("m") is not None:
        return context.shape[0]
    return math.ceil(math.sqrt(math.prod(context.shape)))


def columns(context: Context, name: str, pick: Pick) -> int:
    return context.shape[1]


def offset(context: Context, name: str, pick: Pick) -> int:
    height, width = context.shape
    return pick.one([1, -1, 0, 2, width // 2, -(height // 2), width - 1, 1 - height, width + 1, -height - 1])


def triangle(context: Context, name: str, pick: Pick) -> Term:
    return {"function": pick.one(["triu", "tril"])}
