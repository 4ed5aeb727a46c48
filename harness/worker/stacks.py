"""Transforms of transforms. Reproducers quote these functions, and stored cases rely on their weights."""

from __future__ import annotations

from typing import Any, Callable, Sequence

import numpy as np

from .derivatives import floats_of, weights

Function = Callable[..., Any]


def nested_vmap(jax: Any, f: Function, axes: Sequence[int | None]) -> Function:
    """As vmap, with the lanes in rows: one vmap goes over the rows, and another within each."""

    def call(*inputs: Any) -> Any:
        lanes = next(x.shape[k] for x, k in zip(inputs, axes) if k is not None)
        rows = max(n for n in range(1, int(lanes**0.5) + 1) if lanes % n == 0)
        split = [
            x if k is None else x.reshape(*x.shape[:k], rows, lanes // rows, *x.shape[k + 1 :])
            for x, k in zip(inputs, axes)
        ]
        results = jax.vmap(jax.vmap(f, axes), axes)(*split)
        return jax.tree_util.tree_map(lambda x: x.reshape(lanes, *x.shape[2:]), results)

    return call


def crossed_vmap(jax: Any, f: Function, axes: Sequence[int | None]) -> Function:
    """As vmap. One vmap goes over the first mapped input and another over the rest; the diagonal is kept."""
    first = next(i for i, k in enumerate(axes) if k is not None)
    outer = tuple(k if i == first else None for i, k in enumerate(axes))
    inner = tuple(None if i == first else k for i, k in enumerate(axes))
    every_pair = jax.vmap(jax.vmap(f, inner), outer)

    def diagonal(x: Any) -> Any:
        return x.reshape(len(x) ** 2, *x.shape[2:])[:: len(x) + 1]

    return lambda *inputs: jax.tree_util.tree_map(diagonal, every_pair(*inputs))


def derived(jax: Any, f: Function, way: str, seeds: Sequence[Any]) -> Function:
    """The function that gives `f`'s tangents, or its inputs' cotangents."""
    if way == "jvp":
        return lambda *varied: jax.jvp(f, list(varied), seeds)[1]
    return lambda *varied: list(jax.vjp(f, *varied)[1](seeds))


def weights_by_order(ways: Sequence[str], varied: Sequence[Any], results: Sequence[Any], seed: int) -> Any:
    """The tangents or cotangents of the first derivative, and then those of the second."""
    found = []
    for order, way in enumerate(ways):
        found.append(weights(varied if way == "jvp" else results, seed + order))
        results = results if way == "jvp" else varied
    return found


def derivatives(
    jax: Any, f: Function, wrt: Sequence[int], ways: Sequence[str], axes: Any, lanes: int, jit: Any
) -> Function:
    """A function of the inputs and a seed that gives the floating results, then each derivative in turn.

    `ways` are jvp or vjp, innermost first. With `lanes`, vmap goes around them all, over the weights too.
    """

    def over_lanes(g: Function) -> Function:
        return jax.vmap(g, (list(axes), 0)) if lanes else g

    def taken(inputs: Sequence[Any], seeds: Sequence[Any]) -> Any:
        g, varied = floats_of(jax, f, inputs, wrt), [inputs[i] for i in wrt]
        found = g(*varied)
        for way, own in zip(ways, seeds):
            g = derived(jax, g, way, own)
            found += g(*varied)
        return found

    like = jax.jit(over_lanes(lambda inputs, _: ([inputs[i] for i in wrt], floats_of(jax, f, inputs, [])())))
    jitted = jit(over_lanes(taken))

    def call(*inputs: Any, seed: int) -> Any:
        varied, results = jax.eval_shape(like, [*inputs], np.zeros(lanes, "f4"))
        return jitted([*inputs], weights_by_order(ways, varied, results, seed))

    return call
