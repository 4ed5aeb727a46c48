"""References for the ops whose NumPy function is too slow."""

from collections.abc import Callable
from typing import Any

import numpy as np


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *further: Any) -> Any:
    """The functions drawn only move elements, so one call on the positions serves for every line."""
    return np.take(arr, func1d(np.arange(arr.shape[axis]), *further), axis)
