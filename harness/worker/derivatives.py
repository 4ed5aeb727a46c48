"""Takes a derivative. Reproducers quote these functions, and stored cases rely on `weights`."""

from __future__ import annotations

from typing import Any, Callable, Sequence

import numpy as np

from .terms import leaves


def weights(like: Sequence[Any], seed: int) -> list[Any]:
    """Tangents or cotangents. They are powers of two, so that scaling by them rounds nothing.

    With a seed of 100 or more, those of a complex dtype may be imaginary.
    """
    rng, reals = np.random.RandomState(seed), [1, -1, 0.5, -0.5, 0.25, -0.25]
    kinds = {"c": [1, -1, 1j, -1j, 0.5, -0.5j] if seed >= 100 else reals}
    return [np.asarray(rng.choice(kinds.get(x.dtype.kind, reals), x.shape), x.dtype) for x in like]


def floats_of(jax: Any, f: Callable[..., Any], inputs: Sequence[Any], wrt: Sequence[int]) -> Any:
    """The floating results of `f`, as a function of the inputs at `wrt`."""

    def floats(*varied: Any) -> list[Any]:
        result = f(*(dict(zip(wrt, varied)).get(i, x) for i, x in enumerate(inputs)))
        return [
            x for x in jax.tree_util.tree_leaves(result) if x.dtype.kind in "fc" or "float" in x.dtype.name
        ]

    return floats


def forward(jax: Any, f: Callable[..., Any], wrt: Sequence[int], jit: Any) -> Any:
    """A function of the inputs and a seed that gives the floating results, then their tangents."""

    def push(inputs: Sequence[Any], tangents: Sequence[Any]) -> Any:
        results, pushed = jax.jvp(floats_of(jax, f, inputs, wrt), [inputs[i] for i in wrt], tangents)
        return results + pushed

    jitted = jit(push)
    return lambda *inputs, seed: jitted([*inputs], weights([inputs[i] for i in wrt], seed))


def reverse(jax: Any, f: Callable[..., Any], wrt: Sequence[int], jit: Any) -> Any:
    """A function of the inputs and a seed that gives the floating results, then the inputs' cotangents."""
    results_of = jax.jit(lambda inputs: floats_of(jax, f, inputs, [])())

    def pull(inputs: Sequence[Any], cotangents: Sequence[Any]) -> Any:
        results, back = jax.vjp(floats_of(jax, f, inputs, wrt), *(inputs[i] for i in wrt))
        return results + list(back(cotangents))

    jitted = jit(pull)
    return lambda *inputs, seed: jitted([*inputs], weights(jax.eval_shape(results_of, inputs), seed))


def adapted(product: Any, is_forward: bool, put: Any, get: Any, f: Any, wrt: Sequence[int]) -> Any:
    """A function of the inputs and a seed that gives the floating results, then an adapter's jvp or vjp."""

    def differentiated(*inputs: Any, seed: int) -> list[Any]:
        def floats(*varied: Any) -> list[Any]:
            result = f(*(dict(zip(wrt, varied)).get(i, x) for i, x in enumerate(inputs)))
            return [x for x in leaves(result) if "float" in str(x.dtype) or "complex" in str(x.dtype)]

        primals, results = [inputs[i] for i in wrt], floats()
        seeds = weights([get(x) for x in (primals if is_forward else results)], seed)
        return results + list(product(floats, primals, [put(x) for x in seeds]))

    return differentiated
