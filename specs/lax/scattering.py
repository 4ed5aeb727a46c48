"""References for `lax.gather` and the scatters, after StableHLO's definitions and JAX's modes.

Reproducers quote `holds_one_of_its_updates`, so it and what it calls use only NumPy.
"""

from typing import Any

import numpy as np

from harness.authoring import Array, Shape, Site, Tolerance, dtypes, load_function

_in_a_row, _magnitude = (load_function(f"lax/common.py:{name}") for name in ("in_a_row", "magnitude"))


def places_of(shape: Shape, indices: Array, numbers: Any, window: Any) -> tuple[Array, Array]:
    """For each element of the windows, its flat place in the operand, and whether its window is in range.

    A window that is not has been moved to the nearest that is.
    """
    offsets, collapsed, indexed, operand_batch, index_batch = (*numbers, (), ())[:5]
    kept = [axis for axis in range(len(shape)) if axis not in (*collapsed, *operand_batch)]
    batch, lengths = indices.shape[:-1], dict(zip(kept, window, strict=True))
    grid = np.indices((*batch, *window), sparse=True)
    vectors = np.minimum(indices.astype(float), 2.0**62).astype(np.int64)
    vectors = vectors.reshape(*batch, *[1] * len(kept), len(indexed))
    places, fits = np.zeros((*batch, *window), np.int64), np.ones((*batch, *window), bool)
    for axis, length in enumerate(shape):
        start = vectors[..., indexed.index(axis)] if axis in indexed else np.array(0)
        nearest = np.clip(start, 0, length - lengths.get(axis, 1))
        fits = fits & (start == nearest)
        within = grid[len(batch) + kept.index(axis)] if axis in kept else 0
        paired = grid[index_batch[operand_batch.index(axis)]] if axis in operand_batch else 0
        places = places * length + nearest + within + paired
    sources = range(len(batch), len(batch) + len(kept))
    return np.moveaxis(np.asarray(places), sources, offsets), np.moveaxis(np.asarray(fits), sources, offsets)


def _usual_filler(dtype: np.dtype[Any]) -> Any:
    if dtype.kind in "iu":
        return np.iinfo(dtype).min if dtype.kind == "i" else np.iinfo(dtype).max
    return True if dtype.kind == "b" else np.nan


def gather(
    operand: Array,
    start_indices: Array,
    dimension_numbers: Any,
    slice_sizes: Shape,
    mode: str = "",
    fill_value: Any = None,
    **_: Any,
) -> Array:
    collapsed, paired = dimension_numbers[1], (*dimension_numbers, ())[3]
    window = [n for axis, n in enumerate(slice_sizes) if axis not in (*collapsed, *paired)]
    places, fits = places_of(operand.shape, start_indices, dimension_numbers, window)
    filler = np.array(_usual_filler(operand.dtype) if fill_value is None else fill_value).astype(
        operand.dtype
    )
    return np.where(fits | (mode != "fill"), operand.reshape(-1)[places], filler)


def _landings(operand: Array, indices: Array, updates: Array, numbers: Any, mode: str) -> tuple[Array, Array]:
    """The updates' flat places and values. JAX drops a whole window if any of it is out of range."""
    places, fits = places_of(operand.shape, indices, numbers, [updates.shape[place] for place in numbers[0]])
    lands = (fits | (mode == "clip")).reshape(-1)
    return places.reshape(-1)[lands], updates.reshape(-1)[lands]


def _scattered(
    combine: Any, operand: Array, indices: Array, updates: Array, numbers: Any, mode: str = "", **_: Any
) -> Array:
    result = np.array(operand).reshape(-1)
    combine(result, *_landings(operand, indices, updates, numbers, mode))
    return result.reshape(operand.shape)


def scatter(*given: Any, **options: Any) -> Array:
    return _scattered(np.put, *given, **options)


def scatter_add(*given: Any, **options: Any) -> Array:
    return _scattered(np.add.at, *given, **options)


def scatter_sub(*given: Any, **options: Any) -> Array:
    return _scattered(np.subtract.at, *given, **options)


def scatter_mul(*given: Any, **options: Any) -> Array:
    return _scattered(np.multiply.at, *given, **options)


def scatter_max(*given: Any, **options: Any) -> Array:
    return _scattered(np.maximum.at, *given, **options)


def scatter_min(*given: Any, **options: Any) -> Array:
    return _scattered(np.minimum.at, *given, **options)


def _are_same(a: Array, b: Array) -> Array:
    return np.asarray(((a == b) & (np.signbit(a.real) == np.signbit(b.real))) | ((a != a) & (b != b)))


def holds_one_of_its_updates(
    got: list[Array],
    eps: float,
    operand: Array,
    scatter_indices: Array,
    updates: Array,
    dimension_numbers: Any,
    mode: str = "",
    **_: Any,
) -> Array:
    """Where windows overlap, any of them may win."""
    places, values = _landings(operand, scatter_indices, updates, dimension_numbers, mode)
    result = got[0].reshape(-1)
    is_right = _are_same(result, operand.reshape(-1))
    is_right[places] = False
    is_right[places[_are_same(result[places], values)]] = True
    return np.where(is_right, 0.0, np.inf).reshape(operand.shape)


def differences(site: Site) -> Tolerance:
    """`scatter_sub` may lose what `scatter_add` of the magnitudes may."""
    if not dtypes.is_inexact(site.dtype):
        return Tolerance(0.0)
    args = site.evidence.args

    def added(function: Any) -> Any:
        operand, updates = function(args["operand"]), function(args["updates"])
        return scatter_add(
            operand, args["scatter_indices"], updates, args["dimension_numbers"], args.get("mode")
        )

    tolerance: Tolerance = _in_a_row(site, added(lambda a: np.ones(a.shape)), added(_magnitude))
    return tolerance
