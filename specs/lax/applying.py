"""The functions of `lax` that apply a function given to them, once or to each row that is named."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term


def rows(context: Context, name: str, pick: Pick) -> Term:
    length = context.shape[0]
    return context.integers(name, (min(pick.one([3, 1, length]), length + 1), 1), 0, length - 1)


def function(context: Context, name: str, pick: Pick) -> Term:
    return {"function": "negative"}


def whole_rows(context: Context, name: str, pick: Pick) -> Term:
    return context.record(
        "lax.ScatterDimensionNumbers",
        update_window_dims=tuple(range(1, len(context.shape))),
        inserted_window_dims=(0,),
        scatter_dims_to_operand_dims=(0,),
    )


def update_shape(context: Context, name: str, pick: Pick) -> Shape:
    return context.inputs[context.value("indices")["input"]].shape[0], *context.shape[1:]


def scatter_apply(operand: Array, indices: Array, func: np.ufunc, *_: Any, **__: Any) -> Array:
    result = operand.copy()
    func.at(result, indices[:, 0])
    return result


def negation(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda x: context.call("negative", x))


def doubling(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda x: context.call("add", x, x))


def composite(context: Context, name: str, pick: Pick) -> Term:
    """No backend knows this name, so each has to run the decomposition."""
    return context.call("lax.composite", negation(context, name, pick), "harness.negation")


def by_default(x: Array, default: Callable[[Array], Array], **other_platforms: Any) -> Array:
    return default(x)


def after_a_token(context: Context, name: str, pick: Pick) -> Term:
    """The operand, beside a token. Without the sink, that would be dropped as unused."""
    sunk = context.call("lax.dce_sink", context.call("lax.after_all", context.call("lax.create_token")))
    return context.call("getitem", (context.array(name, context.shape), sunk), 0)


def _coefficients(context: Context) -> Term:
    """Every body of a call shares this input."""
    known = [place for place, data in enumerate(context.inputs) if data.name == "coefficients"]
    return {"input": known[0]} if known else context.array("coefficients", context.shape, domain=(0.5, 64))


def diagonal_product(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda x: context.call("multiply", _coefficients(context), x))


def diagonal_solver(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda matvec, b: context.call("divide", b, _coefficients(context)))


def square_less_coefficients(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda x: context.call("subtract", context.call("square", x), _coefficients(context)))


def root_solver(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda f, guess: context.call("sqrt", _coefficients(context)))


def tangent_solver(context: Context, name: str, pick: Pick) -> Term:
    slope = context.call("multiply", 2, context.call("sqrt", _coefficients(context)))
    return context.body(lambda linearised, y: context.call("divide", y, slope))


def solved(problem: Any, given: Array, solve: Callable[[Any, Array], Array], *_: Any) -> Array:
    """JAX's part is the derivative, which it takes from the problem and not from the solver."""
    return solve(problem, given)
