"""References for where NumPy's function is inaccurate in any width, or does not know the dtype."""

from typing import Any

import numpy as np

from harness.authoring import Array, dtypes


def log1p(x: Array) -> Array:
    """NumPy rounds 1 + x for a complex x, which loses a small real part."""
    result = np.array(np.log1p(x))
    if x.dtype.kind == "c":
        result.real = np.where(abs(x) < 0.5, np.log1p(x.real * (2 + x.real) + x.imag**2) / 2, result.real)
    return result


def nan_to_num(x: Array, copy: bool = True, **replacements: Any) -> Array:
    """NumPy changes nothing in a float that is not one of its own."""
    row = dtypes.info(x.dtype.name)
    if not row.in_numpy:
        given = {name: value for name, value in replacements.items() if value is not None}
        replacements = {"posinf": row.largest, "neginf": -row.largest} | given
        x = x.astype(row.numpy_stand_in)
    return np.asarray(np.nan_to_num(x, **replacements))
