"""Operands that depend on each other.

What changes no shape or dtype follows an input's seed instead of a pick, so that one compile sees it all.
"""

import math
from typing import Any

from harness.authoring import (
    OMIT,
    ArrayArgument,
    Context,
    Pick,
    Spread,
    Term,
    broadcast,
    broadcast_to,
    dtypes,
    within,
)

_PLAIN = ArrayArgument(kind="array")
_MIXED = ArrayArgument(kind="broadcast", dtype="mixed", scalars=True)
# No negative numbers, even after JAX has converted uint32 to int32.
_COUNT = {"domain": (0, 2**31 - 1)}


def _partner(context: Context, name: str, argument: ArrayArgument, pick: Pick) -> Term:
    # uint64 and a signed integer have only a float in common, which NumPy refuses or does not convert to.
    apart = {"uint64": dtypes.SIGNED} | dict.fromkeys(dtypes.SIGNED, ("uint64",))
    context.allowed = tuple(d for d in context.allowed if d not in apart.get(context.dtype, ()))
    return broadcast(context, name, argument, pick)


def partner(context: Context, name: str, pick: Pick) -> Term:
    return _partner(context, name, _MIXED, pick)


def _as_twin(context: Context, term: Term, *changes: str | None) -> Term:
    """Makes the newest input the first one over again, with one of these structures; None leaves it be."""
    first, own = context.inputs[0], context.inputs[-1]
    change = changes[own.seed % len(changes)]
    if own is first or own.weak or change is None:
        return term
    context.inputs.pop()
    structure = change and f"binary/structures.py:{change}"
    return context.array(own.name, own.shape, dtype=own.dtype, seed=first.seed, structure=structure)


def partly_equal(context: Context, name: str, pick: Pick) -> Term:
    term = partner(context, name, pick)
    # A few special values are often equal as it is, and each has to meet each other one.
    return term if context.inputs[-1].fill == "palette" else _as_twin(context, term, "some_nudged", None)


def partly_close(context: Context, name: str, pick: Pick) -> Term:
    return _as_twin(context, partner(context, name, pick), "drifted", "drifted", None)


def almost_all_close(context: Context, name: str, pick: Pick) -> Term:
    changes = ("", "last_replaced", "one_drifted", "some_nudged", "last_replaced", "one_drifted", None)
    return _as_twin(context, partner(context, name, pick), *changes)


def almost_all_equal(context: Context, name: str, pick: Pick) -> Term:
    shape, how = context.shape, pick.one(["broadcast"] * 4 + ["stacked", "shorter"])
    if how == "stacked" and len(shape) < context.spec.shapes.max_rank:
        return _as_twin(context, context.array(name, (pick.one([1, 2]), *shape)), "first_repeated")
    if how == "shorter" and shape and shape[-1] > 2:
        return _as_twin(context, context.array(name, (*shape[:-1], shape[-1] - 1)), "")
    return _as_twin(context, partner(context, name, pick), "", "last_nudged", "", "last_nudged", "one_nudged")


def _for_count(context: Context, name: str, argument: ArrayArgument) -> ArrayArgument:
    is_count = name == "x2" and not dtypes.is_inexact(context.dtype)
    return argument.model_copy(update=_COUNT) if is_count else argument


def _as_count(context: Context, term: Term, pick: Pick) -> Term:
    """Makes an exponent or a shift modest for most inputs, since nearly any other overflows."""
    own = context.inputs[-1]
    if own.name != "x2" or own.weak:
        return term
    context.inputs.pop()
    if not own.shape and own.dtype in dtypes.GROUPS["integer"]:
        # Eager JAX compiles a power for each such exponent.
        return context.literal(own.name, pick.one([2, 3, 0, 1, 7, 12]), own.dtype, operand=True)
    values = (None, "counts", "ordinary" if dtypes.is_inexact(own.dtype) else "counts")[own.seed % 3]
    return context.array(own.name, own.shape, _for_count(context, own.name, _PLAIN), own.dtype, values)


def whole_or_count(context: Context, name: str, pick: Pick) -> Term:
    return _as_count(context, context.array(name, context.shape), pick)


def partner_or_count(context: Context, name: str, pick: Pick) -> Term:
    return _as_count(context, _partner(context, name, _for_count(context, name, _MIXED), pick), pick)


def binary_exponent(context: Context, name: str, pick: Pick) -> Term:
    if pick.one([False] * 4 + [True]):
        return context.literal(
            name, pick.one([3, 0, -1, 20, -140, 200]), "int32", weak=True, static=pick.flag()
        )
    wide = ["int64"] if context.dtype in dtypes.NEED_X64 else []
    dtype = pick.one(["int32", "int32", *wide, "int16", "int8", "uint8", "uint16", "uint32"])
    # Far enough to take the least number to the largest.
    span = {"float16": 42, "float64": 2100}.get(context.dtype, 280)
    reach = (8, span // 2, span, span, 2**63)[context.inputs[0].seed % 5]
    return context.integers(name, within(context.shape, pick), -reach, reach, dtype)


def upper_limit(context: Context, name: str, pick: Pick) -> Term:
    """NumPy before 2.1 wants one limit at least."""
    if context.value("min") is not None and pick.one([False, False, False, True]):
        return None
    return broadcast_to(context, name, _MIXED, pick)


def _is_absent(context: Context, name: str) -> bool:
    return isinstance(context.value(name), Spread)


def first_branch(context: Context, name: str, pick: Pick) -> Term:
    form = pick.one(["whole", "part", "whole", "part", "whole", "absent"])
    if form == "absent" and context.shape and context.mode != "grad":
        return Spread()
    return partner(context, name, pick) if form == "part" else context.array(name, context.shape)


def second_branch(context: Context, name: str, pick: Pick) -> Term:
    if _is_absent(context, "x"):
        return Spread()
    first = context.inputs[0]
    if first.shape == context.shape and first.dtype == context.dtype and not first.weak:
        return broadcast(context, name, _MIXED, pick)
    return context.number(name, 0) if first.weak and pick.flag() else context.array(name, context.shape)


def condition(context: Context, name: str, pick: Pick) -> Term:
    """It is made after the branches, and is the last input."""
    is_alone = _is_absent(context, "y")
    has_size = any(data.shape for data in context.inputs)
    shape = within(context.shape, pick) if has_size else context.shape
    # Each count of true elements would cost eager JAX a compile.
    fields: dict[str, Any] = {"seed": 0, "values": "ordinary"} if is_alone and context.mode == "eager" else {}
    if pick.one([True, True, True, False]):
        return context.mask(name, shape, **fields)
    fields["values"] = "specials" if dtypes.is_inexact(context.dtype) else "ties"
    return context.array(name, shape, operand=False, **fields)


def index_count(context: Context, name: str, pick: Pick) -> Any:
    size = math.prod(context.shape)
    return pick.one([size, size // 3, 1, size + 2, 0]) if _is_absent(context, "x") else OMIT


def index_filler(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([-1, 7, tuple(range(len(context.shape)))]) if context.given("size") else OMIT
