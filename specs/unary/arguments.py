"""Options of the unary ops."""

import math
from typing import Any

from harness.authoring import OMIT, Context, Pick, dtypes, within


def decimals(context: Context, name: str, pick: Pick) -> Any:
    """NumPy takes none for booleans, and JAX no negative ones for integers."""
    if context.dtype == "bool":
        return OMIT
    return pick.one([1, 2, 0, 3, 6, *([-1, -2] if dtypes.is_inexact(context.dtype) else [])])


def replacement(context: Context, name: str, pick: Pick) -> Any:
    """What nan_to_num puts in: a number that every float dtype has, or an array of them."""
    if pick.one([False, False, False, True]):
        return context.integers(name, within(context.shape, pick), -9, 9)
    return pick.one([1.5, -7.0, 0.0, 3, 96.0, math.inf, -math.inf, math.nan])
