"""Prints the StableHLO module of a deep network's gradient. One layer has ops that the others lack."""

from typing import Any

import jax
import jax.numpy as jnp

LAYERS = 28


def loss(weights: list[Any], x: Any) -> Any:
    for depth, w in enumerate(weights):
        normal = (x - x.mean(-1, keepdims=True)) * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)
        x = x + jax.nn.gelu(normal @ w)
        if depth == 2 * LAYERS // 3:
            x = x + jax.lax.stop_gradient(jnp.cos(jnp.cbrt(x)))
    return jnp.mean(x * x)


if __name__ == "__main__":
    print(jax.jit(jax.value_and_grad(loss)).lower([jnp.ones((32, 32))] * LAYERS, jnp.ones((8, 32))).as_text())
