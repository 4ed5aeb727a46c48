"""Keys, and the parameters of distributions.

A parameter is an input that follows the key's seed and not a pick, so that one compile sees several values.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Term, dtypes

# JAX documents that `randint` is biased unless its span is a power of two, or small beside 2**32.
_SPANS = (2, 3, 10, 90, 100, 1000, 2**16, 2**30)


def key(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, (2,), 0, 2**32 - 1, "uint32", splits=False)


def state(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, (4,), 0, 2**32 - 1, "uint32", edits=(), splits=False)


def algorithm(context: Context, name: str, pick: Pick) -> Term:
    return {"function": f"lax.RandomAlgorithm.{pick.one(['RNG_THREE_FRY', 'RNG_PHILOX'])}"}


def new_key(context: Context, name: str, pick: Pick) -> Term:
    return context.call("random.key", context.array("seed", ()))


def keys(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, (*context.shape, 2), 0, 2**32 - 1, "uint32", splits=False)


def wrapped_keys(context: Context, name: str, pick: Pick) -> Term:
    return context.call("random.wrap_key_data", keys(context, name, pick))


def cloned_keys(context: Context, name: str, pick: Pick) -> Term:
    return context.call("random.clone", wrapped_keys(context, name, pick))


def _by_seed(context: Context, choices: Sequence[Any]) -> Any:
    seed = context.inputs[0].seed if context.inputs else 0
    return choices[seed // 11 ** len(context.inputs) % len(choices)]


def _parameter(context: Context, name: str, choices: Sequence[Any]) -> Term:
    dtype = context.dtype if dtypes.is_inexact(context.dtype) else "float32"
    return context.literal(name, _by_seed(context, choices), dtype)


def positive(context: Context, name: str, pick: Pick) -> Term:
    """Samplers change their algorithm at 1, and at 10."""
    return _parameter(context, name, [2.5, 0.75, 1.0, 6.0, 24.0])


def probability(context: Context, name: str, pick: Pick) -> Term:
    return _parameter(context, name, [0.5, 0.25, 0.875, 0.0625])


def above_one(context: Context, name: str, pick: Pick) -> Term:
    return _parameter(context, name, [2.0, 64.0])


def trials(context: Context, name: str, pick: Pick) -> Term:
    return _parameter(context, name, [5.0, 1.0, 40.0, 200.0])


def shares(context: Context, name: str, pick: Pick) -> Term:
    return _parameter(context, name, [[0.25, 0.25, 0.5], [0.375, 0.375, 0.25]])


def covariance(context: Context, name: str, pick: Pick) -> Term:
    return _parameter(context, name, [[[4.0, 1.0, 0.5], [1.0, 2.0, -0.5], [0.5, -0.5, 1.0]]])


def shares_of_each_draw(context: Context, name: str, pick: Pick) -> Term:
    return context.call("broadcast_to", shares(context, name, pick), (*context.shape, 3))


def least(context: Context, name: str, pick: Pick) -> int:
    return pick.one([0, 5, -7 * (context.dtype in dtypes.SIGNED)])


def beyond(context: Context, name: str, pick: Pick) -> Term:
    ends = [context.value("minval") + span for span in _SPANS]
    fitting = [end for end in ends if end <= dtypes.integer_range(context.dtype)[1]]
    return context.literal(name, _by_seed(context, fitting), "int32")


def population(context: Context, name: str, pick: Pick) -> int:
    if context.given("replace"):
        return math.prod(context.shape) + pick.one([3, 1])
    return 3 if context.given("p") else pick.one([10, 1, 90])


def numbered(x: Array) -> Array:
    return np.broadcast_to(np.arange(x.shape[-1]), x.shape)
