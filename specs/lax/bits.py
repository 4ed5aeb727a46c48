"""The functions of `lax` that are defined on the bits of their operands."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Term, dtypes


def _bits(dtype: str) -> int:
    return dtypes.info(dtype).bits


def target(context: Context, name: str, pick: Pick) -> Term:
    """The simplest is another kind of the same width."""
    others = [dtype for dtype in context.allowed if dtype != context.dtype] or [context.dtype]
    return {"dtype": pick.one(sorted(others, key=lambda dtype: _bits(dtype) != _bits(context.dtype)))}


def raw_operand(context: Context, name: str, pick: Pick) -> Term:
    """A wider dtype takes its bits from a last axis. The array is no operand, as nothing converts it."""
    parts = _bits(context.value("dtype")["dtype"]) // _bits(context.dtype)
    return context.array(name, (*context.shape, *[parts] * (parts > 1)), operand=False)


def bitcast(operand: Array, dtype: Any) -> Array:
    """The low bits come first. NumPy gives a whole byte to each 4-bit integer."""
    own, other = _bits(operand.dtype.name), _bits(np.dtype(dtype).name)
    shape = operand.shape[:-1] if other > own else (*operand.shape, *[own // other] * (own > other))
    raw = np.frombuffer(operand.tobytes(), np.uint8)
    nibbles = raw % 16 if own == 4 else np.stack([raw % 16, raw // 16], -1).ravel()
    return (nibbles if other == 4 else nibbles[::2] + 16 * nibbles[1::2]).view(dtype).reshape(shape)


def reduce_precision(operand: Array, exponent_bits: int, mantissa_bits: int) -> Array:
    """The mantissa is rounded to even. What a narrower exponent then cannot hold is infinite, or zero."""
    row = dtypes.info(operand.dtype.name)
    x = np.atleast_1d(operand).astype(np.longdouble)
    # A subnormal has the exponent bits of the least normal number.
    exponent = np.frexp(np.maximum(abs(x), row.tiny))[1] - 1 - min(mantissa_bits, row.digits - 1)
    rounded = np.ldexp(np.rint(np.ldexp(x, -exponent)), exponent)
    if exponent_bits < row.bits - row.digits:
        bias = 2 ** (exponent_bits - 1) - 1
        rounded = np.where(abs(rounded) >= 2.0 ** (bias + 1), np.inf, rounded)
        rounded = np.where(abs(rounded) < 2.0 ** (1 - bias), 0, rounded)
    return np.copysign(rounded, x).astype(float).astype(operand.dtype).reshape(operand.shape)


def leading_zeros(x: Array) -> Array:
    width = 8 * x.itemsize
    raw = x.astype(f"uint{width}")
    return np.asarray(sum((raw >> raw.dtype.type(k) == 0).astype(x.dtype) for k in range(width)), x.dtype)


def high_product(x: Array, y: Array) -> Array:
    """The upper half of the product at twice the width."""
    return np.array(x.astype(object) * y.astype(object) >> 8 * x.itemsize).astype(x.dtype)


def unchanged(operand: Array) -> Array:
    return operand


def ones(x: Array) -> Array:
    return np.asarray(np.bitwise_count(x.astype(f"u{x.itemsize}")), x.dtype)


def _shift_right(x: Array, places: Array, kind: str) -> Array:
    dtype = f"{kind}{x.itemsize}"
    return np.asarray(x.astype(dtype) >> places.astype(dtype)).astype(x.dtype)


def shift_in_sign(x: Array, places: Array) -> Array:
    return _shift_right(x, places, "i")


def shift_in_zeros(x: Array, places: Array) -> Array:
    return _shift_right(x, places, "u")
