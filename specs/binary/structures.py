"""Small changes that make one operand of a comparison from a copy of the other."""

import numpy as np

from harness.authoring import Array


def nudged(x: Array, where: slice) -> Array:
    """Flips the lowest bit of some real or imaginary parts, having made them finite."""
    flat = x.flatten()
    parts = flat.view(flat.real.dtype)[where]
    parts[~np.isfinite(parts)] = 1
    parts.view(f"u{parts.itemsize}")[...] ^= 1
    return flat.reshape(x.shape)


def some_nudged(x: Array) -> Array:
    return nudged(x, slice(None, None, -3))


def last_nudged(x: Array) -> Array:
    return nudged(x, slice(-1, None))


def arbitrary(x: Array) -> np.random.RandomState:
    """Random numbers that depend on the array alone."""
    return np.random.RandomState([x.size, *x.flat[:4].tobytes()])


def one_nudged(x: Array) -> Array:
    index = arbitrary(x).randint(max(x.size, 1))
    return nudged(x, slice(index, index + 1))


def last_replaced(x: Array) -> Array:
    flat = x.flatten()
    flat[-1:] = abs(flat[-1:]) < 0.5
    return flat.reshape(x.shape)


def drifted(x: Array) -> Array:
    """Relative changes of every size, to fall on both sides of any tolerance."""
    return np.asarray(x * (1 - 2 ** -arbitrary(x).exponential(12, x.shape)))


def one_drifted(x: Array) -> Array:
    flat, index = x.flatten(), arbitrary(x).randint(max(x.size, 1))
    flat[index : index + 1] = drifted(flat[index : index + 1])
    return flat.reshape(x.shape)


def first_repeated(x: Array) -> Array:
    return np.broadcast_to(x[:1], x.shape)
