"""The derivative of each unary op, by the op's name. Good at every magnitude, and NaN where there is none."""

from typing import Any

import numpy as np

from harness.authoring import Array

# Further out, rounding pi x in float32 moves sinc's slope by more than a first-order bound covers.
_SINC_REACH = 256


def identity(x: Array, *replacements: Array) -> Any:
    return np.ones_like(x)


def negative(x: Array) -> Any:
    return -np.ones_like(x)


def step(x: Array) -> Any:
    """Of a function that is constant between jumps. At a jump, the slope tends to 0 from both sides."""
    return np.zeros_like(x)


def modf(x: Array) -> Any:
    return [identity(x), step(x)]


def absolute(x: Array) -> Any:
    return np.where(x == 0, np.nan, np.sign(x))


def modulus(z: Array) -> Any:
    """Along the real and the imaginary part. At an infinity these are the slopes' limits."""
    angle = np.where((z == 0) | (np.isinf(z.real) & np.isinf(z.imag)), np.nan, np.angle(z))
    return np.cos(angle), np.sin(angle)


def square(x: Array) -> Any:
    return 2 * x


def reciprocal(x: Array) -> Any:
    return -1 / x / x


def sqrt(x: Array) -> Any:
    return 0.5 / np.sqrt(x)


def cbrt(x: Array) -> Any:
    return 1 / (3 * np.cbrt(x) ** 2)


def frexp(x: Array) -> Any:
    return np.frexp(x)[0] / x


def deg2rad(x: Array) -> Any:
    return np.deg2rad(np.ones_like(x))


def rad2deg(x: Array) -> Any:
    return np.rad2deg(np.ones_like(x))


def exp(x: Array) -> Any:
    return np.exp(x)


def exp2(x: Array) -> Any:
    return np.exp2(x) * np.log(x.dtype.type(2))


def log(x: Array) -> Any:
    return np.where(x > 0, 1 / x, np.nan)


def log2(x: Array) -> Any:
    return log(x) / np.log(x.dtype.type(2))


def log10(x: Array) -> Any:
    return log(x) / np.log(x.dtype.type(10))


def log1p(x: Array) -> Any:
    return log(1 + x)


def sin(x: Array) -> Any:
    return np.cos(x)


def cos(x: Array) -> Any:
    return -np.sin(x)


def tan(x: Array) -> Any:
    return 1 / np.cos(x) ** 2


def sinh(x: Array) -> Any:
    return np.cosh(x)


def cosh(x: Array) -> Any:
    return np.sinh(x)


def tanh(x: Array) -> Any:
    return 1 / np.cosh(x) ** 2


def arcsin(x: Array) -> Any:
    return 1 / np.sqrt((1 - x) * (1 + x))


def arccos(x: Array) -> Any:
    return -arcsin(x)


def arctan(x: Array) -> Any:
    return arcsinh(x) ** 2


def arcsinh(x: Array) -> Any:
    return 1 / np.hypot(1, x)


def arccosh(x: Array) -> Any:
    return 1 / (np.sqrt(x - 1) * np.sqrt(x + 1))


def arctanh(x: Array) -> Any:
    return arcsin(x) ** 2


def sinc(x: Array) -> Any:
    pi = np.arccos(x.dtype.type(-1))
    angle, series = pi * x, np.ones_like(x)
    # The two terms of the closed form cancel near 0.
    for k in range(9, 0, -1):
        series = 1 - series * angle**2 / (2 * k * (2 * k + 3))
    slope = np.where(abs(angle) < 1, -pi * angle / 3 * series, (np.cos(angle) - np.sin(angle) / angle) / x)
    return np.where(abs(x) <= _SINC_REACH, slope, np.nan)
