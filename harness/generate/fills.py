"""The functions that fill an input.

Stored cases name these and reproducers quote them. So each needs only NumPy, and what it returns for
given arguments never changes: `RandomState` is the generator whose stream NumPy has frozen. Most give
a longer array the same start as a shorter one, so that bisecting the size keeps the values.
"""

import numpy as np

from harness.core.dtypes import Array

Shape = tuple[int, ...]
Random = np.random.RandomState


def constant(shape: Shape, rng: Random, value: float) -> Array:
    return np.full(shape, value)


def ramp(shape: Shape, rng: Random, period: int, step: int) -> Array:
    return (np.arange(np.prod(shape, dtype=int)) * step % period + 1).reshape(shape)


def uniform(shape: Shape, rng: Random, low: float, high: float) -> Array:
    return rng.uniform(low, high, shape)


def integers(shape: Shape, rng: Random, low: int, high: int) -> Array:
    return rng.randint(low, high + 1, shape, np.uint64 if low >= 0 else np.int64)


def magnitudes(shape: Shape, rng: Random, low: int, high: int) -> Array:
    u = rng.uniform(size=(*shape, 3))
    return np.ldexp(
        np.copysign(1 + u[..., 0], u[..., 1] - 0.5), np.floor(low + u[..., 2] * (high - low)).astype(int)
    )


def bit_lengths(shape: Shape, rng: Random, low: int, high: int) -> Array:
    x = rng.randint(low, high + 1, (*shape, 2), np.uint64 if low >= 0 else np.int64)
    return x[..., 0] >> x[..., 1] % np.array(high.bit_length(), x.dtype)


def palette(shape: Shape, rng: Random, *values: float) -> Array:
    choices = np.array(values, np.uint64 if all(type(v) is int and v >= 0 for v in values) else None)
    return choices[rng.randint(0, len(values), shape)]


def sparse(shape: Shape, rng: Random, density: float, rest: float, *values: float) -> Array:
    u = rng.uniform(size=(*shape, 2))
    return np.where(u[..., 0] < density, np.array(values)[(u[..., 1] * len(values)).astype(int)], rest)


def factors(shape: Shape, rng: Random, spread: float, turn: complex) -> Array:
    u = rng.uniform(-1, 1, (*shape, 2))
    return np.copysign(np.exp(spread * u[..., 0]), u[..., 1] + 0.8) * np.exp(turn * u[..., 1])


def conditioned(shape: Shape, rng: Random, condition: float, turn: complex) -> Array:
    x = rng.normal(size=shape) * np.exp(turn * rng.uniform(-1, 1, shape))
    u, s, vh = np.linalg.svd(x, full_matrices=False)
    return u * condition ** -np.linspace(0, 1, s.shape[-1]) @ vh


def triangular(shape: Shape, rng: Random, turn: complex) -> Array:
    x = np.triu(rng.uniform(-1, 1, shape) * np.exp(turn * rng.uniform(-1, 1, shape)))
    x = x + 2 * np.eye(shape[-2], shape[-1])
    return x[..., rng.permutation(shape[-2]), :]


def singular(shape: Shape, rng: Random, rank: int, unit: complex) -> Array:
    left = rng.randint(-2, 3, (*shape[:-1], rank)) + unit * rng.randint(-2, 3, (*shape[:-1], rank))
    return left @ rng.randint(-2, 3, (*shape[:-2], rank, shape[-1]))


def cancelling(shape: Shape, rng: Random, centre: float, width: float) -> Array:
    u = rng.uniform(-1, 1, (*shape, 2))
    return np.copysign(centre * (1 + width * u[..., 0]), u[..., 1])


def cuts(shape: Shape, rng: Random, offset: float) -> Array:
    u = rng.uniform(-1, 1, (*shape, 3))
    pairs = np.stack([np.sinh(4 * u[..., 0]), np.copysign(offset, u[..., 1])], -1)
    return as_complex(np.where(u[..., 2:] < 0, pairs, pairs[..., ::-1]), "complex128")


def multiples(shape: Shape, rng: Random, unit: float, bits: int, eps: float) -> Array:
    u = rng.uniform(size=(*shape, 3))
    return nudged(
        np.copysign(unit * np.floor(2 ** (bits * u[..., 0]) - 0.5), u[..., 1] - 0.5), u[..., 2], eps
    )


def powers(shape: Shape, rng: Random, low: int, high: int, eps: float) -> Array:
    u = rng.uniform(size=(*shape, 3))
    exponents = np.floor(low + u[..., 0] * (high + 1 - low)).astype(int)
    return nudged(np.ldexp(np.copysign(1, u[..., 1] - 0.5), exponents), u[..., 2], eps)


def nudged(x: Array, u: Array, eps: float) -> Array:
    """A third of `x` as it is, and the rest so that it rounds to the next number on either side."""
    return x + x * (np.floor(3 * u - 1) * 0.6 * eps)


def around(shape: Shape, rng: Random, bits: int, *centres: float) -> Array:
    u = rng.uniform(size=(*shape, 3))
    centre = np.array(centres)[(u[..., 0] * len(centres)).astype(int)]
    return centre + np.copysign(np.maximum(abs(centre), 1) * 2 ** (-bits * u[..., 1]), u[..., 2] - 0.5)


def patterns(shape: Shape, rng: Random, first: int, bits: int, digits: int, has_nans: int) -> Array:
    """Floats by their bits, in strides. The stride is odd, so every pattern comes once before any repeats."""
    raw = np.arange(first, first + np.prod(shape, dtype=int), dtype="u8") * np.uint64(2654435761) % 2**bits
    x = raw.astype("u2").view("f2") if digits == 11 else (raw * 2 ** (32 - bits)).astype("u4").view("f4")
    return np.where(np.isnan(x) & (not has_nans), 1, x).reshape(shape)


def stacked(distinct: list[Array], lanes: int, axis: int) -> Array:
    return np.stack(distinct, axis).take(np.arange(lanes) % len(distinct), axis)


def confine(x: Array, low: float, high: float) -> Array:
    if x.dtype.kind in "iu":
        x = x.astype(np.int64 if low < 0 or x.min(initial=0) < 0 else np.uint64)
        high = min(high, np.iinfo(x.dtype).max)
    return np.minimum(np.maximum(abs(x) if low >= 0 else -abs(x) if high <= 0 else x, low), high)


def as_complex(pairs: Array, dtype: str) -> Array:
    return np.ascontiguousarray(pairs, np.finfo(dtype).dtype).view(dtype)[..., 0]
