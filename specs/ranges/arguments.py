"""Arguments of ranges. The last axis of the case's shape is the range, and the others are its ends'."""

import math
from typing import Any

from harness.authoring import ArrayArgument, Context, Pick, Spread, Term, dtypes, mixed_dtype, operand, within

_DEFAULT_COUNT = 50
# With ends this small and at most this many steps, a power of two, float32 holds every point exactly.
_EXACT_ENDS = (-100.0, 100.0)
_EXACT_STEPS = 2**16


def _float_limits(length: int, pick: Pick) -> tuple[float, float, float]:
    step, start = pick.one([1, 1, 0.5, -0.25, 0.1, -3.0, 1e-3]), pick.one([0, 0, 1.5, -7.0, 0.3, 1000.0])
    # Half a step short of the next element, the length cannot hang on a rounding.
    is_exact = (4 * step) % 1 == (4 * start) % 1 == 0
    return start, start + (length - (0.0 if is_exact and not pick.flag() else 0.5)) * step, step


def _integer_limits(length: int, dtype: str, pick: Pick) -> tuple[int, int, int]:
    (low, high), step = dtypes.integer_range(dtype), pick.one([1, 1, 3, -1, -2])
    length = min(length, (high - 8) // abs(step))
    span = length * abs(step)
    # Near a dtype's limits, a detour through floats shows.
    least = pick.one([0, 0, 5, max(low, -(span // 2)), high - span, low])
    start = least if step > 0 else least + span
    return start, start + length * step - pick.flag() * (step - (1 if step > 0 else -1)), step


def limits(context: Context, name: str, pick: Pick) -> Spread:
    """A start, a stop and a step, less those that have their default values."""
    length = math.prod(context.shape)
    start, stop, step = (
        _float_limits(length, pick)
        if dtypes.is_inexact(context.dtype)
        else _integer_limits(length, context.dtype if context.given("dtype") else "int32", pick)
    )
    if not length and pick.flag():
        stop -= step
    if step != 1 or pick.one([False, False, True]):
        return Spread([start, stop, step])
    return Spread([start, stop] if start else [stop])


def count(context: Context, name: str, pick: Pick) -> Any:
    if math.prod(context.shape) < _DEFAULT_COUNT and pick.one([False] * 5 + [True]):
        return Spread()
    return math.prod(context.shape[-1:])


def _end(context: Context) -> ArrayArgument:
    """With a dtype given, only ends that convert to it in one way."""
    if not context.given("dtype"):
        return ArrayArgument(kind="broadcast", dtype="mixed", scalars=True)
    is_floored = not dtypes.is_inexact(context.value("dtype")["dtype"])
    return ArrayArgument(kind="broadcast", scalars=True, domain=_EXACT_ENDS if is_floored else None)


def start(context: Context, name: str, pick: Pick) -> Term:
    return operand(context, name, context.shape[:-1], _end(context), pick)


def stop(context: Context, name: str, pick: Pick) -> Term:
    return operand(context, name, within(context.shape[:-1], pick), _end(context), pick)


def _is_signed(dtype: str) -> bool:
    return dtype not in (*dtypes.UNSIGNED, "bool")


def _geometric_domain(context: Context, dtype: str, *, is_negative: bool) -> tuple[float, float]:
    """Of one sign, and well inside the range of this dtype, of the case's and of the result's."""
    reals = {dtypes.real_of(dtype), dtypes.real_of(context.dtype)}
    is_double = reals == {"float64"} and not context.given("dtype")
    most = 1e300 if is_double else 1e4 if "float16" in reals else 1e30
    return (-most, -1 / most) if is_negative else (1 / most, most)


def geometric_start(context: Context, name: str, pick: Pick) -> Term:
    domain = _geometric_domain(context, context.dtype, is_negative=_is_signed(context.dtype) and pick.flag())
    return context.array(name, context.shape[:-1], ArrayArgument(kind="array", domain=domain))


def geometric_stop(context: Context, name: str, pick: Pick) -> Term:
    is_negative = max(context.inputs[context.value("start")["input"]].domain or [0]) < 0

    def fits(other: str) -> bool:
        # An integer start would be converted to float16, which may not hold it.
        holds_start = other != "float16" or dtypes.is_inexact(context.dtype)
        return holds_start and (_is_signed(other) or not is_negative) and not context.given("dtype")

    shape, dtype = within(context.shape[:-1], pick), mixed_dtype(context, pick, fits)
    domain = _geometric_domain(context, dtype, is_negative=is_negative)
    argument = ArrayArgument(kind="broadcast", scalars=True, domain=domain)
    if dtype == context.dtype:
        return operand(context, name, shape, argument, pick)
    return context.array(name, shape, argument, dtype)


def _ends_shape(context: Context) -> tuple[int, ...]:
    return max((context.inputs[context.value(end)["input"]].shape for end in ("start", "stop")), key=len)


def new_axis(context: Context, name: str, pick: Pick) -> int:
    rank = len(_ends_shape(context)) + 1
    return pick.one(range(-rank, rank)[::-1])


def inexact_dtype(context: Context, name: str, pick: Pick) -> Term:
    return context.of_kind("dtype", name, pick, among="inexact")


def linspace_dtype(context: Context, name: str, pick: Pick) -> Term:
    """Also an integer dtype, where rounding the points down does not hang on how they were computed."""
    num = context.value("num")
    steps = num - (context.value("endpoint") is not False) if isinstance(num, int) else 0
    is_exact = steps.bit_count() == 1 and steps <= _EXACT_STEPS
    if is_exact and context.dtype in dtypes.GROUPS["integer"] and not context.value("retstep"):
        return {"dtype": context.dtype}
    return inexact_dtype(context, name, pick)


def base(context: Context, name: str, pick: Pick) -> Any:
    # An array takes no part in JAX's choice of a dtype, so it gets the one that the ends have already.
    alike = all(data.dtype == context.dtype and not data.weak for data in context.inputs)
    if alike and context.dtype in dtypes.FLOATS and not context.given("dtype") and pick.flag():
        argument = ArrayArgument(kind="array", domain=(0.25, 8))
        return context.array(name, within(_ends_shape(context), pick), argument)
    return pick.one([2.0, 0.5, math.e, 3])
