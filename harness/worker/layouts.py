"""How an input lies in the host's memory when a backend is given it. Reproducers quote this."""

from __future__ import annotations

from typing import Any

import numpy as np


def laid_out(array: Any, layout: str) -> Any:
    """The same elements in Fortran's order, at every other place of a buffer, or from a buffer's end."""
    if layout == "fortran" and array.ndim:
        return np.asfortranarray(array)
    if layout == "strided" and array.ndim:
        return np.repeat(array, 2, -1)[..., ::2]
    if layout == "reversed" and array.ndim:
        return np.flip(np.flip(array).copy())
    return array
