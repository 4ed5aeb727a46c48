"""`lax.reduce` and `lax.associative_scan`, with one operand or several and a generated body."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term, dtypes, load_function

_identity = load_function("lax/common.py:identity")
# Each of NumPy's functions that a body may call, with the operation of lax whose identity it has.
_OPERATIONS = {"add": "add", "maximum": "max", "minimum": "min", "bitwise_xor": "add", "multiply": "mul"}
_OF_FLOATS = ["add", "maximum", "minimum"]


def operands(context: Context, name: str, pick: Pick) -> Any:
    count = pick.one([1, 2, 2, 3])
    arrays = tuple(context.array(f"{name}{i}", context.shape) for i in range(count))
    return arrays if count > 1 else arrays[0]


def computation(context: Context, name: str, pick: Pick) -> Term:
    """It combines each operand by itself, with an operation of its own."""
    given = context.value("operands")
    names = _OF_FLOATS if dtypes.is_inexact(context.dtype) else list(_OPERATIONS)
    if not isinstance(given, tuple):
        return context.body(lambda a, b: context.call(pick.one(names), b, a))

    def part(k: int, *pair: Term) -> Term:
        return context.call(pick.one(names), *(context.call("getitem", each, k) for each in pair))

    return context.body(lambda a, b: tuple(part(k, a, b) for k in range(len(given))))


def initial(context: Context, name: str, pick: Pick) -> Any:
    result = context.value("computation")["body"][1]
    operations = [_OPERATIONS[each["call"][0]] for each in result.get("tuple", [result])]
    # JAX cannot map over an initial value.
    is_static = context.mode == "vmap" or not pick.flag()
    values = tuple(
        context.literal(f"initial{k}", _identity(each, context.dtype), context.dtype, static=is_static)
        for k, each in enumerate(operations)
    )
    return values if "tuple" in result else values[0]


def dimensions(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(pick.shuffled(range(len(context.shape))[::-1])[: pick.one([1, 1, 2, 3, 0, 8])])


def _each(function: Callable[..., Array], *trees: Any) -> Any:
    return tuple(map(function, *trees)) if isinstance(trees[0], tuple) else function(*trees)


def _length(tree: Any) -> int:
    return len(tree[0] if isinstance(tree, tuple) else tree)


def reduce(operands: Any, init_values: Any, computation: Any, dimensions: Shape) -> Any:
    """Pairwise, so that a large operand takes few calls of the body."""

    def as_rows(array: Array, start: Array) -> Array:
        """The reduced elements along the first axis, filled up to a power of two with the identity."""
        moved = np.moveaxis(array, dimensions, range(len(dimensions)))
        count, kept = math.prod(moved.shape[: len(dimensions)]), moved.shape[len(dimensions) :]
        rows = np.full((2 ** max(count - 1, 0).bit_length(), *kept), start, array.dtype)
        rows[:count] = moved.reshape(count, *kept)
        return rows

    rows = _each(as_rows, operands, init_values)
    while _length(rows) > 1:
        rows = computation(_each(lambda a: a[::2], rows), _each(lambda a: a[1::2], rows))
    return _each(lambda a: a[0, ...], rows)


def combiner(context: Context, name: str, pick: Pick) -> Term:
    """Keeping the earlier or the later operand is associative, and shows which is which."""
    kept = pick.one([None, None, None, 0, 1])
    return computation(context, name, pick) if kept is None else context.body(lambda a, b: (a, b)[kept])


def associative_scan(fn: Any, operands: Any, reverse: bool = False, axis: int = 0) -> Any:
    """By doubling: each round joins every prefix to the one that ends where it starts."""
    order = slice(None, None, -1 if reverse else 1)
    rows = _each(lambda a: np.moveaxis(a, axis, 0)[order], operands)

    def joined(rows: Any, reach: int) -> Any:
        later = fn(_each(lambda a: a[:-reach], rows), _each(lambda a: a[reach:], rows))
        return _each(lambda a, b: np.concatenate([a[:reach], b]), rows, later)

    for power in range(max(_length(rows) - 1, 0).bit_length()):
        rows = joined(rows, 2**power)
    return _each(lambda a: np.moveaxis(a[order], 0, axis), rows)
