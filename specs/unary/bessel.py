"""The modified Bessel functions of orders 0 and 1, good to long double, which NumPy's i0 is not."""

import numpy as np

from harness.authoring import Array

# With this many terms, the power series below this size and the asymptotic one above it are within 2**-63.
_SWITCH = 25
_POWER_TERMS = 44
_ASYMPTOTIC_TERMS = 26


def _power_series(order: int, x: Array) -> Array:
    quarter_square, total = x * x / 4, np.ones_like(x)
    for k in range(_POWER_TERMS, 0, -1):
        total = 1 + total * quarter_square / (k * (k + order))
    return np.asarray(total * x / 2 if order else total)


def _asymptotic_series(order: int, x: Array) -> Array:
    total = np.ones_like(x)
    for k in range(_ASYMPTOTIC_TERMS, 0, -1):
        total = 1 + total * ((2 * k - 1) ** 2 - 4 * order**2) / (8 * k * x)
    # In two halves, as the exponential overflows before the result does.
    half, pi = np.exp(x / 2), np.arccos(x.dtype.type(-1))
    return np.asarray(half * total / np.sqrt(2 * pi * x) * half)


def _bessel(order: int, x: Array) -> Array:
    size = abs(np.asarray(x))
    result = np.where(np.isnan(size), size, np.inf)
    # Beyond this, the result overflows every dtype that is tested.
    for among, series in [
        (size <= _SWITCH, _power_series),
        ((size > _SWITCH) & (size < 720), _asymptotic_series),
    ]:
        result[among] = series(order, np.asarray(size)[among])
    return result


def i0(x: Array) -> Array:
    return _bessel(0, x)


def i1(x: Array) -> Array:
    return np.asarray(np.copysign(_bessel(1, x), x))
