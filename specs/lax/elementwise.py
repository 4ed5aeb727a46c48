"""The elementwise functions of `lax`, where they differ from NumPy's."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, Spread, Term, Tolerance, dtypes, ulps, within


def _partner_shape(context: Context, pick: Pick) -> Shape:
    """`lax` broadcasts scalars and axes of length 1, but adds no axes."""
    shape = within(context.shape, pick)
    return (1,) * (len(context.shape) - len(shape)) + shape if shape else ()


def partner(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _partner_shape(context, pick))


def always_divides(x: Array) -> Array:
    """What an integer gives when divided by 0, or the least one by -1, is left to the backend."""
    return np.where((x == 0) | (x.astype(float) == -1), 3, x)


def divisor(context: Context, name: str, pick: Pick) -> Term:
    structure = "" if dtypes.is_inexact(context.dtype) else "lax/elementwise.py:always_divides"
    return context.array(name, _partner_shape(context, pick), structure=structure)


def places(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _partner_shape(context, pick), values="counts")


def rounding_method(context: Context, name: str, pick: Pick) -> Term:
    return {"function": f"lax.RoundingMethod.{pick.one(['TO_NEAREST_EVEN', 'AWAY_FROM_ZERO'])}"}


def whole_exponent(context: Context, name: str, pick: Pick) -> int:
    return pick.one([3, 2, 0, 1, 4, 7, *[-1, -2, -3] * dtypes.is_inexact(context.dtype)])


def predicate(context: Context, name: str, pick: Pick) -> Term:
    return context.mask(name, pick.one([context.shape, context.shape, ()]))


def cases(context: Context, name: str, pick: Pick) -> Spread:
    return Spread(context.array(f"{name}{i}", context.shape) for i in range(pick.one([3, 2, 1, 5])))


def case_numbers(context: Context, name: str, pick: Pick) -> Term:
    count = len(context.value("cases"))
    return context.integers(name, pick.one([context.shape, context.shape, ()]), 0, count - 1)


def sign(x: Array) -> Array:
    """A real zero keeps its sign."""
    return np.where((x == 0) & (x.dtype.kind == "f"), x, np.sign(x))


def round_(x: Array, rounding_method: str = "AWAY_FROM_ZERO") -> Array:
    is_tie = (abs(x - np.trunc(x)) == 0.5) & rounding_method.endswith("AWAY_FROM_ZERO")
    return np.where(is_tie, x + np.copysign(0.5, x), np.rint(x))


def rsqrt(x: Array) -> Any:
    return 1 / np.sqrt(x)


def rsqrt_slope(x: Array) -> Any:
    return -0.5 / x / np.sqrt(x)


def integer_pow(x: Array, y: int) -> Any:
    return np.power(x, y)


def repeated_products(site: Site) -> Tolerance:
    """A rounding for each factor. A negative power is a reciprocal, of a product that may be out of range."""
    exponent, size = site.evidence.args["y"], abs(site.truth)
    bound = ulps(site).bound * (abs(exponent) + 1.5 * (exponent < 0))
    is_at_an_end = (size > 0) & np.isfinite(size) & ((size < 1 / site.largest) | (size > site.largest / 4))
    return Tolerance(np.where(is_at_an_end & (exponent < 0), np.nan, bound), signed_zeros=True)


def divide(x1: Array, x2: Array) -> Any:
    """An integer quotient is rounded towards zero."""
    return (x1 - np.fmod(x1, x2)) // x2 if x1.dtype.kind in "iu" else x1 / x2


def from_parts(real: Array, imag: Array) -> Array:
    pairs = np.stack(np.broadcast_arrays(real, imag), -1)
    return np.ascontiguousarray(pairs).view(np.result_type(pairs, np.complex64))[..., 0]


def select(pred: Array, on_true: Array, on_false: Array) -> Array:
    return np.where(pred, on_true, on_false)


def select_n(which: Array, *cases: Array) -> Any:
    return np.choose(which, cases)
