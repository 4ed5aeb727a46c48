"""Structures for index arrays, masks, and operands whose zeros matter."""

import numpy as np

from harness.authoring import Array


def _shuffled_range(x: Array) -> Array:
    """Every integer from the least of `x` to the greatest, in an order that `x` fixes."""
    low, high = int(x.min()), int(x.max())
    return low + np.random.RandomState(int(x.sum()) % 2**32).permutation(high - low + 1)


def distinct_overall(x: Array) -> Array:
    return np.resize(_shuffled_range(x), x.shape)


def distinct_in_lines(x: Array) -> Array:
    """A Latin square's pattern, which suits whichever axis is indexed."""
    numbers = _shuffled_range(x)
    return np.take(numbers, sum(np.indices(x.shape, sparse=True), np.array(0)) % numbers.size)


def half_true(mask: Array) -> Array:
    """The nearest mask with half of its elements true, rounded up."""
    chosen = np.zeros(mask.size, bool)
    chosen[np.argsort(~mask.ravel(), kind="stable")[: (mask.size + 1) // 2]] = True
    return chosen.reshape(mask.shape)


def with_holes(x: Array) -> Array:
    x = x.copy()
    x[np.random.RandomState(x.size).uniform(size=x.shape) < 0.4] = 0
    return x


def with_border(x: Array) -> Array:
    """Zeros at both ends of each axis that has room, more of them at the back."""
    inner = tuple(slice((n + 1) // 4, n - n // 3) for n in x.shape)
    bordered = np.zeros_like(x)
    bordered[inner] = x[inner]
    return bordered
