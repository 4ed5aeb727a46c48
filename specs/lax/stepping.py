"""References for JAX's control flow: the Python loops and branches that its documentation gives."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from harness.authoring import Array, load_function


def _run(body: Any, *given: Any) -> Any:
    return body.with_functions(_OF_LAX)(*given)


def cond(pred: Any, true_fun: Any, false_fun: Any, operand: Any) -> Any:
    return _run(true_fun if pred else false_fun, operand)


def switch(index: Array, branches: Sequence[Any], operand: Any) -> Any:
    return _run(branches[min(max(int(index), 0), len(branches) - 1)], operand)


def fori_loop(lower: Any, upper: Any, body_fun: Any, operand: Any, **_: Any) -> Any:
    for i in range(int(lower), int(upper)):
        operand = _run(body_fun, i, operand)
    return operand


def while_loop(cond_fun: Any, body_fun: Any, init_val: Any) -> Any:
    while _run(cond_fun, init_val):
        init_val = _run(body_fun, init_val)
    return init_val


def scan(f: Any, operand: Any, xs: Any, reverse: bool = False, **_: Any) -> Any:
    """Each step's output has the shape and dtype of its array."""
    outputs = np.empty_like(xs[0] if isinstance(xs, tuple) else xs)
    for i in range(len(outputs))[:: -1 if reverse else 1]:
        operand, outputs[i] = _run(f, operand, tuple(x[i] for x in xs) if isinstance(xs, tuple) else xs[i])
    return operand, outputs


def map_(f: Any, xs: Array, **_: Any) -> Array:
    outputs = np.empty_like(xs)
    for i, row in enumerate(xs):
        outputs[i] = _run(f, row)
    return outputs


# What a body may call that NumPy lacks.
_OF_LAX = {
    "lax.cond": cond,
    "lax.fori_loop": fori_loop,
    "lax.dynamic_index_in_dim": load_function("lax/dynamic.py:dynamic_index_in_dim"),
    "lax.dynamic_update_index_in_dim": load_function("lax/dynamic.py:dynamic_update_in_dim"),
}
