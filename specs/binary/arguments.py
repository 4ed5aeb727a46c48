"""Operands that depend on each other.

What changes no shape or dtype follows an input's seed instead of a pick, so that one compile sees it all.
"""

import math
from typing import Any

from harness.core import dtypes
from harness.core.case import Term
from harness.generate import operands
from harness.generate.context import OMIT, Context, Spread
from harness.generate.recipe import Pick
from harness.spec.arguments import ArrayArgument

_PLAIN = ArrayArgument(kind="array")
_MIXED = ArrayArgument(kind="broadcast", dtype="mixed", scalars=True)
# No negative numbers, even after JAX has converted uint32 to int32.
_COUNT = {"domain": (0, 2**31 - 1)}


def _partner(context: Context, name: str, argument: ArrayArgument, pick: Pick) -> Term:
    # uint64 and a signed integer have only a float in common, which NumPy refuses or does not convert to.
    apart = {"uint64": dtypes.SIGNED} | dict.fromkeys(dtypes.SIGNED, ("uint64",))
    context.allowed = tuple(d for d in context.allowed if d not in apart.get(context.dtype, ()))
    return operands.broadcast(context, name, argument, pick)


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
    return _as_twin(context, partner(context, name, pick), "some_nudged", None)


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
    return context.integers(name, operands.within(context.shape, pick), -reach, reach, dtype)


def upper_limit(context: Context, name: str, pick: Pick) -> Term:
    """NumPy before 2.1 wants one limit at least."""
    if context.value("min") is not None and pick.one([False, False, False, True]):
        return None
    return operands.broadcast_to(context, name, _MIXED, pick)


def _condition(context: Context, shape: tuple[int, ...], pick: Pick, **fields: Any) -> Term:
    if pick.one([True, True, True, False]):
        return context.mask("condition", shape, **fields)
    fields["values"] = "specials" if dtypes.is_inexact(context.dtype) else "ties"
    return context.array("condition", shape, operand=False, **fields)


def condition_and_branches(context: Context, name: str, pick: Pick) -> Spread:
    form = pick.one(["first whole", "second whole", "first whole", "second whole", "neither", "alone"])
    if form == "alone" and context.shape and context.mode != "grad":
        # Each count of true elements would cost eager JAX a compile.
        fixed = {"seed": 0, "values": "ordinary"} if context.mode == "eager" else {}
        return Spread([_condition(context, context.shape, pick, **fixed)])
    condition = _condition(
        context, context.shape if form == "neither" else operands.within(context.shape, pick), pick
    )
    whole, part = (operands.array, _PLAIN), (operands.broadcast, _MIXED)
    within = operands.broadcast_to, ArrayArgument(kind="broadcast_to", scalars=True)
    makers = {"second whole": (part, whole), "neither": (within, within)}.get(form, (whole, part))
    branches = [make(context, each, kind, pick) for each, (make, kind) in zip("xy", makers, strict=True)]
    return Spread([condition, *branches])


def index_count(context: Context, name: str, pick: Pick) -> Any:
    size = math.prod(context.shape)
    return pick.one([size, size // 3, 1, size + 2, 0]) if len(context.value("x")) == 1 else OMIT


def index_filler(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([-1, 7, tuple(range(len(context.shape)))]) if context.given("size") else OMIT
