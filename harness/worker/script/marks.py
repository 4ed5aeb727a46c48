"""A primitive that computes nothing, and shows where a call's inputs and results are in a jaxpr.

It has no result, so no value depends on it and the compiler never sees it. Its parameters are the number of
the call, whether it comes after the call, and how many leading axes vmap has added to its operands.
"""

from __future__ import annotations

import importlib
from typing import Any, Callable


def mark_primitive(jax: Any, when_run: Callable[..., None]) -> Any:
    ad, batching, mlir = (
        importlib.import_module(f"jax.interpreters.{name}") for name in ("ad", "batching", "mlir")
    )
    mark = importlib.import_module("jax._src.core").Primitive("harness_mark")
    mark.multiple_results = mark.is_mark = True

    def run(*arrays: Any, **params: Any) -> list[Any]:
        when_run(arrays, **params)
        return []

    def differentiated(primals: Any, tangents: Any, **params: Any) -> tuple[list[Any], list[Any]]:
        mark.bind(*primals, **params)
        return [], []

    def batched(arrays: Any, axes: Any, depth: int, **params: Any) -> tuple[list[Any], list[Any]]:
        moved = [
            jax.lax.transpose(x, [axis, *(other for other in range(x.ndim) if other != axis)])
            if isinstance(axis, int)
            else jax.lax.expand_dims(x, [0])
            for x, axis in zip(arrays, axes)
        ]
        mark.bind(*moved, depth=depth + 1, **params)
        return [], []

    mark.def_impl(run)
    # Without an effect, differentiation would drop it as dead code. A debug print's is allowed anywhere.
    effect = importlib.import_module("jax._src.debugging").debug_effect
    mark.def_effectful_abstract_eval(lambda *avals, **params: ([], {effect}))
    mlir.register_lowering(mark, lambda context, *arrays, **params: [])
    ad.primitive_jvps[mark] = differentiated
    ad.primitive_transposes[mark] = lambda cotangents, *arrays, **params: [None] * len(arrays)
    batching.primitive_batchers[mark] = batched
    return mark
