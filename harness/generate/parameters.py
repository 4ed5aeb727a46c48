"""Makers of the arguments that are not operands: axes, indices, shapes, dtypes and choices."""

import math
from typing import Any

from harness.core import dtypes
from harness.core.case import Term
from harness.core.errors import UsageError
from harness.core.functions import load_function
from harness.core.recipe import Pick
from harness.generate.context import OMIT, Context, Maker
from harness.spec import arguments
from harness.spec.arguments import AlongAxisArgument, ShapeArgument
from harness.spec.examples import as_tuples


def length_along(context: Context, axis_name: str) -> int:
    """The length of the axis that another argument names."""
    axis = context.axis(axis_name)
    return context.shape[axis] if isinstance(axis, int) else math.prod(context.shape)


def _integer(context: Context, name: str, argument: AlongAxisArgument, value: int) -> Term:
    return value if argument.static else context.integers(name, (), value, value)


def in_range(length: int, pick: Pick) -> int:
    """An index within an axis of this length."""
    return pick.one([0, length - 1, length // 2, min(1, length - 1), -1, -length, length // 3])


def axis(context: Context, name: str, argument: arguments.AxisArgument, pick: Pick) -> Any:
    rank = len(context.shape)
    if rank == 0:
        return None
    axes = [a - rank * pick.flag() for a in pick.shuffled(range(rank))]
    if argument.tuples and pick.one([False, False, True]):
        return tuple(axes[: pick.one([*range(1, rank + 1), rank, 0])])
    return axes[0]


def position(context: Context, name: str, argument: AlongAxisArgument, pick: Pick) -> Term:
    return _integer(context, name, argument, in_range(length_along(context, argument.axis), pick))


def length(context: Context, name: str, argument: AlongAxisArgument, pick: Pick) -> Term:
    own = length_along(context, argument.axis)
    return _integer(context, name, argument, max(1, pick.one([own, own + 1, own - 1, own // 2, 2 * own, 1])))


def shift(context: Context, name: str, argument: AlongAxisArgument, pick: Pick) -> Any:
    own, axes = length_along(context, argument.axis), context.axis(argument.axis)
    amounts = [1, -1, 0, 3, own // 2, own, -own - 2]
    if isinstance(axes, tuple) and axes and argument.static and pick.flag():
        return tuple(pick.one(amounts) for _ in axes)
    return _integer(context, name, argument, pick.one(amounts))


def index_dtype(context: Context, pick: Pick) -> str:
    """A dtype for indices."""
    wide = ["int64", "uint64"] if context.dtype in dtypes.NEED_X64 else []
    return pick.one(["int32", "int32", *wide, *wide, "int16", "uint8", "int8", "uint32", "uint16"])


def indices(context: Context, name: str, argument: arguments.IndicesArgument, pick: Pick) -> Term:
    own = length_along(context, argument.axis)
    shape = pick.one([(own,), (own,), (), (min(own, 3),), (2, min(own, 2)), (0,)]) if own else (0,)
    anywhere = argument.out_of_range_with is not None and context.given(argument.out_of_range_with)
    reach = 2 * own + 1 if anywhere else max(own, 1)
    return context.integers(name, shape, -reach, reach - 1, index_dtype(context, pick))


def permutation(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> tuple[int, ...]:
    rank = len(context.shape)
    return tuple(a - rank * pick.flag() for a in pick.shuffled(range(rank)))


def new_shape(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> Any:
    size = math.prod(context.shape)
    divisors = [n for n in range(2, 65) if size % n == 0] or [1]
    first = pick.one(divisors)
    shape = list(pick.one([(size,), (first, size // first), context.shape[::-1], (size // first, 1, first)]))
    if size and shape and pick.flag():
        shape[pick.one(range(len(shape)))] = -1
    return shape[0] if len(shape) == 1 and pick.flag() else tuple(shape)


def pad_width(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> Any:
    # Padding multiplies the size once for every axis, so only a low rank gets wide borders.
    rank = len(context.shape)
    widths = [1, 0, 2, 5] if rank <= 3 else [1, 0, 0, 0]
    form = pick.one(["one", "pair", "each"]) if rank <= 3 else "each"
    if form == "each":
        return tuple((pick.one(widths), pick.one(widths)) for _ in range(rank))
    return pick.one(widths) if form == "one" else (pick.one(widths), pick.one(widths))


def scalar(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> Any:
    if context.dtype == "bool":
        return not pick.flag()
    return pick.one([2.5, 0.0, -1.5, 7.0]) if dtypes.is_inexact(context.dtype) else pick.one([3, 0, 1, 7])


def scalar_or_pair(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> Any:
    first = scalar(context, name, argument, pick)
    return (first, scalar(context, name, argument, pick)) if pick.flag() else first


def _defined_cast(source: str, target: str) -> bool:
    """Whether every library has to give the same result for it."""
    if target in (source, "bool"):
        return True
    if not dtypes.is_inexact(source):
        # A cast to a narrow float may round twice, by way of float32.
        return not dtypes.is_narrow_float(target)
    if dtypes.is_complex(source):
        return dtypes.is_complex(target)
    return dtypes.is_inexact(target) and not dtypes.is_narrow_float(target)


def dtype(context: Context, name: str, argument: arguments.DtypeArgument, pick: Pick) -> Term:
    candidates = dict.fromkeys([context.dtype, *context.allowed])
    targets = [d for d in candidates if d in argument.among and _defined_cast(context.dtype, d)]
    # The kind comes first, as it changes what an op means, and bool is the only one of its kind.
    kinds: dict[str, list[str]] = {}
    for target in targets:
        kinds.setdefault(dtypes.info(target).kind, []).append(target)
    return {"dtype": pick.one(pick.one(list(kinds.values())))} if targets else OMIT


def choice(context: Context, name: str, argument: arguments.ChoiceArgument, pick: Pick) -> Any:
    return as_tuples(pick.one(argument.values))


def function(context: Context, name: str, argument: arguments.FunctionArgument, pick: Pick) -> Any:
    make = load_function(argument.function)
    dtypes.register([context.dtype, *context.allowed])
    try:
        return make(context, name, pick)
    except Exception as error:
        raise UsageError(f"{argument.function} raised {type(error).__name__}: {error}") from error


MAKERS: dict[str, Maker] = {
    "axis": axis,
    "position": position,
    "length": length,
    "shift": shift,
    "indices": indices,
    "permutation": permutation,
    "new_shape": new_shape,
    "pad_width": pad_width,
    "scalar": scalar,
    "scalar_or_pair": scalar_or_pair,
    "dtype": dtype,
    "choice": choice,
    "function": function,
}
