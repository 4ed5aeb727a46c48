"""Whether draws are independent, and follow a distribution.

Every test counts draws, and holds the count to Chernoff's bound, which is valid for any number of them. So a
right sampler fails one call of `fits` with a chance below 1e-12.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

_FALSE_ALARM = 1e-12
# A call of `fits` has fewer counts than this, even if too many and too few are taken as two.
_MOST_COUNTS = 20000
_MOST_CELLS = 128
# What integrating a density may get a probability wrong by.
_INTEGRATION = 1e-4


def surprise(hits: Any, draws: Any, least: Any, most: Any) -> Array:
    """Above 1 where so many hits are too unlikely, whatever their chance is from `least` to `most`."""
    share = np.clip(hits / np.maximum(draws, 1), 1e-15, 1 - 1e-15)
    chance = np.clip(np.clip(share, least, most), 1e-15, 1 - 1e-15)
    divergence = share * np.log(share / chance) + (1 - share) * np.log((1 - share) / (1 - chance))
    return np.asarray(draws * divergence / np.log(_MOST_COUNTS / _FALSE_ALARM))


def repetition(is_low: Array, chance: float, slack: float) -> float:
    """Draws a power of two apart, or half of all apart, are on opposite sides as often as is due."""
    worst, apart = 0.0, 2 * chance * (1 - chance)
    for lag in {max(is_low.size // 2, 1), *(2**k for k in range(is_low.size.bit_length()))}:
        pairs = is_low[: is_low.size // (2 * lag) * 2 * lag].reshape(-1, 2, lag)
        differing = np.count_nonzero(pairs[:, 0] != pairs[:, 1])
        worst = max(worst, float(surprise(differing, pairs.size // 2, apart - 2 * slack, apart + 2 * slack)))
    return worst


def fits(x: Array, edges: Array, below: Array, slack: Any) -> Array:
    """`below` is the chance of a draw up to each edge, give or take `slack`. Each run of cells counts."""
    x, slack = x.ravel(), np.broadcast_to(slack, below.shape)
    counts = np.append(np.searchsorted(np.sort(x), edges, "right"), [0, x.size])
    chances, slacks = np.append(below, [0, 1]), np.append(slack, [0, 0])
    i, j = np.triu_indices(len(counts), 1)
    chance, room = abs(chances[j] - chances[i]), slacks[i] + slacks[j]
    middle = abs(below - 0.5).argmin()
    worst = surprise(abs(counts[j] - counts[i]), x.size, chance - room, chance + room).max()
    return np.maximum(worst, repetition(x <= edges[middle], below[middle], slack[middle]))


def grid_over(low: float, high: float) -> Array:
    """Points that crowd towards each finite end, or else towards 0."""
    if np.isfinite(high):
        return low + (high - low) / (1 + np.exp(np.linspace(35, -35, 20001)))
    steps = np.exp(np.linspace(-50, 40, 20001))
    return np.append(-steps[::-1], steps) if np.isinf(low) else low + steps


def follows(
    x: Array, eps: float, density: Callable[[Array], Any], low: Any = -np.inf, high: Any = np.inf
) -> Array:
    """`density` is a logarithm, less any constant. Draws have to be finite, and from `low` to `high`."""
    if not (np.isfinite(x) & (x >= low) & (x <= high)).all():
        return np.array(np.inf)
    points = grid_over(float(low), float(high))
    logs = np.nan_to_num(density((points[1:] + points[:-1]) / 2), nan=-np.inf)
    mass = np.append(0, np.cumsum(np.exp(logs - logs.max()) * np.diff(points)))
    below = np.array([1e-3, 4e-3, *np.arange(1, 64) / 64, 1 - 4e-3, 1 - 1e-3])
    edges = np.interp(below, mass / mass[-1], points)
    # A draw is rounded, and so is the uniform number that it comes of.
    above, under = (np.interp(edges + way * 2 * eps * abs(edges), points, mass / mass[-1]) for way in (1, -1))
    return fits(x, edges, below, above - under + 2 * eps + _INTEGRATION)


def counted(x: Array, weights: Any, first: int = 0) -> Array:
    """Draws have to be whole numbers from `first` on, each as often as its weight says."""
    x, below = x.astype(float) - first, np.cumsum(weights, dtype=float) / np.sum(weights, dtype=float)
    if not ((x == np.floor(x)) & (x >= 0) & (x < len(below))).all():
        return np.array(np.inf)
    edges = np.arange(len(below))
    if len(below) > _MOST_CELLS:
        edges = np.unique(np.searchsorted(below, np.linspace(1e-3, 1 - 1e-3, _MOST_CELLS)))
    return fits(x, edges, below[edges], _INTEGRATION)
