"""Arguments of pad."""

import math
from collections.abc import Callable
from typing import Any

from harness.authoring import ArrayArgument, Context, Pick, Term, converted, dtypes

_COPYING = ("constant", "edge", "reflect", "symmetric", "wrap", "maximum", "minimum")
_THROUGH_FLOATS = ("linear_ramp", "mean", "median")
# A result has at most this many times the elements, unless it is small anyway.
_GROWTH = 4
_SMALL = 1024


def mode(context: Context, name: str, pick: Pick) -> str:
    # Reflections come twice, as there are even and odd ones.
    modes = [*_COPYING, *_THROUGH_FLOATS, "reflect", "symmetric"]
    if dtypes.is_complex(context.dtype):
        # JAX refuses a complex median on purpose, as poorly defined.
        modes.remove("median")
    if dtypes.is_inexact(context.dtype) and context.mode != "grad":
        # Only a floating result can have elements that are not judged.
        modes.append("empty")
    return pick.one(modes)


def padded(context: Context, name: str, pick: Pick) -> Term:
    """NumPy computes some borders in float64, which has to hold sums of the integers exactly."""
    rounds = context.dtype in ("int64", "uint64") and context.value("mode") in _THROUGH_FLOATS
    limit = 2**52 // max((8, *context.shape))
    return context.array(
        name, context.shape, ArrayArgument(kind="array", domain=(-limit, limit) if rounds else None)
    )


def widths(context: Context, name: str, pick: Pick) -> Any:
    how, shape = context.value("mode") or "constant", context.shape

    def width(length: int) -> int:
        if length == 0 and how not in ("constant", "empty"):
            return 0
        if how == "linear_ramp" and not dtypes.is_inexact(context.dtype):
            # The steps have to be exact, or rounding them down has no one answer.
            return pick.one([1, 0, 2, 4, 8])
        return pick.one([1, 0, 2, 3, 5, length // 2, length + 1])

    def fits(pairs: list[tuple[int, int]]) -> bool:
        size = math.prod(max(n, 1) + sum(pair) for n, pair in zip(shape, pairs, strict=True))
        return size <= max(_GROWTH * math.prod(shape), _SMALL)

    form, least = pick.one(["one", "pair", "each", "each"]), min(shape, default=1)
    before = width(least)
    pair = before, before if form == "one" else width(least)
    if not shape or (form != "each" and fits([pair] * len(shape))):
        return pick.one([before, (before,)] if form == "one" else [pair, (pair,)])
    pairs = [(0, 0)] * len(shape)
    for axis in pick.shuffled(range(len(shape))):
        wider = [*pairs[:axis], (width(shape[axis]), width(shape[axis])), *pairs[axis + 1 :]]
        pairs = wider if fits(wider) else pairs
    return tuple(pairs)


def _for_sides(context: Context, pick: Pick, value: Callable[[], Any]) -> Any:
    """One value, one for either side, or one for either side of each axis."""
    form = pick.one(["one", "pair", "each"])
    if form == "each" and context.shape:
        return tuple((value(), value()) for _ in context.shape)
    return value() if form == "one" else (value(), value())


def numbers(context: Context, name: str, pick: Pick) -> Any:
    return _for_sides(context, pick, lambda: context.of_kind("scalar", name, pick))


def constants(context: Context, name: str, pick: Pick) -> Any:
    if pick.one([False, False, True]):
        return converted(context, name, pick.one([(), (2,), (len(context.shape) or 1, 2)]), pick)
    return numbers(context, name, pick)


def window(context: Context, name: str, pick: Pick) -> Any:
    longest = max(context.shape, default=0)
    return _for_sides(context, pick, lambda: pick.one([2, 1, 3, 6, longest // 2 + 1, longest + 2]))
