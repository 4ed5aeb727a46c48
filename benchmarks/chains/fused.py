"""A backend whose functions are right alone, and go wrong when certain ones feed one another.

FUSED_BASE names the library to wrap; with JAX, only traced calls are fused. FUSED is a JSON list of faults.
Each has `ops`, in order, of which any may be several names joined by `|`; an `effect`; and perhaps `from`,
the least size of the first call's largest operand.
"""

import collections
import ctypes
import importlib
import json
import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

_base = importlib.import_module(os.environ.get("FUSED_BASE", "jax.numpy"))
_faults = json.loads(os.environ.get("FUSED", "[]"))
# The latest results, each with the runs of calls that led to it and the size that each run began with.
Run = tuple[tuple[str, ...], int]
_made: collections.deque[tuple[Any, list[Run]]] = collections.deque(maxlen=8)


def _wrong_last(result: Any) -> Any:
    last = np.arange(result.size).reshape(result.shape) == result.size - 1
    return _base.where(last, result + result + 1, result).astype(result.dtype)


_EFFECTS: dict[str, Callable[[Any], Any]] = {
    "wrong_last": _wrong_last,
    "a_little": lambda result: (result * 1.005).astype(result.dtype),
    "segfault": lambda _: ctypes.string_at(0),
}


def _arrays(args: Any) -> Iterator[Any]:
    for arg in args:
        if isinstance(arg, list):
            yield from _arrays(arg)
        elif hasattr(arg, "size") and not isinstance(arg, type):
            yield arg


def _applies(fault: dict[str, Any], run: Run) -> bool:
    names, size = run
    is_alike = all(name in wanted.split("|") for name, wanted in zip(names, fault["ops"], strict=False))
    return len(names) == len(fault["ops"]) and is_alike and size >= fault.get("from", 0)


def __getattr__(name: str) -> Any:
    function = getattr(_base, name)
    if not any(name in wanted.split("|") for fault in _faults for wanted in fault["ops"]):
        return function

    def wrapped(*args: Any, **options: Any) -> Any:
        result, operands = function(*args, **options), list(_arrays(args))
        if _base is not np and "Tracer" not in type(result).__name__:
            return result
        earlier = [run for array, runs in _made if any(array is each for each in operands) for run in runs]
        runs: list[Run] = [((name,), max(each.size for each in operands))]
        runs += [((*names, name), size) for names, size in earlier]
        for fault in _faults:
            if any(_applies(fault, run) for run in runs):
                result = _EFFECTS[fault["effect"]](result)
        # A function may give its operand back, and each result has to be an object of its own.
        result = _base.array(result, copy=True) if any(result is each for each in operands) else result
        _made.append((result, runs))
        return result

    return wrapped
