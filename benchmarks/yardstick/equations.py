"""The structural primitives that a JAX function calls, each with the arrays that it is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from jax.extend.core import Literal, jaxprs_in_params

from harness.core.dtypes import Array

_SCATTERS = ("scatter", "scatter-add", "scatter-mul", "scatter-min", "scatter-max")
_WINDOWS = ("reduce_window", "reduce_window_sum", "reduce_window_min", "reduce_window_max")
# These come of differentiating a window, and have no reference of their own.
GRADIENTS = ("select_and_scatter_add", "select_and_gather_add")
STRUCTURAL = (
    *("conv_general_dilated", "dot_general", "gather", "dynamic_slice", "dynamic_update_slice", "pad"),
    *("reduce", "sort", "top_k", "clamp", "bitcast_convert_type", "reduce_precision"),
    *_SCATTERS,
    *_WINDOWS,
    *GRADIENTS,
)


@dataclass(frozen=True, eq=False)
class Applied:
    """One of a jaxpr's equations, with its inputs."""

    equation: Any
    arrays: Sequence[Array]

    @property
    def name(self) -> str:
        return self.equation.primitive.name

    def __call__(self, *inputs: Any) -> list[Any]:
        result = self.equation.primitive.bind(*inputs, **self.equation.params)
        return list(result) if self.equation.primitive.multiple_results else [result]


def equations_in(jaxpr: Any) -> Iterator[Any]:
    """Those of the functions and bodies within it too."""
    for equation in jaxpr.eqns:
        yield equation
        for inner in jaxprs_in_params(equation.params):
            yield from equations_in(inner)


def _evaluate(closed: Any, inputs: Sequence[Any], found: list[Applied]) -> list[Any]:
    jaxpr = closed.jaxpr
    values = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*closed.consts, *inputs], strict=True))

    def read(variable: Any) -> Array:
        value = variable.val if isinstance(variable, Literal) else values[variable]
        return np.asarray(value, variable.aval.dtype)

    for equation in jaxpr.eqns:
        applied = Applied(equation, [*map(read, equation.invars)])
        if applied.name in STRUCTURAL:
            found.append(applied)
        is_call = applied.name == "jit"
        inner = equation.params.get("jaxpr")
        results = _evaluate(inner, applied.arrays, found) if is_call else applied(*applied.arrays)
        values.update(zip(equation.outvars, results, strict=True))
    return [*map(read, jaxpr.outvars)]


def applied_in(function: Callable[..., Any], inputs: Sequence[Any]) -> list[Applied]:
    found: list[Applied] = []
    _evaluate(jax.make_jaxpr(function)(*inputs), jax.tree.leaves(inputs), found)
    return found
