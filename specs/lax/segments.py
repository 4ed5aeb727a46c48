"""`jax.ops`: reductions over the rows that share an id. A row whose id is out of range is dropped."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Term, load_function

identity = load_function("lax/common.py:identity")


def count(context: Context, name: str, pick: Pick) -> int:
    rows = max(context.shape[0], 1)
    return min(pick.one([3, 1, rows // 4 + 1, rows]), rows + 1)


def ids(context: Context, name: str, pick: Pick) -> Term:
    beyond, is_sorted = pick.one([0, 0, 2]), context.given("indices_are_sorted")
    high = context.value("num_segments") - 1 + beyond
    return context.integers(name, context.shape[:1], -beyond, high, sort=is_sorted)


def bucket_size(context: Context, name: str, pick: Pick) -> int:
    return context.shape[0] // pick.one([2, 3]) + 1


def _segments(operation: np.ufunc, initial: float, data: Array, segment_ids: Array, count: int) -> Array:
    result = np.full((count, *data.shape[1:]), initial, data.dtype)
    is_kept = (segment_ids >= 0) & (segment_ids < count)
    operation.at(result, segment_ids[is_kept], data[is_kept])
    return result


def segment_sum(data: Array, segment_ids: Array, count: int, **_: Any) -> Array:
    return _segments(np.add, 0, data, segment_ids, count)


def segment_prod(data: Array, segment_ids: Array, count: int, **_: Any) -> Array:
    return _segments(np.multiply, 1, data, segment_ids, count)


def segment_max(data: Array, segment_ids: Array, count: int, **_: Any) -> Array:
    return _segments(np.maximum, identity("max", data.dtype.name), data, segment_ids, count)


def segment_min(data: Array, segment_ids: Array, count: int, **_: Any) -> Array:
    return _segments(np.minimum, identity("min", data.dtype.name), data, segment_ids, count)
