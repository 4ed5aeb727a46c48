"""Partial derivatives, in forms that neither cancel nor overflow early. NaN marks where there is none."""

from typing import Any

import numpy as np

from harness.authoring import Array

Partials = tuple[Any, ...]


def _unless(kink: Any, *partials: Any) -> Partials:
    return tuple(np.where(kink, np.nan, partial) for partial in partials)


def add(x1: Array, x2: Array) -> Partials:
    return 1.0, 1.0


def subtract(x1: Array, x2: Array) -> Partials:
    return 1.0, -1.0


def multiply(x1: Array, x2: Array) -> Partials:
    return x2, x1


def divide(x1: Array, x2: Array) -> Partials:
    return 1 / x2, -x1 / x2 / x2


def _jumps(x1: Array, x2: Array) -> Any:
    return (x2 == 0) | (np.fmod(x1, x2) == 0)


def floor_divide(x1: Array, x2: Array) -> Partials:
    return _unless(_jumps(x1, x2), 0.0, 0.0)


def remainder(x1: Array, x2: Array) -> Partials:
    return _unless(_jumps(x1, x2), 1.0, -np.floor(x1 / x2))


def divmod(x1: Array, x2: Array) -> list[Partials]:
    return [floor_divide(x1, x2), remainder(x1, x2)]


def fmod(x1: Array, x2: Array) -> Partials:
    return _unless(_jumps(x1, x2) & (x1 != 0), 1.0, -np.trunc(x1 / x2))


def power(x1: Array, x2: Array) -> Partials:
    value = x1**x2
    at_zero = np.select([x2 == 1, (x2 > 1) & (x2 % 1 == 0) | (x2 == 0)], [1, 0], np.nan)
    by_base = np.where(x1 == 0, at_zero, x2 * (value / x1))
    return by_base, np.where((x1 == 0) & (x2 > 0), 0, value * np.log(x1))


def arctan2(x1: Array, x2: Array) -> Partials:
    radius = np.hypot(x1, x2)
    return _unless((x1 == 0) & (x2 <= 0), x2 / radius / radius, -x1 / radius / radius)


def hypot(x1: Array, x2: Array) -> Partials:
    radius = np.hypot(x1, x2)
    return x1 / radius, x2 / radius


def logaddexp(x1: Array, x2: Array) -> Partials:
    return 1 / (1 + np.exp(x2 - x1)), 1 / (1 + np.exp(x1 - x2))


def logaddexp2(x1: Array, x2: Array) -> Partials:
    return 1 / (1 + np.exp2(x2 - x1)), 1 / (1 + np.exp2(x1 - x2))


def copysign(x1: Array, x2: Array) -> Partials:
    return *_unless(x1 == 0, np.copysign(1, x1) * np.copysign(1, x2)), *_unless(x2 == 0, 0.0)


def heaviside(x1: Array, x2: Array) -> Partials:
    return *_unless(x1 == 0, 0.0), x1 == 0


def ldexp(x1: Array, x2: Array) -> Partials:
    return np.ldexp(np.ones_like(x1), x2), np.nan


def maximum(x1: Array, x2: Array) -> Partials:
    return _unless(x1 == x2, x1 > x2, x2 > x1)


def minimum(x1: Array, x2: Array) -> Partials:
    return maximum(x2, x1)


def where(x: Array, y: Array, condition: Array) -> Partials:
    return condition != 0, condition == 0, np.nan
