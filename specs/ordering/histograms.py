"""Histograms are held to the edges that they return, so that no count hangs on how an edge is rounded."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _excess(have: Array, want: Array, bound: Any) -> Array:
    ratio = np.where(have == want, 0, np.nan_to_num(abs(have - want) / bound, nan=np.inf, posinf=np.inf))
    return np.where(np.isnan(bound), np.nan, ratio).ravel()


def _edges(have: Array, eps: float, column: Array, bins: Any, span: Any) -> Array:
    if np.ndim(bins):
        return _excess(have, np.asarray(bins), 0.0)
    low, high = span or ((column.min(), column.max()) if column.size else (0, 1))
    want = np.linspace(low - 0.5 * (low == high), high + 0.5 * (low == high), bins + 1, dtype=float)
    # An edge is a weighted mean of the ends, and each weight takes up to four half roundings.
    bound = np.full(bins + 1, 4 * eps * abs(want).max())
    bound[[0, -1]] *= low == high
    return _excess(have, want, bound)


def bins_of(columns: list[Array], edges: list[Array]) -> tuple[Array, Array]:
    """Which points are inside the edges, and the flat index of the bin of each that is."""
    pairs = list(zip(columns, edges, strict=True))
    inside = np.all([(column >= own[0]) & (column <= own[-1]) for column, own in pairs], 0)
    places = [np.searchsorted(own[1:-1], column[inside], "right") for column, own in pairs]
    return inside, np.ravel_multi_index(places, [own.size - 1 for own in edges])


def _density(sums: Array, bound: Array, edges: list[Array], eps: float) -> tuple[Array, Array]:
    total, magnitude = sums.sum(), abs(sums).sum()
    doubt = (bound.sum() + eps * (np.log2(sums.size) + 2 + np.sqrt(sums.size)) * magnitude) / abs(total)
    volume, highest, lowest = 1, np.maximum(abs(sums), 1), np.where(sums == 0, 1, np.minimum(abs(sums), 1))
    for divisor in [total, *np.ix_(*[np.diff(own.astype(float)) for own in edges])]:
        volume = volume * divisor
        highest, lowest = highest / np.minimum(abs(divisor), 1), lowest / np.maximum(abs(divisor), 1)
    # The divisions may come in any order, so none of the orders may leave the dtype's range.
    limit = 2.0 ** (14 if eps == 2.0**-10 else 126 if eps > 2.0**-52 else 1022)
    sound = (highest < limit) & (lowest > 1 / limit) & (doubt < 0.5)
    error = 2 * (bound + abs(sums) * (doubt + (len(edges) + 1) * eps)) / abs(volume)
    return sums / volume, np.where(sound, error, np.nan)


def _histogram(
    got: list[Array], eps: float, columns: list[Array], bins: Any, spans: Any, options: Any
) -> Array:
    have, *edges = got
    inside, cell = bins_of(columns, edges)
    counts = np.bincount(cell, minlength=have.size).reshape(have.shape)
    # A count that the dtype does not have is rounded once.
    want, bound = counts, np.where((counts * eps > 2) & (have.dtype.kind == "f"), counts * eps / 2, 0)
    if "weights" in options:
        weights = options["weights"].ravel()
        want, total = np.bincount(cell, weights[inside], have.size).reshape(have.shape), abs(weights).sum()
        # NumPy subtracts running sums, block by block, so each term rounds at the scale of all the weights.
        is_exact = total * eps <= 2 and not (weights % 1).any()
        bound = (0 if is_exact else eps * total) * (2 * np.sqrt(counts) + 2 + weights.size / 2**16)
    if options.get("density"):
        want, bound = _density(want, bound, edges, eps)
    each = zip(edges, columns, bins, spans or [None] * len(edges), strict=True)
    return np.concatenate([_excess(have, want, bound), *[_edges(own, eps, *rest) for own, *rest in each]])


def histogram_bin_edges(got: list[Array], eps: float, a: Array, bins: Any = 10, **options: Any) -> Array:
    """The edges are those given, or cut the range evenly."""
    return _edges(got[0], eps, a, bins, options.get("range"))


def histogram(got: list[Array], eps: float, a: Array, bins: Any = 10, **options: Any) -> Array:
    """The edges are right, and each bin holds what lies between its edges."""
    return _histogram(got, eps, [a.ravel()], [bins], [options.get("range")], options)


def histogramdd(got: list[Array], eps: float, sample: Array, bins: Any = 10, **options: Any) -> Array:
    """The edges are right, and each bin holds what lies between its edges."""
    each = bins if isinstance(bins, list) else [bins] * sample.shape[1]
    return _histogram(got, eps, list(sample.T), each, options.get("range"), options)


def histogram2d(got: list[Array], eps: float, x: Array, y: Array, **options: Any) -> Array:
    """The edges are right, and each bin holds what lies between its edges."""
    return histogramdd(got, eps, np.stack([x, y], 1), **options)
