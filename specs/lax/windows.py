"""`lax.reduce_window` and `lax.pad` in all their forms."""

import functools
import math
from typing import Any

import numpy as np

from harness.authoring import OMIT, Array, Context, Pick, Shape, Term, dtypes, load_function

_identity = load_function("lax/common.py:identity")
_spread, _explicit_padding, _pad, _taps = (
    load_function(f"lax/padding.py:{name}") for name in ("spread", "explicit_padding", "pad", "taps")
)
_OF_NUMPY = {"max": "maximum", "add": "add", "min": "minimum", "mul": "multiply"}
# The axes along which a window has more than one element, or a dilation applies.
_MOST_AXES = 3


def computation(context: Context, name: str, pick: Pick) -> Term:
    """JAX knows its own three functions, and has derivatives for them. It compiles any other as given."""
    operation = pick.one(
        ["max", "add", "max", "add", "min", *["mul"] * (not dtypes.is_inexact(context.dtype))]
    )
    if context.mode in ("jit", "vmap") and pick.one([False, False, False, True]):
        return context.body(lambda a, b: context.call(_OF_NUMPY[operation], b, a))
    return {"function": f"lax.{operation}"}


def _operation(context: Context) -> str:
    given = context.value("computation")
    if "function" in given:
        return str(given["function"]).removeprefix("lax.")
    return next(name for name, own in _OF_NUMPY.items() if own == given["body"][1]["call"][0])


def initial(context: Context, name: str, pick: Pick) -> Term:
    return context.literal(name, _identity(_operation(context), context.dtype), context.dtype, static=True)


def _some_axes(context: Context, pick: Pick) -> list[int]:
    """The simplest is the last alone."""
    return pick.shuffled(range(len(context.shape))[::-1])[: pick.one([1, 2, 0, 2, _MOST_AXES, 0])]


def _along_some_axes(context: Context, pick: Pick, options: list[int]) -> Shape:
    axes = _some_axes(context, pick)
    return tuple(pick.one(options) if axis in axes else 1 for axis in range(len(context.shape)))


def strides(context: Context, name: str, pick: Pick) -> Shape:
    return _along_some_axes(context, pick, [1, 2, 3, 1])


def dilations(context: Context, name: str, pick: Pick) -> Any:
    """JAX has no derivative of a dilated maximum or minimum."""
    if context.mode == "grad" and _operation(context) != "add":
        return OMIT
    return _along_some_axes(context, pick, [2, 3] if math.prod(context.shape) <= 2**12 else [2])


def _dilated_shape(context: Context) -> list[int]:
    return list(map(_spread, context.shape, context.value("base_dilation") or [1] * len(context.shape)))


def padding(context: Context, name: str, pick: Pick) -> Any:
    if not context.given("base_dilation") and pick.one([True, False, False]):
        return pick.one(["VALID", "SAME", "SAME_LOWER"])
    pairs, only_crops = [], pick.one([False, False, True])
    for length in _dilated_shape(context):
        edges = [0, 0, -1, -2] if only_crops else [0, 0, 0, 1, 2, -1]
        low = max(pick.one(edges), 1 - length)
        pairs.append((low, max(pick.one(edges), 1 - length, 1 - length - low)))
    return tuple(pairs)


def window(context: Context, name: str, pick: Pick) -> Shape:
    """It fits the padded operand."""
    given, lengths = context.value("padding"), _dilated_shape(context)
    if not isinstance(given, str):
        lengths = [length + low + high for length, (low, high) in zip(lengths, given, strict=True)]
    wanted = _along_some_axes(context, pick, [3, 2, 2, 4])
    spreads = context.value("window_dilation") or [1] * len(lengths)
    return tuple(min(w, (n - 1) // d + 1) for w, n, d in zip(wanted, lengths, spreads, strict=True))


def reduce_window(
    operand: Array,
    init_value: Array,
    computation: Any,
    window_dimensions: Shape,
    window_strides: Shape,
    padding: Any,
    base_dilation: Shape | None = None,
    window_dilation: Shape | None = None,
) -> Array:
    if isinstance(computation, str):
        computation = getattr(np, _OF_NUMPY[computation.removeprefix("lax.")])
    ones = (1,) * operand.ndim
    spans = [*map(_spread, window_dimensions, window_dilation or ones)]
    pairs = _explicit_padding(padding, operand.shape, spans, window_strides)
    edges = [(*pair, dilation - 1) for pair, dilation in zip(pairs, base_dilation or ones, strict=True)]
    taps = _taps(_pad(operand, init_value, edges), window_dimensions, window_strides, window_dilation or ones)
    return np.asarray(functools.reduce(computation, taps))


def filler(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, ())


def edges(context: Context, name: str, pick: Pick) -> tuple[tuple[int, int, int], ...]:
    config, is_small = [(0, 0, 0)] * len(context.shape), math.prod(context.shape) <= 2**12
    for axis in _some_axes(context, pick):
        interior = pick.one([0, 1, 0, 2 if is_small else 1])
        length = _spread(context.shape[axis], interior + 1)
        low = max(pick.one([1, 0, 2, -1, -3]), -length)
        config[axis] = low, max(pick.one([2, 0, 1, -1, -2]), -length, -length - low), interior
    return tuple(config)
