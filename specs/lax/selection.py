"""`lax.clamp` and `lax.cond`, which choose among their operands."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick


def clamp(low: Array, x: Array, high: Array) -> Array:
    """Where the limits cross, StableHLO gives the upper one."""
    return np.asarray(np.minimum(np.maximum(x, low), high))


def predicate(context: Context, name: str, pick: Pick) -> Any:
    return context.mask(name, ())


def first(context: Context, name: str, pick: Pick) -> Any:
    return context.body(lambda a, b: a)


def second(context: Context, name: str, pick: Pick) -> Any:
    return context.body(lambda a, b: b)


def cond(pred: Array, true_fun: Callable[..., Any], false_fun: Callable[..., Any], *operands: Array) -> Any:
    return (true_fun if pred else false_fun)(*operands)
