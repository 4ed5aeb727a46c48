"""Arguments of the functions on polynomials."""

import math
from typing import Any

import numpy as np

from harness.authoring import Array, ArrayArgument, Context, Pick, Term, dtypes, join, mixed_dtype, operand

_MIXED = ArrayArgument(kind="array", dtype="mixed")
_SMALL = 64


def in_eager_only(context: Context, name: str, pick: Pick) -> bool:
    """A flag that makes the result's shape depend on values."""
    return context.mode == "eager" and pick.flag()


def addend(context: Context, name: str, pick: Pick) -> Term:
    (own,) = context.shape
    length = pick.one([max(own - 1, 1), own, own, (own + 1) // 2, 1, 3, 0])
    return operand(context, name, (length,), _MIXED, pick)


def _is_trimmed(context: Context) -> bool:
    """Then a remainder's length hangs on which coefficients are nearly zero, so they have to be exact."""
    return context.value("trim_leading_zeros") is not False


def monic(v: Array) -> Array:
    return np.concatenate([np.ones(1, v.dtype), v[1:]])


def leading_nonzero(v: Array) -> Array:
    return v if v[0] else monic(v)


def dividend(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, values="exact" if _is_trimmed(context) else None)


def divisor(context: Context, name: str, pick: Pick) -> Term:
    (own,) = context.shape
    if _is_trimmed(context):
        shape = (max(own - pick.one([2, 1, 0, -1]), 1),)
        return context.array(name, shape, values="exact", structure="polynomials/arguments.py:monic")
    # Each coefficient of the quotient is a step of its own to compile.
    steps = pick.one([6, 2, 3, 12, 1, 0])
    length = max(own + 1 - steps, pick.one([2, 2, 2, 1]))
    argument = ArrayArgument(
        kind="array", dtype="mixed", structure="polynomials/arguments.py:leading_nonzero"
    )
    return operand(context, name, (length,), argument, pick)


def constants(context: Context, name: str, pick: Pick) -> Term:
    order = context.value("m") if context.given("m") else 1
    argument = ArrayArgument(kind="broadcast", dtype="mixed", scalars=True)
    return operand(context, name, pick.one([(order,), (order,), (), (1,)]), argument, pick)


def coefficients(context: Context, name: str, pick: Pick) -> Term:
    """Some are too many for one turn of an unrolled loop."""
    return context.array(name, (pick.one([4, 2, 3, 1, 7, 5, 18, 35, 0]),))


def columns(context: Context, name: str, pick: Pick) -> int | None:
    return pick.one([4, 2, 1, 0, 5, *([None, None, 9, 33, 70, 300] if context.shape[0] <= _SMALL else [])])


def zeros(context: Context, name: str, pick: Pick) -> Term:
    """Roots, or a matrix that has them as its eigenvalues."""
    size = math.prod(context.shape)
    # LAPACK has no half precision, and NumPy refuses NaN and infinity.
    if len(context.shape) == 2 and size and not dtypes.is_narrow_float(context.dtype):
        return context.array(name, (math.isqrt(size),) * 2, values="ordinary")
    return context.array(name, (size,))


def _needs_residuals(context: Context) -> bool:
    """NumPy has them only with full rank and points to spare."""
    return bool(context.value("full") or context.value("cov"))


def _points(context: Context) -> int:
    return max(context.shape[0], context.value("deg") + 2 if _needs_residuals(context) else 1)


def centred(x: Array) -> Array:
    return x - (x.max() + x.min()) / 2


def abscissas(context: Context, name: str, pick: Pick) -> Term:
    """Spread out whatever the class of values, as a fit to nearly equal points has no accuracy."""
    structure = "polynomials/arguments.py:centred" if _needs_residuals(context) else None
    argument = ArrayArgument(kind="array", dtype="real", structure=structure)
    return context.array(name, (_points(context),), argument, values="ordinary")


def ordinates(context: Context, name: str, pick: Pick) -> Term:
    """No wider than the abscissas, as NumPy and JAX take the powers of those in their own dtype."""
    dtype = mixed_dtype(context, pick, lambda other: join([other, context.dtype]) == context.dtype)
    return context.array(name, (_points(context), *context.shape[1:]), dtype=dtype)


def weights(context: Context, name: str, pick: Pick) -> Term:
    argument = ArrayArgument(kind="array", dtype="real", domain=(0.25, 4))
    return context.array(name, (_points(context),), argument, values="ordinary")


def cutoff(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([1e-5, 1e-10] if _needs_residuals(context) else [0.3, 1e-2, 1e-5])
