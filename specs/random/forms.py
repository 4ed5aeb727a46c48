"""References that give only a sampler's shape and kind of dtype. A property judges its draws."""

from typing import Any

import numpy as np

from harness.authoring import Array, Shape


def draws(*_: Any, shape: Shape, dtype: Any, **__: Any) -> Array:
    return np.zeros(shape, dtype)


def counts(key: Array, n: Any, p: Array, dtype: Any) -> Array:
    return np.zeros(p.shape, dtype)


def integers(key: Array, shape: Shape, *_: Any, dtype: Any) -> Array:
    return np.zeros(shape, dtype)


def indices(*_: Any, shape: Shape, **__: Any) -> Array:
    return np.zeros(shape, int)


def vectors(key: Array, parameter: Array, *_: Any, shape: Shape, **__: Any) -> Array:
    return np.zeros((*shape, len(parameter)))


def in_a_ball(key: Array, d: int, p: float, shape: Shape, dtype: Any) -> Array:
    return np.zeros((*shape, d))


def matrices(key: Array, n: int, shape: Shape, dtype: Any) -> Array:
    return np.zeros((*shape, n, n))


def shuffled(key: Array, x: Array, *_: Any) -> Array:
    return x


def between(a: Array, b: Array, shape: Shape) -> Array:
    return np.zeros(shape)


def state_and_bits(key: Array, shape: Shape, dtype: Any, **_: Any) -> tuple[Array, Array]:
    return key, np.zeros(shape, dtype)
