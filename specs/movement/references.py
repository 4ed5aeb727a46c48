"""NumPy's functions with the options that only JAX has."""

from typing import Any

import numpy as np


def repeat(a: Any, repeats: Any, axis: int | None = None, total_repeat_length: int | None = None) -> Any:
    repeated = np.repeat(a, repeats, axis)
    if total_repeat_length is None:
        return repeated
    return np.take(repeated, np.arange(total_repeat_length), axis, mode="clip")
