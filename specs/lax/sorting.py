"""`lax.sort` with several operands and keys, and `lax.clamp`."""

from typing import Any

import numpy as np

from harness.authoring import OMIT, Array, Context, Pick


def operands(context: Context, name: str, pick: Pick) -> Any:
    """The first of several is sometimes full of ties, so that the next key or the stability decides."""
    if not (others := pick.one([0, 1, 2, 1])):
        return context.array(name, context.shape)
    first = context.array("key", context.shape, values=pick.one([None, "ties"]))
    return first, *(context.array(f"{name}{i}", context.shape) for i in range(others))


def key_count(context: Context, name: str, pick: Pick) -> int:
    given = context.value("operand")
    return pick.one(range(len(given), 0, -1)) if isinstance(given, tuple) else 1


def stability(context: Context, name: str, pick: Pick) -> Any:
    """An unstable sort has one right answer only if every operand is a key."""
    given = context.value("operand")
    count = len(given) if isinstance(given, tuple) else 1
    return False if (context.value("num_keys") or 1) == count else OMIT


def positions(context: Context, name: str, pick: Pick) -> Any:
    return context.integers(name, context.shape, 0, 2**24)


def sort(operand: Any, dimension: int = -1, num_keys: int = 1, is_stable: bool = True) -> Any:
    """NaNs come last, and the two zeros are equal."""
    arrays = operand if isinstance(operand, tuple) else (operand,)
    order = np.lexsort(arrays[:num_keys][::-1], dimension)
    ordered = tuple(np.take_along_axis(array, order, dimension) for array in arrays)
    return ordered if isinstance(operand, tuple) else ordered[0]


def sort_key_val(keys: Array, values: Array, dimension: int = -1) -> Any:
    return sort((keys, values), dimension)


def clamp(low: Array, x: Array, high: Array) -> Array:
    """Where the limits cross, StableHLO gives the upper one."""
    return np.asarray(np.minimum(np.maximum(x, low), high))
