"""Makes a `jit` of an adapter's `compile_stablehlo`."""

from __future__ import annotations

import functools
from typing import Any, Callable

import numpy as np

# A worker comes back to a signature while it minimises, and seldom after that.
_KEPT_MODULES = 64


def through(jax: Any, compile_stablehlo: Callable[[str], Any], f: Any) -> Any:
    def call(*inputs: Any) -> Any:
        lowered = jax.jit(f, keep_unused=True).lower(*inputs)
        flat = [np.asarray(x, jax.dtypes.result_type(x)) for x in jax.tree_util.tree_leaves(inputs)]
        results = jax.tree_util.tree_leaves(compile_stablehlo(lowered.as_text())(*flat))
        return lowered.out_tree.unflatten([np.array(x) for x in results])

    return call


def remembering(adapter: Any) -> Callable[[str], Any]:
    """The adapter's compiler, which then sees each module once, whether or not that compiles."""

    @functools.lru_cache(_KEPT_MODULES)
    def attempt(text: str) -> Any:
        try:
            return adapter.compile_stablehlo(text)
        except Exception as error:
            return adapter.explain_error(error) if hasattr(adapter, "explain_error") else error

    def compile_once(text: str) -> Any:
        if isinstance(compiled := attempt(text), Exception):
            raise compiled
        return compiled

    return compile_once
