"""Makes a module stand for NumPy, with some functions replaced."""

from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

# Gets NumPy's function and then the call's arguments.
Replacement = Callable[..., Any]


def numpy_with(replacements: Mapping[str, Replacement]) -> Callable[[str], Any]:
    """A module's `__getattr__`."""
    spaces = {
        prefix: dict(vars(module)) for prefix, module in (("", np), ("linalg", np.linalg), ("fft", np.fft))
    }
    for op, replacement in replacements.items():
        prefix, _, name = op.rpartition(".")
        spaces[prefix][name] = partial(replacement, spaces[prefix][name])
    top = spaces.pop("") | {prefix: SimpleNamespace(**space) for prefix, space in spaces.items()}
    return partial(getattr, SimpleNamespace(**top))


def like(value: Any, right: Any) -> Any:
    """`value` in the dtypes of NumPy's result."""
    if isinstance(right, tuple | list):
        return tuple(map(like, value, right))
    return np.asarray(value).astype(np.asarray(right).dtype)
