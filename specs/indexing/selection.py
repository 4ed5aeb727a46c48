"""Arguments of the ops that select by a condition."""

import math
from typing import Any

from harness.authoring import (
    ArrayArgument,
    Case,
    Context,
    Pick,
    Term,
    counted_mask,
    dtypes,
    length_along,
    load_function,
    operand,
    within,
)

_COUNTS = (2, 1, 3, 5)


def _alternatives(context: Context, name: str, count: int, pick: Pick) -> list[Term]:
    first = context.array(f"{name}0", context.shape)
    # NumPy reads a Python integer here as int64, and so refuses it beside unsigned integers.
    scalars = context.library == "jax" or context.dtype not in dtypes.GROUPS["unsigned"]
    kind = ArrayArgument(kind="broadcast_to", dtype="mixed", scalars=scalars)
    rest = (operand(context, f"{name}{i}", within(context.shape, pick), kind, pick) for i in range(1, count))
    return [first, *rest]


def choices(context: Context, name: str, pick: Pick) -> Any:
    count = pick.one(_COUNTS)
    if len(context.shape) > 0 and pick.one([False, False, False, True]):
        return context.array(name, (count, *context.shape[1:]))
    return _alternatives(context, name, count, pick)


def chooser(context: Context, name: str, pick: Pick) -> Term:
    among = context.value("choices")
    count = len(among) if isinstance(among, list) else context.inputs[among["input"]].shape[0]
    low, high = (0, count - 1) if context.value("mode") in (None, "raise") else (-2 * count, 2 * count)
    shape = within(context.shape, pick) if isinstance(among, list) else context.shape
    # NumPy refuses uint64 here.
    wide = ["int64"] if context.dtype in dtypes.NEED_X64 else []
    return context.integers(name, shape, low, high, pick.one(["int32", *wide, "int8", "uint8", "uint32"]))


def range_mode(context: Context, name: str, pick: Pick) -> str:
    """Raising needs the values, which a traced call does not have."""
    return pick.one(["clip", "wrap", *(["raise"] if context.mode == "eager" else [])])


def conditions(context: Context, name: str, pick: Pick) -> list[Term]:
    return [context.mask(f"{name}{i}", within(context.shape, pick)) for i in range(pick.one(_COUNTS))]


def selections(context: Context, name: str, pick: Pick) -> list[Term]:
    return _alternatives(context, name, len(context.value("condlist")), pick)


def with_default(common: str, case: Case) -> str:
    """The default default is the Python integer 0."""
    if common == "bool" and "default" not in case.call.args:
        return "int64" if case.x64 else "int32"
    return common


def regions(context: Context, name: str, pick: Pick) -> list[Term]:
    return [context.mask(f"{name}{i}", context.shape) for i in range(pick.one(_COUNTS))]


def pieces(context: Context, name: str, pick: Pick) -> list[Term]:
    """A function or a constant for each region, and sometimes one for what is left."""
    function = load_function("indexing/arguments.py:exact_function")
    return [
        context.of_kind("scalar", name, pick) if pick.flag() else function(context, name, pick)
        for _ in range(len(context.value("condlist")) + pick.flag())
    ]


def _condition(context: Context, name: str, shape: tuple[int, ...], pick: Pick) -> Term:
    if not context.given("size"):
        return counted_mask(context, name, shape, pick)[0]
    return (
        context.mask(name, shape) if pick.one([True, True, False]) else context.integers(name, shape, -1, 2)
    )


def condition_along(context: Context, name: str, pick: Pick) -> Term:
    """As long as the axis, or cut short to no less than `size`."""
    length = length_along(context, "axis")
    shorter = max(length // 2, context.value("size") or 0)
    return _condition(context, name, (pick.one([length, length, shorter]),), pick)


def condition_of_each(context: Context, name: str, pick: Pick) -> Term:
    return _condition(context, name, pick.one([context.shape, (math.prod(context.shape),)]), pick)


def size_within(context: Context, name: str, pick: Pick) -> int:
    length = length_along(context, "axis") if "axis" in context.spec.options else math.prod(context.shape)
    return pick.one([length, length, length // 2, length // 4, min(length, 1), 0])


def any_size(context: Context, name: str, pick: Pick) -> int:
    return size_within(context, name, pick) + pick.one([0, 0, 3])


def sparse(context: Context, name: str, pick: Pick) -> Term:
    holes = pick.one([True, True, False])
    return context.array(name, context.shape, structure="indexing/structures.py:with_holes" if holes else "")


def bordered(context: Context, name: str, pick: Pick) -> Term:
    border = pick.one([True, True, True, False])
    return context.array(
        name, context.shape, structure="indexing/structures.py:with_border" if border else ""
    )


def fill_for_each_axis(context: Context, name: str, pick: Pick) -> Any:
    fills = [-1, 0, 7, math.prod(context.shape)]
    return tuple(pick.one(fills) for _ in context.shape) if context.shape and pick.flag() else pick.one(fills)
