"""Any namespace of the Array API standard."""

from __future__ import annotations

from typing import Any

import numpy as np

API = "array-api"
UNSUPPORTED = "is not supported|^No module named"
# Set to the backend's `module`.
xp: Any = None


def put(array: Any) -> Any:
    return xp.asarray(array)


def get(array: Any) -> Any:
    # The standard's own way out is DLPack, which a lazy array does not offer.
    return np.asarray(array) if hasattr(array, "__array__") else np.from_dlpack(array)


def dtype(name: str) -> Any:
    return getattr(xp, name)
