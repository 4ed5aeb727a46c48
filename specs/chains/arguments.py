"""Arguments for links: plainer than an op's own, so that a chain keeps its size and stays fusible."""

import math
import string
from typing import Any

import numpy as np

from harness.authoring import Context, Pick, Shape, Spread, Term, dtypes

# The most multiplications that one product may take: where the reference has BLAS for it, and where not.
_MOST_WORK = 2**26
_MOST_SLOW_WORK = 2**23
_TARGETS = ("float32", "bfloat16", "float16", "float32", "int32", "float64", "int8")


def _number(context: Context, name: str, pick: Pick) -> Term:
    numbers = [2.0, 0.5, 3.0, 1.0, 0.0, -1.0] if dtypes.is_inexact(context.dtype) else [2, 3, 1, 0]
    return context.number(name, pick.one(numbers), static=pick.one([True, True, False]))


def partner(context: Context, name: str, pick: Pick) -> Term:
    """An array of the same shape, a bias along the last axis, a column, or a Python number."""
    shape = context.shape
    form = pick.one(["same", "row", "number", "same", "column", "same", "row", "number", "scalar"])
    if form == "number":
        return _number(context, name, pick)
    column = (*shape[:-1], 1) if shape else ()
    return context.array(name, {"same": shape, "row": shape[-1:], "column": column, "scalar": ()}[form])


def small_power(context: Context, name: str, pick: Pick) -> Term:
    return context.number(name, pick.one([2, 3]), static=True)


def limit(context: Context, name: str, pick: Pick) -> Term:
    value = pick.one([0, 1] if name == "min" else [2, 6])
    return context.number(name, float(value) if dtypes.is_inexact(context.dtype) else value, static=True)


def target(context: Context, name: str, pick: Pick) -> Term:
    wanted = dtypes.COMPLEX if dtypes.is_complex(context.dtype) else _TARGETS
    others = [dtype for dtype in wanted if dtype in context.allowed and dtype != context.dtype]
    return {"dtype": pick.one(others or [context.dtype])}


def axis(context: Context, name: str, pick: Pick) -> int | None:
    """Mostly the last or the first."""
    rank = len(context.shape)
    return pick.one([-1, 0, rank - 1, 0, *range(1, rank - 1)]) if rank else None


def axes(context: Context, name: str, pick: Pick) -> Any:
    """Mostly one."""
    rank = len(context.shape)
    if rank > 2 and pick.one([False, False, True]):
        return tuple(sorted(pick.shuffled(range(rank))[: pick.one(range(2, rank))]))
    return axis(context, name, pick)


def new_axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one([0, -1, len(context.shape) // 2])


def first_axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one(range(len(context.shape) - 1, -1, -1))


def second_axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one([a for a in range(len(context.shape)) if a != context.value("axis1")] or [0])


def _width(context: Context, inner: int, pick: Pick) -> int:
    """Of a matrix that contracts an axis: neither it nor the product is larger than the other operand."""
    size = math.prod(context.shape)
    has_blas = dtypes.is_inexact(context.dtype) and context.dtype not in dtypes.NEED_X64
    work = _MOST_WORK if has_blas else _MOST_SLOW_WORK
    most = max(min(inner, size // inner, work // size), 3 if size < 128 else 1)
    return min(most, pick.one([most, most, 3, 8, most - 1 or 1, 32]))


def right_factor(context: Context, name: str, pick: Pick) -> Term:
    """A matrix, a vector, or a batch of matrices."""
    inner = context.shape[-1] if context.shape else 1
    form = pick.one(["matrix"] * 5 + ["vector", "batch"])
    if form == "vector":
        return context.array(name, (inner,))
    batch = context.shape[:-2] if form == "batch" and math.prod(context.shape[-2:-1]) >= inner else ()
    return context.array(name, (*batch, inner, _width(context, inner, pick)))


def right_matrix(context: Context, name: str, pick: Pick) -> Term:
    """A matrix or a vector."""
    if not context.shape:
        return context.array(name, ())
    inner = context.shape[-1]
    return context.array(name, pick.one([(inner, _width(context, inner, pick))] * 3 + [(inner,)]))


def left_factor(context: Context, name: str, pick: Pick) -> Term:
    inner = context.shape[-2:][0]
    return context.array(name, pick.one([(_width(context, inner, pick), inner)] * 5 + [(inner,)]))


def rows(context: Context, name: str, pick: Pick) -> Term:
    """A matrix whose last axis is the other operand's."""
    return context.array(
        name, (_width(context, context.shape[-1], pick), context.shape[-1]) if context.shape else ()
    )


def short_vector(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, (pick.one([3, 2, 4]),))


def _product(context: Context, pick: Pick) -> tuple[list[str], str, Shape]:
    """The subscripts of the chain's value and of a factor, those of the result, and the factor's shape."""
    own = string.ascii_lowercase[: len(context.shape)]
    if not own:
        return ["", "z"], "z", (3,)
    at = pick.one(range(len(own) - 1, -1, -1))
    letter, inner, form = own[at], context.shape[at], pick.one(["matrix"] * 4 + ["vector", "rowwise"])
    if form != "matrix":
        shape = (inner,) if form == "vector" else context.shape
        return [own, letter if form == "vector" else own], own.replace(letter, ""), shape
    width, rest = _width(context, inner, pick), own.replace(letter, "")
    result = pick.one([rest + "z", "z" + rest, own.replace(letter, "z")])
    return (
        ([own, "z" + letter], result, (width, inner))
        if pick.flag()
        else ([own, letter + "z"], result, (inner, width))
    )


def einsum_arguments(context: Context, name: str, pick: Pick) -> Spread:
    """Any axis against a vector, a matrix either way round, or a like array; on either side."""
    groups, result, shape = _product(context, pick)
    operands, order = [context.array("a", context.shape), context.array("b", shape)], pick.one([1, -1])
    return Spread([f"{','.join(groups[::order])}->{result}", *operands[::order]])


def tensordot_arguments(context: Context, name: str, pick: Pick) -> Spread:
    """Any axis against either axis of a matrix, with the value on either side."""
    value = context.array("a", context.shape)
    if not context.shape:
        return Spread([value, context.array("b", (3,)), 0])
    at, other = pick.one(range(len(context.shape) - 1, -1, -1)), pick.one([0, 1])
    shape = (context.shape[at], _width(context, context.shape[at], pick))
    operands, order = [value, context.array("b", shape[:: 1 - 2 * other])], pick.one([1, -1])
    return Spread([*operands[::order], [[at], [other]][::order]])


def nothing(context: Context, name: str, pick: Pick) -> Spread:
    """For an arg that another's function has made."""
    return Spread()


def _slice(length: int, pick: Pick) -> slice:
    cuts = [slice(1, None), slice(None, -1), slice(None, None, 2), slice(None, None, -1), slice(1, -1)]
    cuts += [slice(None, length // 2), slice(length // 2, None), slice(1, None, 3)]
    return pick.one([cut for cut in cuts if range(length)[cut]])


def slices(context: Context, name: str, pick: Pick) -> Any:
    """One axis or all of them cut, strided or reversed; one row or column; or a new axis."""
    shape = context.shape
    if not shape:
        return None
    at, form = pick.one(range(len(shape))), pick.one(["one", "one", "one", "all", "all", "index", "new"])
    if form == "all":
        return tuple(_slice(length, pick) for length in shape)
    last = {"one": _slice(shape[at], pick), "index": pick.one([0, -1, shape[at] // 2]), "new": None}[form]
    return (*[slice(None)] * at, last)


def regrouped(context: Context, name: str, pick: Pick) -> Shape:
    """The same elements: with two axes merged, one split, or the lengths in reverse."""
    shape = context.shape or (1,)
    merged = [(*shape[:i], shape[i] * shape[i + 1], *shape[i + 2 :]) for i in range(len(shape) - 1)]
    split = [
        (*shape[:i], *pair, *shape[i + 1 :])
        for i, n in enumerate(shape)
        for factor in [f for f in (2, 3, 4, 5, 7, 8, 17) if n % f == 0 and n > f][-2:]
        for pair in ((n // factor, factor), (factor, n // factor))
    ]
    turned = [shape[::-1]] if shape[::-1] != shape else []
    return pick.one(pick.one([each for each in (merged, split, turned) if each] or [[(*shape, 1)]]))


def wider(context: Context, name: str, pick: Pick) -> Shape:
    """A shape to broadcast to: with a new first axis, or with an axis of length 1 stretched."""
    shape, length = context.shape, pick.one([2, 3, 4])
    stretched = [(*shape[:i], length, *shape[i + 1 :]) for i, n in enumerate(shape) if n == 1]
    return pick.one([*stretched, *stretched, (length, *shape)])


def pair(context: Context, name: str, pick: Pick) -> list[Term]:
    """The value and an array like it, in either order."""
    return [context.array("a", context.shape), context.array("b", context.shape)][:: pick.one([1, -1])]


def border(context: Context, name: str, pick: Pick) -> Any:
    """Along one axis."""
    if not context.shape:
        return 0
    at, widths = pick.one(range(len(context.shape))), pick.one([(1, 1), (0, 1), (2, 0), (1, 2)])
    return tuple(widths if i == at else (0, 0) for i in range(len(context.shape)))


def positions(context: Context, name: str, pick: Pick) -> Term:
    """As many indices as the axis is long, or half as many."""
    along = context.value("axis")
    length = math.prod(context.shape) if along is None else context.shape[along]
    return context.integers(name, (pick.one([length, (length + 1) // 2]),), 0, length - 1)


def updated_part(context: Context, name: str, pick: Pick) -> Any:
    """Along one axis: a range, a stride, or one row."""
    if not context.shape:
        return ...
    at = pick.one(range(len(context.shape)))
    length = context.shape[at]
    return (*[slice(None)] * at, pick.one([_slice(length, pick) if length > 1 else 0] * 3 + [0, -1]))


def update(context: Context, name: str, pick: Pick) -> Term:
    """New values, one number, or another part of the same array."""
    key = context.value("key")
    form = pick.one(["new", "own", "own", "number"] if context.shape else ["new"])
    if form == "number":
        return _number(context, name, pick)
    if form == "new":
        return context.array(name, np.broadcast_to(0, context.shape)[key].shape)
    *before, part = key
    length = context.shape[len(before)]
    if not isinstance(part, slice):
        return context.call("getitem", context.value("a"), (*before, length // 2))
    count = len(range(length)[part])
    return context.call(
        "getitem", context.value("a"), (*before, pick.one([slice(count), slice(-count, None)]))
    )


def most_of_the_axis(context: Context, name: str, pick: Pick) -> int:
    length = context.shape[context.value("axis")]
    return max(pick.one([length - 1, length // 2, length - 2]), 1)


def pool_window(context: Context, name: str, pick: Pick) -> Shape:
    """Over one or two axes."""
    axes = pick.shuffled(range(len(context.shape))[::-1])[: pick.one([1, 2])]
    return tuple(min(pick.one([2, 3]), n) if at in axes else 1 for at, n in enumerate(context.shape))


def pool_strides(context: Context, name: str, pick: Pick) -> Shape:
    return pick.one([context.value("window_dimensions"), (1,) * len(context.shape)])


def kernel(context: Context, name: str, pick: Pick) -> Term:
    """With few features, and more than one tap along at most two axes."""
    _, features, *sides = context.shape
    taps = [pick.one([3, 1, 2]) if at < 2 else 1 for at in range(len(sides))]
    return context.array(name, (min(features, pick.one([4, 1, 8])), features, *taps))


def kernel_strides(context: Context, name: str, pick: Pick) -> Shape:
    return (pick.one([1, 1, 2]),) * (len(context.shape) - 2)


def start(context: Context, name: str, pick: Pick) -> Term:
    """It is traced, and may be so large that the slice has to be moved back."""
    return context.integers(name, (), 0, context.shape[context.value("axis")])


def all_but_an_end(context: Context, name: str, pick: Pick) -> Any:
    long = [at for at, length in enumerate(context.shape) if length > 1]
    return (*[slice(None)] * pick.one(long), pick.one([slice(1, None), slice(None, -1)])) if long else ...


def from_the_other_end(context: Context, name: str, pick: Pick) -> Term:
    """As when a cache or a stencil moves on by one."""
    if (key := context.value("key")) is not ...:
        key = (*key[:-1], slice(None, -1) if key[-1].start else slice(1, None))
    return context.call("getitem", context.value("a"), key)
