"""NumPy's functions, with the options that only JAX has."""

from typing import Any

import numpy as np


def where(condition: Any, *branches: Any, size: int | None = None, fill_value: Any = 0) -> Any:
    found = np.where(condition, *branches)
    if size is None:
        return found
    fills = np.broadcast_to(fill_value, len(found))
    return tuple(np.append(own, np.full(size, fill))[:size] for own, fill in zip(found, fills, strict=True))
