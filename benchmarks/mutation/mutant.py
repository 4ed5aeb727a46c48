"""NumPy with every planted fault. One that cannot apply to a call leaves it right, and raises nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.mutation.faults import FAULTS, Fault
from benchmarks.mutation.wrap import like, numpy_with


def _call(fault: Fault, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    right = function(*args, **options)
    first = next((arg for arg in args if isinstance(arg, np.ndarray)), None)
    if first is None or not first.size or (fault.bare and options) or not fault.when(first):
        return right
    try:
        return like(fault.effect(function, *args, **options), right)
    except (ValueError, TypeError, IndexError, AttributeError, OverflowError):
        return right


__getattr__ = numpy_with(
    {op: partial(_call, fault) for kind in FAULTS.values() for op, fault in kind.items()}
)
